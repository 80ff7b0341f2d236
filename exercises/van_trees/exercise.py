from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    MMSE,
    Array,
    Bayes,
    Between,
    Check,
    DataLaw,
    Density,
    Estimate,
    Estimator,
    Exponential,
    Gamma,
    Independent,
    Integers,
    Interval,
    Law,
    LogDensity,
    Normal,
    Poisson,
    Sample,
    Text,
    Truth,
    Uniform,
    derivative,
    equals,
    question,
    risk,
    textbook,
)

readings = textbook.normal_mean.where(
    sigma2=Between(1.5, 5),
    n=Integers(1, 6),
    prior_mean=Between(-2, 3),
    prior_var=Between(0.3, 2.5),
    a=Between(0.6, 3),
    lam=Between(1.5, 3),
    c=Between(-1, 2),
    b=Between(-1.5, 1.5),
)
counts = textbook.poisson.where(n=Integers(1, 5))


def sample_mean(theta: float, n: int, sigma2: float) -> Law:
    return Normal(theta, sigma2 / n)


def squared_cosine(a: float) -> Law:
    return LogDensity(lambda theta: 2 * np.log(np.cos(np.pi * theta / (2 * a))), Interval(-a, a))


normal = Bayes(readings, lambda prior_mean, prior_var: Normal(prior_mean, prior_var))
poisson = Bayes(
    counts, lambda alpha, beta: Gamma(alpha, rate=beta), alpha=Between(4, 8), beta=Between(2, 5)
)
normal_mean = normal.through(m=sample_mean)
poisson_sum = poisson.through(total=lambda theta, n: Poisson(n * theta))
cosine = Bayes(readings, squared_cosine).through(m=sample_mean)
uniform = Bayes(readings, lambda a: Uniform(-a, a)).through(m=sample_mean)
exponential = Bayes(readings, lambda lam: Exponential(rate=lam)).through(m=sample_mean)


def score_variance(law: DataLaw) -> Estimate:
    return law.bayes_mean(lambda score: score**2)


def cross_moment(law: DataLaw) -> Truth:
    """For cm + b. The score is taken inside the support, so a jump at its end shows."""
    found = law.bayes_mean(lambda score, m, theta, c, b: score * (c * m + b - theta), spread=0.5)
    return Truth(found, spread=0.5)


def reached(summary: Independent, law: DataLaw, rng: Generator) -> float | None:
    """The information, if the least risk of all is its inverse."""
    joint = DataLaw(summary, law.setting, rng)
    found = float(score_variance(joint))
    least = float(joint.bayes_mean(lambda mmse, theta: (mmse - theta) ** 2))
    return found if abs(found * least - 1) <= 1e-4 else None


def efficient(model: IID, summary: Independent) -> Check:
    def truth(law: DataLaw, rng: Generator, posterior: Density, mmse: Array) -> Truth | None:
        return Truth(mmse, posterior.width) if reached(summary, law, rng) else None

    claim = Text(
        "an estimate whose Bayes risk is the van Trees bound, if there is one",
        "une estimation dont le risque bayésien est la borne de van Trees, s'il en existe",
    )
    return equals(model, truth, claim).playing(Estimator())


def when_efficient(claim: Text, read: Callable[[Density, Array], Any]) -> Check:
    def truth(law: DataLaw, rng: Generator, posterior: Density, mmse: Array) -> Truth:
        points = posterior.quantile(rng.uniform(0.02, 0.98, len(mmse)))
        information = [reached(normal_mean, law, rng)] * len(mmse)
        given = {"theta": points, "estimate": mmse, "information": information}
        return Truth(read(posterior, points), given=given)

    return equals(normal, truth, claim)


def log_slope(laws: Density, points: Array) -> Estimate:
    return derivative(lambda shift: np.log(laws.pdf(points + shift)), 0.0)


INFORMATION = Text(
    "the variance of the score of the joint law", "la variance du score de la loi jointe"
)
BOUND = Text("the inverse of the Bayesian information", "l'inverse de l'information bayésienne")
CROSS = Text(
    "the mean of the joint score times the estimator's error",
    "la moyenne du produit du score joint par l'erreur de l'estimateur",
)
SLOPE = Text(
    "the slope of the log-posterior, in a model that has an efficient estimator",
    "la dérivée de la log-densité a posteriori, dans un modèle qui a un estimateur efficace",
)
DENSITY = Text(
    "the posterior density, in a model that has an efficient estimator",
    "la densité a posteriori, dans un modèle qui a un estimateur efficace",
)


@question(1, equals(normal_mean, score_variance, INFORMATION))
def normal_information(n: int, sigma2: float, prior_var: float) -> float: ...


@question(1, equals(poisson_sum, score_variance, INFORMATION))
def poisson_information(n: int, alpha: float, beta: float) -> float: ...


@question(3, equals(uniform, cross_moment, CROSS))
def uniform_cross_moment(c: float, b: float, n: int, sigma2: float, a: float) -> float: ...


@question(3, equals(exponential, cross_moment, CROSS))
def exponential_cross_moment(c: float, b: float, n: int, sigma2: float, lam: float) -> float: ...


@question(4, equals(cosine, lambda law: 1 / score_variance(law), BOUND))
def cosine_bound(n: int, sigma2: float, a: float) -> float: ...


@question(5, risk.bayes(poisson_sum, MMSE))
def poisson_min_mse(n: int, alpha: float, beta: float) -> float: ...


@question(5, efficient(normal, normal_mean))
def normal_efficient(
    x: Sample, sigma2: float, prior_mean: float, prior_var: float
) -> float | None: ...


@question(5, efficient(poisson, poisson_sum))
def poisson_efficient(x: Sample, alpha: float, beta: float) -> float | None: ...


@question(6, when_efficient(SLOPE, log_slope))
def posterior_slope(theta: float, estimate: float, information: float) -> float: ...


@question(7, when_efficient(DENSITY, Density.pdf))
def posterior_density(theta: float, estimate: float, information: float) -> float: ...
