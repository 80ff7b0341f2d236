from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from grader.authoring import (
    Array,
    Bayes,
    Between,
    Condition,
    Follows,
    Inputs,
    Integers,
    InverseGamma,
    Law,
    LogDensity,
    Matrix,
    Normal,
    OneOf,
    Sample,
    Text,
    Truth,
    Vector,
    chains,
    distributed,
    equals,
    posterior,
    question,
    satisfies,
    textbook,
)


def normal_pair(x: Array, y: Array, rho: float) -> Array:
    return -(x**2 - 2 * rho * x * y + y**2) / (2 * (1 - rho**2))


def given(other: Any, rho: Any) -> Law:
    """A slice of the joint density, which is symmetric in its two arguments."""
    return LogDensity(lambda value: normal_pair(value, other, rho))


points = Inputs(
    rho=Between(-0.999, 0.999),
    y=Between(-6, 6),
    section=lambda y, rho: given(y, rho),
    level=Between(0, 1),
    x=lambda section, level: round(section.quantile(np.array([level])).item(), 3),
)
# Most starts lie far out, on the side where errors in the mean add up rather than cancel.
starts = Inputs(
    sign=OneOf(-1, 1),
    far=OneOf(True, True, True, False),
    rho=lambda rng, sign, far: sign * round(rng.uniform(*(0.85, 0.92) if far else (0, 0.99)), 3),
    x=Between(-3, 3),
    y=lambda rng, sign, far: sign * round(rng.uniform(*(7, 10) if far else (-10, 4)), 2),
)

mean_given_variance = Bayes(
    textbook.normal_mean,
    lambda prior_mean, prior_var: Normal(prior_mean, variance=prior_var),
    n=Integers(1, 30),
    prior_mean=Between(-3, 3),
    prior_var=Between(0.1, 9),
)
variance_given_mean = Bayes(
    textbook.normal_variance,
    lambda alpha, beta: InverseGamma(alpha, scale=beta),
    n=Integers(1, 30),
    alpha=Between(0.3, 6),
    beta=Between(0.4, 5),
)


def staircase(rng: Generator, size: int) -> Matrix:
    """A rook needs every cell to get from one end to the other."""
    return (np.eye(size, size + 1) + np.eye(size, size + 1, 1))[:, : size + rng.integers(2)]


def block(rng: Generator, size: int) -> Matrix:
    return np.ones((size, rng.integers(2, 4)))


def joint_table(rng: Generator, pieces: list[tuple[Any, int]], bridged: bool) -> Matrix:
    """Pieces that share no row and no column, unless one faint cell bridges the first two."""
    parts = [make(rng, size) for make, size in pieces]
    table = np.zeros(np.sum([part.shape for part in parts], axis=0))
    row = column = 0
    for part in parts:
        table[row : row + len(part), column : column + part.shape[1]] = part
        row, column = row + len(part), column + part.shape[1]
    table *= rng.integers(2, 9, table.shape)
    table[0, -1] += bridged * table.sum() / 1200
    table = rng.permutation(rng.permutation(table), axis=1) / table.sum()
    return np.array(table.T if rng.random() < 0.5 else table, order="C")


tables = Inputs(
    layout=OneOf(
        *(([(block, size)], False) for size in (1, 2, 3)),
        *(([(staircase, size)], False) for size in (2, 3, 4, 8)),
        ([(staircase, 1), (staircase, 1)], False),
        ([(staircase, 1), (block, 2)], False),
        ([(block, 2), (block, 2)], False),
        ([(block, 2), (block, 2)], True),
        ([(block, 3), (block, 3)], False),
        ([(staircase, 3), (staircase, 4)], False),
        ([(staircase, 1), (block, 2), (staircase, 2)], False),
    ),
    table=lambda rng, layout: joint_table(rng, *layout),
)


