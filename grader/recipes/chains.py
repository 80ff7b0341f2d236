"""Finite Markov chains, built from their classes, periods and long-run behaviour.

What a question asks about a chain is chosen before its matrix, so nothing is ever solved for.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import gcd
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from grader.arrays import Array, Matrix
from grader.checks.conditions import Condition
from grader.language import Text
from grader.models.inputs import Inputs, OneOf, by_name

__all__ = [
    "IRREDUCIBLE",
    "LAWS",
    "REDUCIBLE",
    "Chain",
    "Kind",
    "beside",
    "bottleneck",
    "cascade",
    "draining",
    "funnel",
    "islands",
    "ladder",
    "leaking",
    "periodic",
    "planted",
    "ring",
    "shortcut",
    "tangle",
]

# Of an answer that is a law, or has one in each row.
LAWS = (
    Condition(lambda answer: -answer, Text("an entry is negative", "un coefficient est négatif")),
    Condition(
        lambda answer: np.abs(answer.sum(axis=-1) - 1),
        Text("the probabilities do not add up to 1", "la somme des probabilités ne vaut pas 1"),
    ),
)


@dataclass(frozen=True, eq=False)
class Chain:
    """Each vector has an entry for each state."""

    P: Matrix
    traffic: Matrix  # the long-run share of each arrow, among the steps within its closed class
    shares: Matrix  # from each start, the expected long-run share of time in each state
    classes: NDArray[Any]  # a label
    periods: NDArray[Any]  # 0 where no return is possible
    phases: NDArray[Any]  # a step within a class adds 1, modulo the period

    def shuffled(self, rng: Generator) -> "Chain":
        order = rng.permutation(len(self.P))
        return Chain(*(one[np.ix_(*[order] * one.ndim)] for one in vars(self).values()))


Kind = Callable[..., Chain]


def _carrying(traffic: Matrix, period: int) -> Chain:
    """One closed class, from traffic that enters each state as often as it leaves it."""
    size, traffic = len(traffic), traffic / traffic.sum()
    time = traffic.sum(axis=1)
    labels = np.zeros(size, int), np.full(size, period), np.arange(size) % period
    return Chain(traffic / time[:, None], traffic, np.tile(time, (size, 1)), *labels)


def _woven(rng: Generator, *tours: Sequence[int]) -> Chain:
    """Each tour is run a few times. Its steps add 1 modulo the gcd of all the tours' lengths."""
    traffic = np.zeros((1 + max(map(max, tours)),) * 2)
    for tour in tours:
        np.add.at(traffic, (np.array(tour), np.roll(tour, -1)), rng.integers(1, 8))
    return _carrying(traffic, gcd(*map(len, tours)))


