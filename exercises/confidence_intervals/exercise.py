from functools import partial

import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    REALS,
    UNIT,
    Between,
    Binomial,
    DataLaw,
    Draws,
    Estimate,
    Independent,
    Integers,
    Normal,
    Sample,
    Text,
    covers,
    equals,
    question,
    textbook,
)

ALPHA = Between(0.01, 0.1)
known = textbook.normal_mean.where(
    sigma2=Between(0.01, 50), n=Integers(1, 40), alpha=Between(0.001, 0.5)
)
normal = IID(
    lambda mu, sigma2: Normal(mu, sigma2),
    {"mu": REALS, "sigma2": POSITIVE},
    mu=Between(-5, 5),
    sigma2=Between(0.3, 5),
    n=Integers(4, 12),
    alpha=ALPHA,
)
poll = Independent(
    UNIT,
    k=Draws(lambda theta, n: Binomial(n, theta)),
    theta=Between(0, 1),
    n=Integers(10, 100),
    alpha=ALPHA,
)

# Small samples tell the quantiles apart, and extreme scales a variance from a standard deviation.
CORNERS: list[dict[str, object]] = [
    {"n": 4, "alpha": 0.01, "mu": Between(-90, -10), "sigma2": Between(1e-6, 1e-5)},
    {"n": 4, "alpha": 0.1, "mu": Between(10, 90), "sigma2": Between(1e5, 1e6)},
    {"n": 12, "alpha": 0.1, "mu": 0.0},
    {"n": Integers(5, 11), "alpha": Between(0.02, 0.08)},
]
LEVEL = lambda alpha: 1 - alpha  # noqa: E731
nearly_exact = partial(covers, normal, level=LEVEL, width=1.3, at=CORNERS, settings=1)
# A count's coverage is jagged in θ, so each poll is tried at many values of it.
POLLS: list[dict[str, object]] = [
    {"n": 10, "alpha": 0.1},
    {"n": 25, "alpha": 0.01},
    {"n": 100, "alpha": 0.05},
    {},
]


def z(alpha: float) -> float:
    return float(Normal(0, 1).quantile(np.array(1 - alpha / 2)))


def margin(law: DataLaw, alpha: float) -> Estimate:
    return law.quantile(lambda x, theta: x.mean(axis=1) - theta, 1 - alpha / 2)


def coverage(law: DataLaw, n: int, alpha: float) -> Estimate:
    reach = z(alpha) / np.sqrt(n)
    return law.probability(lambda k, theta: abs(k / n - theta) <= reach * np.sqrt(k * (n - k)) / n)


def widest(theta: float, n: int, alpha: float) -> float:
    return float(2 * z(alpha) * np.sqrt(theta * (1 - theta) / n) + 6 / n)


MARGIN = Text(
    "the margin that is exceeded with probability α", "la marge dépassée avec la probabilité α"
)
COVERAGE = Text(
    "the probability that the interval holds θ", "la probabilité que l'intervalle contienne θ"
)


@question(1, equals(known, margin, MARGIN))
def known_variance_margin(sigma2: float, n: int, alpha: float) -> float: ...


@question(2, nearly_exact("mu", pivot=lambda x, mu: (x.mean(axis=1) - mu) / x.std(axis=1)))
def mean_interval(x: Sample, alpha: float) -> tuple[float, float]: ...


@question(3, nearly_exact("sigma2", pivot=lambda x, sigma2: x.var(axis=1) / sigma2))
def variance_interval(x: Sample, alpha: float) -> tuple[float, float]: ...


@question(4, equals(poll, coverage, COVERAGE, settings=24))
def wald_coverage(theta: float, n: int, alpha: float) -> float: ...


@question(5, covers(poll, "theta", level=LEVEL, width=widest, at=POLLS, settings=40))
def proportion_interval(k: int, n: int, alpha: float) -> tuple[float, float]: ...
