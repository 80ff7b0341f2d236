from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Array,
    Bayes,
    Between,
    Follows,
    Inputs,
    InverseGamma,
    Law,
    LogDensity,
    Matrix,
    Normal,
    OneOf,
    Sample,
    Text,
    Vector,
    chains,
    distributed,
    equals,
    posterior,
    question,
    textbook,
)


def normal_pair(x: Array, y: Array, rho: float) -> Array:
    return -(x**2 - 2 * rho * x * y + y**2) / (2 * (1 - rho**2))


points = Inputs(rho=Between(-0.8, 0.8), x=Between(-1.5, 1.5), y=Between(-2, 2))
# Starts lie far from the centre, on the side where errors in the mean add up rather than cancel.
starts = Inputs(
    sign=OneOf(-1, 1),
    strength=Between(0.85, 0.92),
    rho=lambda sign, strength: sign * strength,
    x=Between(-3, 3),
    y=lambda rng, sign: sign * round(rng.uniform(7, 10), 2),
)

mean_given_variance = Bayes(
    textbook.normal_mean,
    lambda prior_mean, prior_var: Normal(prior_mean, variance=prior_var),
    prior_mean=Between(-3, 3),
    prior_var=Between(0.3, 4),
)
variance_given_mean = Bayes(
    textbook.normal_variance,
    lambda alpha, beta: InverseGamma(alpha, scale=beta),
    alpha=Between(1.3, 6),
    beta=Between(0.4, 5),
)


def joint_table(rng: Generator, support: list[list[int]]) -> Matrix:
    weights = rng.permutation(support) * rng.integers(1, 9, np.shape(support))
    return np.asarray(weights / weights.sum())


tables = Inputs(
    support=OneOf(
        [[1, 1], [1, 1]],
        [[1, 1, 1], [1, 1, 1]],
        [[1, 0], [0, 1]],
        [[1, 1, 0], [0, 0, 1]],
        [[1, 0, 1, 0], [0, 1, 0, 1]],
        [[1, 1, 0], [0, 1, 1]],
        [[1, 0], [1, 1], [0, 1]],
    ),
    table=joint_table,
)


def image_posterior(image: Matrix, noisy: Matrix, beta: float, sigma2: float) -> float:
    agreement = (image[1:] * image[:-1]).sum() + (image[:, 1:] * image[:, :-1]).sum()
    return float(beta * agreement + Normal(image, variance=sigma2).logpdf(noisy).sum())


pixels = Inputs(
    beta=Between(0.15, 0.6),
    sigma2=Between(1.2, 4),
    image=lambda rng: rng.choice([-1.0, 1.0], (3, 4)),
    noisy=lambda rng, image, sigma2: rng.normal(image, np.sqrt(sigma2)).round(2),
    place=OneOf(*np.ndindex(3, 4)),
    i=lambda place: place[0],
    j=lambda place: place[1],
)


def given(other: Any, rho: float) -> Law:
    """A slice of the joint density, which is symmetric in its two arguments."""
    return LogDensity(lambda value: normal_pair(value, other, rho))


def slice_height(x: float, y: float, rho: float) -> Any:
    return np.exp(given(y, rho).logpdf(np.asarray(x))) / given(y, rho).mass()[0]


one_sweep = distributed(
    starts,
    Text(
        "a draw of x given y, then of y given the new x",
        "un tirage de x sachant y, puis de y sachant le nouveau x",
    ),
    Follows(
        lambda y, rho: given(y, rho),
        Text(
            "The new x does not follow its law given y.",
            "Le nouveau x ne suit pas sa loi sachant y.",
        ),
        of=lambda answer: answer[:, 0],
    ),
    Follows(
        lambda answer, rho: given(answer[:, 0], rho),
        Text(
            "The new y does not follow its law given the new x.",
            "Le nouveau y ne suit pas sa loi sachant le nouveau x.",
        ),
        of=lambda answer: answer[:, 1],
    ),
    fresh=("x", "y"),
    shape=(2,),
).detecting(0.02)


def kernel(table: Matrix) -> Matrix:
    x, y = np.indices(table.shape).reshape(2, -1)
    # Redrawing one coordinate is drawing from the table among the cells that keep the other.
    first, second = (np.equal.outer(kept, kept) * table.ravel() for kept in (y, x))
    return np.asarray(first / first.sum(axis=1)[:, None] @ (second / second.sum(axis=1)[:, None]))


def converges(table: Matrix) -> bool:
    return bool(np.abs(chains.time_shares(kernel(table)) - table.ravel()).max() < 1e-9)


def share_of_plus(image: Matrix, noisy: Matrix, i: int, j: int, beta: float, sigma2: float) -> Any:
    images = np.array([image, image])
    images[:, i, j] = 1, -1
    weights = [image_posterior(one, noisy, beta, sigma2) for one in images]
    return np.exp(weights[0] - np.logaddexp.reduce(weights))


SLICE = Text(
    "a slice of the joint density, scaled to mass 1",
    "une coupe de la densité jointe, ramenée à une masse 1",
)
KERNEL = Text("the transitions of one sweep", "les transitions d'un balayage")
CONVERGES = Text(
    "whether sweeps lead to the table from every start",
    "si les balayages mènent à la table depuis tout départ",
)
SHARE = Text(
    "the share of +1 in the joint weight of the two images",
    "la part de +1 dans le poids joint des deux images",
)


@question(1, equals(points, slice_height, SLICE))
def conditional_density(x: float, y: float, rho: float) -> float: ...


@question(2, one_sweep)
def sweep(x: float, y: float, rho: float, rng: Generator) -> Vector: ...


@question(3, posterior.density(mean_given_variance))
def mean_conditional_density(
    theta: float, x: Sample, sigma2: float, prior_mean: float, prior_var: float
) -> float: ...


@question(3, posterior.density(variance_given_mean))
def variance_conditional_density(
    theta: float, x: Sample, mu: float, alpha: float, beta: float
) -> float: ...


@question(4, equals(tables, kernel, KERNEL))
def sweep_matrix(table: Matrix) -> Matrix: ...


@question(4, equals(tables, converges, CONVERGES))
def sweeps_converge(table: Matrix) -> bool: ...


@question(5, equals(pixels, share_of_plus, SHARE))
def pixel_probability(
    image: Matrix, noisy: Matrix, i: int, j: int, beta: float, sigma2: float
) -> float: ...
