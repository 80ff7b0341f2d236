import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Array,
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
    question,
    satisfies,
)


def any_state(rng: Generator, size: int) -> int:
    return int(rng.integers(size))


irreducible = chains.planted(*chains.IRREDUCIBLE, largest=16, faint=1e-3).where(i=any_state)
# Few enough paths for an answer that lists them all.
short = chains.planted(*chains.IRREDUCIBLE, largest=5, faint=0.05).where(i=any_state)


def unaccounted(answer: Array, P: Matrix, i: int, n: Array) -> Array:
    """A path that is at i at time n first came back at some time up to n."""
    there = np.array([np.linalg.matrix_power(P, time)[i, i] for time in (0, *n)])
    gaps = np.convolve(answer, there)[: len(n)] - there[1:]
    return np.asarray(np.abs(gaps) / np.maximum(there[1:], 1e-3))


def first_slip(answer: Array, P: Matrix, i: int, n: Array) -> Array:
    """Later times inherit an error, so the example is the earliest."""
    slips = unaccounted(answer, P, i, n)
    return np.asarray(slips * (np.cumsum(slips > 1e-3) <= 1))


renewals = satisfies(
    short,
    Text(
        "the probability of the paths that first return at time n",
        "la probabilité des chemins qui reviennent pour la première fois à l'instant n",
    ),
    Condition(
        first_slip,
        Text(
            "its first returns do not add up to the probability of being at i at time n",
            "ses premiers retours ne redonnent pas la probabilité d'être en i à l'instant n",
        ),
    ),
    across=lambda size: {"n": np.arange(1, 1 + {2: 12, 3: 8}.get(size, 6))},
    settings=18,
)


def per_departure(chain: chains.Chain, i: int) -> Vector:
    """The traffic that the chain was built from, shared among the excursions that it makes."""
    return np.asarray(chain.traffic.sum(axis=0) / chain.traffic[i].sum())


lives = Inputs(
    kind=OneOf(chains.tangle, chains.periodic, chains.ring, chains.shortcut),
    own=Integers(1, 12),
    leak=OneOf(0, 0, 0, 1e-4, 0.003, 0.05, 0.3, 0.6),
    others=Integers(2, 6),
)


def life(rng: Generator, kind: chains.Kind, own: int, leak: float, others: int) -> Truth:
    """State 0's class is closed, or it loses a known part of its traffic, once in each life."""
    upper, lower = kind(rng, own), chains.cascade(rng, others)
    P = (chains.draining(rng, upper, lower, leak) if leak else chains.beside(upper, lower)).P
    i, lost = 0, upper.shares[0] @ P[:own, own:].sum(axis=1)
    visits = upper.shares[0, 0] / lost
    if rng.random() < 0.25:  # a newcomer, which may linger but never comes back
        stay = rng.choice([0, 0.35, 0.9999])
        P = np.block([[P, np.zeros((len(P), 1))], [(1 - stay) * P[0], stay]])
        i, visits = len(P) - 1, 1 / (1 - stay)
    order = rng.permutation(len(P))
    return Truth(visits, given={"P": P[np.ix_(order, order)], "i": order.argsort()[i]})


LENGTH = Text("the mean length of an excursion", "la durée moyenne d'une excursion")
DURING = Text(
    "the mean number of visits during an excursion",
    "le nombre moyen de visites pendant une excursion",
)
EVER = Text("the mean number of visits over all time", "le nombre moyen de visites au fil du temps")


@question(1, renewals)
def return_probability(P: Matrix, i: int, n: int) -> float: ...


@question(2, equals(irreducible, lambda chain, i: per_departure(chain, i).sum(), LENGTH))
def mean_return_time(P: Matrix, i: int) -> float: ...


@question(3, equals(irreducible, per_departure, DURING))
def excursion_visits(P: Matrix, i: int) -> Vector: ...


@question(4, equals(lives, life, EVER, settings=64))
def mean_visits(P: Matrix, i: int) -> float: ...
