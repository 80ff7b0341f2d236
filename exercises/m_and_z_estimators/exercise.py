from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import expit, huber

from grader.authoring import (
    IID,
    ML,
    POSITIVE,
    Array,
    Bernoulli,
    Between,
    Cauchy,
    Check,
    Condition,
    DataLaw,
    EitherSign,
    Estimator,
    Inputs,
    Integers,
    OneOf,
    Poisson,
    Sample,
    Text,
    Truth,
    Vector,
    equals,
    maximises,
    minimises,
    question,
    satisfies,
)


def with_outlier(rng: Generator, theta: float, n: int) -> Sample:
    far = rng.choice([-1, 1]) * rng.uniform(30, 90)
    return np.asarray(theta + rng.permutation([far, *rng.normal(size=n - 1)])).round(2)


def with_ties(rng: Generator, theta: float, n: int) -> Sample:
    return np.asarray(theta + rng.permutation(np.resize([-3, 2, -3, 0, -3], n))).round()


readings = (
    IID(
        lambda theta: Cauchy(theta, scale=2),
        theta=EitherSign(Between(0.3, 150)),
        n=Integers(2, 14),
        c=Between(0.2, 8),
    )
    .tamed()
    .including(with_outlier, with_ties)
)
counts = IID(lambda theta: Poisson(theta), POSITIVE, theta=Between(0.1, 7), n=Integers(1, 12))
tosses = IID(
    lambda theta: Bernoulli(expit(theta)),
    theta=Between(-2, 2),
    n=Integers(1, 40),
    lam=Between(0.1, 10),
).including(
    lambda rng, n: np.full(n, rng.integers(2)),
    lambda rng, n: rng.permutation(n) == 0,
    lambda rng, n: rng.permutation(n) != 0,
    lambda rng, n: rng.permutation(n) % 2,
)

# One toss and a light penalty put the estimate beyond ±n.
penalised = tosses.reaching(lambda n, lam: n == 1 and lam < 0.2)

# From one peak to six. The highest is first, last or in between, and may be far from the median.
PEAKS = (
    (-0.5, 0.1, 0.8),
    (-8.0, 0.0, 9.0),
    (-5.0, -4.5, 7.0),
    (-16.0, -7.0, 3.0, 14.0, 14.4),
    (-18.0, -11.0, -10.8, -2.0, 6.0, 12.0, 18.0),
    (-19.0, -10.0, -10.0, -1.0, 8.0, 13.5, 19.0),
)
# Two peaks of nearly one height. The likeliest observation stands at the lower.
RIVAL_PEAKS = (
    (-3.7, -3.4, 2.2, 3.7, 15.0),
    (-5.1, -5.0, -1.3, 4.0, 5.1, 14.1),
    (-3.9, -3.7, -0.1, 2.9, 3.9),
)
# Roots a little more than 0.1 apart.
CLOSE_ROOTS = ((0.0, 2.013), (-12.0, 0.0, 0.5, 5.51))


def placed(rng: Generator, layout: tuple[float, ...], edge: int) -> Sample:
    """Mirrored or not, then moved to one end of [−20, 20], or anywhere in it."""
    x = rng.choice([-1, 1]) * rng.permutation(layout)
    low, high = -20 - x.min(), 20 - x.max()
    share = edge * rng.uniform(0.97, 0.99) if edge else rng.uniform(-0.9, 0.9)
    return np.asarray((x + round((low + high + share * (high - low)) / 2, 3)).round(3))


def clusters(*layouts: tuple[float, ...]) -> Inputs:
    return Inputs(
        layout=OneOf(*layouts),
        edge=OneOf(-1, 0, 0, 0, 1),
        x=placed,
        curve=lambda x: lambda t: heights(t, x),
    )


def logistic(x: Sample, t: Sample) -> Sample:
    return np.asarray(np.logaddexp(0, np.where(x == 1, -t, t)).sum(axis=1))


