import math

from grader.authoring import Sample, Vector


def recorded_mean_bias(theta: float, c: float) -> float:
    return -math.exp(-theta * c) / theta


def failures_mean(theta: float, c: float) -> float:
    return 1 / theta - c / math.expm1(theta * c)


def censored_log_likelihood(theta: float, t: Sample, observed: Vector) -> float:
    return float(observed.sum() * math.log(theta) - theta * t.sum())


def censored_ml(t: Sample, observed: Vector) -> float:
    return float(observed.sum() / t.sum())


def censored_fisher(theta: float, n: int, c: float) -> float:
    return n * (1 - math.exp(-theta * c)) / theta**2


def inspection_ml(observed: Vector, c: float) -> float | None:
    if observed.all():
        return None
    return -math.log(1 - observed.mean()) / c


def inspection_fisher(theta: float, n: int, c: float) -> float:
    return n * c**2 / math.expm1(theta * c)
