import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    POSITIVE,
    REALS,
    Array,
    Average,
    Between,
    Draws,
    Estimator,
    Independent,
    Inputs,
    Integers,
    Interval,
    Normal,
    Sample,
    Text,
    Vector,
    minimises,
    on_average,
    question,
    risk,
)

WAYS = ("any", "diagonal", "first axis", "other diagonal", "last axis")


def placed(rng: Generator, p: int, distance: float, way: str) -> Vector:
    lines = rng.normal(size=p), np.ones(p), np.eye(p)[0], -np.ones(p), -np.eye(p)[-1]
    line = lines[WAYS.index(way)]
    return np.asarray(distance * line / np.linalg.norm(line))


RANGES = {"p": Integers(5, 10), "distance": Between(0, 6), "way": "any", "theta": placed}
means = Independent(REALS, x=Draws(lambda theta: Normal(theta, variance=1), "p"), **RANGES)
# Over the prior, the coordinates are independent. Here θ is the Bayes shrinkage 1/(1 + τ²). It is
# drawn past 1 as well, so that every seed has some of the small samples whose estimate exceeds 1.
marginal = IID(lambda theta: Normal(0, 1 / theta), POSITIVE, theta=Between(0.05, 8))

# Far from 0 the risk is nearly exact from few calls. It takes many near 0, where estimators bend.
NEAR = [(5, 0), (8, 0), (10, 0), (5, 2.5), (5, 3.5), (7, 3), (10, 4)]
FAR = [(5, 1.5), (6, 4.5), (9, 5.5), (5, 5), (5, 7), (10, 7), (6, 10), (7, 10), (5, 10)]
FAR += [(5, 30), (8, 30), (5, 3000), (6, 3000), (10, 3000)]
PLACES = [{"p": p, "distance": d, "way": WAYS[i % 5]} for i, (p, d) in enumerate(NEAR + FAR)]


def relative_risk(complaint: Text, **bounds: object) -> Average:
    return Average(
        lambda answer, theta: ((answer - theta) ** 2).sum(axis=1),
        Text("risk over p", "risque divisé par p"),
        complaint,
        per=lambda x, theta: ((x - theta) ** 2).sum(axis=1),
        cut=16,
        **bounds,  # type: ignore[arg-type]
    )


WORSE = Text("it can do worse than x itself", "elle peut faire moins bien que x lui-même")
TIMID = Text("it gains too little at θ = 0", "elle gagne trop peu en θ = 0")
shrinks = on_average(
    means,
    Text(
        "an estimate whose risk is at most p everywhere, and at most 0.75p at θ = 0",
        "une estimation de risque au plus p partout, et au plus 0,75p en θ = 0",
    ),
    relative_risk(WORSE, at_most=1),
    relative_risk(TIMID, at_most=0.75, where=lambda distance: distance == 0),
    at=PLACES,
    settings=1,
    calls=lambda p, distance: 20_000 // p if (p, distance) in NEAR else 600,
    shape=lambda p: (p,),
).playing(Estimator(rival=lambda x: x))


def density(t: Array | float) -> Array:
    return np.exp(Normal(0, 1).logpdf(np.asarray(t)))


def smoothed(x: Array, t: float, h: Array | float) -> Array:
    return density((t - x) / h) / h


def error_at_zero(t: Array, n: int) -> Array:
    """At the bandwidths t. One term's moments are summed on a grid."""
    x, step = np.linspace(-8, 8, 201, retstep=True)
    mean, square = (step * (smoothed(x, 0, t) ** k) @ density(x) for k in (1, 2))
    return np.asarray((mean - density(0)) ** 2 + (square - mean**2) / n)


one_point = IID(lambda: Normal(0, 1), n=1, t=Between(-3, 3), h=Between(0.1, 2.5))
LEAST = Text("the bandwidth of least risk at 0", "la largeur de fenêtre de risque minimal en 0")
best = minimises(Inputs(n=Integers(1, 2000)), error_at_zero, LEAST, over=Interval(0.12, 3))


@question(1, risk.mse(means.where(c=Between(-0.5, 1.5)), lambda x, c: c * x))
def scaled_risk(theta: Vector, c: float) -> float: ...


@question(
    2, risk.unbiased_multiple(marginal.where(n=Integers(5, 10)), lambda x: 1 / (x * x).sum(1))
)
def shrinkage_estimate(x: Sample) -> float: ...


@question(3, shrinks)
def shrunk_means(x: Vector) -> Vector: ...


@question(4, risk.bias(one_point, lambda x, t, h: smoothed(x[:, 0], t, h), density))
def kde_bias(t: float, h: float) -> float: ...


@question(4, risk.variance(one_point, lambda x, t, h: smoothed(x[:, 0], t, h), density))
def kde_term_variance(t: float, h: float) -> float: ...


@question(5, best)
def best_bandwidth(n: int) -> float: ...
