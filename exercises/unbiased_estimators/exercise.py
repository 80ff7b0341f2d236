import numpy as np

from grader.authoring import (
    IID,
    Between,
    DataLaw,
    Estimate,
    Integers,
    Matrix,
    Normal,
    OneOf,
    Sample,
    Text,
    Vector,
    equals,
    information,
    matrices,
    question,
    textbook,
    unbiased,
)

sensors = IID(
    lambda theta, variances: Normal(theta, variances),
    theta=Between(-5, 5),
    n=Integers(2, 8),
    variances=lambda rng, n: (
        rng.uniform(0.1, 0.5) * rng.permutation(np.geomspace(1, 30, n))
    ).round(2),
)
coins = textbook.bernoulli.where(theta=Between(0.02, 0.98), n=Integers(2, 9))
calls = textbook.poisson.where(theta=Between(0.05, 1.5), n=OneOf(2, 3))
uniform = textbook.uniform.where(theta=Between(0.2, 40), n=Integers(1, 20))
# The unit of measurement changes with n.
linear = textbook.coloured.where(
    d=Integers(1, 3),
    n=Integers(4, 7),
    gain=1,
    theta=lambda rng, n, d: matrices.vector(rng, d) * 3.0 ** (n - 5),
    C=lambda rng, n: matrices.covariance(rng, n) * 9.0 ** (n - 5),
)


def largest(x: Sample) -> Sample:
    return np.asarray(x.max(axis=1))


def multiple_variance(law: DataLaw, theta: float) -> Estimate:
    """Of the multiple of the statistic that is unbiased."""
    return law.variance(largest) * (theta / law.mean(largest)) ** 2


VARIANCE = Text("the variance of the unbiased estimator", "la variance de l'estimateur sans biais")
BLUE = Text("the best linear unbiased estimate", "la meilleure estimation linéaire sans biais")
COVARIANCE = Text("the covariance matrix of the BLUE", "la matrice de covariance du BLUE")
two_heads = unbiased(
    coins, lambda theta: theta**2, variance=lambda theta, n: theta**2 * (1 - theta**2) / (n // 2)
)
quiet = unbiased(
    calls,
    lambda theta: np.exp(-theta),
    variance=lambda theta, n: np.exp(-theta) * (1 - np.exp(-theta)) / n,
)


@question(1, unbiased(sensors, within=1.2))
def combined_reading(x: Sample, variances: Vector) -> float: ...


@question(2, two_heads)
def two_heads_estimate(x: Sample) -> float: ...


@question(3, quiet)
def quiet_estimate(x: Sample) -> float: ...


@question(4, unbiased(uniform.summarised(largest=largest)))
def uniform_mvu(largest: float, n: int) -> float: ...


@question(4, equals(uniform, multiple_variance, VARIANCE))
def uniform_mvu_variance(theta: float, n: int) -> float: ...


# Under normal noise, the best linear estimator is the efficient one.
@question(5, information.efficient(linear).claiming(BLUE))
def blue(x: Vector, H: Matrix, C: Matrix) -> Vector: ...


@question(5, information.crb(linear).claiming(COVARIANCE))
def blue_covariance(H: Matrix, C: Matrix) -> Matrix: ...
