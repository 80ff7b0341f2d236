import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Array,
    Condition,
    Matrix,
    Sample,
    Text,
    Truth,
    Vector,
    equals,
    least_squares,
    question,
    risk,
    satisfies,
    textbook,
)


def cost(x: Sample, theta: Vector, H: Matrix) -> Array:
    return np.asarray(((x - H @ theta) ** 2).sum(axis=1))


def slope(score: Array, sigma2: float) -> Array:
    """The log-likelihood is a constant less the cost over 2σ²."""
    return -2 * sigma2 * score


def normals(H: Matrix) -> Matrix:
    """Orthonormal columns that span all that is orthogonal to those of H."""
    return np.asarray(np.linalg.svd(H)[0][:, H.shape[1] :])


def relative(part: Array, whole: Array) -> float:
    return float(np.linalg.norm(part) / np.linalg.norm(whole))


def displaced(rng: Generator, theta: Vector, H: Matrix) -> Truth:
    """x is a point of the subspace, moved at a right angle to it."""
    away = normals(H) @ rng.normal(0, 1.5, len(H) - len(theta))
    x = H @ theta + away
    # A small difference of large vectors inherits their rounding.
    return Truth(away, np.abs(x).max() / 4, given={"x": x})


readings = textbook.linear
summaries = readings.summarised(
    energy=lambda x: (x**2).sum(axis=1),
    products=lambda x, H: x @ H,
    estimate=least_squares.argmin(cost),
)
projects = satisfies(
    readings,
    Text(
        "the matrix that takes each vector to the nearest point of the subspace",
        "la matrice qui envoie chaque vecteur sur le point le plus proche du sous-espace",
    ),
    Condition(
        lambda answer, H: relative(answer @ H - H, H),
        Text(
            "the matrix moves vectors that already lie in the subspace",
            "la matrice déplace des vecteurs qui sont déjà dans le sous-espace",
        ),
    ),
    Condition(
        lambda answer, H: np.abs(answer @ normals(H)),
        Text(
            "the matrix does not send to zero the vectors orthogonal to the subspace",
            "la matrice n'annule pas les vecteurs orthogonaux au sous-espace",
        ),
    ),
    shape=lambda H: (len(H), len(H)),
)
leaves_residual = equals(
    readings,
    displaced,
    Text(
        "x minus the nearest point of the subspace",
        "x moins le point le plus proche du sous-espace",
    ),
    Condition(
        lambda answer, x, H: relative(answer @ H, H) / np.linalg.norm(x),
        Text(
            "the answer is not orthogonal to the columns of H",
            "la réponse n'est pas orthogonale aux colonnes de H",
        ),
    ),
    Condition(
        lambda answer, x, H: relative((x - answer) @ normals(H), x),
        Text(
            "x minus the answer is not a combination of the columns of H",
            "x moins la réponse n'est pas une combinaison des colonnes de H",
        ),
    ),
)
GRADIENT = Text("the gradient in θ of the cost", "le gradient en θ du coût")


@question(1, equals(readings, slope, GRADIENT))
def cost_gradient(x: Sample, theta: Vector, H: Matrix) -> Vector: ...


@question(1, least_squares.minimiser(readings, cost))
def llse(x: Sample, H: Matrix) -> Vector: ...


@question(2, risk.variance(readings, least_squares.argmin(cost)))
def llse_covariance(H: Matrix, sigma2: float) -> Matrix: ...


@question(3, least_squares.minimum(readings, cost))
def minimum_cost(x: Sample, H: Matrix) -> float: ...


@question(4, projects)
def projector(H: Matrix) -> Matrix: ...


@question(5, leaves_residual)
def residual(x: Sample, H: Matrix) -> Vector: ...


@question(6, least_squares.minimum(summaries, cost))
def cost_from_summaries(energy: float, products: Vector, estimate: Vector) -> float: ...
