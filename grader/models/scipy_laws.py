"""SciPy's distributions as laws, known by their methods so that `scipy.stats` is not imported."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from grader.arrays import Array
from grader.errors import AuthoringError, NumericalError
from grader.models.laws import DiscreteLaw, Law
from grader.numerics.interval import Interval


class Distribution(Protocol):
    """A frozen distribution, as `stats.geom(p)`, or one of the new kind, as `stats.Normal()`."""

    def support(self) -> Any: ...


@dataclass(frozen=True)
class _Continuous(Law):
    log_density: Callable[[Array], Any]
    inverse_cdf: Callable[[Array], Any]
    ends: Callable[[], Any]
    mass_below: Callable[[Array], Any]

    @cached_property
    def support(self) -> Interval:
        low, high = self.ends()
        return Interval(float(np.min(low)), float(np.max(high)))

    def logpdf(self, x: Array) -> Array:
        return np.asarray(self.log_density(x), dtype=float)

    def cdf(self, x: Array) -> Array:
        return np.asarray(self.mass_below(x), dtype=float)

    def quantile(self, level: Array) -> Array:
        return np.asarray(self.inverse_cdf(level), dtype=float)


class _Discrete(_Continuous, DiscreteLaw):
    def rough_quantile(self, level: Array) -> Array:
        try:
            return DiscreteLaw.quantile(self, level)
        except NumericalError:  # a tail too long to tabulate
            return self.quantile(level)


def as_law(given: Any) -> Law:
    if isinstance(given, Law):
        return given
    if hasattr(given, "icdf"):
        # The new kind has both logpdf and logpmf, and no public base class.
        if any(base.__name__ == "DiscreteDistribution" for base in type(given).__mro__):
            return _Discrete(given.logpmf, given.icdf, given.support, given.cdf)
        return _Continuous(given.logpdf, given.icdf, given.support, given.cdf)
    if hasattr(given, "ppf") and not getattr(given, "numargs", 0):
        if hasattr(getattr(given, "dist", given), "logpmf"):
            return _Discrete(given.logpmf, given.ppf, given.support, given.cdf)
        return _Continuous(given.logpdf, given.ppf, given.support, given.cdf)
    raise AuthoringError(
        f"A law is needed here, and the function gives {type(given).__name__}. Return the "
        "distribution of one real observation with its parameters, such as stats.geom(theta)."
    )
