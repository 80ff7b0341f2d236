import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    UNIT,
    Bernoulli,
    Between,
    DataLaw,
    EitherSign,
    Estimate,
    Gaussian,
    Integers,
    Poisson,
    Sample,
    Text,
    Uniform,
    distribution,
    equals,
    question,
    risk,
    sufficiency,
    unbiased,
)

coins = IID(lambda theta: Bernoulli(theta), UNIT, theta=Between(0.3, 0.7), n=Integers(2, 8))
counts = IID(lambda theta: Poisson(theta), POSITIVE, theta=Between(0.3, 1), n=Integers(2, 4))
uniform = IID(lambda theta: Uniform(0, theta), POSITIVE, theta=Between(1.5, 6))
normal = Gaussian(
    lambda theta: theta,
    lambda n: np.eye(n),
    theta=EitherSign(Between(0.5, 3)),
    x1=Between(-4, 4),
)


def total(x: Sample) -> Sample:
    return np.asarray(x.sum(axis=1))


def largest(x: Sample) -> Sample:
    return np.asarray(x.max(axis=1))


def multiple_variance(law: DataLaw, theta: float) -> Estimate:
    """Of the multiple of the statistic that is unbiased."""
    return law.variance(largest) * (theta / law.mean(largest)) ** 2


VARIANCE = Text("the variance of the unbiased estimator", "la variance de l'estimateur sans biais")


def mean_given_first(x: Sample, x1: float) -> Sample:
    """The other observations are independent of the first, so they keep their law."""
    return np.asarray(np.column_stack([np.full(len(x), x1), x[:, 1:]]).mean(axis=1))


@question(1, sufficiency.conditional_mean(coins, lambda x: x[:, 0], total))
def bernoulli_improved(t: int, n: int) -> float: ...


@question(2, sufficiency.conditional_mean(counts, lambda x: x[:, 0] == 0, total))
def poisson_improved(t: int, n: int) -> float: ...


# Conditioning keeps the mean, and the maximum is complete: only one function of it is unbiased.
@question(3, unbiased(uniform.summarised(t=largest)))
def uniform_improved(t: float, n: int) -> float: ...


@question(3, risk.variance(uniform, lambda x: 2 * x.mean(axis=1)))
def uniform_crude_variance(theta: float, n: int) -> float: ...


@question(3, equals(uniform, multiple_variance, VARIANCE))
def uniform_improved_variance(theta: float, n: int) -> float: ...


@question(
    4,
    distribution.mean(
        normal,
        mean_given_first,
        Text(
            "the expected sample mean, given the first observation",
            "l'espérance de la moyenne empirique sachant la première observation",
        ),
    ),
)
def normal_conditional_mean(x1: float, theta: float, n: int) -> float: ...
