import numpy as np
from numpy.random import Generator

from grader.authoring import Integers, Matrix, OneOf, Vector, chains, question

of_every_type = chains.some_chains(
    chains.mixing,
    chains.periodic,
    chains.period_three,
    chains.reducible,
    chains.one_closed_class,
    size=Integers(5, 7),
)


def start(rng: Generator, P: Matrix, balanced: bool) -> Vector:
    """From a balanced start, even a chains.periodic chain's law converges."""
    mu = chains.random_law(rng, len(P))
    return (
        mu @ sum(np.linalg.matrix_power(P, n) for n in range(6)) / 6
        if balanced
        else np.eye(len(P))[P.diagonal().argmin()]
    )


def side_by_side(rng: Generator, size: int) -> Matrix:
    """Two closed classes, of which only the first is chains.periodic."""
    P = np.zeros((size, size))
    P[:3, :3], P[3:, 3:] = chains.periodic(rng, 3), chains.mixing(rng, size - 3)
    return P


def lingering(rng: Generator, size: int) -> Matrix:
    return np.asarray(0.4 * np.eye(size) + 0.6 * chains.mixing(rng, size))


def oscillating(rng: Generator, size: int) -> Matrix:
    return 0.8 * chains.periodic(rng, size) + 0.2 * chains.mixing(rng, size)


@question(1, chains.stationary_law(of_every_type))
def stationary_law(P: Matrix) -> Vector: ...


@question(2, chains.unique_stationary_law(of_every_type))
def unique_stationary_law(P: Matrix) -> Vector | None: ...


@question(
    3,
    chains.limit_law(
        chains.some_chains(
            chains.periodic,
            chains.periodic,
            chains.period_three,
            chains.reducible,
            side_by_side,
            side_by_side,
            size=Integers(5, 7),
            balanced=OneOf(True, False),
            mu=start,
        )
    ),
)
def limit_law(P: Matrix, mu: Vector) -> Vector | None: ...


@question(
    4,
    chains.convergence_rate(
        chains.some_chains(lingering, oscillating, chains.loopless, size=Integers(3, 5))
    ),
)
def convergence_rate(P: Matrix) -> float: ...
