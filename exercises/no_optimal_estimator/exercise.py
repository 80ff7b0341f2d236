from typing import Any

import numpy as np

from grader.authoring import (
    Between,
    DataLaw,
    EitherSign,
    Gaussian,
    OneOf,
    Sample,
    Text,
    equals,
    information,
    least_squares,
    question,
    risk,
)

sensors = Gaussian(
    lambda theta: theta,
    lambda theta: np.diag([1, 1 if theta > 0 else 2]),
    n=2,
    theta=EitherSign(Between(0.2, 3)),
)
with_zero = sensors.where(theta=OneOf(-2.5, -0.4, 0.0, 0.3, 0.8, 2.0))


def least_variance_weight(law: DataLaw) -> Any:
    spread = law.variance(lambda x: x).value
    return least_squares.lowest(lambda w: [w, 1 - w] @ spread @ [w, 1 - w], 0.5).point


@question(1, information.score(sensors))
def score(x: Sample, theta: float) -> float: ...


@question(1, information.crb(sensors))
def crb(theta: float) -> float: ...


@question(2, information.efficient(sensors))
def efficient(x: Sample) -> float | None: ...


@question(
    3,
    risk.bias(
        sensors.where(w1=Between(0.2, 1.2), w2=Between(-0.5, 0.8)), lambda x, w1, w2: x @ [w1, w2]
    ),
)
def weighted_bias(theta: float, w1: float, w2: float) -> float: ...


@question(3, risk.variance(with_zero, lambda x: x @ [1, 1] / 2))
def first_variance(theta: float) -> float: ...


@question(3, risk.variance(with_zero, lambda x: x @ [2, 1] / 3))
def second_variance(theta: float) -> float: ...


@question(
    4,
    equals(
        with_zero,
        least_variance_weight,
        Text("the weight that gives the least variance", "le poids qui minimise la variance"),
    ),
)
def best_weight(theta: float) -> float: ...
