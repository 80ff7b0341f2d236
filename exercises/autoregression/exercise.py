import numpy as np
from numpy.random import Generator

from grader.authoring import (
    REALS,
    Between,
    DataLaw,
    Estimate,
    Integers,
    Interval,
    Normal,
    OneOf,
    Sample,
    Sequential,
    Text,
    equals,
    information,
    maximum,
    question,
    risk,
)


def next_value(theta: float, previous: Sample) -> Normal:
    return Normal(theta * previous, variance=1)


stationary = Sequential(
    lambda theta: Normal(0, variance=1 / (1 - theta**2)),
    next_value,
    Interval(-1, 1, closed=False),
    theta=Between(-0.95, 0.95),
    n=Integers(1, 12),
)
# A first value whose law is free of θ leaves the conditional likelihood.
given_the_first = Sequential(lambda: Normal(0, 4), next_value, REALS, theta=Between(-1.2, 1.2))
given_the_first = given_the_first.reaching(lambda ml: ml > 1.1, lambda ml: ml < -1.1)
lagged = stationary.where(sign=OneOf(-1, 1), lag=lambda n, sign: sign * (n - 1))


def persistent(rng: Generator, theta: float, n: int) -> Sample:
    """A series whose estimate is within a hundredth of 1 or of −1."""
    return np.asarray(rng.normal(12, 0.3, n) * np.copysign(1, theta) ** np.arange(n))


def covariance_of_ends(law: DataLaw) -> Estimate:
    return law.variance(lambda x: x[:, [0, -1]])[0, 1]


COVARIANCE = Text(
    "the covariance of two values that far apart", "la covariance de deux valeurs ainsi décalées"
)
HEIGHT = Text("the log-density of the whole series", "la log-densité de toute la série")


@question(1, equals(lagged, covariance_of_ends, COVARIANCE, settings=12))
def ar1_covariance(theta: float, lag: int) -> float: ...


@question(1, risk.variance(stationary, lambda x: x.mean(axis=1)))
def ar1_mean_variance(theta: float, n: int) -> float: ...


@question(2, equals(stationary, lambda log_likelihood, theta: log_likelihood(theta), HEIGHT))
def ar1_log_likelihood(theta: float, x: Sample) -> float: ...


@question(3, maximum.likelihood(given_the_first))
def ar1_conditional_ml(x: Sample) -> float: ...


@question(4, maximum.likelihood(stationary.where(n=Integers(2, 30)).including(persistent)))
def ar1_ml(x: Sample) -> float: ...


@question(5, information.fisher(stationary))
def ar1_fisher(theta: float, n: int) -> float: ...
