import numpy as np
from numpy.random import Generator

from grader.authoring import Integers, Matrix, Vector, chains, question


def barely_connected(rng: Generator, size: int) -> Matrix:
    """A single class, held together by one faint arrow."""
    matrix = chains.leaking(rng, size)
    matrix[0] = matrix[2]
    return matrix


def lingering(rng: Generator, size: int) -> Matrix:
    """It moves once in 20 steps, so that a short horizon does not reach the limit."""
    return np.asarray(0.95 * np.eye(size) + 0.05 * chains.reducible(rng, size))


types = (
    chains.reducible,
    chains.closed_cycle,
    chains.transient_cycle,
    chains.one_closed_class,
    chains.periodic,
    chains.leaking,
)
split = chains.some_chains(*types, size=Integers(5, 7))
split_or_barely_not = chains.some_chains(*types, barely_connected, size=Integers(5, 7))
cyclic = chains.some_chains(
    chains.periodic,
    chains.period_three,
    chains.loopless,
    chains.reducible,
    chains.closed_cycle,
    chains.transient_cycle,
    size=Integers(5, 7),
)
with_target = chains.some_chains(
    chains.reducible,
    chains.reducible,
    chains.transient_cycle,
    lingering,
    size=Integers(5, 7),
    target=Integers(0, 4),
)


def hardest_to_enter(P: Matrix) -> int:
    """Among the states that have no arrow to themselves."""
    return int((P.sum(axis=0) + len(P) * (P.diagonal() > 0)).argmin())


@question(1, chains.communication(split_or_barely_not))
def communicates(P: Matrix) -> Matrix: ...


@question(2, chains.recurrence(split))
def is_recurrent(P: Matrix) -> Vector: ...


@question(3, chains.period(cyclic.where(i=hardest_to_enter)))
def period(P: Matrix, i: int) -> int | None: ...


@question(4, chains.hitting_probabilities(with_target))
def hitting_probabilities(P: Matrix, target: int) -> Vector: ...