def heights(t: Array, x: Sample) -> Array:
    return np.asarray(Cauchy(t).logpdf(x).sum(axis=-1))


def turns(curve: Callable[[Array], Array]) -> Array:
    """Each change of direction, on a fine grid that covers the data."""
    grid, step = np.linspace(-20.1, 20.1, 8001, retstep=True)
    slopes = np.diff(curve(grid[:, None]))
    at = np.flatnonzero((slopes[:-1] > 0) != (slopes[1:] > 0))
    return np.asarray(grid[at] + step / 2 + step * slopes[at] / (slopes[at] - slopes[at + 1]))


AWAY = np.outer([-1, 1], [1e-3, 0.05, 0.4, 1.2, 3.0]).ravel()  # from the estimate, in logs


def astray(answer: Array, law: DataLaw, x: Sample, t: Array) -> Any:
    """The side that is positive is the student's to choose, sample by sample."""
    sides = np.sign(answer * AWAY)
    # The likelihood's own derivative is a right answer, and floats round its far tail to 0.
    underflows = (answer == 0) & (law.at(theta=t[:, None]).log_density(x) < -500)
    return (sides != (-1 if sides.sum() < 0 else 1)) & ~underflows


changes_sign = satisfies(
    counts.summarised(root=ML).including(
        lambda rng, theta, n: rng.poisson(theta, n) + (rng.permutation(n) == 0), only=True
    ),
    Text(
        "a quantity that changes sign where t is the ML estimate, and nowhere else",
        "une quantité qui change de signe quand t maximise la vraisemblance, et là seulement",
    ),
    Condition(
        astray,
        Text(
            "it does not change sign at the estimate and there alone",
            "elle ne change pas de signe à l'estimation et là seulement",
        ),
        lambda root: Text(
            f"it must keep one sign below t = {root:.6g} and the opposite sign above",
            f"elle doit garder un signe sous t = {root:.6g} et le signe opposé au-dessus",
        ),
    ),
    across=lambda root: {"t": root * np.exp(AWAY)},
    settings=16,
).detecting(None)


def m_estimate(model: IID, contrast: Callable[..., Array]) -> Check:
    claim = Text(
        "a value of t that minimises the contrast, if there is one",
        "une valeur de t qui minimise le contraste, s'il en existe",
    )
    return minimises(model, contrast, claim).playing(Estimator())


ROOTS = Text(
    "all the roots of the likelihood equation", "tous les zéros de l'équation de vraisemblance"
)
HIGHEST = Text(
    "a value of θ at the highest peak of the likelihood",
    "une valeur de θ au plus haut sommet de la vraisemblance",
)


@question(1, m_estimate(readings, lambda x, t: ((x - t) ** 2).sum(axis=1)))
def square_estimate(x: Sample) -> float | None: ...


@question(1, m_estimate(readings, lambda x, t: abs(x - t).sum(axis=1)))
def absolute_estimate(x: Sample) -> float | None: ...


@question(1, m_estimate(readings, lambda x, t, c: huber(c, x - t).sum(axis=1)))
def huber_estimate(x: Sample, c: float) -> float | None: ...


@question(2, changes_sign)
def poisson_psi(x: Sample, t: float) -> float: ...


@question(
    3,
    equals(
        clusters(*PEAKS, *CLOSE_ROOTS),
        lambda curve: Truth(turns(curve), spread=1.0),
        ROOTS,
        any_order=True,
    ),
)
def cauchy_roots(x: Sample) -> Vector: ...


@question(3, maximises(clusters(*PEAKS, *RIVAL_PEAKS), heights, HIGHEST, near=turns))
def cauchy_ml(x: Sample) -> float | None: ...


@question(4, m_estimate(tosses.where(n=Integers(1, 160)), logistic))
def log_odds_estimate(x: Sample) -> float | None: ...


@question(4, m_estimate(penalised, lambda x, t, lam: logistic(x, t) + lam * t[:, 0] ** 2 / 2))
def penalised_estimate(x: Sample, lam: float) -> float | None: ...
