from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Between,
    Condition,
    Inputs,
    Integers,
    Matrix,
    OneOf,
    Text,
    Truth,
    Vector,
    chains,
    equals,
    matrices,
    question,
    satisfies,
)

KINDS = (*chains.IRREDUCIBLE, *chains.REDUCIBLE)
of_every_kind = chains.planted(*KINDS, largest=11, faint=0.004)


def of_period(period: int) -> chains.Kind:
    return lambda rng, size: chains.tangle(rng, max(size, period), period)


small = chains.planted(*KINDS, *map(of_period, range(2, 7)), largest=6, faint=0.005)

preserved = satisfies(
    of_every_kind,
    Text("a law that the chain preserves", "une loi que la chaîne conserve"),
    *chains.LAWS,
    Condition(
        # In the long run, so that a slow leak counts in full.
        lambda answer, chain: np.abs(answer @ chain.shares - answer).sum(),
        Text("the chain does not preserve this law", "la chaîne ne conserve pas cette loi"),
    ),
    shape=lambda size: (size,),
)


def same_from_every_start(chain: chains.Chain) -> Vector | None:
    closed = set(chain.classes[chain.traffic.any(axis=1)])
    return chain.shares[0] if len(closed) == 1 else None


def starts(rng: Generator, chain: chains.Chain) -> Iterator[Truth]:
    """A law settles if it weighs the phases of each closed class equally, and else it turns."""
    recurrent = chain.traffic.any(axis=1)
    turning = recurrent & (chain.periods > 1)
    size, free = len(chain.P), recurrent | ~(chain.shares @ turning > 0)
    even = matrices.probabilities(rng, size) * free
    for label in set(chain.classes[turning]):
        own = chain.classes == label
        even[own] /= size * np.bincount(chain.phases[own], even[own])[chain.phases[own]]
    even /= even.sum()
    lone = np.eye(size)[turning.argmax() if turning.any() else rng.integers(size)]
    slight = rng.choice([0.004, 0.3])
    for mu, turns in (even, False), (lone, True), (even + slight * (lone - even), True):
        limit = None if turns and turning.any() else mu @ chain.shares
        if rng.random() < 0.6:
            yield Truth(limit, given={"mu": mu})
            continue
        # The same start, reached from one more state after a wait.
        P = np.block([[chain.P, np.zeros((size, 1))], [0.75 * mu, 0.25]])
        limit = limit if limit is None else np.append(limit, 0)
        yield Truth(limit, given={"P": P, "mu": np.eye(size + 1)[-1]})


# Each kind of step has a known rate. Starting afresh from a fixed law with probability 1 − kept
# multiplies that rate by `kept`.


def stuck(rng: Generator, size: int) -> tuple[Matrix, float]:
    return chains.islands(rng, size).P, 1.0


def turning(rng: Generator, size: int) -> tuple[Matrix, float]:
    return chains.periodic(rng, size).P, 1.0


def hesitant(rng: Generator, size: int) -> tuple[Matrix, float]:
    """Round a circle, with pauses: its slowest wave goes round once."""
    pause = round(rng.uniform(0.05, 0.4), 2)
    P = pause * np.eye(size) + (1 - pause) * chains.ring(rng, size).P
    return P, abs(pause + (1 - pause) * np.exp(2j * np.pi / size))


def falling(rng: Generator, size: int) -> tuple[Matrix, float]:
    """Down to state 0, with a wait in each state: the longest sets the rate."""
    waits = np.append(1, rng.uniform(0.1, 0.5, size - 1).round(2))
    waits[1] = round(rng.uniform(0.55, 0.95), 2)
    return np.diag(waits) + np.diag(1 - waits[1:], -1), waits[1]


spectra = Inputs(
    size=Integers(2, 12),
    step=OneOf(stuck, turning, hesitant, falling),
    share=Between(0.05, 0.95),
    edge=OneOf(None, None, None, None, None, 0.999, 0.9995, 0),
    kept=lambda share, edge: share if edge is None else edge,
    known=lambda rng, step, size: step(rng, size),
)


def restarted(rng: Generator, known: tuple[Matrix, float], size: int, kept: float) -> Truth:
    P, order = (
        kept * known[0] + (1 - kept) * matrices.probabilities(rng, size),
        rng.permutation(size),
    )
    return Truth(kept * known[1], spread=0.05, given={"P": P[np.ix_(order, order)]})


UNIQUE = Text(
    "the long-run law, if all starts give the same",
    "la loi à long terme, si tous les départs donnent la même",
)
LIMIT = Text(
    "the limit of the law at time n, if any", "la limite éventuelle de la loi à l'instant n"
)
RATE = Text(
    "the n-th root of the distance to the limit, as n grows",
    "la racine n-ième de la distance à la limite, quand n croît",
)


@question(1, preserved)
def stationary_law(P: Matrix) -> Vector: ...


@question(2, equals(of_every_kind, same_from_every_start, UNIQUE))
def unique_stationary_law(P: Matrix) -> Vector | None: ...


@question(3, equals(small, starts, LIMIT, settings=30))
def limit_law(P: Matrix, mu: Vector) -> Vector | None: ...


@question(4, equals(spectra, restarted, RATE, settings=48))
def convergence_rate(P: Matrix) -> float: ...
