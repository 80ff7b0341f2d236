import numpy as np

from grader.authoring import (
    POSITIVE,
    UNIT,
    Bernoulli,
    Between,
    Binomial,
    DataLaw,
    Draws,
    EitherSign,
    Estimate,
    Gaussian,
    Independent,
    Integers,
    Poisson,
    Sample,
    Text,
    distribution,
    equals,
    question,
    risk,
    sufficiency,
    textbook,
    unbiased,
)

# Only the sum of the later observations matters, and its law keeps the exact sums short.
coins = Independent(
    UNIT,
    first=Draws(lambda theta: Bernoulli(theta)),
    others=Draws(lambda theta, n: Binomial(n - 1, theta)),
    theta=Between(0.1, 0.9),
    n=Integers(2, 60),
)
counts = Independent(
    POSITIVE,
    first=Draws(lambda theta: Poisson(theta)),
    others=Draws(lambda theta, n: Poisson((n - 1) * theta)),
    theta=Between(0.1, 2),
    n=Integers(2, 30),
)
uniform = textbook.uniform.where(n=Integers(2, 20))
normal = Gaussian(
    lambda theta: theta,
    lambda: 1.0,
    theta=EitherSign(Between(0.2, 12)),
    x1=Between(-15, 15),
    n=Integers(2, 20),
)


def total(first: Sample, others: Sample) -> Sample:
    return first + others


def largest(x: Sample) -> Sample:
    return np.asarray(x.max(axis=1))


def multiple_variance(law: DataLaw, theta: float) -> Estimate:
    """Of the multiple of the statistic that is unbiased."""
    return law.variance(largest) * (theta / law.mean(largest)) ** 2


VARIANCE = Text("the variance of the unbiased estimator", "la variance de l'estimateur sans biais")


def mean_given_first(x: Sample, x1: float) -> Sample:
    """The other observations are independent of the first, so they keep their law."""
    return np.asarray(np.column_stack([np.full(len(x), x1), x[:, 1:]]).mean(axis=1))


@question(1, sufficiency.conditional_mean(coins, lambda first: first, total))
def bernoulli_improved(t: int, n: int) -> float: ...


@question(2, sufficiency.conditional_mean(counts, lambda first: first == 0, total))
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
