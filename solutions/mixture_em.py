import numpy as np
from scipy import special

from grader.authoring import Sample, Vector


def mixture_log_likelihood(x: Sample, weight: float, mean0: float, mean1: float) -> float:
    first = np.log(1 - weight) - (x - mean0) ** 2 / 2
    second = np.log(weight) - (x - mean1) ** 2 / 2
    return float(np.logaddexp(first, second).sum() - len(x) * np.log(2 * np.pi) / 2)


def responsibilities(x: Sample, weight: float, mean0: float, mean1: float) -> Vector:
    evidence = ((x - mean0) ** 2 - (x - mean1) ** 2) / 2
    return np.asarray(special.expit(special.logit(weight) + evidence))


def em_step(x: Sample, weight: float, mean0: float, mean1: float) -> Vector:
    r = responsibilities(x, weight, mean0, mean1)
    return np.array([r.mean(), (1 - r) @ x / (1 - r).sum(), r @ x / r.sum()])


def mixture_ml(x: Sample) -> Vector:
    x, peaks = np.sort(x), []
    for cut in range(1, len(x)):
        old, new = np.zeros(3), np.array([1 - cut / len(x), x[:cut].mean(), x[cut:].mean()])
        while np.abs(new - old).max() > 1e-7:
            old, new = new, em_step(x, *new)
        peaks.append(new)
    return max(peaks, key=lambda peak: mixture_log_likelihood(x, *peak))
