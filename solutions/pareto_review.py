import numpy as np
from numpy.typing import NDArray
from scipy import special

Sample = NDArray[np.float64]


def log_ratios(x: Sample, u: float) -> float:
    return float(np.log(x / u).sum())


def ml(x: Sample, u: float) -> float:
    return len(x) / log_ratios(x, u)


def survival(t: float, theta: float, u: float) -> float:
    return float((u / t) ** theta)


def log_ratio_cdf(t: float, theta: float) -> float:
    return float(1 - np.exp(-theta * t))


def ml_cdf(t: float, theta: float, n: int) -> float:
    # The estimate is at most t when a gamma variable of shape n and rate theta exceeds n / t.
    return float(special.gammaincc(n, theta * n / t))


def ml_bias(theta: float, n: int) -> float:
    return theta / (n - 1)


def ml_mse(theta: float, n: int) -> float:
    return theta**2 * (n + 2) / ((n - 1) * (n - 2))


def unbiased(x: Sample, u: float) -> float:
    return (len(x) - 1) / log_ratios(x, u)


def unbiased_variance(theta: float, n: int) -> float:
    return theta**2 / (n - 2)


def fisher(theta: float, n: int) -> float:
    return n / theta**2


def ml_efficiency(n: int) -> float:
    return (n - 1) * (n - 2) / (n * (n + 2))


def unbiased_efficiency(n: int) -> float:
    return (n - 2) / n


def posterior_density(theta: float, x: Sample, u: float, alpha: float, lam: float) -> float:
    shape, rate = alpha + len(x), lam + log_ratios(x, u)
    return float(rate**shape * theta ** (shape - 1) * np.exp(-rate * theta) / special.gamma(shape))


def mmse(x: Sample, u: float, alpha: float, lam: float) -> float:
    return (alpha + len(x)) / (lam + log_ratios(x, u))


def improper_mmse(x: Sample, u: float, alpha: float) -> float:
    return (alpha + len(x)) / log_ratios(x, u)


def matching_alpha(c: float, n: int) -> float:
    return (c - 1) * n
