from collections.abc import Callable

import numpy as np

from grader.authoring import (
    Array,
    Bayes,
    Between,
    DataLaw,
    Density,
    Gamma,
    Inputs,
    Integers,
    OneOf,
    Sample,
    Text,
    Truth,
    distribution,
    equals,
    question,
    textbook,
)

waits = textbook.exponential_rate.where(
    t=Between(0.3, 6),
    share=OneOf(0.2, 0.35, 0.5, 1.2),  # the last leaves no rate below theta - epsilon
    epsilon=lambda theta, share: round(share * theta, 2),
)
with_prior = Bayes(
    waits,
    lambda alpha, beta: Gamma(alpha, rate=beta),
    alpha=Between(0.6, 5),
    beta=Between(0.3, 3),
)
levels = Inputs(
    n=Integers(1, 80),
    eta_far=Between(0.1, 0.5),
    eta_near=Between(0.01, 0.08),
    p_far=Between(0.3, 0.8),
    p_near=Between(0.01, 0.2),
)

WORST = Text(
    "the largest log-ratio of the two posterior masses that the assumptions allow",
    "le plus grand log-rapport des deux masses a posteriori que permettent les hypothèses",
)


RATIO = Text(
    "the log-ratio of the two likelihoods, divided by n",
    "le log-rapport des deux vraisemblances, divisé par n",
)
FAR = Text(
    "the posterior's mass outside the interval", "la masse a posteriori hors de l'intervalle"
)


def log_ratio(log_likelihood: Callable[[float], Array], theta: float, t: float, n: int) -> Array:
    return (log_likelihood(theta) - log_likelihood(t)) / n


def outside(posterior: Density, theta: float, epsilon: float) -> Truth:
    return Truth(posterior.cdf(theta - epsilon) + 1 - posterior.cdf(theta + epsilon), error=1e-7)


def worst_log_odds(n: int, eta_far: float, eta_near: float, p_far: float, p_near: float) -> float:
    """By Bayes' rule on a grid of the levels that the assumptions allow."""
    slack = np.linspace(0, 0.5, 6)
    far, near = np.meshgrid(eta_far + slack, eta_near - slack)
    weights = np.array([p_far, p_near]) * np.exp(-n * np.stack([far, near], axis=-1))
    masses = weights / weights.sum(axis=-1, keepdims=True)
    return float(np.log(masses[..., 0] / masses[..., 1]).max())


def separation(law: DataLaw, theta: float, epsilon: float) -> float:
    """The least divergence on a grid of the rates that are at least epsilon away from theta."""
    rates = theta + np.outer([-1, 1], epsilon * np.array([1, 1.01, 1.5, 4])).ravel()
    return min(float(distribution.divergence(law, theta=t)) for t in rates[rates > 0])


LEAST = Text(
    "the least divergence at a distance of ε or more from θ",
    "la plus petite divergence à une distance d'au moins ε de θ",
)


@question(1, equals(waits, log_ratio, RATIO))
def mean_log_ratio(x: Sample, theta: float, t: float) -> float: ...


@question(2, distribution.kl(waits))
def log_ratio_limit(theta: float, t: float) -> float: ...


@question(3, equals(waits, separation, LEAST))
def gap(theta: float, epsilon: float) -> float: ...


@question(4, equals(levels, worst_log_odds, WORST))
def log_odds_bound(
    n: int, eta_far: float, eta_near: float, p_far: float, p_near: float
) -> float: ...


@question(5, equals(with_prior, outside, FAR))
def far_mass(x: Sample, theta: float, epsilon: float, alpha: float, beta: float) -> float: ...
