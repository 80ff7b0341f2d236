from numpy.random import Generator

from grader.authoring import Inputs, Integers, Matrix, OneOf, Vector, chains, question

started = chains.some_chains(
    chains.mixing, chains.loopless, size=Integers(3, 4), mu=chains.random_law
)


def move_a_ball(state: int, ball: int, n: int) -> int:
    """Number the balls so that those of the first urn come first."""
    return state - 1 if ball < state else state + 1


def any_path(rng: Generator, size: int, n: int) -> list[int]:
    return [int(state) for state in rng.integers(size, size=n + 1)]


def walk(rng: Generator, P: Matrix, n: int, possible: bool) -> list[int]:
    path = any_path(rng, len(P), n)
    for time in range(n if possible else 0):
        path[time + 1] = int(rng.choice(len(P), p=P[path[time]]))
    return path


@question(1, chains.transition_matrix(Inputs(n=Integers(1, 7)), move_a_ball))
def ehrenfest_matrix(n: int) -> Matrix: ...


@question(2, chains.law_after(started.where(n=Integers(0, 4))))
def law_after(P: Matrix, mu: Vector, n: int) -> Vector: ...


@question(
    3,
    chains.path_log_probability(
        started.where(n=Integers(0, 4), possible=OneOf(True, False), path=walk)
    ),
)
def path_log_probability(P: Matrix, mu: Vector, path: list[int]) -> float: ...


@question(
    4, chains.fitted_transitions(Inputs(size=Integers(2, 4), n=Integers(2, 16), path=any_path))
)
def transition_ml(path: list[int], size: int) -> Matrix: ...
