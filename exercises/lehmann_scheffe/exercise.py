import numpy as np

from grader.authoring import (
    IID,
    ML,
    POSITIVE,
    UNIT,
    Array,
    Average,
    Bernoulli,
    Beta,
    Between,
    DataLaw,
    EitherSign,
    Estimate,
    Exponential,
    Integers,
    OneOf,
    Poisson,
    Sample,
    Text,
    Uniform,
    equals,
    on_average,
    question,
    unbiased,
)

coins = IID(lambda theta: Bernoulli(theta), UNIT, theta=Between(0.03, 0.97), n=Integers(2, 30))
lifetimes = IID(
    lambda theta: Exponential(theta), POSITIVE, theta=Between(0.05, 20), n=Integers(3, 60)
)
window = IID(
    lambda theta: Uniform(theta, theta + 1), theta=EitherSign(Between(0.3, 20)), n=OneOf(2, 3, 6)
)
one_count = IID(lambda theta: Poisson(theta), POSITIVE, theta=Between(0.1, 12), n=1)


def total(x: Sample) -> Sample:
    return np.asarray(x.sum(axis=1))


def multiple_variance(law: DataLaw, theta: float) -> Estimate:
    """Of the multiple of the statistic that is unbiased."""
    return law.variance(ML) * (theta / law.mean(ML)) ** 2


VARIANCE = Text("the variance of the unbiased estimator", "la variance de l'estimateur sans biais")


def lattice(theta: float, n: int) -> tuple[Array, Array]:
    """Samples whose extremes lie on a Fibonacci lattice, which stays accurate across jumps."""
    steps = np.arange(1597)
    first, second = ((steps * step % 1597 + 0.5) / 1597 for step in (1, 987))
    gaps = Beta(n - 1, 2).quantile(first)
    low = theta + (1 - gaps) * second
    return np.linspace(low, low + gaps, n).T, np.full(1597, 1 / 1597)


not_complete = on_average(
    window.summarised(low=lambda x: x.min(axis=1), high=lambda x: x.max(axis=1)),
    Text(
        "a statistic whose mean is 0 for every θ, and which is not itself 0",
        "une statistique de moyenne nulle pour tout θ, sans être elle-même nulle",
    ),
    Average(
        lambda answer: answer != 0,
        Text("share of nonzero values", "part des valeurs non nulles"),
        Text("it is always 0", "elle vaut toujours 0"),
        at_least=1e-4,
    ),
    Average(
        lambda answer: answer,
        Text("mean over root mean square", "moyenne rapportée à la moyenne quadratique"),
        Text("its mean is not 0", "sa moyenne n'est pas nulle"),
        at_least=-0.01,
        at_most=0.01,
        per=lambda answer: np.hypot.reduce(answer) / np.sqrt(len(answer)),
        percent=True,
    ),
    settings=3,
    rule=lattice,
).hiding("theta")


@question(1, unbiased(coins.summarised(t=total), lambda theta: theta * (1 - theta)))
def bernoulli_mvu(t: int, n: int) -> float: ...


@question(2, unbiased(lifetimes.summarised(t=total)))
def exponential_mvu(t: float, n: int) -> float: ...


@question(2, equals(lifetimes, multiple_variance, VARIANCE))
def exponential_mvu_variance(theta: float, n: int) -> float: ...


@question(3, not_complete)
def uniform_zero_mean(low: float, high: float, n: int) -> float: ...


@question(4, unbiased(one_count.summarised(k=total), lambda theta: np.exp(-2 * theta)))
def poisson_mvu(k: int) -> float: ...
