import numpy as np
from scipy import optimize, stats

from grader.authoring import Sample, Vector


def updated(x: Sample, m: float, kappa: float, a: float, b: float) -> tuple[float, ...]:
    n = len(x)
    squares = n * x.var() + kappa * n * (x.mean() - m) ** 2 / (kappa + n)
    return mean_mmse(x, m, kappa), kappa + n, a + n / 2, b + squares / 2


def mean_mmse(x: Sample, m: float, kappa: float) -> float:
    return float((kappa * m + x.sum()) / (kappa + len(x)))


def variance_mmse(x: Sample, m: float, kappa: float, a: float, b: float) -> float:
    _, _, a, b = updated(x, m, kappa, a, b)
    return b / (a - 1)


def mean_density(mu: float, x: Sample, m: float, kappa: float, a: float, b: float) -> float:
    m, kappa, a, b = updated(x, m, kappa, a, b)
    return float(stats.t.pdf(mu, 2 * a, m, np.sqrt(b / (a * kappa))))


def predictive_density(t: float, x: Sample, m: float, kappa: float, a: float, b: float) -> float:
    m, kappa, a, b = updated(x, m, kappa, a, b)
    return float(stats.t.pdf(t, 2 * a, m, np.sqrt(b * (1 + 1 / kappa) / a)))


def mean_credible(x: Sample, alpha: float, m: float, kappa: float, a: float, b: float) -> Vector:
    m, kappa, a, b = updated(x, m, kappa, a, b)
    return np.array(stats.t.interval(1 - alpha, 2 * a, m, np.sqrt(b / (a * kappa))))


def variance_credible(
    x: Sample, alpha: float, m: float, kappa: float, a: float, b: float
) -> Vector:
    _, _, a, b = updated(x, m, kappa, a, b)
    return np.array(stats.invgamma.interval(1 - alpha, a, scale=b))


def variance_hpd(x: Sample, alpha: float, m: float, kappa: float, a: float, b: float) -> Vector:
    _, _, a, b = updated(x, m, kappa, a, b)

    def ends(left: float) -> Vector:
        return np.asarray(stats.invgamma.ppf([left, left + 1 - alpha], a, scale=b))

    def gap(log_left: float) -> float:
        low, high = ends(np.exp(log_left))
        return float((a + 1) * np.log(high / low) + b / high - b / low)

    return ends(np.exp(optimize.brentq(gap, -50, np.log(alpha / 2))))
