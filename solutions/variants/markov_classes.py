import math

import numpy as np
from scipy.sparse import csgraph

from grader.arrays import Matrix, Vector
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def same_class(P: Matrix) -> Matrix:
    labels = csgraph.connected_components(P > 0, connection="strong")[1]
    return np.equal.outer(labels, labels) * 1.0


def return_times(P: Matrix, i: int) -> list[int]:
    return [n for n in range(1, 3 * len(P)) if np.linalg.matrix_power(P > 0, n)[i, i]]


def iterated(P: Matrix, target: int) -> Vector:
    P[target] = np.eye(len(P))[target]
    return np.asarray(np.linalg.matrix_power(P, 10_000)[:, target])


RIGHT = [
    Right("communicates", "graph_library", same_class),
    Right(
        "is_recurrent",
        "closed_classes",
        lambda P: (
            [not row.any() for row in P * (1 - same_class(P))] @ same_class(P)
            == same_class(P).sum(axis=0)
        ),
    ),
    Right("period", "boolean_powers", lambda P, i: math.gcd(*return_times(P, i)) or None),
    Right("hitting_probabilities", "absorbing_target", iterated),
]

WRONG = [
    Wrong(
        "communicates",
        "one_way",
        lambda P: np.linalg.matrix_power(np.eye(len(P)) + P, len(P)) > 0,
        Text(
            "Leading to a state is not enough: there must be a way back.",
            "Mener à un état ne suffit pas : il faut un chemin de retour.",
        ),
    ),
    Wrong(
        "communicates",
        "one_step",
        lambda P: P * P.T > 0,
        Text(
            "Paths of any length count, not only single steps.",
            "Les chemins de toute longueur comptent, pas seulement ceux d'un pas.",
        ),
    ),
    Wrong(
        "communicates",
        "faint_arrows_dropped",
        lambda P: same_class(P * (P > 1e-3)),
        Text(
            "An arrow counts however small its probability: compare with 0, not with a threshold.",
            "Une flèche compte, si faible soit sa probabilité : comparez à 0, non à un seuil.",
        ),
    ),
    Wrong(
        "is_recurrent",
        "absorbing_only",
        lambda P: np.diag(P) == 1,
        Text(
            "A recurrent state need not be absorbing: it may be left, then regained.",
            "Un état récurrent n'est pas forcément absorbant : on peut le quitter et y revenir.",
        ),
    ),
    Wrong(
        "is_recurrent",
        "short_run",
        lambda P: np.diag(np.linalg.matrix_power(P, 600)) > 1e-3,
        Text(
            "A slow leak is still a leak, though a few hundred steps do not show it.",
            "Une fuite lente reste une fuite, même invisible en quelques centaines de pas.",
        ),
    ),
    Wrong(
        "period",
        "shortest_return",
        lambda P, i: min(return_times(P, i), default=None),
        Text(
            "This is the earliest return time. The period divides all of them.",
            "C'est le retour le plus précoce. La période les divise tous.",
        ),
    ),
    Wrong(
        "period",
        "zero_for_none",
        lambda P, i: math.gcd(*return_times(P, i)),
        Text(
            "A state with no possible return has no period.",
            "Un état sans retour possible n'a pas de période.",
        ),
    ),
    Wrong(
        "hitting_probabilities",
        "being_there",
        lambda P, target: np.linalg.matrix_power(P, 10_000)[:, target],
        Text(
            "This is the chance of being at the target late on, not of ever passing through it.",
            "C'est la chance d'être tard en la cible, non celle d'y passer un jour.",
        ),
    ),
    Wrong(
        "hitting_probabilities",
        "largest_solution",
        lambda P, target: np.ones(len(P)),
        Text(
            "This solves the first-step equations, but they have other solutions.",
            "Cela résout les équations du premier pas, mais elles ont d'autres solutions.",
        ),
    ),
    Wrong(
        "is_recurrent",
        "one_late_time",
        lambda P: np.diag(np.linalg.matrix_power(P, 10**7)) > 1e-9,
        Text(
            "A periodic state can be recurrent, yet out of reach at one given late time.",
            "Un état périodique peut être récurrent, mais hors d'atteinte à tel instant tardif.",
        ),
    ),
    Wrong(
        "period",
        "whole_chain",
        lambda P, i: (
            math.gcd(*(n for j in range(len(P)) for n in return_times(P, j)))
            if return_times(P, i)
            else None
        ),
        Text(
            "Each class has its own period: cycles in other classes do not count.",
            "Chaque classe a sa propre période : les cycles des autres ne comptent pas.",
        ),
    ),
    Wrong(
        "period",
        "recurrent_only",
        lambda P, i: (
            math.gcd(*return_times(P, i)) if iterated(P.copy(), i)[P[i] > 0].min() > 0.999 else None
        ),
        Text(
            "A transient state has a period too, as long as a return is possible.",
            "Un état transitoire a aussi une période, dès qu'un retour est possible.",
        ),
    ),
    Wrong(
        "hitting_probabilities",
        "short_horizon",
        lambda P, target: np.linalg.matrix_power(
            np.where(np.arange(len(P))[:, None] == target, np.eye(len(P)), P), 100
        )[:, target],
        Text(
            "A slow chain can take longer to reach the target than the steps that you allow.",
            "Une chaîne lente peut mettre à atteindre la cible plus de pas que vous n'en laissez.",
        ),
    ),
    Wrong(
        "period",
        "fixed_horizon",
        lambda P, i: math.gcd(*(n for n in return_times(P, i) if n <= 20)) or None,
        Text(
            "In a large chain a return can take long: the horizon must grow with the size.",
            "Un retour peut tarder : l'horizon doit croître avec la taille de la chaîne.",
        ),
    ),
    Wrong(
        "period",
        "first_two_returns",
        lambda P, i: math.gcd(*return_times(P, i)[:2]) or None,
        Text(
            "A late return can lower the gcd of the early ones.",
            "Un retour tardif peut abaisser le pgcd des premiers.",
        ),
    ),
]
