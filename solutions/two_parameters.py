import numpy as np
from scipy.optimize import brentq
from scipy.special import digamma, polygamma

from grader.authoring import Matrix, Sample


def normal_ml(x: Sample) -> tuple[float, float]:
    return x.mean(), x.var()


def normal_fisher(sigma2: float, n: int) -> Matrix:
    return np.diag([n / sigma2, n / (2 * sigma2**2)])


def ml_variance_bias(sigma2: float, n: int) -> float:
    return -sigma2 / n


def sample_variance_variance(sigma2: float, n: int) -> float:
    return 2 * sigma2**2 / (n - 1)


def gamma_ml(x: Sample) -> tuple[float, float]:
    gap = np.log(x.mean()) - np.log(x).mean()
    a = brentq(lambda a: np.log(a) - digamma(a) - gap, 1 / (2 * gap), 1 / gap)
    return a, a / x.mean()


def gamma_fisher(a: float, b: float, n: int) -> Matrix:
    return np.array([[n * polygamma(1, a), -n / b], [-n / b, n * a / b**2]])


def rate_bound(a: float, b: float, n: int) -> float:
    return float(b**2 / (n * (a - 1 / polygamma(1, a))))


def sinusoid_fisher(amplitude: float, phase: float, omega: float, sigma2: float, n: int) -> Matrix:
    angles = omega * np.arange(n) + phase
    slopes = np.array([np.cos(angles), -amplitude * np.sin(angles)])
    return np.asarray(slopes @ slopes.T / sigma2)


def usual_parameters(amplitude: float, omega: float, phase: float) -> tuple[float, float, float]:
    if amplitude < 0:
        phase += np.pi
    omega %= 2 * np.pi
    if omega > np.pi:
        omega, phase = 2 * np.pi - omega, -phase
    return abs(amplitude), omega, (phase + np.pi) % (2 * np.pi) - np.pi
