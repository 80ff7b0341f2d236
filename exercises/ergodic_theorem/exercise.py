from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from grader.authoring import Matrix, Text, Truth, Vector, chains, equals, question


def values(rng: Generator, size: int) -> Vector:
    """Of either sign, large or small, and some of them equal."""
    return np.asarray((rng.integers(-5, 6, size) + rng.integers(-4, 5)) * rng.choice([0.25, 1, 3]))


irreducible = chains.planted(*chains.IRREDUCIBLE, largest=14, faint=1e-3).where(f=values)
several_fates = chains.planted(
    chains.cascade, chains.cascade, *chains.REDUCIBLE, chains.periodic, largest=12, faint=0.002
).where(f=values)

INDEPENDENT = Text(
    "what would hold if successive states were independent",
    "ce que l'on aurait si les états successifs étaient indépendants",
)


def steps(chain: chains.Chain) -> Truth:
    return Truth(chain.traffic, rivals={INDEPENDENT: np.outer(chain.shares[0], chain.shares[0])})


def fluctuation(rng: Generator, chain: chains.Chain, size: int) -> Truth:
    """f is built so that its sum is a trend, a bounded term, and uncorrelated surprises."""
    height, law = values(rng, size), chain.shares[0]
    expected = chain.P @ height
    surprise = (chain.traffic * (height - expected[:, None]) ** 2).sum()
    scale, trend = 1, 0
    if surprise > 1e-9:
        scale, trend = rng.uniform(0.3, 5) / np.sqrt(surprise), int(rng.integers(-4, 5))
    centred = scale * (height - expected)
    given = {"f": trend + centred}
    return Truth(scale**2 * surprise, rivals={INDEPENDENT: law @ centred**2}, given=given)


def thresholds(rng: Generator, chain: chains.Chain, f: Vector) -> Iterator[Truth]:
    """Just below or above a value of A. Only f = 0 gives a tie that no rounding can break."""
    busiest = (chain.shares > 0).sum(axis=1).argmax()
    limits = chain.shares @ f
    for i, side in (busiest, -1), (busiest, 1), (rng.integers(len(f)), rng.choice([-1, 1])):
        t = round(rng.choice(limits, p=chain.shares[i]), 4) + side * 0.002
        if np.abs(limits - t).min() > 1e-4:
            yield Truth(chain.shares[i] @ (limits <= t), spread=0.1, given={"t": t, "i": i})
    if len(f) < 4:
        yield Truth(1.0, given={"t": 0.0, "f": np.zeros(len(f)), "i": busiest})


MEAN = Text("the limit of the time average", "la limite de la moyenne temporelle")
SHARES = Text("the long-run share of each transition", "la part à long terme de chaque transition")
VARIANCE = Text(
    "the limit of n times the variance of the time average",
    "la limite de n fois la variance de la moyenne temporelle",
)
SETTLES = Text(
    "the probability that the time average settles at or below t",
    "la probabilité que la moyenne temporelle se fixe au plus à t",
)


@question(1, equals(irreducible, lambda chain, f: Truth(chain.shares[0] @ f, spread=0.5), MEAN))
def long_run_mean(P: Matrix, f: Vector) -> float | None: ...


@question(2, equals(irreducible, steps, SHARES))
def pair_frequencies(P: Matrix) -> Matrix: ...


@question(3, equals(irreducible, fluctuation, VARIANCE))
def limit_variance(P: Matrix, f: Vector) -> float: ...


@question(4, equals(several_fates, thresholds, SETTLES, settings=42))
def limit_cdf(t: float, P: Matrix, f: Vector, i: int) -> float: ...
