from collections.abc import Callable

import numpy as np

from grader.authoring import (
    POSITIVE,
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
    crossing,
    distribution,
    equals,
    question,
    textbook,
)

waits = textbook.exponential_rate.where(
    n=Integers(1, 40),
    theta=Between(0.1, 12),
    ratio=Between(0.1, 10),
    t=lambda theta, ratio: round(theta * ratio, 3),
    share=OneOf(0.05, 0.2, 0.35, 0.5, 0.9, 1, 1.2, 4),  # from 1 on, no rate is far below theta
    epsilon=lambda theta, share: round(share * theta, 6),
)
# A sample on which the wrong rate is the likelier one.
misleading = waits.including(lambda rng, n, t: rng.uniform(0.8, 1.2, n) / t)
with_prior = Bayes(
    waits,
    lambda alpha, beta: Gamma(alpha, rate=beta),
    alpha=Between(0.2, 12),
    beta=Between(0.1, 6),
)
# The worst case is drawn first: the posterior log-odds, where each set has its extreme level.
levels = Inputs(
    n=Integers(1, 300),
    p_far=Between(0.02, 0.99),
    room=Between(0.001, 1),
    p_near=lambda p_far, room: float(f"{room * (0.999 - p_far):.3g}"),
    eta_near=Between(0.002, 1.5),
    evidence=Between(0.05, 150),
    odds=lambda p_far, p_near, evidence: np.log(p_far / p_near) - evidence,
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


def worst_case(n: int, eta_near: float, p_far: float, p_near: float, odds: float) -> Truth:
    """With the level of the far set at which Bayes' rule gives those odds."""
    near = np.log(p_near) - n * eta_near
    eta_far = crossing(lambda level: np.log(p_far) - n * level - near <= odds, POSITIVE, ())
    return Truth(odds, spread=0.1, given={"eta_far": float(eta_far)})


def separation(law: DataLaw, theta: float, epsilon: float) -> float:
    """The least divergence on a grid of the rates that are at least epsilon away from theta."""
    rates = theta + np.outer([-1, 1], epsilon * np.array([1, 1.01, 1.5, 4])).ravel()
    return min(float(distribution.divergence(law, theta=t)) for t in rates[rates > 0])


LEAST = Text(
    "the least divergence at a distance of ε or more from θ",
    "la plus petite divergence à une distance d'au moins ε de θ",
)


@question(1, equals(misleading, log_ratio, RATIO))
def mean_log_ratio(x: Sample, theta: float, t: float) -> float: ...


@question(2, distribution.kl(waits))
def log_ratio_limit(theta: float, t: float) -> float: ...


@question(3, equals(waits, separation, LEAST))
def gap(theta: float, epsilon: float) -> float: ...


@question(4, equals(levels, worst_case, WORST))
def log_odds_bound(
    n: int, eta_far: float, eta_near: float, p_far: float, p_near: float
) -> float: ...


@question(5, equals(with_prior, outside, FAR, settings=16))
def far_mass(x: Sample, theta: float, epsilon: float, alpha: float, beta: float) -> float: ...
