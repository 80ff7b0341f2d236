from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    MMSE,
    Array,
    Bayes,
    Check,
    DataLaw,
    Draws,
    Estimate,
    Finite,
    Independent,
    Integers,
    Interval,
    Law,
    LogMass,
    Matrix,
    OneOf,
    Text,
    Vector,
    equals,
    matrices,
    question,
    risk,
)


def likelihood(rng: Generator, rows: int, columns: int, oddity: str) -> Matrix:
    table = np.array([matrices.probabilities(rng, columns) for _ in range(rows)])
    if oddity == "a zero":
        table[rng.integers(rows)] = np.insert(
            matrices.probabilities(rng, columns - 1), rng.integers(columns), 0
        )
    if oddity == "a rare outcome":
        rare = rng.integers(1, 9, rows) / 10_000
        table[:, 0], table[:, 1] = rare, table[:, 0] + table[:, 1] - rare
    if oddity == "an impossible outcome":
        return np.insert(table, rng.integers(columns + 1), 0, axis=1)
    return table


def outcome(theta: Array, values: Vector, L: Matrix) -> Law:
    row = (np.expand_dims(theta, -1) == values).argmax(axis=-1)
    return LogMass(lambda x: np.log(L[row, x.astype(int)]), Interval(0, L.shape[1] - 1))


full = Bayes(
    Independent(
        x=Draws(outcome),
        rows=Integers(2, 7),
        columns=Integers(2, 7),
        oddity=OneOf("", "a zero", "a rare outcome"),
        unit=OneOf(0.1, 1, 1, 5),
        values=lambda rng, rows, unit: (
            unit * rng.choice(np.arange(-8, 9, 0.5), rows, replace=False)
        ),
        prior=lambda rng, rows: matrices.probabilities(rng, rows),
        L=likelihood,
        theta=lambda values: values[0],
    ),
    lambda values, prior: Finite(values, prior),
)
sparse = full.where(oddity=OneOf("", "a zero", "an impossible outcome", "an impossible outcome"))


def conditional(claim: Text, term: Callable[..., Array], given: Callable[..., Any]) -> Check:
    """The mean of a term of θ and of its estimate, given each of some events."""

    def truth(law: DataLaw, values: Vector, columns: int) -> Estimate:
        def events(theta: Array, x: Array) -> Any:
            return given(theta[:, None] == values, x[:, None] == np.arange(columns))

        within = law.bayes_mean(
            lambda theta, x, mmse: term(theta, mmse)[:, None] * events(theta, x)
        )
        return within / law.bayes_mean(events)

    return equals(full, truth, claim)


def spread(law: DataLaw) -> Estimate:
    return law.bayes_mean(lambda mmse: mmse**2) - law.bayes_mean(MMSE) ** 2


MEAN = Text("the mean of θ given each outcome", "la moyenne de θ sachant chaque issue")
BIAS = Text("the mean error at each value of θ", "l'erreur moyenne pour chaque valeur de θ")
VARIANCE = Text("the variance of θ given each outcome", "la variance de θ sachant chaque issue")
SPREAD = Text(
    "the estimator's variance when θ and the data are both random",
    "la variance de l'estimateur quand θ et les données sont tous deux aléatoires",
)


@question(1, conditional(MEAN, lambda theta, mmse: theta, given=lambda value, outcome: outcome))
def mmse(values: Vector, prior: Vector, L: Matrix) -> Vector: ...


@question(
    1, conditional(BIAS, lambda theta, mmse: mmse - theta, given=lambda value, outcome: value)
)
def mmse_bias(values: Vector, prior: Vector, L: Matrix) -> Vector: ...


@question(
    2,
    conditional(
        VARIANCE, lambda theta, mmse: (theta - mmse) ** 2, given=lambda value, outcome: outcome
    ),
)
def posterior_variance(values: Vector, prior: Vector, L: Matrix) -> Vector: ...


@question(2, risk.bayes(sparse, MMSE))
def min_mse(values: Vector, prior: Vector, L: Matrix) -> float: ...


@question(3, equals(sparse, spread, SPREAD))
def explained_variance(values: Vector, prior: Vector, L: Matrix) -> float: ...
