import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Array,
    Between,
    Condition,
    Gaussian,
    Inputs,
    Integers,
    Matrix,
    OneOf,
    Sample,
    Text,
    Truth,
    Vector,
    equals,
    information,
    least_squares,
    matrices,
    question,
    risk,
)


def shape(rng: np.random.Generator, n: int, gain: float, silent: bool) -> Vector:
    """If `silent`, one entry is 0."""
    return np.where(silent & (rng.permutation(n) == 0), 0, gain * matrices.vector(rng, n))


echo = Gaussian(
    lambda theta, s: theta * s,
    lambda C: C,
    theta=Between(-12, 12),
    n=Integers(2, 8),
    gain=OneOf(0.05, 1, 1, 5),
    silent=OneOf(False, False, True),
    s=shape,
    noise=OneOf(0.05, 1, 1, 10),
    C=lambda rng, n, noise: noise * matrices.covariance(rng, n),
)
with_any_weights = echo.where(P=lambda rng, n: matrices.covariance(rng, n))


def weighted_cost(x: Sample, theta: float, s: Vector, P: Matrix) -> Array:
    return np.asarray(((x - theta * s) @ P * (x - theta * s)).sum(axis=1))


def plain_cost(x: Sample, theta: float, s: Vector) -> Array:
    return np.asarray(((x - theta * s) ** 2).sum(axis=1))


def least_variance(rng: Generator, C: Matrix) -> Truth:
    """The weights are drawn, then the signal for which they are the best unbiased ones.

    Solvers stop once the variance falls by less than a fixed amount, so it must not be small.
    """
    weights = 10 * matrices.vector(rng, len(C))
    least = weights @ C @ weights
    return Truth(weights, given={"s": C @ weights / least, "least": least})


blue = equals(
    Inputs(n=Integers(2, 8), C=lambda rng, n: matrices.covariance(rng, n)),
    least_variance,
    Text("the unbiased weights of least variance", "les poids sans biais de plus petite variance"),
    Condition(
        lambda answer, s: abs(answer @ s - 1),
        Text("these weights give a biased estimator", "ces poids donnent un estimateur biaisé"),
    ),
    Condition(
        lambda answer, C, least: answer @ C @ answer / least - 1,
        Text(
            "the estimator is unbiased, but other unbiased weights have a smaller variance",
            "l'estimateur est sans biais, mais d'autres poids sans biais ont une variance moindre",
        ),
    ),
)


@question(1, information.efficient(echo))
def mvu(x: Sample, s: Vector, C: Matrix) -> float: ...


@question(1, information.crb(echo))
def mvu_variance(s: Vector, C: Matrix) -> float: ...


@question(2, blue)
def blue_weights(s: Vector, C: Matrix) -> Vector: ...


@question(3, least_squares.minimiser(with_any_weights, weighted_cost))
def weighted_lse(x: Sample, s: Vector, P: Matrix) -> float: ...


@question(4, least_squares.minimiser(echo, plain_cost))
def ordinary_lse(x: Sample, s: Vector) -> float: ...


@question(4, risk.variance(echo, least_squares.argmin(plain_cost)))
def ordinary_lse_variance(s: Vector, C: Matrix) -> float: ...
