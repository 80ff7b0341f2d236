import math
from functools import reduce
from itertools import pairwise

import numpy as np

from grader.arrays import Matrix, Vector
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def urn(n: int) -> Matrix:
    return np.array(
        [[{i - 1: i / n, i + 1: 1 - i / n}.get(j, 0) for j in range(n + 1)] for i in range(n + 1)]
    )


def steps(P: Matrix, path: list[int]) -> float:
    return math.prod(float(P[step]) for step in pairwise(path))


def counts(path: list[int], size: int) -> Matrix:
    made = list(pairwise(path))
    return np.array([[made.count((i, j)) for j in range(size)] for i in range(size)], dtype=float)


def frequencies(counted: Matrix) -> list[Vector]:
    return [row / row.sum() if row.any() else np.eye(len(row))[i] for i, row in enumerate(counted)]


RIGHT = [
    Right("ehrenfest_matrix", "entry_by_entry", urn),
    Right("law_after", "loop", lambda P, mu, n: reduce(np.dot, [P] * n, mu)),
    Right(
        "path_log_probability",
        "log_of_product",
        lambda P, mu, path: np.log(mu[path[0]] * steps(P, path)),
    ),
    Right("transition_ml", "unseen_rows_stay", lambda path, size: frequencies(counts(path, size))),
]

TRANSPOSED = Text(
    "Rows and columns are swapped: a row holds the steps out of a state.",
    "Lignes et colonnes sont échangées : une ligne contient les pas issus d'un état.",
)

WRONG = [
    Wrong("ehrenfest_matrix", "transposed", lambda n: urn(n).T, TRANSPOSED),
    Wrong(
        "ehrenfest_matrix",
        "fair_coin",
        lambda n: frequencies(np.sign(urn(n))),
        Text(
            "A ball is picked, not an urn: the fuller urn is likelier to lose one.",
            "On choisit une boule, pas une urne : la plus pleine a plus de chances d'en perdre.",
        ),
    ),
    Wrong(
        "law_after",
        "entrywise_power",
        lambda P, mu, n: mu @ P**n,
        Text(
            "The power was taken entry by entry, not as a matrix power.",
            "La puissance a été prise terme à terme, et non comme puissance de matrice.",
        ),
    ),
    Wrong(
        "law_after", "transposed", lambda P, mu, n: np.linalg.matrix_power(P, n) @ mu, TRANSPOSED
    ),
    Wrong(
        "path_log_probability",
        "no_start",
        lambda P, mu, path: np.log(steps(P, path)),
        Text(
            "The probability of the first state is missing.",
            "Il manque la probabilité du premier état.",
        ),
    ),
    Wrong(
        "transition_ml",
        "counts_last_visit",
        lambda path, size: (
            counts(path, size) / np.maximum(np.bincount(path, minlength=size), 1)[:, None]
        ),
        Text(
            "The last visit is followed by no step, so it must not be counted in a divisor.",
            "La dernière visite n'est suivie d'aucun pas : elle ne doit pas compter au diviseur.",
        ),
    ),
    Wrong(
        "transition_ml",
        "smoothed",
        lambda path, size: frequencies(counts(path, size) + 1),
        Text(
            "Adding pseudo-counts is a Bayesian estimate, not maximum likelihood.",
            "Ajouter des pseudo-comptes est bayésien : ce n'est pas le maximum de vraisemblance.",
        ),
    ),
    Wrong(
        "path_log_probability",
        "tiny_as_impossible",
        lambda P, mu, path: np.log((p := mu[path[0]] * steps(P, path)) * (p > 1e-15)),
        Text(
            "A long path is very unlikely, yet possible: compare with 0, not with a threshold.",
            "Un long chemin est très improbable, mais possible : comparez à 0, non à un seuil.",
        ),
    ),
]
