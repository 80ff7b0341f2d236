"""The law of the data in one setting, and the quantities that it gives."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.errors import AuthoringError
from grader.models import joint_law, rules
from grader.models.expectation import expect, simulation
from grader.models.independent import Independent
from grader.models.inputs import Setting, by_name, then
from grader.models.laws import DiscreteLaw, Law
from grader.models.model import Model, Statistic
from grader.models.orbits import orbits
from grader.models.samples import Samples
from grader.numerics.derivatives import derivative, gradient, limit
from grader.numerics.estimate import Estimate, as_estimate, pooled
from grader.numerics.quadrature import DivergenceError, unless_inaccurate

Quantity = Callable[["DataLaw"], Any]

_LARGE_SIZES = (16, 32, 64, 128)


def _with_products(values: Array) -> Array:
    """For each row v, the matrix (1, v)ᵀ(1, v): its mean holds the first two moments."""
    extended = np.concatenate([np.ones((*values.shape[:-1], 1)), values], axis=-1)
    return extended[..., :, None] * extended[..., None, :]


def inverse(matrix: Array) -> Array:
    return np.asarray(np.linalg.inv(matrix) if matrix.ndim else 1 / matrix)


def deviations(covariance: Array) -> Array:
    """Standard deviations, from a variance or a covariance matrix."""
    return np.sqrt(np.abs(np.diag(covariance) if covariance.ndim else covariance))


class DataLaw:
    """What a truth receives under the name `law`. Each quantity is an `Estimate`."""

    def __init__(self, model: Model, setting: Setting, rng: Generator) -> None:
        self.model, self.setting, self._rng = model, setting, rng

    def __getitem__(self, name: str) -> Any:
        return self.setting[name]

    def at(self, **changes: Any) -> "DataLaw":
        """The law at other named values. Values that were drawn from those stay as they are."""
        setting: Setting = {**self.setting, **changes}
        if "theta" in changes:
            setting = self.model.at(setting, changes["theta"])
        return DataLaw(self.model, self.model.completed(setting), self._rng)

    def value(self, function: Callable[..., Any]) -> Any:
        """A function of the named values, which may name `law` too."""
        return by_name(function, {"law": self, **self.setting})

    @property
    def is_discrete(self) -> bool:
        laws = self.model.laws(self.setting) if isinstance(self.model, Independent) else ()
        return any(isinstance(law, DiscreteLaw) for law, _ in laws)

    @property
    def support_moves(self) -> bool:
        model = self.model
        if not isinstance(model, Independent):
            return False
        moved = model.at(self.setting, model.space.shifted(model.theta(self.setting), 1e-3))
        here, there = ([law.support for law, _ in model.laws(at)] for at in (self.setting, moved))
        return here != there

    def log_density(self, data: Array) -> Array:
        return self.model.log_likelihood(self.setting, data)

    def mean(self, statistic: Statistic) -> Estimate:
        return expect(self.model, self.setting, statistic, self._rng)

    def probability(self, event: Statistic) -> Estimate:
        return self.mean(then(event, lambda values: (values != 0) * 1.0))

    def moments(self, statistic: Statistic, about: Any = 0.0) -> tuple[Estimate, Estimate]:
        """The mean of the statistic less `about`, and of its square: a matrix for a vector."""
        shapes = []

        def products(values: Array) -> Array:
            shapes.append(values.shape[1:])
            return _with_products((values - about).reshape(len(values), -1))

        found = self.mean(then(statistic, products))
        return (found[0, 1:], found[1:, 1:]) if shapes[0] else (found[0, 1], found[1, 1])

    def variance(self, statistic: Statistic) -> Estimate:
        """For a vector, the covariance matrix."""
        pilot = Samples(self.model, self.setting, self.model.sample(self.setting, self._rng, 8))
        return covariance(*self.moments(statistic, np.median(pilot.evaluate(statistic), axis=0)))

    def quantile(self, statistic: Statistic, level: Any) -> Estimate:
        """The least value that the statistic stays at or below with that probability."""
        model, setting, levels = self.model, self.setting, np.atleast_1d(level)
        at = slice(None) if np.ndim(level) else 0
        if rule := rules.summed(model, setting, self._rng, statistic):
            values, weights = rule.samples.evaluate(statistic), rule.weights[0]
            return as_estimate(np.quantile(values, level, weights=weights, method="inverted_cdf"))
        found = orbits(model, setting, self._rng)
        if found and (exact := found.quantiles(statistic, levels)) is not None:
            return as_estimate(exact[at])
        rule = simulation(model, setting, statistic, self._rng)
        values = rule.samples.evaluate(statistic).reshape(rule.weights.shape)
        spread = pooled(np.quantile(values, levels, axis=1).T).error
        return Estimate(np.quantile(values, levels), spread, exact=False)[at]

    def every_sample(self) -> tuple[Samples, Array]:
        """Those of a discrete model, with their probabilities."""
        rule = rules.summed(self.model, self.setting, self._rng)
        if rule is None:
            raise AuthoringError("A sum over every sample needs a discrete law and a small n.")
        return rule.samples, rule.weights[0]

    def derivative(self, function: Callable[..., Any]) -> Estimate:
        """In theta, of a function of the named values."""
        theta = self.model.theta(self.setting)
        return derivative(lambda at: self.at(theta=at).value(function), theta, self.model.space)

    def limit(
        self,
        quantity: Quantity,
        step: Callable[[Array], Any] = lambda n: 1 / n,
        sizes: Sequence[int] = _LARGE_SIZES,
    ) -> Estimate:
        """As n grows, of a quantity that is smooth in `step(n)`."""
        return limit(lambda n: quantity(self.at(n=n)), sizes, step(np.array(sizes, float)))

    def bayes_mean(self, statistic: Statistic, spread: float = 0.0) -> Estimate:
        """Over the prior and the data. Near 0, the accuracy is relative to `spread`."""
        return joint_law.expect(self.model, self.setting, statistic, self._rng, spread)

    @cached_property
    def information(self) -> Estimate | None:
        """The Fisher information of all the data; None if the model is not regular."""
        if self.support_moves:
            return None
        try:
            found = self._score_moments()
        except DivergenceError:
            return None
        mean, square = found[0, 1:], found[1:, 1:]
        if (np.abs(mean.value) > 1e-4 * deviations(square.value) + mean.error).any():
            return None
        return square if np.ndim(self["theta"]) else square[0, 0]

    def _score_moments(self) -> Estimate:
        model, theta = self.model, self.model.theta(self.setting)
        if isinstance(model, Independent):
            parts = enumerate(model.parts(self.setting))
            with unless_inaccurate():
                return as_estimate(sum(self._of_part(model, theta, part) for part, _ in parts))
        return self.mean(lambda score: _with_products(score.reshape(len(score), -1)))

    def _of_part(self, model: Independent, theta: Any, part: int) -> Array:
        """Each independent observation adds its own information."""

        def law_at(value: Any) -> Law:
            return list(model.laws(model.at(self.setting, value)))[part][0]

        def products(x: Array) -> Array:
            scores = gradient(lambda near: law_at(near).logpdf(x), theta, model.space)
            return _with_products(scores.reshape(*x.shape, -1))

        law, place = list(model.laws(self.setting))[part]
        return np.asarray(law.expect(products).mean(axis=0) * (place.stop - place.start))

    def bound(self, target: Callable[..., Any] = lambda theta: theta) -> Estimate | None:
        """The Cramér-Rao bound for unbiased estimators of a function of the named values."""
        if self.information is None:
            return None
        slopes = self.derivative(target).value
        return self.information.through(lambda J: np.dot(slopes, np.dot(inverse(J), slopes.T)))


def covariance(mean: Estimate, square: Estimate) -> Estimate:
    return square.through(lambda second, first: second - np.multiply.outer(first, first), mean)
