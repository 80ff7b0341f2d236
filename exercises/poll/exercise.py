from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    UNIT,
    Array,
    Bernoulli,
    Between,
    Binomial,
    Condition,
    Inputs,
    Integers,
    OneOf,
    Sample,
    Text,
    Vector,
    distribution,
    equals,
    information,
    question,
    satisfies,
)

voters = IID(lambda theta: Bernoulli(theta), UNIT, theta=Between(0.15, 0.85), n=Integers(2, 9))
small_polls = Inputs(n=Integers(1, 30))
large_polls = Inputs(n=Integers(200, 500), alpha=OneOf(0.01, 0.05, 0.1))

CLOSE_RACE = np.linspace(0.3, 0.7, 201)[:, None]
B_DOES_NOT_WIN = np.linspace(0, 0.5, 201)


def votes_for_b(theta: Any, n: int) -> Binomial:
    return Binomial(n, theta)


def close_call(rng: Generator, n: int) -> float:
    """An alpha just off the exact level of some test, where an approximate law is caught out."""
    tails = votes_for_b(B_DOES_NOT_WIN.max(), n).table()[1].cumsum()  # the law is symmetric
    nearby = rng.choice(tails[(tails > 0.0105) & (tails < 0.15)])
    return float(f"{nearby * rng.choice([0.999, 1.001]):.5g}")


tests = Inputs(
    corner=OneOf(True, *[False] * 11),  # where only a unanimous poll can reject
    size=Integers(10, 120),
    n=lambda corner, size: 10 if corner else size,
    alpha=lambda rng, corner, n: 0.01 if corner else close_call(rng, n),
)


def share(k: Sample, n: int) -> Sample:
    return k / n


def majority(k: Sample, n: int) -> object:
    return share(k, n) > 1 / 2


def rejects_at(theta: Any, n: int) -> Array:
    return votes_for_b(theta, n).expect(lambda k: majority(k, n))


def least_count(n: int, alpha: float) -> float:
    counts, masses = votes_for_b(B_DOES_NOT_WIN, n).table()
    levels = masses[::-1].cumsum(axis=0)[::-1].max(axis=1)
    return float(counts[levels > alpha].max() + 1)


def chances(k: Array, n: int) -> Array:
    """A row for each θ of a close race."""
    return np.exp(votes_for_b(CLOSE_RACE, n).logpdf(k))


def misses(answer: Array, k: Array, n: int) -> Array:
    return np.asarray((chances(k, n) * (answer > CLOSE_RACE)).sum(axis=1))


def margins(answer: Array, k: Array, n: int, alpha: float) -> Array:
    """The mean shortfall, over the error that the share exceeds with probability alpha."""
    exact = (chances(k, n).cumsum(axis=1) < 1 - alpha).sum(axis=1) / n - CLOSE_RACE[:, 0]
    return np.asarray((chances(k, n) * np.maximum(CLOSE_RACE - answer, 0)).sum(axis=1) / exact)


def worst(values: Array) -> Text:
    theta, value = CLOSE_RACE[values.argmax(), 0], values.max()
    return Text(
        f"at θ = {theta:.3g}, that is {value:.3g}", f"en θ = {theta:.3g}, cela vaut {value:.3g}"
    )


keeps_its_level = satisfies(
    large_polls,
    Text(
        "a lower confidence bound that keeps its level and is not needlessly low",
        "une borne de confiance inférieure qui tient son niveau sans être inutilement basse",
    ),
    Condition(
        lambda answer, k, n, alpha: misses(answer, k, n).max() / (2 * alpha) - 1,
        Text(
            "the bound is above θ with too high a probability",
            "la borne dépasse θ avec une probabilité trop grande",
        ),
        lambda answer, k, n: worst(misses(answer, k, n)),
    ),
    Condition(
        lambda answer, k, n, alpha: margins(answer, k, n, alpha).max() / 2.5 - 1,
        Text(
            "the bound is safe, but its margin is too large a multiple of the exact one",
            "la borne est sûre, mais sa marge est un trop grand multiple de la marge exacte",
        ),
        lambda answer, k, n, alpha: worst(margins(answer, k, n, alpha)),
    ),
    across=lambda n: {"k": np.arange(n + 1)},
    settings=3,
).detecting(None)

REJECTS = Text("the probability that the test rejects", "la probabilité que le test rejette")
LEVEL = Text(
    "the largest probability of rejecting a true null hypothesis",
    "la plus grande probabilité de rejeter à tort l'hypothèse nulle",
)
LEAST = Text(
    "the least count that gives a test of level at most α",
    "le plus petit seuil qui donne un test de niveau au plus α",
)


@question(
    2,
    equals(
        voters,
        lambda x: np.column_stack([(x == 0).sum(axis=1), (x == 1).sum(axis=1)]),
        Text("the votes for A, then for B", "les voix de A, puis celles de B"),
    ),
)
def counts(x: Sample) -> Vector: ...


@question(3, distribution.density(voters))
def joint_density(x: Sample, theta: float) -> float: ...


@question(4, information.efficient(voters))
def estimate(x: Sample) -> float: ...


@question(5, keeps_its_level)
def lower_bound(k: int, n: int, alpha: float) -> float: ...


@question(
    6,
    equals(
        small_polls.where(theta=Between(0.25, 0.75)),
        lambda theta, n: rejects_at(theta, n)[0],
        REJECTS,
    ),
)
def rejection_probability(theta: float, n: int) -> float: ...


@question(6, equals(small_polls, lambda n: rejects_at(B_DOES_NOT_WIN, n).max(), LEVEL))
def level(n: int) -> float: ...


@question(6, equals(tests, least_count, LEAST))
def critical_count(n: int, alpha: float) -> int: ...