def tangle(rng: Generator, size: int, period: int = 1) -> Chain:
    """One class with many arrows."""

    def tour(laps: int) -> list[int]:
        return [rng.choice(range(step % period, size, period)) for step in range(laps * period)]

    everywhere = np.arange(-(-size // period) * period)
    everywhere[size:] -= period
    return _woven(rng, everywhere.tolist(), tour(1), tour(2), tour(2 + size // (2 * period)))


def periodic(rng: Generator, size: int) -> Chain:
    return tangle(rng, size, int(rng.integers(2, max(3, size))) if size > 1 else 1)


def ring(rng: Generator, size: int) -> Chain:
    """A single cycle, with nothing left to chance."""
    return _woven(rng, range(size))


def shortcut(rng: Generator, size: int) -> Chain:
    """A cycle on which one state can be skipped: aperiodic, though returns take long."""
    return _woven(rng, range(size), range(max(1, size - 1)))


def ladder(rng: Generator, size: int) -> Chain:
    """Steps go up or down by one. Only a pause on the top rung breaks the period of 2."""
    return _woven(rng, *([rung, rung + 1] for rung in range(size - 1)), [size - 1])


def beside(first: Chain, second: Chain) -> Chain:
    """With no arrow between them."""

    def both(one: Array, other: Array) -> Array:
        if one.ndim == 1:
            return np.append(one, other)
        return np.pad(one, (0, len(other))) + np.pad(other, (len(one), 0))

    second = replace(second, classes=second.classes + first.classes.max() + 1)
    return Chain(*map(both, vars(first).values(), vars(second).values()))


def draining(rng: Generator, upper: Chain, lower: Chain, leak: float) -> Chain:
    """A closed class made transient: traffic on an arrow to its state 0 is sent to `lower`.

    `leak` is how much, at most. A lone state with a leak of 1 is left at once.
    """
    chain, size = beside(upper, lower), len(upper.P)
    exits = np.zeros(len(chain.P))
    doors = size + rng.permutation(len(lower.P))[:3]
    exits[doors] = rng.integers(1, 4, len(doors))
    exits /= exits.sum()
    source = upper.traffic[:, 0].argmax()
    share = min(leak / upper.traffic[source, 0], 1 if size == 1 else rng.uniform(0.3, 0.8))
    chain.P[source] += share * upper.P[source, 0] * exits
    chain.P[source, 0] *= 1 - share
    chain.traffic[:size], chain.shares[:size] = 0, exits @ chain.shares
    chain.periods[:size] *= share < 1
    return chain


def bottleneck(rng: Generator, size: int, faint: float) -> Chain:
    """One aperiodic class in two halves, between which the traffic is `faint`."""
    cut = int(rng.integers(1, size))
    traffic = beside(tangle(rng, cut), tangle(rng, size - cut)).traffic
    traffic[:cut] *= rng.uniform(1.5, 3)  # or equal halves would look settled from the start
    traffic[[0, -1], [-1, 0]] = 1.5 * faint
    return _carrying(traffic, 1)


def _any_class(rng: Generator, size: int) -> Chain:
    return (tangle, periodic, ring, shortcut)[rng.integers(4)](rng, size)


def islands(rng: Generator, size: int) -> Chain:
    """Closed classes only: two, or three if there is room. The first is periodic if it can be."""
    cut = (size + 1) // 2
    rest = islands(rng, size - cut) if 3 < size - cut < 6 else _any_class(rng, size - cut)
    return beside(periodic(rng, cut), rest)


def cascade(rng: Generator, size: int) -> Chain:
    """Transient classes above islands. The top state is never returned to."""
    if size < 3:
        return funnel(rng, size)
    closed = min(max(2, size // 2 + 1), size - 1)
    chain = islands(rng, closed)
    while (left := size - 1 - len(chain.P)) > 0:
        upper = _any_class(rng, int(rng.integers(min(2, left), left + 1)))
        chain = draining(rng, upper, chain, rng.uniform(0.1, 0.6))
    return draining(rng, ring(rng, 1), chain, 1)


def funnel(rng: Generator, size: int) -> Chain:
    """One transient class, periodic if it can be, above one closed class."""
    cut = (size + 1) // 2
    return draining(rng, periodic(rng, cut), _any_class(rng, size - cut), rng.uniform(0.1, 0.6))


def leaking(rng: Generator, size: int, faint: float) -> Chain:
    """A class that looks closed in any short run, above one or two that are."""
    cut = size // 2
    lower = islands if size - cut > 1 and rng.random() < 0.5 else tangle
    return draining(rng, tangle(rng, cut), lower(rng, size - cut), faint)


IRREDUCIBLE = (tangle, periodic, ring, shortcut, ladder, bottleneck)
REDUCIBLE = (islands, cascade, funnel, leaking)


def _exactly_stochastic(P: Matrix) -> Matrix:
    """Where a state is seldom left, rounding would otherwise pass for a rank of P − I."""
    moves = P - np.diag(P.diagonal())
    moves = (moves + 0.5) - 0.5  # multiples of 2⁻⁵³, whose sums are exact
    return np.where(P.diagonal()[:, None] > 0.7, moves + np.diag(1 - moves.sum(axis=1)), P)


def planted(*kinds: Kind, largest: int, faint: float) -> Inputs:
    """A `chain`, its matrix `P` and its `size`: each kind comes with few states and with many.

    A kind names `rng`, `size` and `faint`. Slow chains take about 1/`faint` steps to settle.
    """

    def build(rng: Generator, kind: tuple[Kind, int], size: int) -> Chain:
        named = {"rng": rng, "size": size, "faint": faint, "period": 1}
        return by_name(kind[0], named).shuffled(rng)

    # Up to 14 states, a verdict can still show the matrix of its example.
    tops = sorted({min(top, largest) for top in (3, 6, 14, largest)})
    return Inputs(
        kind=OneOf(*product(kinds, tops)),
        size=lambda rng, kind: int(kind[1] - rng.integers(2)),
        chain=build,
        P=lambda chain: _exactly_stochastic(chain.P),
    )
