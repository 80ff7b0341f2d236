import math

import numpy as np

from grader.arrays import Matrix, Vector
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def renewal(P: Matrix, i: int, n: int) -> float:
    there = [float(np.linalg.matrix_power(P, time)[i, i]) for time in range(n + 1)]
    return there[n] - sum(renewal(P, i, time) * there[n - time] for time in range(1, n))


def before_return(P: Matrix, i: int) -> Vector:
    P[:, i] = 0
    return np.asarray(np.linalg.inv(np.eye(len(P)) - P)[i])


def discounted(P: Matrix, i: int) -> float:
    total = np.linalg.inv(np.eye(len(P)) - (1 - 1e-10) * P)[i, i]
    return math.inf if total > 1e6 else float(total)


RIGHT = [
    Right("return_probability", "renewal_equation", renewal),
    Right("mean_return_time", "first_step", lambda P, i: before_return(P, i).sum()),
    Right("excursion_visits", "stopped_chain", before_return),
    Right("mean_visits", "discounted", discounted),
]

WRONG = [
    Wrong(
        "return_probability",
        "any_return",
        lambda P, i, n: np.linalg.matrix_power(P, n)[i, i],
        Text(
            "This counts paths that have already come back before time n.",
            "Cela compte des chemins déjà revenus avant l'instant n.",
        ),
    ),
    Wrong(
        "mean_return_time",
        "time_zero",
        lambda P, i: 0,
        Text("Time 0 is not a return.", "L'instant 0 n'est pas un retour."),
    ),
    Wrong(
        "mean_return_time",
        "time_away",
        lambda P, i: before_return(P, i).sum() - 1,
        Text(
            "This is the time spent away. The step that comes back counts too.",
            "C'est le temps passé ailleurs. Le pas du retour compte aussi.",
        ),
    ),
    Wrong(
        "excursion_visits",
        "shares",
        lambda P, i: (v := before_return(P, i)) / v.sum(),
        Text(
            "These are shares of time. An excursion lasts more than one step.",
            "Ce sont des parts du temps. Une excursion dure plus d'un pas.",
        ),
    ),
    Wrong(
        "mean_visits",
        "returns",
        lambda P, i: discounted(P, i) - 1,
        Text(
            "These are the returns. The visit at time 0 counts too.",
            "Ce sont les retours. La visite de l'instant 0 compte aussi.",
        ),
    ),
    Wrong(
        "mean_visits",
        "truncated",
        lambda P, i: np.linalg.inv(np.eye(len(P)) - 0.999999 * P)[i, i],
        Text(
            "For a recurrent state the series diverges: a large number is not its sum.",
            "Pour un état récurrent la série diverge : un grand nombre n'est pas sa somme.",
        ),
    ),
    Wrong(
        "mean_visits",
        "one_late_time",
        lambda P, i: (
            math.inf
            if np.linalg.matrix_power(P, 10**5)[i, i] > 1e-9
            else sum(np.linalg.matrix_power(P, n)[i, i] for n in range(400))
        ),
        Text(
            "A periodic state can be recurrent, yet out of reach at one given late time.",
            "Un état périodique peut être récurrent, mais hors d'atteinte à tel instant tardif.",
        ),
    ),
    Wrong(
        "mean_visits",
        "many_as_infinite",
        lambda P, i: visits if (visits := discounted(P, i)) < 100 else math.inf,
        Text(
            "A state that is visited very often may still be transient.",
            "Un état très souvent visité peut rester transitoire.",
        ),
    ),
]
