import numpy as np

from grader.authoring import Matrix, Sample, Vector


def combined_reading(x: Sample, variances: Vector) -> float:
    return float(np.sum(x / variances) / np.sum(1 / variances))


def two_heads_estimate(x: Sample) -> float:
    n, heads = len(x), x.sum()
    return float(heads * (heads - 1) / (n * (n - 1)))


def quiet_estimate(x: Sample) -> float:
    return float((1 - 1 / len(x)) ** x.sum())


def uniform_mvu(largest: float, n: int) -> float:
    return (n + 1) / n * largest


def uniform_mvu_variance(theta: float, n: int) -> float:
    return theta**2 / (n * (n + 2))


def blue(x: Vector, H: Matrix, C: Matrix) -> Vector:
    return blue_covariance(H, C) @ H.T @ np.linalg.solve(C, x)


def blue_covariance(H: Matrix, C: Matrix) -> Matrix:
    return np.linalg.inv(H.T @ np.linalg.solve(C, H))
