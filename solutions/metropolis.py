import math

import numpy as np
from numpy.random import Generator

from grader.authoring import Matrix, Vector


def metropolis_matrix(weights: Vector, proposal: Matrix) -> Matrix:
    flows = weights[:, None] * proposal
    moves = np.minimum(flows, flows.T) / weights[:, None]
    return np.asarray(moves + np.diag(1 - moves.sum(axis=1)))


def log_walk_acceptance(x: float, y: float, shape: float) -> float:
    return math.exp(min(0, shape * math.log(y / x) + x - y))


def metropolis_step(x: float, shape: float, rng: Generator) -> float:
    y = x * math.exp(rng.normal())
    return y if rng.random() < log_walk_acceptance(x, y, shape) else x


def weight_variance(shape: float, rate: float) -> float | None:
    if rate >= 2:
        return None
    power = 2 * shape - 1
    return math.gamma(power) / (math.gamma(shape) ** 2 * rate * math.pow(2 - rate, power)) - 1


def best_rate(shape: float) -> float:
    return 1 / shape
