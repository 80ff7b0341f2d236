import math

from scipy import optimize

from grader.authoring import Sample, Vector


def scaled_risk(theta: Vector, c: float) -> float:
    return float(c**2 * len(theta) + (1 - c) ** 2 * theta @ theta)


def shrinkage_estimate(x: Sample) -> float:
    return float((len(x) - 2) / (x @ x))


def shrunk_means(x: Vector) -> Vector:
    return (1 - shrinkage_estimate(x)) * x


def normal(t: float, variance: float) -> float:
    return math.exp(-(t**2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)


def kde_bias(t: float, h: float) -> float:
    return normal(t, 1 + h**2) - normal(t, 1)


def kde_term_variance(t: float, h: float) -> float:
    return normal(t, 1 + h**2 / 2) / (2 * h * math.sqrt(math.pi)) - normal(t, 1 + h**2) ** 2


def best_bandwidth(n: int) -> float:
    def error(h: float) -> float:
        return kde_bias(0, h) ** 2 + kde_term_variance(0, h) / n

    return float(optimize.minimize_scalar(error, bounds=(0.01, 5)).x)
