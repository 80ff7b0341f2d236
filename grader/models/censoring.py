"""A continuous law that is cut off, and so has an atom where it ends."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.models.laws import Law, LogDensity, where_possible
from grader.models.scipy_laws import Distribution, as_law
from grader.numerics.interval import Interval


class Censored(Law):
    """The law of the lesser of a draw and the number `at`."""

    def __init__(self, law: Law | Distribution, at: float) -> None:
        self._law, self._at = as_law(law), at

    @property
    def support(self) -> Interval:
        return Interval(self._law.support.low, self._at)

    @property
    def _atom(self) -> Array:
        return 1 - self._law.cdf(np.asarray(self._at, dtype=float))

    @property
    def _before(self) -> Law:
        return LogDensity(self._law.logpdf, self.support)

    def logpdf(self, x: Array) -> Array:
        at_end = where_possible(x == self._at, np.log(self._atom))
        return np.where(x < self._at, self._law.logpdf(x), at_end)

    def mass(self) -> Array:
        return self._before.mass() + self._atom

    def expect(self, function: Callable[[Array], Any]) -> Array:
        before = self._before.expect(lambda x: function(np.minimum(x, np.nextafter(self._at, 0))))
        at_end = function(np.full((1, len(before)), self._at))[0]
        return np.asarray(before + (self._atom * (at_end - before).T).T)

    def cdf(self, x: Array) -> Array:
        return np.where(x < self._at, self._law.cdf(x), 1)

    def quantile(self, level: Array) -> Array:
        return np.minimum(self._law.quantile(level), self._at)

    def rough_quantile(self, level: Array) -> Array:
        return np.minimum(self._law.rough_quantile(level), self._at)