def new_x(answer: Matrix, table: Matrix) -> Array:
    """Its law, along the last axis, from each old x and y."""
    return np.asarray(answer.reshape(table.shape * 2).sum(axis=3))


def askew(laws: Array, weights: Array) -> Array:
    """How far masses along the last axis are from being in proportion to the weights."""
    total = weights.sum(axis=-1, keepdims=True)
    return np.asarray(np.abs(laws * total - laws.sum(axis=-1, keepdims=True) * weights) / total)


two_draws = satisfies(
    tables,
    Text("the transitions of one sweep", "les transitions d'un balayage"),
    *chains.LAWS,
    Condition(
        lambda answer, table: askew(new_x(answer, table), table.T),
        Text(
            "the new x does not follow its law given y",
            "le nouveau x ne suit pas sa loi sachant y",
        ),
    ),
    Condition(
        lambda answer, table: askew(answer.reshape(table.shape * 2), table),
        Text(
            "the new y does not follow its law given the new x",
            "le nouveau y ne suit pas sa loi sachant le nouveau x",
        ),
    ),
    shape=lambda table: (table.size, table.size),
    settings=14,
)


def image_posterior(image: Matrix, noisy: Matrix, beta: float, sigma2: float) -> float:
    agreement = (image[1:] * image[:-1]).sum() + (image[:, 1:] * image[:, :-1]).sum()
    return float(beta * agreement + Normal(image, variance=sigma2).logpdf(noisy).sum())


pixels = Inputs(
    beta=Between(-0.8, 1.6),
    sigma2=Between(0.1, 4),
    odds=Between(-5, 5),
    place=OneOf(
        *(((3, 4), cell) for cell in np.ndindex(3, 4)),
        *(((5, 3), cell) for cell in np.ndindex(5, 3)),
        *[((1, 1), (0, 0)), ((1, 4), (0, 2)), ((3, 1), (2, 0)), ((2, 2), (1, 0))],
        ((12, 15), (10, 13)),
    ),
    image=lambda rng, place: rng.choice([-1.0, 1.0], place[0]),
    i=lambda place: place[1][0],
    j=lambda place: place[1][1],
)


def observed(
    rng: Generator, image: Matrix, i: int, j: int, beta: float, sigma2: float, odds: float
) -> Truth:
    """The pixel's own observation is set so that its two images have the chosen log-odds."""
    noisy, images = rng.normal(image, np.sqrt(sigma2)).round(2), np.array([image, image])
    images[:, i, j] = 1, -1
    found = []
    for noisy[i, j] in 0, 1:
        plus, minus = (image_posterior(one, noisy, beta, sigma2) for one in images)
        found.append(plus - minus)
    noisy[i, j] = (odds - found[0]) / (found[1] - found[0])
    return Truth(expit(odds), given={"noisy": noisy})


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
    fresh=("far", "rho", "x", "y"),
    shape=(2,),
).detecting(0.02)


def height(x: float, section: Law) -> Any:
    return np.exp(section.logpdf(np.asarray(x))) / section.mass()[0]


SLICE = Text(
    "a slice of the joint density, scaled to mass 1",
    "une coupe de la densité jointe, ramenée à une masse 1",
)
CONVERGES = Text(
    "whether sweeps lead to the table from every start",
    "si les balayages mènent à la table depuis tout départ",
)
SHARE = Text(
    "the share of +1 in the joint weight of the two images",
    "la part de +1 dans le poids joint des deux images",
)


@question(1, equals(points, height, SLICE))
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


@question(4, two_draws)
def sweep_matrix(table: Matrix) -> Matrix: ...


@question(4, equals(tables, lambda layout: len(layout[0]) == 1 or layout[1], CONVERGES))
def sweeps_converge(table: Matrix) -> bool: ...


@question(5, equals(pixels, observed, SHARE))
def pixel_probability(
    image: Matrix, noisy: Matrix, i: int, j: int, beta: float, sigma2: float
) -> float: ...
