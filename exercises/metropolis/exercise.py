import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Array,
    Between,
    Condition,
    Exponential,
    Gamma,
    Inputs,
    Integers,
    Interval,
    Matrix,
    Normal,
    OneOf,
    Text,
    Vector,
    derivative,
    equals,
    keeps_law,
    minimises,
    question,
    satisfies,
)


def proposals(rng: Generator, size: int) -> Matrix:
    """Some moves are never proposed, and some cannot be undone."""
    counts = rng.integers(0, 5, (size, size)) + np.roll(np.eye(size), 1, axis=1)
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def one_way(answer: Matrix, weights: Vector) -> Matrix:
    flows = weights[:, None] * answer / weights.max()
    return np.asarray(10 * (flows - flows.T))


def refused(answer: Matrix, proposal: Matrix) -> Matrix:
    return np.asarray(10 * (proposal - answer) * (1 - np.eye(len(answer))))


finite = Inputs(
    size=Integers(2, 5), weights=lambda rng, size: rng.integers(1, 20, size) / 4, proposal=proposals
)
reversible = satisfies(
    finite,
    Text("the reversible chain that refuses least", "la chaîne réversible qui refuse le moins"),
    Condition(
        lambda answer: np.abs(answer.sum(axis=1) - 1),
        Text("a row does not add up to 1", "la somme d'une ligne ne vaut pas 1"),
    ),
    Condition(
        lambda answer, proposal: np.maximum(-refused(answer, proposal), -answer),
        Text("an acceptance is outside [0, 1]", "une probabilité d'acceptation sort de [0, 1]"),
    ),
    Condition(one_way, Text("the chain is not reversible", "la chaîne n'est pas réversible")),
    Condition(
        lambda answer, proposal: np.minimum(r := refused(answer, proposal), r.T),
        Text("it refuses more moves than it must", "elle refuse plus que nécessaire"),
    ),
    shape=lambda size: (size, size),
)

gamma = Inputs(shape=Between(2, 6))
pairs = gamma.where(x=Between(0.2, 9), y=lambda rng, x: round(x * rng.lognormal(0, 0.7), 3))
# Faults at the edge of the support show most at shape 2, and a timid step at shape 6.
CORNERS = [{"shape": shape} for shape in (*[2.0] * 6, Between(2.7, 2.95), 6.0)]


def accepted(x: float, y: float, target: Gamma) -> Array:
    def flow(start: Array, end: float) -> Array:
        proposed = derivative(lambda v: Normal(np.log(start), 1).cdf(np.log(v)), end).value
        return np.asarray(np.exp(target.logpdf(start)) * proposed)

    there, back = flow(np.asarray(x), y), flow(np.asarray(y), x)
    return np.asarray(np.minimum(there, back) / there)


def weight_spread(shape: float, rate: Array | float) -> Array:
    """The chi-square divergence of the target from the proposal, summed on a grid in log y."""
    log_y, step = np.linspace(-8, 7, 150, retstep=True)
    target, proposal = (law.logpdf(np.exp(log_y)) for law in (Gamma(shape, 1), Exponential(rate)))
    return np.asarray(np.exp(2 * target - proposal + log_y).sum(axis=-1) * step - 1)


def if_finite(shape: float, rate: float, proposal: Gamma) -> Array | None:
    far = np.asarray(1e6)
    grows = 2 * Gamma(shape, 1).logpdf(far) > proposal.logpdf(far)
    return None if grows else weight_spread(shape, rate)


ACCEPTED = Text(
    "the largest probability that balances the flows between x and y",
    "la plus grande probabilité qui équilibre les flux entre x et y",
)
SPREAD = Text("the variance of a weight", "la variance d'un poids")
STEADIEST = Text("the rate whose weights vary least", "le taux dont les poids varient le moins")
rates = gamma.where(rate=OneOf(0.05, 0.2, 0.45, 0.8, 1.0, 1.3, 1.8, 2.0, 2.6))
steadiest = minimises(
    gamma, lambda shape, t: weight_spread(shape, t), STEADIEST, over=Interval(0.01, 1.5)
)


@question(1, reversible)
def metropolis_matrix(weights: Vector, proposal: Matrix) -> Matrix: ...


@question(2, equals(pairs.where(target=lambda shape: Gamma(shape, rate=1)), accepted, ACCEPTED))
def log_walk_acceptance(x: float, y: float, shape: float) -> float: ...


@question(3, keeps_law(gamma, lambda shape: Gamma(shape, rate=1), moves=0.2, at=CORNERS))
def metropolis_step(x: float, shape: float, rng: Generator) -> float: ...


@question(4, equals(rates.where(proposal=lambda rate: Exponential(rate)), if_finite, SPREAD))
def weight_variance(shape: float, rate: float) -> float | None: ...


@question(5, steadiest)
def best_rate(shape: float) -> float: ...
