import numpy as np

from grader.authoring import (
    IID,
    ML,
    POSITIVE,
    Bayes,
    Between,
    Gamma,
    Integers,
    LogDensity,
    OneOf,
    Pareto,
    Sample,
    distribution,
    information,
    maximum,
    posterior,
    question,
    risk,
)

packets = IID(
    lambda theta, u: Pareto(index=theta, threshold=u),
    POSITIVE,
    theta=Between(0.8, 5),
    u=Between(1.5, 6),
    n=Integers(3, 12),
)
one_packet = packets.where(n=1)
with_prior = Bayes(
    packets, lambda alpha, lam: Gamma(alpha, rate=lam), alpha=Between(0.6, 6), lam=Between(0.3, 4)
)
with_improper_prior = Bayes(
    packets,
    lambda alpha: LogDensity(lambda theta: (alpha - 1) * np.log(theta), POSITIVE),
    alpha=OneOf(-1.0, 0.0, 1.0, 2.5),
)


def corrected(ml: Sample, n: int) -> Sample:
    """The estimator that question 4 states."""
    return (n - 1) / n * ml


@question(1, maximum.likelihood(packets))
def ml(x: Sample, u: float) -> float: ...


@question(2, distribution.cdf(one_packet, lambda x: x[:, 0], upper=True))
def survival(t: float, theta: float, u: float) -> float: ...


@question(2, distribution.cdf(one_packet, lambda x, u: np.log(x[:, 0] / u)))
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


@question(6, risk.efficiency(packets, ML))
def ml_efficiency(n: int) -> float: ...


@question(6, risk.efficiency(packets, corrected))
def unbiased_efficiency(n: int) -> float: ...


@question(7, posterior.density(with_prior))
def posterior_density(theta: float, x: Sample, u: float, alpha: float, lam: float) -> float: ...


@question(8, posterior.mean(with_prior))
def mmse(x: Sample, u: float, alpha: float, lam: float) -> float: ...


@question(8, posterior.mean(with_improper_prior))
def improper_mmse(x: Sample, u: float, alpha: float) -> float: ...
