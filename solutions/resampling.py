from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.random import Generator

from grader.authoring import Sample


def ideal_mean_se(x: Sample) -> float:
    return float(x.std() / np.sqrt(len(x)))


def bootstrap_se(x: Sample, rng: Generator) -> float:
    resamples = rng.choice(x, size=(4000, len(x)))
    return float(np.median(resamples, axis=1).std(ddof=1))


def same_maximum(n: int) -> float:
    return 1 - (1 - 1 / n) ** n


def leave_one_out(x: Sample, statistic: Callable[[Sample], float]) -> Sample:
    return np.array([statistic(np.delete(x, i)) for i in range(len(x))])


def jackknife_estimate(x: Sample, statistic: Callable[[Sample], float]) -> float:
    n = len(x)
    return float(n * statistic(x) - (n - 1) * leave_one_out(x, statistic).mean())


def jackknife_se(x: Sample, statistic: Callable[[Sample], float]) -> float:
    return float(np.sqrt((len(x) - 1) * leave_one_out(x, statistic).var()))


def permutation_p_value(x: Sample, y: Sample) -> float:
    both = np.concatenate([x, y])
    sums = np.array(list(combinations(both, len(x)))).sum(axis=1)
    gaps = np.abs(sums / len(x) - (both.sum() - sums) / len(y))
    # The first combination is the observed one. Rounding must not break its ties.
    return float(np.mean(gaps >= gaps[0] - 1e-12 * np.abs(both).max()))
