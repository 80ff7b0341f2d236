from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    Bayes,
    Between,
    DataLaw,
    Estimate,
    Gaussian,
    Inputs,
    Integers,
    Matrix,
    Normal,
    OneOf,
    Sample,
    Text,
    Truth,
    Vector,
    affine,
    distribution,
    equals,
    matrices,
    posterior,
    question,
)


def covariances(rng: np.random.Generator, n: int, unit: float, unit_x: float) -> Matrix:
    units = np.array([unit, *[unit_x] * n])
    return np.asarray(np.outer(units, units) * matrices.covariance(rng, n + 1))


# Each vector holds theta, then the observations or their noises.
general = Gaussian(
    lambda prior_mean, mean_x: np.append(prior_mean, mean_x),
    lambda joint: joint,
    n=Integers(1, 7),
    unit=OneOf(0.5, 1, 5),
    unit_x=OneOf(0.2, 1, 1, 3),
    joint=covariances,
    prior_var=lambda joint: joint[0, 0],
    r=lambda joint: joint[1:, 0],
    C=lambda joint: joint[1:, 1:],
    prior_mean=Between(-12, 12),
    mean_x=lambda rng, n: matrices.vector(rng, n),
).summarised(target=lambda x: x[:, 0], x=lambda x: x[:, 1:])
centred = general.where(prior_mean=0.0, mean_x=lambda n: np.zeros(n))
with_any_weights = centred.where(a=lambda rng, n: matrices.vector(rng, n) / 2)

VARIANCES: dict[str, Any] = {"sigma2": Between(0.1, 15), "prior_var": Between(0.1, 15)}
repeated = Gaussian(
    lambda: 0.0,
    lambda n, sigma2, prior_var: np.diag([prior_var, *[sigma2] * n]),
    n=Integers(1, 12),
    **VARIANCES,
).summarised(target=lambda x: x[:, 0], x=lambda x: x[:, :1] + x[:, 1:])
normal = Bayes(
    IID(lambda theta, sigma2: Normal(theta, sigma2), theta=Between(-8, 8), n=Integers(1, 12)),
    lambda prior_var: Normal(0.0, prior_var),
    **VARIANCES,
)
finite_space = Inputs(
    n=Integers(1, 4),
    m=lambda rng, n: n + rng.integers(1, 5),
    X=lambda rng, m, n: matrices.design(rng, m, n),
    values=lambda rng, m: matrices.vector(rng, m),
    p=lambda rng, m: matrices.probabilities(rng, m, parts=40),
)


def nearest(rng: Generator, X: Matrix, p: Vector) -> Truth:
    """The variable is a combination of the observations, plus a part orthogonal to them all."""
    m, n = X.shape
    inside, outside = X @ matrices.vector(rng, n), np.linalg.svd(p[:, None] * X)[0][:, n:]
    return Truth(inside, given={"values": inside + outside @ matrices.vector(rng, m - n)})


def excess(law: DataLaw) -> Estimate:
    return law.mean(lambda x, target, a: (target - x @ a) ** 2) - affine.least_mse(law)


NEAREST = Text(
    "the combination of the observations that is nearest in mean square",
    "la combinaison des observations la plus proche en moyenne quadratique",
)
PRODUCTS = Text(
    "the mean of the error times each observation",
    "la moyenne du produit de l'erreur par chaque observation",
)
EXCESS = Text(
    "the mean squared error of these weights, less that of the best",
    "l'erreur quadratique moyenne de ces poids, moins celle des meilleurs",
)


@question(1, affine.weights(centred))
def lmmse_weights(C: Matrix, r: Vector) -> Vector: ...


@question(1, affine.estimate(general))
def lmmse(x: Sample, C: Matrix, r: Vector, mean_x: Vector, prior_mean: float) -> float: ...


@question(2, affine.mse(general))
def lmmse_mse(C: Matrix, r: Vector, prior_var: float) -> float: ...


@question(3, affine.weights(repeated))
def normal_weights(n: int, sigma2: float, prior_var: float) -> Vector: ...


@question(3, posterior.mean(normal))
def normal_mmse(x: Sample, sigma2: float, prior_var: float) -> float: ...


@question(4, equals(finite_space, nearest, NEAREST))
def projected(values: Vector, X: Matrix, p: Vector) -> Vector: ...


@question(
    5,
    distribution.mean(
        with_any_weights, lambda x, target, a: (target - x @ a)[:, None] * x, PRODUCTS
    ),
)
def error_products(a: Vector, C: Matrix, r: Vector) -> Vector: ...


@question(6, equals(with_any_weights, excess, EXCESS))
def excess_mse(a: Vector, C: Matrix, r: Vector) -> float: ...
