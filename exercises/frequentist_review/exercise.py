from typing import Any

import numpy as np

from grader.authoring import (
    IID,
    ML,
    POSITIVE,
    Between,
    DataLaw,
    Integers,
    Rayleigh,
    Sample,
    Text,
    equals,
    information,
    least_squares,
    maximum,
    moments,
    question,
    risk,
)

by_power = (
    IID(lambda theta: Rayleigh(theta), POSITIVE, n=Integers(1, 20), theta=Between(0.1, 15))
    .opposing("n", "theta")
    .preferring(lambda x: (x.max(axis=1) > 0.25) & (x.mean(axis=1) < 7))
)
long_records = by_power.where(n=Integers(1, 800))
# In this model, `theta` is the scale.
by_scale = IID(
    lambda theta: Rayleigh(theta**2), POSITIVE, theta=Between(0.1, 15), n=Integers(1, 60)
)


def energy(x: Sample) -> Sample:
    """The statistic R."""
    return np.asarray((x**2).sum(axis=1) / 2)


def best_multiple(law: DataLaw, theta: float) -> Any:
    """The risk of a multiple of R is a parabola in the factor."""
    mean, square = (float(one) for one in law.moments(energy))
    return least_squares.lowest(lambda c: c**2 * square - 2 * c * theta * mean + theta**2, 0.0)


DIVISOR = Text(
    "the divisor that gives the least mean squared error",
    "le diviseur qui donne la plus petite erreur quadratique moyenne",
)
LEAST = Text(
    "the least mean squared error of a multiple of the statistic",
    "la plus petite erreur quadratique moyenne d'un multiple de la statistique",
)


@question(1, maximum.likelihood(by_power))
def ml(x: Sample) -> float: ...


@question(1, risk.variance(by_power, ML))
def ml_variance(theta: float, n: int) -> float: ...


@question(2, information.fisher(by_power))
def fisher(theta: float, n: int) -> float: ...


@question(2, information.efficient(by_power))
def efficient(x: Sample) -> float | None: ...


@question(3, moments.match(by_power, lambda x: x))
def moment_estimate(x: Sample) -> float: ...


@question(3, moments.limit_variance(by_power, lambda x: x))
def moment_limit_variance(theta: float) -> float: ...


@question(4, equals(long_records, lambda law, theta: 1 / best_multiple(law, theta).point, DIVISOR))
def best_divisor(n: int) -> float: ...


@question(4, equals(by_power, lambda law, theta: best_multiple(law, theta).level, LEAST))
def best_mse(theta: float, n: int) -> float: ...


@question(5, information.crb(by_power, lambda theta: np.sqrt(theta)))
def scale_crb(theta: float, n: int) -> float: ...


@question(5, information.efficient(by_scale))
def scale_efficient(x: Sample) -> float | None: ...


@question(5, risk.unbiased_multiple(by_scale, lambda x: np.sqrt(energy(x))))
def scale_unbiased(x: Sample) -> float: ...
