from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Inputs,
    Matrix,
    OneOf,
    Text,
    Truth,
    Vector,
    chains,
    equals,
    question,
)

graphs = chains.planted(*chains.IRREDUCIBLE, *chains.REDUCIBLE, largest=24, faint=1e-7)


def same_class(chain: chains.Chain, size: int) -> Iterator[Truth]:
    """Also on a ring whose every arrow is faint, so that a path is far fainter still."""
    yield Truth(np.equal.outer(chain.classes, chain.classes))
    if 3 < size < 8:
        ring = (1 - 1e-7) * np.eye(size) + 1e-7 * np.roll(np.eye(size), 1, axis=1)
        yield Truth(np.ones((size, size), bool), given={"P": ring})


def periods(rng: Generator, chain: chains.Chain) -> Iterator[Truth]:
    """Of the state that fewest arrows enter, of one in the longest period, and of any."""
    entering = (chain.P > 0).sum(axis=0)
    for i in {entering.argmin(), chain.periods.argmax(), rng.integers(len(chain.P))}:
        yield Truth(chain.periods[i] or None, given={"i": i})


# The chances of reaching the target are drawn first, and each state's steps are then made fair.
games = Inputs(
    layout=OneOf((0, 0), (1, 0), (2, 1), (3, 2), (4, 0), (5, 3), (0, 3), (22, 0)),
    undecided=lambda layout: layout[0],
    sure=lambda layout: layout[1],
    pace=OneOf(1, 1, 0.7, 0.01),
)


def fair_game(rng: Generator, undecided: int, sure: int, pace: float) -> Truth:
    """In order: states that cannot reach the target, that may, that must, and the target."""
    is_long = undecided > 9
    traps = chains.ring(rng, 1), chains.periodic(rng, 3), chains.cascade(rng, 4)
    lost = traps[0 if is_long else rng.integers(3)]
    first = len(lost.P)
    rungs = np.cumsum(rng.integers(2, 6, undecided + 1))
    chances = np.concatenate([np.zeros(first), rungs / rungs[-1], np.ones(sure)])
    size = len(chances)
    P = np.pad(lost.P, (0, size - first))
    for state in range(first, size - 1):
        down, up = rng.integers([0, state + 1], [state, size])
        for low, high in [(state - 1, state + 1), *[(down, up), (0, size - 1)] * (not is_long)]:
            if chances[state] < 1:
                P[state, low] += chances[high] - chances[state]
            P[state, high] += chances[state] - chances[low] + (chances[state] == 1)
    P[-1, rng.integers(size - 1 - sure if rng.random() < 0.4 else 0, size, 2)] = 1
    pace = 1 if is_long else pace
    P = (1 - pace) * np.eye(size) + pace * P / P.sum(axis=1, keepdims=True)
    order = rng.permutation(size)
    return Truth(chances[order], given={"P": P[np.ix_(order, order)], "target": order.argmax()})


TOGETHER = Text("whether each state leads to the other", "si chaque état mène à l'autre")
FOR_EVER = Text("whether each state is visited for ever", "si chaque état est visité indéfiniment")
GCD = Text("the gcd of the possible return times", "le pgcd des temps de retour possibles")
EVER = Text(
    "the probability of ever reaching the target", "la probabilité d'atteindre un jour la cible"
)


@question(1, equals(graphs, same_class, TOGETHER, settings=40))
def communicates(P: Matrix) -> Matrix: ...


@question(2, equals(graphs, lambda chain: chain.traffic.any(axis=1), FOR_EVER, settings=40))
def is_recurrent(P: Matrix) -> Vector: ...


@question(3, equals(graphs, periods, GCD, settings=40))
def period(P: Matrix, i: int) -> int | None: ...


@question(4, equals(games, fair_game, EVER))
def hitting_probabilities(P: Matrix, target: int) -> Vector: ...
