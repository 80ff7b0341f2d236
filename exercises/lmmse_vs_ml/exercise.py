import numpy as np

from grader.authoring import (
    ML,
    Between,
    Gaussian,
    Integers,
    Matrix,
    Sample,
    Text,
    Uniform,
    Vector,
    affine,
    equals,
    maximum,
    question,
    risk,
    textbook,
)

readings = textbook.normal_mean


def sources(A: float, sigma2: float, n: int) -> Matrix:
    """The covariance of θ, uniform on [−A, A], then of the noises."""
    return np.diag([*Uniform(-A, A).expect(np.square), *[sigma2] * n])


with_prior = Gaussian(
    lambda: 0.0, sources, A=Between(0.2, 15), n=Integers(1, 12), sigma2=Between(0.1, 30)
).summarised(target=lambda x: x[:, 0], x=lambda x: x[:, :1] + x[:, 1:])

INVERSE = Text(
    "the inverse of the observations' covariance matrix",
    "l'inverse de la matrice de covariance des observations",
)


@question(1, maximum.likelihood(readings))
def ml(x: Sample) -> float: ...


@question(1, risk.mse(readings, ML))
def ml_mse(n: int, sigma2: float) -> float: ...


@question(
    2, equals(with_prior, lambda law: np.linalg.inv(law.variance(lambda x: x).value), INVERSE)
)
def inverse_covariance(n: int, sigma2: float, A: float) -> Matrix: ...


@question(2, affine.estimate(with_prior))
def lmmse(x: Sample, sigma2: float, A: float) -> float: ...


@question(3, affine.weights(with_prior))
def lmmse_weights(n: int, sigma2: float, A: float) -> Vector: ...


@question(4, affine.mse(with_prior))
def lmmse_mse(n: int, sigma2: float, A: float) -> float: ...
