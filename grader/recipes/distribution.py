"""The law of the data or of a statistic, at a finite sample size and in the limit."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import Check
from grader.language import Text, Words
from grader.models.data_law import DataLaw
from grader.models.inputs import Between, as_function, then
from grader.models.model import Model, Statistic
from grader.numerics.estimate import Estimate

__all__ = ["cdf", "density", "divergence", "kl", "limit_cdf", "log_density", "mean"]


def density(model: Model) -> Check:
    claim = Text("the density of the sample", "la densité de l'échantillon")
    return equals(model, lambda law, data: np.exp(law.log_density(data)), claim)


def log_density(model: Model) -> Check:
    claim = Text("the log-density of the sample", "la log-densité de l'échantillon")
    return equals(model, lambda law, data: Truth(law.log_density(data), spread=1.0), claim)


def mean(model: Model, statistic: Statistic, claim: Words) -> Check:
    """The expectation of any statistic, which may be an array, or an event."""
    return equals(model, lambda law: law.mean(statistic), claim)


def _levels(rng: Generator) -> Array:
    return np.array(Between(0.002, 0.998).draw(rng, 4))


def cdf(model: Model, statistic: Statistic, *, upper: bool = False, edge: Any = None) -> Check:
    """The probability that the statistic is at most `t`; with `upper`, that it exceeds `t`.

    `edge`, a number or a function of named values, is a `t` to try besides the quantiles.
    """

    def truth(law: DataLaw, rng: Generator) -> Iterator[Truth]:
        levels = _levels(rng)
        points = law.quantile(statistic, levels)
        below: Any = levels
        if not points.exact or law.is_discrete:
            below = law.mean(then(statistic, lambda values: values[:, None] <= points.value))
        for index, t in enumerate(points.value):
            yield Truth(1 - below[index] if upper else below[index], given={"t": t})
        if edge is not None:
            end = float(law.value(as_function(edge)))
            reached = law.probability(then(statistic, lambda values: values <= end))
            yield Truth(1 - reached if upper else reached, given={"t": end})

    at_most = Text("the probability of a value at most t", "la probabilité d'une valeur au plus t")
    above = Text("the probability of a value above t", "la probabilité de dépasser t")
    return equals(model, truth, above if upper else at_most)


def limit_cdf(model: Model, rescaled: Statistic, step: Callable[[Array], Any]) -> Check:
    """The limit of P(rescaled ≤ t). Its quantiles must be smooth in `step(n)`, such as 1/n."""

    def truth(law: DataLaw, rng: Generator) -> Iterator[Truth]:
        levels = np.sort(_levels(rng))
        points = law.limit(lambda larger: larger.quantile(rescaled, levels), step)
        errors = 2 * points.error * np.abs(np.diff(levels) / np.diff(points.value)).max()
        for t, level, error in zip(points.value, levels, errors, strict=True):
            yield Truth(Estimate(level, error, points.exact), given={"t": t})

    claim = Text(
        "the distribution function of the limit law", "la fonction de répartition de la loi limite"
    )
    return equals(model, truth, claim, settings=4)


def divergence(law: DataLaw, **other: Any) -> Estimate | float:
    """The Kullback-Leibler divergence, for one observation, to the law at other named values."""
    one = law.at(n=1)
    rival = one.at(**other)
    extremes = one.model.transform(one.setting, np.array([[1e-12], [1 - 1e-12]]))
    if not np.isfinite(rival.log_density(extremes)).all():
        return np.inf
    # Next to θ a log-ratio is rounding noise, on which no quadrature would converge.
    return one.mean(lambda data: one.log_density(data) - rival.log_density(data) + 1e-6) - 1e-6


def kl(model: Model) -> Check:
    """From the law at `theta` to the law at the input `t`."""
    claim = Text(
        "the mean log-ratio of the true density to the other",
        "la moyenne du log-rapport de la vraie densité à l'autre",
    )
    return equals(model, lambda law, t: divergence(law, theta=t), claim, settings=16)
