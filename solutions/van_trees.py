import numpy as np
from numpy.typing import NDArray

Sample = NDArray[np.float64]
Vector = NDArray[np.float64]


def normal_information(n: int, sigma2: float, prior_var: float) -> float:
    return n / sigma2 + 1 / prior_var


def poisson_information(n: int, alpha: float, beta: float) -> float:
    return n * beta / (alpha - 1) + beta**2 / (alpha - 2)


def uniform_boundary(c: float, b: float, a: float) -> Vector:
    return np.array([((c - 1) * end + b) / (2 * a) for end in (-a, a)])


def uniform_cross_moment(c: float, b: float, n: int, sigma2: float, a: float) -> float:
    # The bias is (c - 1) theta + b, so the boundary term adds c - 1 to the usual 1.
    return c


def exponential_cross_moment(c: float, b: float, n: int, sigma2: float, lam: float) -> float:
    return 1 - lam * b


def cosine_bound(n: int, sigma2: float, a: float) -> float:
    return 1 / (n / sigma2 + (np.pi / a) ** 2)


def poisson_min_mse(n: int, alpha: float, beta: float) -> float:
    return alpha / (beta * (beta + n))


def normal_efficient(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float | None:
    information = normal_information(len(x), sigma2, prior_var)
    return float(x.sum() / sigma2 + prior_mean / prior_var) / information


def poisson_efficient(x: Sample, alpha: float, beta: float) -> float | None:
    return None


def posterior_slope(theta: float, estimate: float, information: float) -> float:
    return information * (estimate - theta)


def posterior_density(theta: float, estimate: float, information: float) -> float:
    height = np.sqrt(information / (2 * np.pi))
    return float(height * np.exp(-information * (theta - estimate) ** 2 / 2))
