"""Laws of one number. Their parameters may be arrays, which broadcast against the points."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr, ndtri

from grader.arrays import Array
from grader.errors import NumericalError
from grader.numerics.interval import NON_NEGATIVE, REALS, Interval
from grader.numerics.quadrature import Density

Sampler = Callable[[Generator, tuple[int, ...]], Any]  # gives an array of draws of that shape

_MOST_ATOMS = 2**16
_MOST_EXACT_QUANTILES = 512
_SCORES = np.linspace(-6.5, 6.5, 2049)


def where_possible(possible: Any, log_density: Any) -> Array:
    return np.where(possible, log_density, -np.inf)


class Law(ABC):
    """Only `logpdf` has to be given: the rest follows by quadrature."""

    @abstractmethod
    def logpdf(self, x: Array) -> Array:
        """The log-density; at an atom, the log-probability."""

    @property
    def support(self) -> Interval:
        return REALS

    @property
    def count(self) -> int:
        """How many laws the parameters describe."""
        return self.logpdf(np.ones(1)).size

    def _densities(self, shape: tuple[int, ...]) -> Density:
        def heights(x: Array) -> Array:
            # Points go on a leading axis, so that the parameters still broadcast.
            return self.logpdf(x.T.reshape(-1, *shape)).reshape(x.T.shape).T

        return Density(heights, self.support, np.empty((int(np.prod(shape)), 0)))

    def mass(self) -> Array:
        return np.exp(self._densities((self.count,)).log_mass)

    def expect(self, function: Callable[[Array], Any]) -> Array:
        """The mean of a function, a row for each law.

        The function gets points with the laws along the last axis, and may add further axes.
        """
        return self._densities((self.count,)).expect(lambda x: function(x.T).swapaxes(0, 1))

    def cdf(self, x: Array) -> Array:
        points = np.broadcast_to(x, self.logpdf(np.atleast_1d(x)).shape)
        return self._densities(points.shape).cdf(points.ravel()).reshape(points.shape)

    def quantile(self, level: Array) -> Array:
        if level.size > _MOST_EXACT_QUANTILES and self.count == 1:
            return self._densities((1,)).interpolated_quantiles(level)
        level = np.broadcast_to(level, self.logpdf(np.atleast_1d(level)).shape)
        return self._densities(level.shape).quantile(level.ravel()).reshape(level.shape)

    def rough_quantile(self, level: Array) -> Array:
        """To about five digits, from a table: simulations spend most of their time here."""
        if level.size < 8 * len(_SCORES) or self.count > 1:
            return self.quantile(level)
        table = self.quantile(ndtr(_SCORES))
        place = (ndtri(level) - _SCORES[0]) / (_SCORES[1] - _SCORES[0])
        cell = np.clip(place.astype(int), 0, len(table) - 2)
        inside = np.clip(place - cell, 0, 1)
        return np.asarray(table[cell] + inside * np.diff(table)[cell])

    def sample(self, rng: Generator, shape: tuple[int, ...]) -> Array:
        return self.quantile(rng.random(shape))


class DiscreteLaw(Law):
    """By default, on the whole numbers of its support."""

    def table(self) -> tuple[Array, Array]:
        """The values that are not negligible, and a row of probabilities for each."""
        count, axes = 32, self.logpdf(np.ones(1)).ndim
        while count <= _MOST_ATOMS:
            unbounded_below = np.isinf(self.support.low)
            first = -count // 2 if unbounded_below else np.ceil(self.support.low)
            values = first + np.arange(count, dtype=float)
            values = values[values <= self.support.high]
            masses = np.exp(self.logpdf(values.reshape(-1, *[1] * axes))).reshape(len(values), -1)
            complete = len(values) < count or masses[-1].max() < 1e-18
            complete &= not unbounded_below or masses[0].max() < 1e-18
            if complete and np.allclose(masses.sum(axis=0), 1, rtol=0, atol=1e-9):
                kept = masses.max(axis=1) > 1e-18
                return values[kept], masses[kept]
            count *= 2
        raise NumericalError(
            "the probabilities of a discrete law do not add up to 1, or their tail is too long"
        )

    def mass(self) -> Array:
        return np.asarray(self.table()[1].sum(axis=0))

    def expect(self, function: Callable[[Array], Any]) -> Array:
        values, masses = self.table()
        terms = function(np.broadcast_to(values[:, None], masses.shape))
        possible = (masses > 0).reshape(masses.shape + (1,) * (terms.ndim - 2))
        return np.asarray(np.einsum("ji,ji...->i...", masses, np.where(possible, terms, 0)))

    def cdf(self, x: Array) -> Array:
        values, masses = self.table()
        return np.asarray(((values <= np.expand_dims(x, -1)) * masses.T).sum(axis=-1))

    def quantile(self, level: Array) -> Array:
        values, masses = self.table()
        steps = masses.cumsum(axis=0)[:-1].T
        if len(steps) == 1:
            return np.asarray(values[np.searchsorted(steps[0], level)])
        steps = steps.reshape(*self.logpdf(np.ones(1)).shape, -1)
        return np.asarray(values[(np.expand_dims(level, -1) > steps).sum(axis=-1)])

    def rough_quantile(self, level: Array) -> Array:
        return self.quantile(level)


@dataclass(frozen=True)
class LogDensity(Law):
    """A law given by its log-density. As a prior it need not have mass 1."""

    function: Callable[[Array], Any]
    over: Interval = REALS  # its ends may be arrays, like the parameters that they come from
    sampler: Sampler | None = None
    inverse_cdf: Callable[[Array], Any] | None = None

    @property
    def support(self) -> Interval:
        over = self.over
        return Interval(float(np.min(over.low)), float(np.max(over.high)), over.closed)

    def logpdf(self, x: Array) -> Array:
        return where_possible((self.over.low <= x) & (x <= self.over.high), self.function(x))

    def quantile(self, level: Array) -> Array:
        if self.inverse_cdf is None:
            return super().quantile(level)
        return np.asarray(self.inverse_cdf(level), dtype=float)

    def sample(self, rng: Generator, shape: tuple[int, ...]) -> Array:
        if self.sampler is None:
            return super().sample(rng, shape)
        return np.asarray(self.sampler(rng, shape), dtype=float)


@dataclass(frozen=True)
class LogMass(LogDensity, DiscreteLaw):
    """A law on whole numbers, given by the logarithm of its probabilities."""

    over: Interval = NON_NEGATIVE


@dataclass(frozen=True)
class Finite(DiscreteLaw):
    """A law on the listed values, which are equally likely by default."""

    values: Any
    probabilities: Any = None

    @property
    def support(self) -> Interval:
        return Interval(float(np.min(self.values)), float(np.max(self.values)))

    def table(self) -> tuple[Array, Array]:
        values, order = np.asarray(self.values, float), np.argsort(self.values)
        even = np.full(len(values), 1 / len(values))
        masses = even if self.probabilities is None else np.asarray(self.probabilities, float)
        return values[order], masses[order, None]

    def logpdf(self, x: Array) -> Array:
        values, masses = self.table()
        return np.asarray(np.log((np.expand_dims(x, -1) == values) @ masses[:, 0]))
