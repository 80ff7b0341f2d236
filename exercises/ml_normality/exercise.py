from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    Array,
    Between,
    DataLaw,
    Estimate,
    Gamma,
    Sample,
    Text,
    Truth,
    derivative,
    distribution,
    equals,
    information,
    limit,
    question,
    textbook,
)

gamma_shape = IID(lambda theta: Gamma(theta, rate=1), POSITIVE, theta=Between(0.1, 60))
coin = textbook.bernoulli.reaching(lambda x: (x.sum(axis=1) > 0) & (x.mean(axis=1) < 0.1))

RESCALED = Text("the variance of the score over √n", "la variance du score divisé par √n")


Heights = Callable[[Any], Array]


def scores(log_likelihood: Heights, at: Any) -> Array:
    return np.asarray(derivative(lambda shift: log_likelihood(at * np.exp(shift)), 0.0).value / at)


def descent(log_likelihood: Heights, theta: float, end: Any) -> Array:
    """Minus the slope of the score from θ to an end. A secant shorter than 0.2% is mostly noise."""
    half = np.maximum(np.abs(np.log(end / theta)), 2e-3) / 2
    low, high = (np.sqrt(theta * end) * np.exp(side * half) for side in (-1, 1))
    return np.asarray((scores(log_likelihood, low) - scores(log_likelihood, high)) / (high - low))


def factor(log_likelihood: Heights, theta: float, ml: Array) -> Array:
    return descent(log_likelihood, theta, ml)


def remainder(log_likelihood: Heights, theta: float, ml: Array) -> Truth:
    observed = descent(log_likelihood, theta, theta)
    return Truth(factor(log_likelihood, theta, ml) - observed, spread=observed / 10)


def mean_descent(law: DataLaw, theta: float) -> Estimate:
    """By the law of large numbers, r/n tends to one observation's mean curvature."""
    steps = theta * np.array([0.04, -0.04, 0.02, -0.02])
    return limit(lambda step: 2 * distribution.divergence(law, theta=theta + step) / step**2, steps)


def slope_at_ml(log_likelihood: Heights, ml: Array) -> Truth:
    """At an end of the interval, the one-sided derivative."""
    inside = np.clip(ml, 2e-5, 1 - 2e-5)
    slopes = (log_likelihood(inside + 1e-5) - log_likelihood(inside - 1e-5)) / 2e-5
    return Truth(slopes.round(3), spread=1.0)


SLOPE = Text(
    "the log-likelihood's slope at its maximum", "la dérivée de la log-vraisemblance à son maximum"
)
FACTOR = Text(
    "the factor r for which the score at θ is r (θ̂ − θ)",
    "le facteur r pour lequel le score en θ vaut r (θ̂ − θ)",
)
REMAINDER = Text(
    "what is left of r once the observed information at θ is taken away",
    "ce qui reste de r une fois retranchée l'information observée en θ",
)
LIMIT = Text("the limit in probability of r/n", "la limite en probabilité de r/n")


@question(1, information.score(textbook.exponential_rate))
def exponential_score(x: Sample, theta: float) -> float: ...


@question(1, equals(coin, slope_at_ml, SLOPE).hiding("theta"))
def bernoulli_score_at_ml(x: Sample) -> float: ...


@question(2, equals(textbook.exponential_rate, factor, FACTOR))
def exponential_factor(x: Sample, theta: float) -> float: ...


@question(2, equals(textbook.exponential_rate, remainder, REMAINDER))
def exponential_remainder(x: Sample, theta: float) -> float: ...


@question(3, distribution.mean(textbook.exponential_rate, lambda score, n: score**2 / n, RESCALED))
def exponential_score_limit_variance(theta: float) -> float: ...


@question(4, equals(textbook.exponential_rate, mean_descent, LIMIT).hiding("n"))
def exponential_factor_limit(theta: float) -> float: ...


@question(5, information.limit_variance(textbook.exponential_rate))
def exponential_limit_variance(theta: float) -> float: ...


@question(5, information.limit_variance(gamma_shape))
def gamma_shape_limit_variance(theta: float) -> float: ...
