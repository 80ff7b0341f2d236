import numpy as np

from grader.authoring import (
    IID,
    Array,
    Between,
    EitherSign,
    Gaussian,
    Integers,
    Matrix,
    Normal,
    Sample,
    Text,
    Vector,
    derivative,
    equals,
    least_squares,
    matrices,
    minimises,
    question,
    textbook,
)


def squares(errors: Array) -> Array:
    return np.asarray((errors**2).sum(axis=-1))


def old_cost(x: Sample, theta: Vector, H: Matrix) -> Array:
    return squares(x - H @ theta)


def new_cost(x: Sample, y: float, theta: Vector, H: Matrix, h: Vector) -> Array:
    return old_cost(x, theta, H) + (y - h @ theta) ** 2


def inverse_gram(H: Matrix) -> Matrix:
    return np.asarray(np.linalg.inv(H.T @ H))


def wave(theta: Vector, omega: float, n: int) -> Vector:
    return np.asarray(theta[0] * np.cos(omega * np.arange(n) + theta[1]))


def fall(theta: Vector, t: Vector) -> Vector:
    return np.asarray(theta[0] * np.exp(-theta[1] * t))


def tangent_cost(x: Sample, theta: Vector, guess: Vector, t: Vector) -> Array:
    slopes = derivative(lambda at: fall(at, t), guess).value
    return squares(x - fall(guess, t) - slopes @ (theta - guess))


level = IID(
    lambda theta: Normal(theta, 2), n=Integers(1, 120), theta=Between(-12, 12), y=Between(-30, 30)
).summarised(mean=lambda x: x.mean(axis=1))
stream = textbook.linear.where(
    h=lambda rng, d, gain: gain * matrices.vector(rng, d),
    y=Between(-8, 8),
    P=inverse_gram,
).summarised(estimate=least_squares.argmin(old_cost), cost=least_squares.least(old_cost))
tone = Gaussian(
    wave,
    lambda amplitude: amplitude**2 / 60,
    n=Integers(5, 25),
    omega=Between(0.2, 2.95),
    amplitude=Between(0.3, 15),
    phase=Between(-np.pi, np.pi),
    theta=lambda amplitude, phase: np.array([amplitude, phase]),
)
decay = Gaussian(
    fall,
    lambda: 0.05,
    n=Integers(3, 12),
    t=lambda rng, n: matrices.abscissae(rng, n, 0, 3),
    height=EitherSign(Between(0.5, 15)),
    rate=Between(-0.4, 1.6),
    theta=lambda height, rate: np.array([height, rate]),
    guess=lambda rng, theta: (theta * rng.uniform(0.5, 1.5, 2)).round(2),
)

ALL_ROWS = Text(
    "the matrix P computed afresh from all the rows",
    "la matrice P recalculée sur toutes les lignes",
)
CLOSEST = Text(
    "parameters that minimise the sum of squared errors",
    "des paramètres qui minimisent la somme des carrés des erreurs",
)


@question(
    1, least_squares.minimiser(level, lambda x, y, theta: squares(x - theta) + (y - theta) ** 2)
)
def updated_mean(mean: float, y: float, n: int) -> float: ...


@question(2, equals(stream, lambda H, h: inverse_gram(np.vstack([H, h])), ALL_ROWS))
def updated_inverse(P: Matrix, h: Vector) -> Matrix: ...


@question(2, least_squares.minimiser(stream, new_cost))
def updated_estimate(estimate: Vector, P: Matrix, y: float, h: Vector) -> Vector: ...


@question(3, least_squares.minimum(stream, new_cost))
def updated_cost(cost: float, estimate: Vector, P: Matrix, y: float, h: Vector) -> float: ...


@question(
    4,
    minimises(
        tone,
        lambda x, t, omega, n: squares(x - wave(t, omega, n)),
        CLOSEST,
        start=lambda theta: theta,
    ).hiding("theta"),
)
def sinusoid_fit(x: Sample, omega: float) -> Vector: ...


@question(5, least_squares.minimiser(decay, tangent_cost))
def gauss_newton_step(x: Sample, guess: Vector, t: Vector) -> Vector: ...
