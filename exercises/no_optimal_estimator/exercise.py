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
    theta=EitherSign(Between(0.1, 30)),
)
NEAR_AND_FAR = (
    Between(-30, -1),
    Between(-1, -0.01),
    Between(-0.004, -0.001),
    Between(0.001, 0.004),
    Between(0.01, 1),
    Between(1, 30),
)
without_zero = sensors.where(theta=OneOf(*NEAR_AND_FAR))
with_zero = sensors.where(theta=OneOf(0.0, *NEAR_AND_FAR))
# The weights' sum takes both signs, and is negative for every large θ: so the bias gets large
# in both directions on every seed.
any_weights = with_zero.where(
    w1=Between(-4, 4),
    negative=Between(-4, -0.1),
    positive=Between(0.2, 5),
    w2=lambda theta, w1, negative, positive: round(
        (negative if abs(theta) > 1 else positive) - w1, 3
    ),
)

BEST_WEIGHT = Text("the weight that gives the least variance", "le poids qui minimise la variance")
MVU = Text(
    "an unbiased estimate whose variance is least at every θ, if there is one",
    "une estimation sans biais de variance minimale en tout θ, s'il en existe",
)


def least_variance_weight(law: DataLaw) -> Any:
    spread = law.variance(lambda x: x).value
    return least_squares.lowest(lambda w: [w, 1 - w] @ spread @ [w, 1 - w], 0.5).point


@question(1, information.score(without_zero))
def score(x: Sample, theta: float) -> float: ...


@question(1, information.crb(without_zero))
def crb(theta: float) -> float: ...


@question(2, information.efficient(sensors))
def efficient(x: Sample) -> float | None: ...


@question(3, risk.bias(any_weights, lambda x, w1, w2: x @ [w1, w2]))
def weighted_bias(theta: float, w1: float, w2: float) -> float: ...


@question(3, risk.variance(with_zero, lambda x: x @ [1, 1] / 2))
def first_variance(theta: float) -> float: ...


@question(3, risk.variance(with_zero, lambda x: x @ [2, 1] / 3))
def second_variance(theta: float) -> float: ...


@question(4, equals(with_zero, least_variance_weight, BEST_WEIGHT))
def best_weight(theta: float) -> float: ...


# At each θ some unbiased estimator reaches the bound, so an MVU estimator would be efficient.
@question(4, information.efficient(sensors).claiming(MVU), points=0)
def mvu(x: Sample) -> float | None: ...
