from typing import Any

from grader.authoring import (
    IID,
    POSITIVE,
    Between,
    DataLaw,
    Gamma,
    Integers,
    Matrix,
    OneOf,
    Sample,
    Text,
    equals,
    moments,
    question,
    textbook,
)

lifetimes = textbook.exponential_rate.where(n=Integers(3, 12), k=OneOf(1, 2, 3, 4))
flat = textbook.uniform.reaching(lambda x: x.max(axis=1) > 2.5 * x.mean(axis=1))
gamma = IID(
    lambda alpha, lam: Gamma(alpha, rate=lam),
    {"alpha": POSITIVE, "lam": POSITIVE},
    alpha=Between(0.8, 5),
    lam=Between(0.5, 4),
)


def power(x: Sample, k: int) -> Sample:
    return x**k


def efficiency(law: DataLaw) -> Any:
    bound = law.at(n=1).bound()
    return bound and bound / moments.covariance(law, power)


RATIO = Text(
    "the limit variance of maximum likelihood over that of the moment estimator",
    "la variance limite du maximum de vraisemblance divisée par celle des moments",
)


@question(1, moments.match(lifetimes, power))
def exponential_moments(x: Sample, k: int) -> float: ...


@question(2, moments.limit_variance(lifetimes, power))
def exponential_limit_variance(theta: float, k: int) -> float: ...


@question(2, equals(lifetimes, efficiency, RATIO))
def exponential_efficiency(k: int) -> float: ...


@question(3, moments.match(flat, lambda x: x))
def uniform_moments(x: Sample) -> float: ...


@question(3, moments.limit_variance(flat, lambda x: x))
def uniform_limit_variance(theta: float) -> float: ...


@question(4, moments.limit_variance(gamma, lambda x: (x, x**2)))
def gamma_limit_covariance(alpha: float, lam: float) -> Matrix: ...
