from typing import Any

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
    derivative,
    equals,
    matrices,
    question,
    satisfies,
)


def mean_move(answer: Matrix, n: int) -> Array:
    """Less the mean over the balls, numbered so that those of the first urn come first."""
    states = np.arange(n + 1)
    moved = states[:, None] + np.where(np.arange(n) < states[:, None], -1, 1)
    return np.asarray((answer * (states - moved.mean(axis=1, keepdims=True))).sum(axis=1))


urns = satisfies(
    Inputs(n=Integers(1, 120)),
    Text("the probabilities of one step", "les probabilités d'un pas"),
    *chains.LAWS,
    Condition(
        lambda answer, n: answer * (1 - np.eye(n + 1, k=1) - np.eye(n + 1, k=-1)),
        Text("a step does not move exactly one ball", "un pas ne déplace pas exactement une boule"),
    ),
    Condition(
        lambda answer, n: np.abs(mean_move(answer, n)),
        Text("the balls are not equally likely", "les boules ne sont pas équiprobables"),
        lambda answer, n: Text(
            f"see row {(row := np.abs(mean_move(answer, n)).argmax())}", f"voir la ligne {row}"
        ),
    ),
    shape=lambda n: (n + 1, n + 1),
    settings=12,
)


def start(rng: Generator, size: int, support: int) -> Vector:
    """A law on at most so many states."""
    law = matrices.probabilities(rng, min(support, size))
    return rng.permutation(np.pad(law, (0, size - len(law))))


def conveyor(rng: Generator, size: int) -> chains.Chain:
    """Each state is left at the same rate, so the matrix cannot be diagonalised."""
    chain = chains.ring(rng, 1)
    for _ in range(size - 1):
        chain = chains.draining(rng, chains.ring(rng, 1), chain, 0.25)
    return chain


started = chains.planted(
    chains.tangle, chains.periodic, chains.bottleneck, conveyor, largest=9, faint=1e-4
).where(support=OneOf(1, 2, 9, 9), mu=start)


def slips(answer: Matrix, P: Matrix, mu: Vector, n: Array) -> Array:
    """For each call, against the start or against one more step from the answer for n − 1."""
    gaps = np.abs(answer - np.vstack([mu, answer[:-1] @ P])).sum(axis=1)
    return np.asarray(gaps * (np.diff(n, prepend=-1) == 1))


def out_of_phase(answer: Matrix, chain: chains.Chain, mu: Vector, n: Array) -> Array:
    """A period moves the mass round in step with time, however late."""
    period = chain.periods.max()
    back = (chain.phases - n[:, None]) % period
    return np.asarray(np.abs((answer * (back == 0)).sum(axis=1) - mu[chain.phases == 0].sum()))


step_by_step = satisfies(
    started,
    Text("the law of the state after n steps", "la loi de l'état après n pas"),
    Condition(
        lambda answer, P, mu, n: slips(answer, P, mu, n) * (n == 0),
        Text("the law at time 0 is not `mu`", "la loi à l'instant 0 n'est pas `mu`"),
    ),
    Condition(
        slips,
        Text(
            "one step from its law for n − 1 does not give its law for n",
            "un pas depuis sa loi pour n − 1 ne donne pas sa loi pour n",
        ),
    ),
    Condition(
        out_of_phase,
        Text("the mass is not where it should be", "la masse n'est pas là où elle devrait être"),
    ),
    across=lambda rng: {"n": [*range(7), *(rng.integers(1001, 1500) + np.arange(2))]},
    shape=lambda size: (size,),
    settings=12,
)

walks = started.where(n=Integers(0, 150), stray=OneOf(None, None, None, 0, 0.5, 1))


def walk(rng: Generator, P: Matrix, mu: Vector, n: int, stray: float | None) -> Truth:
    """Its weight is noted as it is drawn. Part of the way along, it may take the least likely."""
    path, weight, law = [], 1.0, mu
    for time in range(n + 1):
        strays = stray is not None and time == int(stray * n)
        path.append(int(law.argmin() if strays else law.cumsum().searchsorted(rng.random())))
        weight, law = weight * law[path[-1]], P[path[-1]]
    return Truth(np.log(weight), spread=0.1, given={"path": path})


def any_path(rng: Generator, size: int, n: int) -> list[int]:
    """Some states are rare, and some never come up."""
    return [int(state) for state in rng.choice(size, n + 1, p=rng.dirichlet(np.ones(size)))]


def room_to_improve(answer: Matrix, path: list[int]) -> Any:
    """The slope of each row's mean log-likelihood, as weight is moved to each state."""
    sources, size = np.array(path[:-1]), len(answer)
    arrivals, steps = np.eye(size)[path[1:]], np.eye(size)[sources]

    def log_likelihoods(tilt: float) -> Array:
        rows, gain = np.maximum(answer[sources], 0), np.expm1(tilt)
        tilted = (rows * arrivals).sum(axis=1, keepdims=True) * (1 + gain * arrivals)
        return np.asarray(steps.T @ np.log(tilted / (1 + gain * rows)))

    return (
        np.abs(derivative(log_likelihoods, 0.0).value) / np.maximum(steps.sum(axis=0), 1)[:, None]
    )


most_likely = satisfies(
    Inputs(size=Integers(2, 12), n=Integers(1, 300), path=any_path),
    Text(
        "a transition matrix under which the path is most likely",
        "une matrice de transition sous laquelle le chemin est le plus probable",
    ),
    *chains.LAWS,
    Condition(
        room_to_improve,
        Text(
            "another matrix makes the path more likely",
            "une autre matrice rend le chemin plus probable",
        ),
    ),
    shape=lambda size: (size, size),
)

WEIGHT = Text("the log-probability of the path", "la log-probabilité du chemin")


@question(1, urns)
def ehrenfest_matrix(n: int) -> Matrix: ...


@question(2, step_by_step)
def law_after(P: Matrix, mu: Vector, n: int) -> Vector: ...


@question(3, equals(walks, walk, WEIGHT, settings=72))
def path_log_probability(P: Matrix, mu: Vector, path: list[int]) -> float: ...


@question(4, most_likely)
def transition_ml(path: list[int], size: int) -> Matrix: ...
