"""Properties of a finite Markov chain `P`, from its paths and from its behaviour over long times.

None of them solves the linear systems or the eigenvalue problems that students are asked for.
"""

from collections.abc import Callable
from math import gcd
from typing import Any

import numpy as np

from grader.arrays import Array, Matrix, Vector
from grader.checks.conditions import Condition, satisfies
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import Check
from grader.language import Text
from grader.models.chains import closed_cycle as closed_cycle
from grader.models.chains import far_future, paths, time_spent
from grader.models.chains import leaking as leaking
from grader.models.chains import loopless as loopless
from grader.models.chains import mixing as mixing
from grader.models.chains import one_closed_class as one_closed_class
from grader.models.chains import period_three as period_three
from grader.models.chains import periodic as periodic
from grader.models.chains import random_law as random_law
from grader.models.chains import reducible as reducible
from grader.models.chains import some_chains as some_chains
from grader.models.chains import time_shares as time_shares
from grader.models.chains import transient_cycle as transient_cycle
from grader.models.inputs import Inputs
from grader.numerics.derivatives import gradient

_SAME = 1e-9
_HORIZON = 6 * 2**14  # a multiple of every period that the random chains have
_IF_INDEPENDENT = Text(
    "what would hold if successive states were independent",
    "ce que l'on aurait si les états successifs étaient indépendants",
)


def _property(en: str, fr: str) -> Callable[[Callable[..., Any]], Callable[[Inputs], Check]]:
    """Turn the definition of a property into a check of it on given chains."""
    return lambda truth: lambda chains: equals(chains, truth, Text(en, fr))


def transition_matrix(inputs: Inputs, step: Callable[[int, int, int], int]) -> Check:
    """States are 0 to n. `step(state, draw, n)` is the next one, for a uniform draw below n."""

    def frequencies(n: int) -> Matrix:
        moves = [[step(state, draw, n) for draw in range(n)] for state in range(n + 1)]
        return np.array([np.bincount(row, minlength=n + 1) / n for row in moves])

    claim = Text("the probabilities of one step", "les probabilités d'un pas")
    return equals(inputs, frequencies, claim)


@_property(
    "the law of the last state, over all paths", "la loi du dernier état, sur tous les chemins"
)
def law_after(P: Matrix, mu: Vector, n: int) -> Any:
    every, weights = paths(P, mu, n)
    return np.bincount(every[:, -1], weights, len(P))


@_property("the log-probability of the path", "la log-probabilité du chemin")
def path_log_probability(P: Matrix, mu: Vector, path: list[int]) -> Any:
    every, weights = paths(P, mu, len(path) - 1)
    return np.log(weights[(every == path).all(axis=1)][0])


def _reachable(P: Matrix) -> Any:
    return time_spent(P / 2) > 0


@_property("whether each state leads to the other", "si chaque état mène à l'autre")
def communication(P: Matrix) -> Any:
    return _reachable(P) & _reachable(P).T


@_property("whether each state is visited for ever", "si chaque état est visité indéfiniment")
def recurrence(P: Matrix) -> Any:
    return np.diag(time_shares(P)) > _SAME


@_property("the gcd of the possible return times", "le pgcd des temps de retour possibles")
def period(P: Matrix, i: int) -> int | None:
    times = [n for n in range(1, 3 * len(P)) if np.linalg.matrix_power(P, n)[i, i] > 0]
    return gcd(*times) or None


@_property(
    "the probability of ever reaching the target", "la probabilité d'atteindre un jour la cible"
)
def hitting_probabilities(P: Matrix, target: int) -> Truth:
    trapped = P.copy()
    trapped[target] = np.eye(len(P))[target]
    staying = Text("the share of time spent at the target", "la part du temps passée en la cible")
    return Truth(time_shares(trapped)[:, target], rivals={staying: time_shares(P)[:, target]})


@_property(
    "the long-run law, if all starts give the same",
    "la loi à long terme, si tous les départs donnent la même",
)
def unique_stationary_law(P: Matrix) -> Vector | None:
    shares = time_shares(P)
    return shares[0] if np.ptp(shares, axis=0).max() < _SAME else None


@_property("the limit of the law at time n, if any", "la limite éventuelle de la loi à l'instant n")
def limit_law(P: Matrix, mu: Vector) -> Vector | None:
    late = mu @ far_future(P)
    return late if np.abs(late @ P - late).max() < _SAME else None


@_property(
    "the n-th root of the distance to the limit, as n grows",
    "la racine n-ième de la distance à la limite, quand n croît",
)
def convergence_rate(P: Matrix) -> float:
    gap, log_rate = P - time_shares(P), 0.0
    for doubling in range(30):
        size = np.abs(gap).max()
        log_rate += np.log(size) / 2**doubling
        gap = (gap / size) @ (gap / size)
    return float(np.exp(log_rate))


