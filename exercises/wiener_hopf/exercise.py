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

# Each vector holds theta, then the observations or their noises.
general = Gaussian(
    lambda prior_mean, mean_x: np.append(prior_mean, mean_x),
    lambda joint: joint,
    n=Integers(2, 4),
    joint=lambda rng, n: matrices.covariance(rng, n + 1),
    prior_var=lambda joint: joint[0, 0],
    r=lambda joint: joint[1:, 0],
    C=lambda joint: joint[1:, 1:],
    prior_mean=Between(-2, 3),
    mean_x=lambda rng, n: matrices.vector(rng, n),
).summarised(target=lambda x: x[:, 0], x=lambda x: x[:, 1:])
centred = general.where(prior_mean=0.0, mean_x=lambda n: np.zeros(n))
with_any_weights = centred.where(a=lambda rng, n: matrices.vector(rng, n) / 2)

VARIANCES: dict[str, Any] = {"sigma2": Between(0.5, 5), "prior_var": Between(0.3, 3)}
repeated = Gaussian(
    lambda: 0.0,
    lambda n, sigma2, prior_var: np.diag([prior_var, *[sigma2] * n]),
    n=Integers(2, 6),
    **VARIANCES,
).summarised(target=lambda x: x[:, 0], x=lambda x: x[:, :1] + x[:, 1:])
normal = Bayes(
    IID(lambda theta, sigma2: Normal(theta, sigma2), theta=Between(-3, 3), n=Integers(2, 6)),
    lambda prior_var: Normal(0.0, prior_var),
    **VARIANCES,
)
finite_space = Inputs(
    m=Integers(4, 6),
    n=Integers(2, 3),
    X=lambda rng, m, n: matrices.design(rng, m, n),
    values=lambda rng, m: matrices.vector(rng, m),
    p=lambda rng, m: matrices.probabilities(rng, m, parts=20),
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
