from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring import (
    POSITIVE,
    Array,
    Between,
    DataLaw,
    Estimate,
    Inputs,
    Integers,
    OneOf,
    Sample,
    Text,
    Truth,
    crossing,
    distribution,
    equals,
    limit,
    question,
    textbook,
)

candidates = {
    "theta": Between(0.1, 30),
    "ratio": OneOf(0.08, 0.3, 0.6, 0.8, 0.9999, 1.0, 1.02, 1.25, 1.7, 2.5, 4.0, 12.0),
    "t": lambda theta, ratio: theta * ratio,
}
waits = textbook.exponential_rate.where(theta=Between(0.1, 12), n=Integers(1, 60))
# Estimates far from the truth, on each side, give the large gains.
fits = waits.including(
    lambda rng, n, theta: rng.uniform(0.01, 0.05, n) / theta,
    lambda rng, n, theta: rng.uniform(3, 6, n) / theta,
)
with_margin = waits.where(
    ratio=OneOf(0.05, 0.15, 0.4, 0.8, 0.95, 1, 1.5, 6),
    epsilon=lambda theta, ratio: round(theta * ratio, 6),
)
# A rival is drawn first, then the least error on each side that lets it look as good as θ.
rivals = Inputs(
    shortfall=Between(0.002, 40),
    delta=lambda shortfall: float(crossing(lambda slip: slip - shortfall >= -slip, POSITIVE, ())),
)


WORST = Text(
    "the largest divergence that the assumption allows",
    "la plus grande divergence que l'hypothèse autorise",
)


def separation(law: DataLaw, theta: float, epsilon: float) -> float:
    """The least divergence on a grid of the rates that are at least epsilon away from theta."""
    rates = theta + np.outer([-1, 1], epsilon * np.array([1, 1.01, 1.5, 4])).ravel()
    return min(float(distribution.divergence(law, theta=t)) for t in rates[rates > 0])


LEAST = Text(
    "the least divergence at a distance of ε or more from θ",
    "la plus petite divergence à une distance d'au moins ε de θ",
)


def curvature(law: DataLaw, theta: float) -> Estimate:
    steps = theta * (1 - theta) * np.array([0.08, -0.08, 0.04, -0.04, 0.02, -0.02])
    return limit(lambda step: distribution.divergence(law, theta=theta + step) / step**2, steps)


# On average a gain is about 1/2n, so a smaller one counts as near zero.


def observed_gain(log_likelihood: Callable[[Any], Array], ml: Array, theta: float, n: int) -> Truth:
    return Truth((log_likelihood(ml) - log_likelihood(theta)) / n, spread=0.1 / n)


def expected_gain(law: DataLaw, ml: Array, n: int) -> Truth:
    return Truth([-float(distribution.divergence(law, theta=t)) for t in ml], spread=0.1 / n)


def mean_log_density(law: DataLaw, t: float) -> Truth:
    return Truth(law.at(n=1).mean(lambda x: law.at(n=1, theta=t).log_density(x)), spread=0.1)


CURVATURE = Text(
    "the limit of the divergence over (t − θ)², as t tends to θ",
    "la limite de la divergence divisée par (t − θ)², quand t tend vers θ",
)
OBSERVED = Text(
    "the sample's mean log-density at the ML estimate, less that at θ",
    "la log-densité moyenne de l'échantillon à l'estimation, moins celle en θ",
)
EXPECTED = Text(
    "a new observation's mean log-density at the ML estimate, less that at θ",
    "la log-densité moyenne d'une nouvelle observation à l'estimation, moins celle en θ",
)
CANDIDATE = Text(
    "the mean, under the true law, of the candidate's log-density",
    "la moyenne, sous la vraie loi, de la log-densité du candidat",
)


@question(1, distribution.kl(textbook.poisson.where(**candidates)))
def poisson_kl(theta: float, t: float) -> float: ...


@question(1, distribution.kl(textbook.uniform.where(**candidates)))
def uniform_kl(theta: float, t: float) -> float: ...


@question(2, equals(textbook.bernoulli.where(theta=Between(0.01, 0.99)), curvature, CURVATURE))
def bernoulli_curvature(theta: float) -> float: ...


@question(3, equals(fits, observed_gain, OBSERVED))
def exponential_observed_gain(x: Sample, theta: float) -> float: ...


@question(3, equals(fits, expected_gain, EXPECTED))
def exponential_expected_gain(x: Sample, theta: float) -> float: ...


@question(
    4,
    equals(waits.where(**candidates), mean_log_density, CANDIDATE, settings=16),
)
def exponential_limit_log_likelihood(theta: float, t: float) -> float: ...


@question(5, equals(rivals, lambda shortfall: shortfall, WORST))
def divergence_bound(delta: float) -> float: ...


@question(6, equals(with_margin, separation, LEAST))
def exponential_separation(theta: float, epsilon: float) -> float: ...
