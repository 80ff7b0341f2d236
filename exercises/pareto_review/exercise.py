import numpy as np

from grader.authoring import (
    IID,
    ML,
    POSITIVE,
    Array,
    Bayes,
    Between,
    Gamma,
    Integers,
    LogDensity,
    OneOf,
    Pareto,
    Sample,
    Text,
    Truth,
    distribution,
    equals,
    information,
    maximum,
    posterior,
    question,
    risk,
)

packets = IID(
    lambda theta, u: Pareto(index=theta, threshold=u),
    POSITIVE,
    theta=Between(0.3, 12),
    u=Between(0.1, 40),
    n=Integers(3, 20),
).preferring(lambda x, u: (x.max(axis=1) > 1.1 * u) & (x.max(axis=1) < 1e4 * u))
one_packet = packets.where(n=1, theta=Between(0.8, 12), u=Between(0.1, 12))
long_logs = packets.where(n=OneOf(3, *3 * [Integers(4, 12)], *12 * [Integers(13, 165)]))
# A default quadrature over a half-line misses a peak that is narrow, low or far out.
short_logs = packets.where(theta=Between(0.7, 5), u=Between(0.1, 12), n=Integers(3, 12))
with_prior = Bayes(
    short_logs,
    lambda alpha, lam: Gamma(alpha, rate=lam),
    alpha=Between(0.2, 6),
    lam=Between(0.1, 5),
)
with_improper_prior = Bayes(
    short_logs,
    lambda alpha: LogDensity(lambda theta: (alpha - 1) * np.log(theta), POSITIVE),
    share=OneOf(0.0, Between(-0.9, -0.6), *6 * [Between(-0.6, 1)]),
    alpha=lambda share, n: round(share * n, 2),
)


def corrected(ml: Sample, n: int) -> Sample:
    """The estimator that question 4 states."""
    return (n - 1) / n * ml


def planted_alpha(mmse: Array, ml: Array, alpha: float) -> Truth:
    return Truth(np.full(len(ml), alpha), spread=1.0, given={"c": (mmse / ml).round(7)})


MATCHING = Text(
    "the α for which the posterior mean is c times the ML estimate",
    "le α pour lequel la moyenne a posteriori vaut c fois l'estimation ML",
)


@question(1, maximum.likelihood(packets))
def ml(x: Sample, u: float) -> float: ...


@question(2, distribution.cdf(one_packet, lambda x: x[:, 0], upper=True, edge="u"))
def survival(t: float, theta: float, u: float) -> float: ...


@question(2, distribution.cdf(one_packet, lambda x, u: np.log(x[:, 0] / u), edge=0))
def log_ratio_cdf(t: float, theta: float) -> float: ...


@question(2, distribution.cdf(packets, ML))
def ml_cdf(t: float, theta: float, n: int) -> float: ...


@question(3, risk.bias(packets, ML))
def ml_bias(theta: float, n: int) -> float: ...


@question(3, risk.mse(packets, ML))
def ml_mse(theta: float, n: int) -> float: ...


@question(4, risk.unbiased_multiple(packets, ML))
def unbiased(x: Sample, u: float) -> float: ...


@question(4, risk.variance(packets, corrected))
def unbiased_variance(theta: float, n: int) -> float: ...


@question(5, information.fisher(packets))
def fisher(theta: float, n: int) -> float: ...


@question(6, risk.efficiency(long_logs, ML))
def ml_efficiency(n: int) -> float: ...


@question(6, risk.efficiency(long_logs, corrected))
def unbiased_efficiency(n: int) -> float: ...


@question(7, posterior.density(with_prior))
def posterior_density(theta: float, x: Sample, u: float, alpha: float, lam: float) -> float: ...


@question(8, posterior.mean(with_prior))
def mmse(x: Sample, u: float, alpha: float, lam: float) -> float: ...


@question(8, posterior.mean(with_improper_prior))
def improper_mmse(x: Sample, u: float, alpha: float) -> float: ...


@question(8, equals(with_improper_prior, planted_alpha, MATCHING).hiding("alpha"), points=0)
def matching_alpha(c: float, n: int) -> float: ...
