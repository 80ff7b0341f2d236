import numpy as np
from scipy.special import ndtr, ndtri

from grader.authoring import Sample, Vector


def map_decision(x: Sample, means: Vector, sigma2: float, prior: Vector) -> int:
    scores = np.log(prior) - len(x) * (x.mean() - means) ** 2 / (2 * sigma2)
    return int(np.argmax(scores))


def map_threshold(mu0: float, mu1: float, sigma2: float, n: int, p1: float) -> float:
    return float((mu0 + mu1) / 2 + sigma2 * np.log((1 - p1) / p1) / (n * (mu1 - mu0)))


def error_probability(mu0: float, mu1: float, sigma2: float, n: int, p1: float) -> float:
    threshold, error = map_threshold(mu0, mu1, sigma2, n, p1), np.sqrt(sigma2 / n)
    false_alarm, miss = ndtr((mu0 - threshold) / error), ndtr((threshold - mu1) / error)
    return float((1 - p1) * false_alarm + p1 * miss)


def roc(alpha: float, d: float) -> float:
    return float(ndtr(d + ndtri(alpha)))


def window_estimate(a: float, b: float, eps: float) -> float:
    return float(eps / np.tanh(b * eps / (a - 1)))
