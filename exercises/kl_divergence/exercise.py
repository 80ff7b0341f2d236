from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring import (
    Array,
    Between,
    DataLaw,
    Estimate,
    Inputs,
    OneOf,
    Sample,
    Text,
    Truth,
    distribution,
    equals,
    limit,
    question,
    textbook,
)

candidates = {
    "ratio": OneOf(0.3, 0.6, 0.8, 1.0, 1.25, 1.7, 2.5, 4.0),
    "t": lambda theta, ratio: theta * ratio,
}
with_margin = textbook.exponential_rate.where(
    ratio=OneOf(0.15, 0.4, 0.8, 1.5), epsilon=lambda theta, ratio: round(theta * ratio, 2)
)


def worst_divergence(delta: float) -> float:
    """Search for the worst rival that can look as good as θ, when each is misjudged by delta."""
    errors = np.linspace(-delta, delta, 5)
    at_theta, at_rival, shortfall = np.meshgrid(errors, errors, np.linspace(0, 10 * delta, 41))
    return float(shortfall[at_rival - shortfall >= at_theta - 1e-12].max())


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


@question(2, equals(textbook.bernoulli, curvature, CURVATURE))
def bernoulli_curvature(theta: float) -> float: ...


@question(3, equals(textbook.exponential_rate, observed_gain, OBSERVED))
def exponential_observed_gain(x: Sample, theta: float) -> float: ...


@question(3, equals(textbook.exponential_rate, expected_gain, EXPECTED))
def exponential_expected_gain(x: Sample, theta: float) -> float: ...


@question(
    4,
    equals(textbook.exponential_rate.where(**candidates), mean_log_density, CANDIDATE, settings=16),
)
def exponential_limit_log_likelihood(theta: float, t: float) -> float: ...


@question(5, equals(Inputs(delta=Between(0.01, 0.9)), worst_divergence, WORST))
def divergence_bound(delta: float) -> float: ...


@question(6, equals(with_margin, separation, LEAST))
def exponential_separation(theta: float, epsilon: float) -> float: ...
