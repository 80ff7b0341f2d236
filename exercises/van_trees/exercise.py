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
    Vector,
    derivative,
    equals,
    question,
    risk,
    textbook,
)

# A table of the joint law needs a prior and a likelihood of comparable widths.
readings = IID(
    lambda theta, sigma2: Normal(theta, sigma2),
    n=Integers(1, 20),
    sigma2=Between(0.1, 40),
    errors=Between(0.4, 5),  # the prior's width, in standard errors
    a=lambda errors, sigma2, n: float(f"{errors * (sigma2 / n) ** 0.5:.3g}"),
    prior_var=lambda a: a**2,
    lam=lambda a: round(3 / a, 3),
    prior_mean=Between(-12, 12),
    theta=lambda rng, prior_mean, a: prior_mean + a * rng.uniform(-4, 4),
    c=Between(-4, 4),
    b=Between(-5, 5),
)
counts = textbook.poisson.where(n=Integers(1, 8))


def sample_mean(theta: float, n: int, sigma2: float) -> Law:
    return Normal(theta, sigma2 / n)


def squared_cosine(a: float) -> Law:
    return LogDensity(lambda theta: 2 * np.log(np.cos(np.pi * theta / (2 * a))), Interval(-a, a))


normal = Bayes(readings, lambda prior_mean, prior_var: Normal(prior_mean, prior_var))
poisson = Bayes(
    counts,
    lambda alpha, beta: Gamma(alpha, rate=beta),
    alpha=Between(2.8, 12),
    beta=Between(0.7, 12),
)
normal_mean = normal.through(m=sample_mean)
poisson_sum = poisson.through(total=lambda theta, n: Poisson(n * theta))
cosine = Bayes(readings, squared_cosine).through(m=sample_mean)
uniform = Bayes(readings, lambda a: Uniform(-a, a)).through(m=sample_mean)
exponential = Bayes(readings, lambda lam: Exponential(rate=lam)).through(m=sample_mean)


def score_variance(law: DataLaw) -> Estimate:
    return law.bayes_mean(lambda score: score**2)


def boundary_values(law: DataLaw, a: float) -> Truth:
    ends = np.array([-a, a])
    biases = [law.at(theta=end).mean(lambda m, theta, c, b: c * m + b - theta) for end in ends]
    return Truth(np.exp(Uniform(-a, a).logpdf(ends)) * [float(bias) for bias in biases], spread=0.1)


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
ENDS = Text(
    "the prior density times the bias, at each end of the support",
    "le produit de la densité a priori par le biais, à chaque extrémité du support",
)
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


@question(2, equals(uniform, boundary_values, ENDS), points=0)
def uniform_boundary(c: float, b: float, a: float) -> Vector: ...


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
