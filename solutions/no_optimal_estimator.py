import numpy as np
from numpy.typing import NDArray

Sample = NDArray[np.float64]


def second_noise(theta: float) -> float:
    return 1 if theta > 0 else 2


def score(x: Sample, theta: float) -> float:
    return float(x[0] - theta + (x[1] - theta) / second_noise(theta))


def crb(theta: float) -> float:
    return 1 / (1 + 1 / second_noise(theta))


def efficient(x: Sample) -> float | None:
    return None


def weighted_bias(theta: float, w1: float, w2: float) -> float:
    return (w1 + w2 - 1) * theta


def first_variance(theta: float) -> float:
    return (1 + second_noise(theta)) / 4


def second_variance(theta: float) -> float:
    return (4 + second_noise(theta)) / 9


def best_weight(theta: float) -> float:
    return second_noise(theta) / (1 + second_noise(theta))


def mvu(x: Sample) -> float | None:
    return None
