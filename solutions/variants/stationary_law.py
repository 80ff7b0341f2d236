import numpy as np
from scipy import linalg

from grader.arrays import Matrix, Vector
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def invariant(P: Matrix) -> Vector:
    system = np.vstack([P.T - np.eye(len(P)), np.ones(len(P))])
    return np.asarray(np.linalg.lstsq(system, np.eye(len(P) + 1)[-1])[0])


def from_null_space(P: Matrix) -> Vector | None:
    basis = linalg.null_space(P.T - np.eye(len(P)), rcond=1e-9)
    return basis[:, 0] / basis.sum() if basis.shape[1] == 1 else None


def if_still(mu: Vector, late: Matrix, step: Matrix) -> Vector | None:
    return mu @ late if np.abs(mu @ late @ step - mu @ late).sum() < 1e-6 else None


def late(P: Matrix) -> Matrix:
    return np.asarray(np.linalg.matrix_power(P, 6000))


RIGHT = [
    Right(
        "unique_stationary_law",
        "default_rank",
        lambda P: invariant(P) if np.linalg.matrix_rank(P - np.eye(len(P))) == len(P) - 1 else None,
    ),
    Right("stationary_law", "least_squares", invariant),
    Right(
        "stationary_law", "from_the_last_state", lambda P: late(0.3 * np.eye(len(P)) + 0.7 * P)[-1]
    ),
    Right("unique_stationary_law", "null_space", from_null_space),
    Right("limit_law", "two_late_times", lambda P, mu: if_still(mu, late(P), P)),
    Right("convergence_rate", "deflated", lambda P: max(abs(linalg.eigvals(P - invariant(P))))),
]

WRONG = [
    Wrong(
        "stationary_law",
        "right_eigenvector",
        lambda P: np.ones(len(P)) / len(P),
        Text(
            "This is an eigenvector on the right. A law multiplies the matrix on the left.",
            "C'est un vecteur propre à droite. Une loi multiplie la matrice à gauche.",
        ),
    ),
    Wrong(
        "stationary_law",
        "late_law",
        lambda P: late(P)[0],
        Text(
            "The powers of a periodic matrix do not converge.",
            "Les puissances d'une matrice périodique ne convergent pas.",
        ),
    ),
    Wrong(
        "unique_stationary_law",
        "irreducible_only",
        lambda P: invariant(P) if late((np.eye(len(P)) + P) / 2).min() > 1e-12 else None,
        Text(
            "Transient states do not spoil uniqueness.",
            "Les états transitoires n'empêchent pas l'unicité.",
        ),
    ),
    Wrong(
        "unique_stationary_law",
        "always",
        invariant,
        Text(
            "Some chains have several stationary laws.",
            "Certaines chaînes ont plusieurs lois stationnaires.",
        ),
    ),
    Wrong(
        "limit_law",
        "always_stationary",
        lambda P, mu: invariant(P),
        Text(
            "A stationary law is not always the limit: the start and the period matter.",
            "Une loi stationnaire n'est pas toujours la limite : départ et période comptent.",
        ),
    ),
    Wrong(
        "limit_law",
        "even_times",
        lambda P, mu: if_still(mu, late(P), P @ P),
        Text(
            "Comparing times two steps apart misses a period of 2.",
            "Comparer des instants distants de deux pas masque une période 2.",
        ),
    ),
    Wrong(
        "convergence_rate",
        "real_part",
        lambda P: np.sort(np.linalg.eigvals(P).real)[-2],
        Text(
            "Eigenvalues were ranked by real part, but a negative one decays just as slowly.",
            "Le tri porte sur la partie réelle, or une valeur propre négative décroît aussi peu.",
        ),
    ),
    Wrong(
        "limit_law",
        "any_loop",
        lambda P, mu: mu @ late(P) if P.trace() > 0 else if_still(mu, late(P), P),
        Text(
            "A state that leads to itself removes the period of its own class only.",
            "Un état qui mène à lui-même n'ôte la période qu'à sa propre classe.",
        ),
    ),
    Wrong(
        "limit_law",
        "short_run",
        lambda P, mu: if_still(mu, np.linalg.matrix_power(P, 500), P),
        Text(
            "A slow chain has not settled after a few hundred steps.",
            "Une chaîne lente ne s'est pas stabilisée en quelques centaines de pas.",
        ),
    ),
]
