import numpy as np
from numpy.random import Generator

from grader.authoring import (
    Array,
    Bayes,
    Between,
    Condition,
    Gamma,
    Inputs,
    Integers,
    Normal,
    OneOf,
    Sample,
    Text,
    Vector,
    posterior,
    question,
    satisfies,
    textbook,
)


def absolute(guess: Array, theta: Array) -> Array:
    return np.abs(guess - theta)


def lopsided(guess: Array, theta: Array, c_under: float, c_over: float) -> Array:
    return np.where(guess < theta, c_under, c_over) * absolute(guess, theta)


def probabilities(rng: Generator, values: Vector, middle: int | None) -> Vector:
    """In 1024ths, which floats hold exactly. The lowest few values have `middle` of them."""
    cuts = rng.choice(np.setdiff1d(range(1, 1024), range(511, 514)), len(values) - 1, replace=False)
    if middle:
        cuts[:1] = middle
    ranks = values.argsort().argsort()
    return np.diff(np.sort(cuts), prepend=0, append=1024)[ranks] / 1024


finite_laws = Inputs(
    size=Integers(1, 12),
    middle=OneOf(None, None, 511, 512, 513),
    values=lambda rng, size: rng.choice(np.arange(-12, 16, 0.25), size, replace=False),
    probs=probabilities,
)

failure_rate = Bayes(
    textbook.exponential_rate.where(n=Integers(1, 12)),
    lambda alpha, beta: Gamma(alpha, rate=beta),
    alpha=Between(0.2, 6),
    beta=Between(0.2, 8),
).reaching(lambda n, alpha: n + alpha < 1.6)  # a very skewed posterior
with_costs = failure_rate.where(c_under=Between(0.3, 10), c_over=Between(0.3, 10))
level = Bayes(
    textbook.normal_mean.where(n=Integers(1, 12)),
    lambda prior_mean, prior_var: Normal(prior_mean, prior_var),
    sigma2=Between(0.05, 80),
    prior_mean=Between(-5, 5),
    ratio=Between(0.15, 6),
    prior_var=lambda ratio, sigma2: round(ratio * sigma2, 4),
)


def beaten(answer: float, values: Vector, probs: Vector) -> float:
    """The mean loss is linear between values, so its minimisers run from one value to another."""
    losses = absolute(values[:, None], values) @ probs
    best = values[losses <= losses.min() * (1 + 1e-12)]
    nearest = np.clip(answer, best.min(), best.max())
    return float(abs(answer - nearest) / max(abs(nearest), np.ptp(values) / 10, 0.1))


LEAST = Text("a guess whose mean loss is least", "une valeur dont la perte moyenne est minimale")
BEATEN = Text("another guess has a smaller mean loss", "une autre valeur perd moins en moyenne")


@question(1, satisfies(finite_laws, LEAST, Condition(beaten, BEATEN)))
def finite_best_guess(values: Vector, probs: Vector) -> float: ...


@question(2, posterior.mode(failure_rate))
def exponential_map(x: Sample, alpha: float, beta: float) -> float: ...


@question(2, posterior.quantile(failure_rate, 0.5))
def exponential_median(x: Sample, alpha: float, beta: float) -> float: ...


@question(2, posterior.mean(failure_rate))
def exponential_mmse(x: Sample, alpha: float, beta: float) -> float: ...


@question(3, posterior.least_loss(level, absolute))
def normal_min_error(n: int, sigma2: float, prior_var: float) -> float: ...


@question(4, posterior.best_guess(with_costs, lopsided))
def exponential_best_guess(
    x: Sample, alpha: float, beta: float, c_under: float, c_over: float
) -> float: ...
