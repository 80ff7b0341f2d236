import numpy as np
from numpy.random import Generator

from grader.authoring import Integers, Matrix, Vector, chains, question


def values(rng: Generator, size: int) -> Vector:
    return np.asarray(rng.choice(np.arange(-4.0, 10), size, replace=False))


def threshold(rng: Generator, P: Matrix, f: Vector) -> float:
    """Mostly between the least and the greatest limit, and never close to either."""
    limits = chains.time_shares(P) @ f
    low, high = limits.min(), limits.max()
    between = [low + share * (high - low) for share in (0.2, 0.4, 0.6, 0.8) if high - low > 0.01]
    return float(rng.choice([low - 1, *between, high + 1]))


irreducible = chains.some_chains(
    chains.mixing, chains.loopless, chains.periodic, size=Integers(3, 5), f=values
)
two_fates = chains.some_chains(
    chains.reducible,
    chains.closed_cycle,
    size=Integers(5, 7),
    f=values,
    t=threshold,
    i=lambda P: int(P.sum(axis=0).argmin()),
)


@question(1, chains.time_average(irreducible))
def long_run_mean(P: Matrix, f: Vector) -> float | None: ...


@question(2, chains.pair_frequencies(irreducible))
def pair_frequencies(P: Matrix) -> Matrix: ...


@question(3, chains.asymptotic_variance(irreducible))
def limit_variance(P: Matrix, f: Vector) -> float: ...


@question(4, chains.time_average_cdf(two_fates))
def limit_cdf(t: float, P: Matrix, f: Vector, i: int) -> float: ...
