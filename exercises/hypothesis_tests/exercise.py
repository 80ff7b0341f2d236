import numpy as np

from grader.authoring import (
    POSITIVE,
    REALS,
    Array,
    Between,
    DataLaw,
    Draws,
    Gamma,
    Independent,
    Inputs,
    Integers,
    Normal,
    Sample,
    Text,
    Truth,
    equals,
    question,
    rejects,
    textbook,
)

lifetimes = textbook.exponential_rate.where(n=Integers(1, 30), alpha=Between(0.001, 0.5))
counts = textbook.poisson.where(theta=Between(0.2, 9), n=Integers(1, 20), theta0=Between(0.2, 9))
one_sample = Inputs(effect=Between(-0.6, 1.5), n=Integers(2, 40), critical=Between(0.1, 3.5))
two_samples = Independent(
    {"mu": REALS, "delta": REALS, "sigma2": POSITIVE},
    x=Draws(lambda mu, delta, sigma2: Normal(mu + delta, sigma2), "n"),
    y=Draws(lambda mu, sigma2: Normal(mu, sigma2), "m"),
    n=Integers(4, 12),
    m=Integers(4, 12),
    alpha=Between(0.01, 0.1),
    mu=Between(-5, 5),
    sigma2=Between(1e-3, 100),
    delta=lambda rng, sigma2: rng.normal() * np.sqrt(sigma2),
)
# Small samples tell the quantiles apart, and unequal ones the ways of estimating the variance.
CORNERS: list[dict[str, object]] = [
    {"n": 4, "m": 4, "alpha": 0.01, "mu": Between(10, 90), "sigma2": Between(1e-6, 1e-5)},
    {"n": 4, "m": 12, "alpha": 0.01, "mu": Between(-90, -10), "sigma2": Between(1e5, 1e6)},
    {"n": 4, "m": 4, "alpha": 0.1},
    {"n": Integers(9, 12), "m": Integers(4, 8), "alpha": Between(0.03, 0.1)},
]


def apart(errors: float) -> dict[str, object]:
    return {"delta": lambda n, m, sigma2: errors * np.sqrt(sigma2 / n + sigma2 / m)}


def gap(x: Sample, y: Sample) -> Array:
    squares = x.shape[1] * x.var(axis=1) + y.shape[1] * y.var(axis=1)
    return np.asarray(abs(x.mean(axis=1) - y.mean(axis=1)) / np.sqrt(squares))


def exceeds(numerator: Normal, degrees: int, ratio: Array | float) -> Array:
    """The probability that it exceeds `ratio` times the root of an independent χ² variable."""
    chi2 = Gamma(np.full(np.size(ratio), degrees / 2), 1 / 2)
    return chi2.expect(lambda squares: 1 - numerator.cdf(ratio * np.sqrt(squares)))


def threshold(law: DataLaw, theta: float, alpha: float) -> Truth:
    return Truth(law.quantile(lambda x: x.sum(axis=1), alpha), given={"theta0": theta})


def power(effect: float, n: int, critical: float) -> Truth:
    alpha, found = (exceeds(Normal(mean, 1 / n), n - 1, critical / n)[0] for mean in (0, effect))
    return Truth(found, given={"alpha": alpha})


def p_value(x: Sample, y: Sample, n: int, m: int) -> Array:
    return 2 * exceeds(Normal(0, 1 / n + 1 / m), n + m - 2, gap(x, y))


THRESHOLD = Text("the threshold at which the level is α", "le seuil pour lequel le niveau vaut α")
POWER = Text("the probability that the test rejects", "la probabilité que le test rejette")
P_VALUE = Text(
    "the probability under H₀ of a statistic at least as extreme",
    "la probabilité sous H₀ d'une statistique au moins aussi extrême",
)
RATIO = Text(
    "twice the log of the likelihood ratio", "deux fois le log du rapport de vraisemblance"
)
same_mean = rejects(
    two_samples,
    level="alpha",
    null={"delta": 0.0},
    alternatives=[apart(-2), apart(2)],
    power=0.8,
    statistic=gap,
    nuisance=lambda x, y: x.var(axis=1) / y.var(axis=1),
    nuisance_where=lambda n, m: m == 3 * n,
    at=CORNERS,
    settings=1,
)


@question(1, equals(lifetimes, threshold, THRESHOLD))
def lifetime_threshold(theta0: float, n: int, alpha: float) -> float: ...


@question(2, equals(one_sample, power, POWER))
def t_power(effect: float, n: int, alpha: float) -> float: ...


@question(3, equals(two_samples, p_value, P_VALUE))
def two_sample_p_value(x: Sample, y: Sample) -> float: ...


@question(4, same_mean)
def same_mean_rejects(x: Sample, y: Sample, alpha: float) -> bool: ...


@question(
    5,
    equals(
        counts,
        lambda log_likelihood, ml, theta0: 2 * (log_likelihood(ml) - log_likelihood(theta0)),
        RATIO,
    ),
)
def poisson_ratio(x: Sample, theta0: float) -> float: ...
