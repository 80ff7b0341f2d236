from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    POSITIVE,
    Array,
    Between,
    Check,
    DataLaw,
    EitherSign,
    Estimate,
    Formula,
    Gaussian,
    Integers,
    Matrix,
    Normal,
    OneOf,
    Sample,
    Text,
    Truth,
    Vector,
    derivative,
    equals,
    least_squares,
    matrices,
    question,
)

wavy = IID(
    lambda theta: Normal(theta, 1),
    n=1,
    theta=Between(-3, 3),
    a=EitherSign(Between(0.2, 3)),
    pace=OneOf(0.5, 1, 1.5, 2),
    bias=lambda a, pace: Formula(
        f"lambda theta: {a} * np.sin({pace} * theta + 1)",
        lambda theta: a * np.sin(pace * theta + 1),
    ),
)
tilted = IID(
    lambda theta, fisher: Normal(theta, 1 / fisher),
    n=1,
    theta=Between(-3, 3),
    fisher=Between(0.05, 40),
    bias=Between(-2, 2),
    bias_slope=Between(-3, 2),
)
variances = IID(
    lambda theta, mu: Normal(mu, theta),
    POSITIVE,
    n=Integers(1, 40),
    theta=Between(0.1, 8),
    mu=Between(-2, 2),
    c=Integers(1, 30),
)
linear = Gaussian(
    lambda theta, H: H @ theta,
    lambda C: C,
    d=OneOf(1, 2, 3, 4),
    spare=Integers(1, 4),
    n=lambda d, spare: d + spare,
    theta=lambda rng, d: rng.uniform(-2, 2, d).round(1),
    power=OneOf(0.1, 1, 10),
    C=lambda rng, n, power: power * matrices.covariance(rng, n),
    H=lambda rng, n, d: matrices.design(rng, n, d),
    best=OneOf(False, False, False, True),
)


def wavy_estimator(x: Sample, a: float, pace: float) -> Sample:
    """Its bias is the function given to the student."""
    return np.asarray(x[:, 0] + a * np.exp(pace**2 / 2) * np.sin(pace * x[:, 0] + 1))


def tilted_estimator(x: Sample, theta: float, bias: float, bias_slope: float) -> Sample:
    """It has that bias and that slope at theta, and it reaches the bound."""
    return np.asarray(x[:, 0] + bias + bias_slope * (x[:, 0] - theta))


def shrunk(x: Sample, mu: float, n: int, c: int) -> Sample:
    return np.asarray(((x - mu) ** 2).sum(axis=1) / (n + c))


def even_design(rng: Generator, C: Matrix, d: int, power: float) -> Matrix:
    """The information's condition number is below 4: V and J⁻¹ can cancel, leaving rounding."""
    root = np.linalg.cholesky(C)
    left, _, right = np.linalg.svd(matrices.design(rng, len(C), d), full_matrices=False)
    return np.asarray(root @ left * rng.uniform(0.7, 1.4, d) @ right / np.sqrt(power))


def unbiased_map(rng: Generator, H: Matrix, C: Matrix, best: bool) -> Matrix:
    """A left inverse of H, fixed by the directions that it ignores."""
    d, noise = H.shape[1], C if best else matrices.covariance(rng, len(C))
    ignored = noise @ np.linalg.svd(H)[0][:, d:]
    return np.asarray(np.linalg.inv(np.hstack([H, ignored]))[:d])


def any_map(rng: Generator, H: Matrix, C: Matrix, best: bool) -> Matrix:
    return unbiased_map(rng, H, C, False) if best else rng.uniform(-1, 1, H.T.shape).round(1)


def from_moments(
    model: IID, estimator: Callable[..., Array], claim: Text, ask: Callable[..., float]
) -> Check:
    """`ask` gets the bias, then the covariances V of the estimator, K with the score, and J."""

    def asked(square: Matrix, mean: Vector) -> float:
        (V, K), (_, J) = square - np.outer(mean, mean)
        return ask(mean[0], V, K, J)

    def truth(law: DataLaw, theta: float) -> Estimate:
        mean, square = law.moments(
            lambda estimate, score: np.column_stack([estimate - theta, score])
        )
        return square.through(asked, mean)

    return equals(model.summarised(estimate=estimator), truth, claim, settings=16)


def regression_error(bias: float, V: float, K: float, J: float) -> float:
    """The mean squared error of the estimator's regression on the score."""
    left = least_squares.lowest(lambda c: V - 2 * c * K + c**2 * J, 0.0).level
    return float(V - left + bias**2)


def responses(law: DataLaw, theta: Vector, A: Matrix, H: Matrix, C: Matrix) -> list[Matrix]:
    """Of the estimator and of the score, to each independent part of the noise, one a row.

    Both are linear in the noise, so sums of products over these rows are exact covariances.
    """
    parts = np.linalg.cholesky(C).T
    scores = derivative(lambda at: law.at(theta=at).log_density(H @ theta + parts), theta)
    return [parts @ A.T, scores.value]


def cross(law: DataLaw) -> Matrix:
    estimates, scores = law.value(responses)
    return np.asarray(scores.T @ estimates)


def residual(law: DataLaw) -> Truth:
    estimates, scores = law.value(responses)
    V, J = estimates.T @ estimates, scores.T @ scores
    gaps = np.linalg.solve(J, scores.T).T - estimates
    return Truth(gaps.T @ gaps, spread=V.max() / 1000, given={"V": V, "J": J})


CROSS = Text(
    "the covariance of the score with the estimator", "la covariance du score et de l'estimateur"
)
SLOPE = Text("the derivative of the bias in θ", "la dérivée du biais en θ")
BOUND = Text(
    "the Cramér-Rao bound on the mean squared error, for this bias",
    "la borne de Cramér-Rao sur l'erreur quadratique moyenne, pour ce biais",
)
RESIDUAL = Text("the covariance matrix of J⁻¹S − θ̂", "la matrice de covariance de J⁻¹S − θ̂")


@question(1, from_moments(wavy, wavy_estimator, CROSS, lambda b, V, K, J: K))
def score_covariance(theta: float, bias: Callable[[float], float]) -> float: ...


@question(2, from_moments(tilted, tilted_estimator, BOUND, regression_error))
def mse_bound(bias: float, bias_slope: float, fisher: float) -> float: ...


@question(3, from_moments(variances, shrunk, SLOPE, lambda b, V, K, J: K - 1))
def shrunk_bias_slope(n: int, c: int) -> float: ...


@question(3, from_moments(variances, shrunk, BOUND, regression_error))
def shrunk_bound(theta: float, n: int, c: int) -> float: ...


@question(4, equals(linear.where(A=any_map), cross, CROSS, settings=24))
def cross_covariance(A: Matrix, H: Matrix, C: Matrix) -> Matrix: ...


@question(5, equals(linear.where(H=even_design, A=unbiased_map), residual, RESIDUAL, settings=24))
def residual_covariance(V: Matrix, J: Matrix) -> Matrix: ...
