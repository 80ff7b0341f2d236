from collections.abc import Iterator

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
    DataLaw,
    Draws,
    Estimate,
    Independent,
    Inputs,
    Integers,
    OneOf,
    Sample,
    Text,
    Truth,
    Vector,
    distribution,
    equals,
    information,
    question,
    satisfies,
)

voters = IID(lambda theta: Bernoulli(theta), UNIT, theta=Between(0.01, 0.99), n=Integers(1, 30))
tallies = Inputs(
    size=Integers(1, 150),
    lean=OneOf(0, 0.1, 0.4, 0.5, 0.6, 0.9, 1),
    for_b=lambda rng, size, lean: rng.binomial(size, lean),
    for_a=lambda size, for_b: size - for_b,
    x=lambda rng, for_a, for_b: rng.permutation([0.0] * for_a + [1.0] * for_b),
)
polls = Independent(
    UNIT,
    k=Draws(lambda theta, n: Binomial(n, theta)),
    n=Integers(1, 500),
    lead=Between(-1.3, 1.3),  # any further from a tie, the result is a foregone conclusion
    theta=lambda lead, n: round(np.clip(0.5 + lead / n**0.5, 0.01, 0.99), 3),
)
large_polls = Inputs(
    n=Integers(200, 500),
    usual=OneOf(0.01, 0.05, 0.1, None),
    alpha=lambda rng, usual: usual or round(rng.uniform(0.012, 0.04), 3),
)

CLOSE_RACE = np.linspace(0.3, 0.7, 201)[:, None]
B_DOES_NOT_WIN = np.array([0.1, 0.4, 0.5])


def journalist(law: DataLaw) -> Estimate:
    return law.probability(lambda k, n: k / n > 1 / 2)


def worst_null(law: DataLaw) -> float:
    return max(float(journalist(law.at(theta=theta))) for theta in B_DOES_NOT_WIN)


def close_calls(rng: Generator, n: int) -> Iterator[Truth]:
    """A count is drawn, then an alpha at either end of those that it serves."""
    masses = np.exp(Binomial(n, B_DOES_NOT_WIN[:, None]).logpdf(np.arange(n + 1.0)))
    levels = masses[:, ::-1].cumsum(axis=1).max(axis=0)[::-1]
    allowed = np.flatnonzero((levels > 0.0101) & (levels < 0.95))
    for c in allowed[-1], rng.choice(allowed):
        yield Truth(c, given={"alpha": float(f"{levels[c] * 1.001:.5g}")})
        yield Truth(c + 1, given={"alpha": float(f"{levels[c] * 0.999:.5g}")})


def chances(k: Array, n: int) -> Array:
    """A row for each θ of a close race."""
    return np.exp(Binomial(n, CLOSE_RACE).logpdf(k))


def misses(answer: Array, k: Array, n: int) -> Array:
    return np.asarray((chances(k, n) * (answer > CLOSE_RACE)).sum(axis=1))


def margins(answer: Array, k: Array, n: int, alpha: float) -> Array:
    """The mean shortfall, over the error that the share exceeds with probability alpha."""
    below = (chances(k, n).cumsum(axis=1) < 1 - alpha).sum(axis=1)
    exact = (k[0] + below) / n - CLOSE_RACE[:, 0]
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
    across=lambda n: {"k": np.arange(n // 12, n - n // 12)},  # a close race gives no other count
    settings=4,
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
        tallies,
        lambda for_a, for_b: [for_a, for_b],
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


@question(6, equals(polls, journalist, REJECTS, settings=32))
def rejection_probability(theta: float, n: int) -> float: ...


@question(6, equals(polls, worst_null, LEVEL, settings=32))
def level(n: int) -> float: ...


@question(6, equals(Inputs(n=Integers(10, 400)), close_calls, LEAST, settings=12))
def critical_count(n: int, alpha: float) -> int: ...
