from typing import Any

import numpy as np
from scipy.special import expit

from grader.authoring import (
    IID,
    UNIT,
    Array,
    Bayes,
    Bernoulli,
    Between,
    DataLaw,
    Estimate,
    Inputs,
    Integers,
    LogDensity,
    Text,
    derivative,
    equals,
    posterior,
    question,
    textbook,
)

coin = textbook.bernoulli.where(n=Integers(1, 40)).summarised(k=lambda x: x.sum(axis=1))
# The same tosses, with the log-odds as the parameter.
logit_coin = IID(
    lambda theta: Bernoulli(expit(theta)), theta=Between(-4, 4), n=Integers(1, 40)
).summarised(k=lambda x: x.sum(axis=1))


def root_information(theta: Array) -> Array:
    """Its logarithm, for one toss. The steps are powers of 2, which floats take exactly."""
    outcomes, theta = np.array([0.0, 1.0]), theta[..., None]
    step = 2 ** np.floor(np.log2(np.minimum(theta, 1 - theta)) - 13)
    scores = Bernoulli(theta + step).logpdf(outcomes) - Bernoulli(theta - step).logpdf(outcomes)
    squares = np.exp(Bernoulli(theta).logpdf(outcomes)) * scores**2
    return np.asarray(np.log(squares.sum(axis=-1)) / 2 - np.log(step[..., 0]))


def log_stretch(phi: Any) -> Array:
    """The log-density of φ when θ = expit(φ) is uniform."""
    return np.log(derivative(lambda shift: expit(shift - np.abs(phi)), 0.0).value)


def root_ratio(law: DataLaw, reference: float) -> Estimate:
    there = law.at(theta=reference).information
    assert law.information and there
    return (law.information / there) ** 0.5


uniform_in_logit = LogDensity(log_stretch)
logits = Inputs(phi=Between(-12, 12), prior=uniform_in_logit)
jeffreys = Bayes(coin, LogDensity(root_information, UNIT))

POINTS = Between(0.02, 120)
poisson = textbook.poisson.where(theta=POINTS, reference=POINTS)
exponential = textbook.exponential_rate.where(theta=POINTS, reference=POINTS)
log_odds = logit_coin.where(theta=Between(-8, 8), phi=lambda theta: theta, reference=Between(-8, 8))

NORMALISED = Text(
    "the root of the Fisher information, scaled to mass 1",
    "la racine de l'information de Fisher, ramenée à une masse 1",
)
PRIOR = Text("the density of the prior law", "la densité de la loi a priori")
RATIO = Text(
    "the ratio of the roots of the Fisher information at the two points",
    "le rapport des racines de l'information de Fisher aux deux points",
)


@question(1, equals(logits, lambda phi, prior: np.exp(prior.logpdf(phi)), PRIOR))
def logit_density(phi: float) -> float: ...


@question(2, posterior.mode(Bayes(logit_coin, lambda: uniform_in_logit)))
def logit_map(k: int, n: int) -> float: ...


@question(3, equals(poisson, root_ratio, RATIO))
def poisson_ratio(theta: float, reference: float) -> float: ...


@question(3, equals(exponential, root_ratio, RATIO))
def exponential_rate_ratio(theta: float, reference: float) -> float: ...


@question(3, equals(log_odds, root_ratio, RATIO))
def logit_ratio(phi: float, reference: float) -> float: ...


@question(4, posterior.density(jeffreys.where(n=0)).claiming(NORMALISED))
def bernoulli_density(theta: float) -> float: ...


@question(4, posterior.mean(jeffreys))
def bernoulli_mmse(k: int, n: int) -> float: ...
