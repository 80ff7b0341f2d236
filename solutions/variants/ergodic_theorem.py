import numpy as np

from grader.arrays import Matrix, Vector
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def shares(P: Matrix) -> Matrix:
    return np.asarray(1e-9 * np.linalg.inv(np.eye(len(P)) - (1 - 1e-9) * P))


def martingale_variance(P: Matrix, f: Vector) -> float:
    law = shares(P)[0]
    potential = np.linalg.lstsq(np.eye(len(P)) - P, f - law @ f, rcond=1e-9)[0]
    return float(law @ (potential**2 - (P @ potential) ** 2))


def plain_variance(P: Matrix, f: Vector) -> float:
    return float(shares(P)[0] @ (f - shares(P)[0] @ f) ** 2)


RIGHT = [
    Right("long_run_mean", "discounted", lambda P, f: shares(P)[-1] @ f),
    Right("pair_frequencies", "diagonal_product", lambda P: np.diag(shares(P)[0]) @ P),
    Right("limit_variance", "martingale", martingale_variance),
    Right("limit_cdf", "discounted", lambda t, P, f, i: shares(P)[i, shares(P) @ f <= t].sum()),
]

WRONG = [
    Wrong(
        "long_run_mean",
        "unweighted",
        lambda P, f: f.mean(),
        Text(
            "The states are not visited equally often.",
            "Les états ne sont pas visités aussi souvent les uns que les autres.",
        ),
    ),
    Wrong(
        "long_run_mean",
        "none_if_periodic",
        lambda P, f: shares(P)[0] @ f if np.linalg.matrix_power(P, 64).all() else None,
        Text(
            "A period keeps the law from converging, but not the time average.",
            "Une période empêche la loi de converger, mais pas la moyenne temporelle.",
        ),
    ),
    Wrong(
        "pair_frequencies",
        "independent",
        lambda P: np.outer(shares(P)[0], shares(P)[0]),
        Text(
            "Consecutive states are not independent.",
            "Deux états consécutifs ne sont pas indépendants.",
        ),
    ),
    Wrong(
        "pair_frequencies",
        "weights_columns",
        lambda P: shares(P)[0] * P,
        Text(
            "The weights fall on the arrival state. Mind how NumPy broadcasts a vector.",
            "Les poids portent sur l'état d'arrivée. Attention au broadcasting de NumPy.",
        ),
    ),
    Wrong(
        "limit_variance",
        "independent",
        plain_variance,
        Text(
            "This is the variance for independent draws: the covariances are missing.",
            "C'est la variance pour des tirages indépendants : il manque les covariances.",
        ),
    ),
    Wrong(
        "limit_variance",
        "lags_once",
        lambda P, f: (martingale_variance(P, f) + plain_variance(P, f)) / 2,
        Text(
            "Each pair of distinct times contributes twice to the variance of a sum.",
            "Chaque paire d'instants distincts contribue deux fois à la variance d'une somme.",
        ),
    ),
    Wrong(
        "limit_cdf",
        "blended",
        lambda t, P, f, i: shares(P)[i] @ f <= t,
        Text(
            "One trajectory sees one class only, so the classes' means are not blended.",
            "Une trajectoire ne voit qu'une classe : les moyennes des classes ne se mélangent pas.",
        ),
    ),
    Wrong(
        "limit_cdf",
        "one_late_time",
        lambda t, P, f, i: (late := np.linalg.matrix_power(P, 6000))[i] @ (late @ f <= t),
        Text(
            "A closed class may be periodic: its law at one late time is not its time average.",
            "Une classe fermée peut être périodique : un seul instant n'en donne pas la moyenne.",
        ),
    ),
    Wrong(
        "limit_cdf",
        "strict",
        lambda t, P, f, i: shares(P)[i, shares(P) @ f < t].sum(),
        Text(
            "The limit can be equal to t, and that case counts.",
            "La limite peut être égale à t, et ce cas compte.",
        ),
    ),
]