@_property(
    "the probability of the paths that first return at time n",
    "la probabilité des chemins qui reviennent pour la première fois à l'instant n",
)
def first_return(P: Matrix, i: int, n: int) -> Any:
    every, weights = paths(P, np.eye(len(P))[i], n)
    back, first = every[:, -1] == i, (every[:, 1:-1] != i).all(axis=1)
    any_return = Text(
        "the probability of being back at time n, for the first time or not",
        "la probabilité d'être de retour à l'instant n, pour la première fois ou non",
    )
    return Truth(weights[back & first].sum(), rivals={any_return: weights[back].sum()})


def _excursion(P: Matrix, i: int) -> Vector:
    return np.asarray(time_spent(P * (np.arange(len(P)) != i))[i])


@_property("the mean length of an excursion", "la durée moyenne d'une excursion")
def return_time(P: Matrix, i: int) -> Any:
    return _excursion(P, i).sum()


excursion_visits = _property(
    "the mean number of visits during an excursion",
    "le nombre moyen de visites pendant une excursion",
)(_excursion)


@_property("the mean number of visits over all time", "le nombre moyen de visites au fil du temps")
def visits(P: Matrix, i: int) -> Any:
    return time_spent(P)[i, i]


@_property("the limit of the time average", "la limite de la moyenne temporelle")
def time_average(P: Matrix, f: Vector) -> Any:
    return time_shares(P)[0] @ f


@_property("the long-run share of each transition", "la part à long terme de chaque transition")
def pair_frequencies(P: Matrix) -> Truth:
    size = len(P)
    # The pairs of consecutive states form a chain of their own.
    pairs = np.einsum("i,jk,kl->ijkl", np.ones(size), np.eye(size), P).reshape(size**2, -1)
    shares = time_shares(pairs)[0].reshape(size, size)
    return Truth(shares, rivals={_IF_INDEPENDENT: np.outer(shares.sum(axis=1), shares.sum(axis=0))})


@_property(
    "the limit of n times the variance of the time average",
    "la limite de n fois la variance de la moyenne temporelle",
)
def asymptotic_variance(P: Matrix, f: Vector) -> Any:
    shares = time_shares(P)[0]
    centred, zero = f - shares @ f, np.zeros_like(P)
    # One step carries the mass, the sum so far and its square from state to state.
    step = np.block([[P, P * centred, P * centred**2], [zero, P, 2 * P * centred], [zero, zero, P]])
    leap = np.linalg.matrix_power(step, _HORIZON)
    _, total, square = np.array([leap[0], leap[0] @ leap]).reshape(2, 3, -1).sum(axis=2).T
    # The growth of the variance between two late times is free of the start's effect.
    growth = np.diff(square - total**2)[0] / _HORIZON
    return Truth(growth, rivals={_IF_INDEPENDENT: shares @ centred**2})


@_property(
    "the probability that the time average settles at or below t",
    "la probabilité que la moyenne temporelle se fixe au plus à t",
)
def time_average_cdf(P: Matrix, f: Vector, i: int, t: float) -> Any:
    shares = time_shares(P)
    return shares[i] @ (shares @ f <= t)


_LAWS = (
    Condition(lambda answer: -answer, Text("an entry is negative", "un coefficient est négatif")),
    Condition(
        lambda answer: np.abs(answer.sum(axis=-1) - 1),
        Text("the probabilities do not add up to 1", "la somme des probabilités ne vaut pas 1"),
    ),
)


def stationary_law(chains: Inputs) -> Check:
    """Any one of them."""
    unmoved = Condition(
        # Over a long time, so that a slow leak counts in full.
        lambda answer, P: np.abs(answer @ time_shares(P) - answer),
        Text("the chain does not preserve this law", "la chaîne ne conserve pas cette loi"),
    )
    claim = Text("a law that the chain preserves", "une loi que la chaîne conserve")
    return satisfies(chains, claim, *_LAWS, unmoved, shape=lambda P: (len(P),))


def fitted_transitions(observed: Inputs) -> Check:
    """A maximiser of the likelihood of `path`. The row of a state that is never left is free."""

    def room_to_improve(answer: Matrix, path: list[int]) -> Any:
        def log_likelihood(tilt: Array) -> Any:
            tilted = np.maximum(answer, 0) * np.exp(tilt.reshape(answer.shape))
            return np.log((tilted / tilted.sum(axis=1, keepdims=True))[path[:-1], path[1:]]).sum()

        return np.abs(gradient(log_likelihood, np.zeros(answer.size))) / len(path) * len(answer)

    best = Condition(
        room_to_improve,
        Text(
            "another matrix makes the path more likely",
            "une autre matrice rend le chemin plus probable",
        ),
    )
    claim = Text(
        "a transition matrix under which the path is most likely",
        "une matrice de transition sous laquelle le chemin est le plus probable",
    )
    return satisfies(observed, claim, *_LAWS, best, shape=lambda size: (size, size))
