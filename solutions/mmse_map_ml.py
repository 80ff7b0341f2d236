import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

Sample = NDArray[np.float64]


def normal_mean_mmse(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float:
    precision = len(x) / sigma2 + 1 / prior_var
    return float((x.sum() / sigma2 + prior_mean / prior_var) / precision)


def normal_mean_map(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float | None:
    return normal_mean_mmse(x, sigma2, prior_mean, prior_var)


def normal_mean_ml(x: Sample, sigma2: float) -> float:
    return float(x.mean())


def normal_mean_limit_variance(theta: float, sigma2: float) -> float:
    return sigma2


def normal_mean_gap(theta: float, sigma2: float, prior_mean: float, prior_var: float) -> float:
    return sigma2 * (prior_mean - theta) / prior_var


def normal_variance_mmse(x: Sample, mu: float, alpha: float, beta: float) -> float:
    return float((2 * beta + ((x - mu) ** 2).sum()) / (2 * alpha + len(x) - 2))


def normal_variance_map(x: Sample, mu: float, alpha: float, beta: float) -> float | None:
    return float((2 * beta + ((x - mu) ** 2).sum()) / (2 * alpha + len(x) + 2))


def normal_variance_ml(x: Sample, mu: float) -> float:
    return float(np.mean((x - mu) ** 2))


def normal_variance_limit_variance(theta: float, mu: float) -> float:
    return 2 * theta**2


def exponential_rate_mmse(x: Sample, alpha: float, beta: float) -> float:
    return float((alpha + len(x)) / (beta + x.sum()))


def exponential_rate_map(x: Sample, alpha: float, beta: float) -> float | None:
    return float((alpha + len(x) - 1) / (beta + x.sum()))


def exponential_rate_ml(x: Sample) -> float:
    return float(1 / x.mean())


def exponential_rate_limit_variance(theta: float) -> float:
    return theta**2


def exponential_mean_mmse(x: Sample, alpha: float, beta: float) -> float:
    return float((beta + x.sum()) / (alpha + len(x) - 1))


def exponential_mean_map(x: Sample, alpha: float, beta: float) -> float | None:
    return float((beta + x.sum()) / (alpha + len(x) + 1))


def exponential_mean_ml(x: Sample) -> float:
    return float(x.mean())


def exponential_mean_limit_variance(theta: float) -> float:
    return theta**2


def bernoulli_mmse(x: Sample, alpha: float, beta: float) -> float:
    return float((alpha + x.sum()) / (alpha + beta + len(x)))


def bernoulli_map(x: Sample, alpha: float, beta: float) -> float | None:
    a, b = alpha + x.sum(), beta + len(x) - x.sum()
    return None if min(a, b) < 1 else float((a - 1) / (a + b - 2))


def bernoulli_ml(x: Sample) -> float:
    return float(x.mean())


def bernoulli_limit_variance(theta: float) -> float:
    return theta * (1 - theta)


def poisson_mmse(x: Sample, alpha: float, beta: float) -> float:
    return float((alpha + x.sum()) / (beta + len(x)))


def poisson_map(x: Sample, alpha: float, beta: float) -> float | None:
    shape = alpha + x.sum()
    return None if shape < 1 else float((shape - 1) / (beta + len(x)))


def poisson_ml(x: Sample) -> float:
    return float(x.mean())


def poisson_limit_variance(theta: float) -> float:
    return theta


def bounded_mean_mmse(x: Sample, sigma2: float, bound: float) -> float:
    mean, deviation = x.mean(), np.sqrt(sigma2 / len(x))
    low, high = (-bound - mean) / deviation, (bound - mean) / deviation
    heights = (np.exp(-(low**2) / 2) - np.exp(-(high**2) / 2)) / np.sqrt(2 * np.pi)
    return float(mean + deviation * heights / (ndtr(high) - ndtr(low)))


def bounded_mean_map(x: Sample, sigma2: float, bound: float) -> float | None:
    return float(np.clip(x.mean(), -bound, bound))


def bounded_mean_ml(x: Sample, sigma2: float) -> float:
    return float(x.mean())


def bounded_mean_limit_variance(theta: float, sigma2: float) -> float:
    return sigma2


def bounded_mean_worst_excess(theta: float, bound: float) -> float:
    return max(abs(theta) - bound, 0)
