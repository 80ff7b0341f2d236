import numpy as np
from scipy.special import gammaincinv, nctdtr, stdtr, stdtrit, xlogy

from grader.authoring import Sample


def lifetime_threshold(theta0: float, n: int, alpha: float) -> float:
    return float(gammaincinv(n, alpha) / theta0)


def t_power(effect: float, n: int, alpha: float) -> float:
    critical = stdtrit(n - 1, 1 - alpha)
    return float(1 - nctdtr(n - 1, effect * np.sqrt(n), critical))


def two_sample_p_value(x: Sample, y: Sample) -> float:
    n, m = len(x), len(y)
    pooled = (n * x.var() + m * y.var()) / (n + m - 2)
    t = (x.mean() - y.mean()) / np.sqrt(pooled * (1 / n + 1 / m))
    return float(2 * stdtr(n + m - 2, -abs(t)))


def same_mean_rejects(x: Sample, y: Sample, alpha: float) -> bool:
    return two_sample_p_value(x, y) <= alpha


def poisson_ratio(x: Sample, theta0: float) -> float:
    mean = x.mean()
    return float(2 * len(x) * (xlogy(mean, mean / theta0) - mean + theta0))
