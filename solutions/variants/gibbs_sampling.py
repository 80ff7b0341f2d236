import math
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy import special, stats

from grader.arrays import Matrix, Sample
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def standardised(x: float, y: float, rho: float, rng: Generator) -> list[float]:
    first, second = math.sqrt(1 - rho**2) * rng.standard_normal(2)
    return [rho * y + first, rho * (rho * y + first) + second]


def by_inversion(x: float, y: float, rho: float, rng: Generator) -> tuple[float, float]:
    x = rho * y + math.sqrt(1 - rho**2) * special.ndtri(rng.random())
    return x, rho * x + math.sqrt(1 - rho**2) * special.ndtri(rng.random())


def mean_law(theta: float, x: Sample, sigma2: float, mean: float, variance: float) -> object:
    for value in x:
        gain = variance / (variance + sigma2)
        mean, variance = mean + gain * (value - mean), (1 - gain) * variance
    return stats.norm.pdf(theta, mean, math.sqrt(variance))


def variance_law(theta: float, x: Sample, mu: float, alpha: float, beta: float) -> object:
    return stats.invgamma.pdf(theta, alpha + len(x) / 2, scale=beta + sum((x - mu) ** 2) / 2)


def looped(table: Matrix, *, at_once: bool = False) -> list[list[float]]:
    cells = list(product(*map(range, table.shape)))
    return [
        [
            table[c, b]
            / table[:, b].sum()
            * table[a if at_once else c, d]
            / table[a if at_once else c].sum()
            for c, d in cells
        ]
        for a, b in cells
    ]


def field(image: Matrix, noisy: Matrix, i: int, j: int, beta: float, sigma2: float) -> float:
    around = sum(value for (a, b), value in np.ndenumerate(image) if abs(a - i) + abs(b - j) == 1)
    return float(beta * around + noisy[i, j] / sigma2)


RIGHT = [
    Right(
        "conditional_density",
        "library",
        lambda x, y, rho: stats.norm.pdf(x, rho * y, math.sqrt(1 - rho**2)),
    ),
    Right("sweep", "standard_draws", standardised),
    Right("sweep", "inversion", by_inversion),
    Right("mean_conditional_density", "sequential", mean_law),
    Right("variance_conditional_density", "library", variance_law),
    Right("sweep_matrix", "loops", looped),
    Right(
        "sweeps_converge",
        "powers",
        lambda table: np.allclose(np.linalg.matrix_power(looped(table), 10**5), table.ravel()),
    ),
    Right("pixel_probability", "tanh", lambda *given: (1 + math.tanh(field(*given))) / 2),
]

AT_ONCE = Text(
    "Both draws use the old state. The second must use the result of the first.",
    "Les deux tirages partent de l'ancien état. Le second doit utiliser le premier.",
)

WRONG = [
    Wrong(
        "conditional_density",
        "unit_variance",
        lambda x, y, rho: stats.norm.pdf(x, rho * y),
        Text(
            "Knowing Y narrows the law of X as well as moving it.",
            "Connaître Y resserre la loi de X, en plus de la déplacer.",
        ),
    ),
    Wrong(
        "sweep",
        "does_nothing",
        lambda x, y, rho, rng: (x, y),
        Text(
            "Standing still preserves every law, and explores none.",
            "Rester sur place conserve toutes les lois, et n'en explore aucune.",
        ),
    ),
    Wrong(
        "sweep",
        "simultaneous",
        lambda x, y, rho, rng: rng.normal([rho * y, rho * x], math.sqrt(1 - rho**2)),
        AT_ONCE,
    ),
    Wrong(
        "sweep",
        "variance_as_deviation",
        lambda x, y, rho, rng: (
            x := rng.normal(rho * y, 1 - rho**2),
            rng.normal(rho * x, 1 - rho**2),
        ),
        Text(
            "NumPy's normal takes a standard deviation, not a variance.",
            "Le normal de NumPy attend un écart type, non une variance.",
        ),
    ),
    Wrong(
        "mean_conditional_density",
        "one_observation",
        lambda theta, x, sigma2, prior_mean, prior_var: mean_law(
            theta, x.mean(keepdims=True), sigma2, prior_mean, prior_var
        ),
        Text(
            "The sample mean is given the weight of a single observation.",
            "La moyenne empirique reçoit le poids d'une seule observation.",
        ),
    ),
    Wrong(
        "variance_conditional_density",
        "sample_mean",
        lambda theta, x, mu, alpha, beta: variance_law(theta, x, x.mean(), alpha, beta),
        Text(
            "The conditional law uses the current mean, not the sample mean.",
            "La loi conditionnelle utilise la moyenne courante, non la moyenne empirique.",
        ),
    ),
    Wrong("sweep_matrix", "simultaneous", lambda table: looped(table, at_once=True), AT_ONCE),
    Wrong(
        "sweeps_converge",
        "always",
        lambda table: True,
        Text(
            "A stationary law need not be reached from every start.",
            "Une loi stationnaire n'est pas forcément atteinte depuis tout départ.",
        ),
    ),
    Wrong(
        "sweeps_converge",
        "positive_only",
        lambda table: table.all(),
        Text(
            "Zeros in the table do not always trap the sampler.",
            "Des zéros dans la table ne piègent pas toujours l'échantillonneur.",
        ),
    ),
    Wrong(
        "pixel_probability",
        "no_factor_two",
        lambda *given: special.expit(field(*given)),
        Text(
            "The pixel goes from −1 to +1, not from 0 to 1.",
            "Le pixel passe de −1 à +1, et non de 0 à 1.",
        ),
    ),
    Wrong(
        "sweeps_converge",
        "lone_cell",
        lambda table: not ((table == table.sum(axis=0)) & (table.sum(axis=1) == table.T).T).any(),
        Text(
            "The sampler can be trapped in a group of cells, not only in a single one.",
            "L'échantillonneur peut être piégé dans un groupe de cases, pas seulement dans une.",
        ),
    ),
    Wrong(
        "pixel_probability",
        "square_image",
        lambda image, noisy, i, j, beta, sigma2: special.expit(
            2 * field(image[:, : len(image)], noisy, i, j, beta, sigma2)
        ),
        Text(
            "The image need not be square.",
            "L'image n'est pas forcément carrée.",
        ),
    ),
    Wrong(
        "sweeps_converge",
        "few_moves",
        lambda table: np.linalg.matrix_power(table @ table.T, 3).all(),
        Text(
            "On a staircase, the rook needs as many moves as there are steps.",
            "Sur un escalier, il faut à la tour autant de coups que de marches.",
        ),
    ),
    Wrong(
        "sweeps_converge",
        "enough_cells",
        lambda table: (table > 0).sum() >= sum(table.shape) - 1,
        Text(
            "Many positive cells may still form separate blocks.",
            "De nombreuses cases positives peuvent former des blocs séparés.",
        ),
    ),
]
