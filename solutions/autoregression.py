import math

from scipy import optimize

from grader.authoring import Sample


def ar1_covariance(theta: float, lag: int) -> float:
    return theta ** abs(lag) / (1 - theta**2)


def ar1_mean_variance(theta: float, n: int) -> float:
    pairs = n + 2 * sum((n - lag) * theta**lag for lag in range(1, n))
    return pairs / (n**2 * (1 - theta**2))


def ar1_log_likelihood(theta: float, x: Sample) -> float:
    squares = (1 - theta**2) * x[0] ** 2 + ((x[1:] - theta * x[:-1]) ** 2).sum()
    return float(math.log(1 - theta**2) - len(x) * math.log(2 * math.pi) - squares) / 2


def ar1_conditional_ml(x: Sample) -> float:
    return float(x[1:] @ x[:-1] / (x[:-1] @ x[:-1]))


def ar1_ml(x: Sample) -> float:
    products, inner = x[1:] @ x[:-1], x[1:-1] @ x[1:-1]
    return float(optimize.brentq(lambda t: (1 - t**2) * (products - t * inner) - t, -1, 1))


def ar1_fisher(theta: float, n: int) -> float:
    return (n - 1) / (1 - theta**2) + 2 * theta**2 / (1 - theta**2) ** 2
