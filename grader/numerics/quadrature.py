"""Laws on an interval known by an unnormalised log-density, many at once.

Gauss-Legendre panels are laid from each peak out to where the density vanishes or ends, and are
halved until two rules agree. A result is therefore accurate, or an error.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property

import numpy as np

from grader.arrays import Array
from grader.errors import NumericalError
from grader.numerics.interval import Interval
from grader.numerics.newton import settle
from grader.numerics.search import Heights, climb, crossing, last_above

ACCURACY = 1e-7

_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(10)
_GRADING = np.array([1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1])
_FINEST = 256
_DEPTHS = (45.0, 250.0)  # how far below its peak a log-density is followed
_NEGLIGIBLE = 1e-6
_FLOATS_AWAY = 2.0 ** np.array([26, 22, 18, 14])  # from an end


class DivergenceError(NumericalError):
    """An integral whose tail does not die out."""


@contextmanager
def unless_inaccurate() -> Iterator[None]:
    """Leave the block if its method does not converge, to try another. A divergence stands."""
    try:
        yield
    except DivergenceError:
        raise
    except NumericalError:
        pass


class Density:
    """Row i of `log_density`'s argument holds points at which to evaluate the i-th law.

    `landmarks` has a row for each law: points where it may have a peak or a kink. A point or a
    level that a method takes is one for each law, or one for all.
    """

    def __init__(
        self, log_density: Heights, over: Interval, landmarks: Array, depth: float = _DEPTHS[0]
    ) -> None:
        self._log_density, self._over, self._landmarks = log_density, over, landmarks
        self._depth = depth
        peak, self._top = climb(self._height, over, landmarks, rounds=7)
        if not np.isfinite(self._top).all():
            raise NumericalError("the density is zero wherever it was tried")
        (low, below), (high, above) = (
            last_above(self._height, self._top - depth, peak, end)
            for end in (-over.reach, over.reach)
        )
        self._ends = np.column_stack([low, high])
        # At the edge of a support nothing is cut off. Running out of floats is not such an edge.
        beyond = over.from_line(np.column_stack([below, above]))
        self._cliff = np.isneginf(self._height(np.column_stack([below, above])))
        self._cliff &= (over.low < beyond) & (beyond < over.high)
        self._cliff &= self._height(self._ends) > self._top[:, None] + np.log(_NEGLIGIBLE)
        # A power tail ends far beyond the bulk: it needs more halvings, and hides a long remainder.
        spans = self._ends - peak[:, None]
        heavy = self._height(peak[:, None] + spans * _GRADING[0]) < self._top[:, None] - depth / 8
        self._remainder = np.where(heavy, np.maximum(1, np.abs(spans)), 1)
        grading = 0.5 ** np.arange(np.log2(self._remainder.max()) + 6) if heavy.any() else _GRADING
        graded = [peak[:, None] + (end - peak)[:, None] * grading for end in (low, high)]
        kinks = np.clip(over.to_line(landmarks), low[:, None], high[:, None])
        self._breaks = np.sort(np.column_stack([peak, *graded, kinks]), axis=1)
        self._rules: dict[int, tuple[Array, Array]] = {}

    def split_at(self, points: Array) -> "Density":
        """The same laws, ready to integrate a function that has a kink at one point of each."""
        split = copy(self)
        kinks = np.clip(self._over.to_line(points), self._ends[:, 0], self._ends[:, 1])
        split._breaks = np.sort(np.column_stack([self._breaks, kinks]), axis=1)
        split._rules = {}
        vars(split).pop("_converged", None)
        return split

    def _on_line(self, function: Callable[[Array], Array], z: Array) -> Array:
        """Beside an end other than 0, floats run out while a pole may still hold some mass.

        There the function is continued as a quadratic in z, if it is one up to that point.
        """
        over = self._over
        values = function(over.from_line(z))
        for end, inwards in ((over.low, 1), (over.high, -1)):
            if end == 0 or not np.isfinite(end):
                continue
            anchors = end + inwards * np.spacing(abs(end)) * _FLOATS_AWAY
            known = over.to_line(anchors)
            beyond = inwards * z < inwards * known[0]
            if not beyond.any():
                continue
            there = np.moveaxis(function(np.tile(anchors, (len(z), 1))), 1, 0)
            curve = np.tensordot(np.linalg.inv(np.vander(known[1:] - known[0])), there[1:], 1)
            fits = np.abs(curve[2] - there[0]) <= 1e-4 * (1 + np.abs(there[0]))
            t = (z - known[0]).reshape(_widened(z.shape, values))
            continued = (curve[0][:, None] * t + curve[1][:, None]) * t + curve[2][:, None]
            values = np.where(beyond.reshape(t.shape) & fits[:, None], continued, values)
        return values

    def _height(self, z: Array) -> Array:
        heights = self._on_line(self._log_density, z) + self._over.log_slope(z)
        return np.where(np.isfinite(heights), heights, -np.inf)

    def _rule(self, breaks: Array, parts: int) -> tuple[Array, Array]:
        fractions = ((np.arange(parts)[:, None] + (_POINTS + 1) / 2) / parts).ravel()
        widths = np.diff(breaks, axis=1)[..., None]
        z = (breaks[:, :-1, None] + widths * fractions).reshape(len(breaks), -1)
        weights = (widths * np.tile(_WEIGHTS, parts) / (2 * parts)).reshape(z.shape)
        return z, weights * np.exp(self._height(z) - self._top[:, None])

    def _refinements(self) -> Iterator[tuple[int, Array, Array]]:
        parts = 1
        while parts <= _FINEST:
            if parts not in self._rules:
                self._rules[parts] = self._rule(self._breaks, parts)
            yield parts, *self._rules[parts]
            parts *= 2
        raise NumericalError("the quadrature did not converge")

    @cached_property
    def _converged(self) -> tuple[int, Array]:
        """The first number of parts a panel that gives the mass accurately, and that mass."""
        previous = np.full_like(self._top, np.nan)
        for parts, _, weights in self._refinements():
            mass = weights.sum(axis=1)
            if (np.abs(mass - previous) <= ACCURACY * mass).all():
                if (self._tails(mass) > _NEGLIGIBLE).any():
                    raise NumericalError("the density does not vanish within the range of floats")
                return parts, mass
            previous = mass
        raise AssertionError

    def _tails(self, mass: Array) -> Array:
        density = np.exp(self._height(self._ends) - self._top[:, None]) / mass[:, None]
        return np.where(self._cliff, 0, density * self._remainder)

    @property
    def log_mass(self) -> Array:
        return self._top + np.log(self._converged[1])

    def rule(self) -> tuple[Array, Array]:
        """Nodes and weights, a row for each law, that integrate the density itself accurately."""
        parts, mass = self._converged
        z, weights = self._rules[parts]
        return self._over.from_line(z), weights / mass[:, None]

    def expect(self, function: Callable[[Array], Array]) -> Array:
        """The mean of a function under each law. Its values may have further axes."""
        mass = self._converged[1]
        previous: Array | float = np.nan
        for _, z, weights in self._refinements():
            values = self._on_line(function, z)
            values = np.where((weights > 0).reshape(_widened(z.shape, values)), values, 0)
            mean = np.einsum("ij,ij...->i...", weights / mass[:, None], values)
            size = np.einsum("ij,ij...->i...", weights / mass[:, None], np.abs(values))
            if not np.isfinite(size).all():
                raise DivergenceError("the integral is not finite")
            if (np.abs(mean - previous) <= ACCURACY * size).all():
                break
            previous = mean
        at_ends = np.abs(self._on_line(function, self._ends))
        cut_off = self._tails(mass).reshape(_widened(self._ends.shape, at_ends)) * at_ends
        if (cut_off.max(axis=1) <= 10 * _NEGLIGIBLE * size).all():
            return np.asarray(mean)
        if self._depth == _DEPTHS[-1]:
            raise DivergenceError("the integral is infinite, or its tail too heavy to follow")
        return Density(self._log_density, self._over, self._landmarks, _DEPTHS[-1]).expect(function)

    def _below(self, z: Array) -> Array:
        parts, mass = self._converged
        below = np.minimum(self._breaks, np.reshape(z, (-1, 1)))
        return np.asarray(self._rule(below, parts)[1].sum(axis=1) / mass)

    def cdf(self, points: float | Array) -> Array:
        return self._below(self._over.to_line(points))

    def pdf(self, points: float | Array) -> Array:
        column = np.broadcast_to(points, self._top.shape)[:, None]
        inside = (self._over.low <= column[:, 0]) & (column[:, 0] <= self._over.high)
        return np.where(inside, np.exp(self._log_density(column)[:, 0] - self.log_mass), 0)

    @cached_property
    def width(self) -> Array:
        """Each law's standard deviation if it is normal; unlike that, it is always finite."""
        ends = [np.interp([0.16, 0.84], w.cumsum(), x) for x, w in zip(*self.rule(), strict=True)]
        return np.asarray(np.ptp(ends, axis=1) / 2)

    def quantile(self, levels: float | Array) -> Array:
        parts, mass = self._converged
        nodes, weights = self._rules[parts]
        levels = np.broadcast_to(levels, mass.shape)
        cumulated = (weights.cumsum(axis=1) - weights / 2) / mass[:, None]
        z = np.array([np.interp(*row) for row in zip(levels, cumulated, nodes, strict=True)])

        def move(z: Array) -> Array:
            slope = np.exp(self._height(z[:, None])[:, 0] - self._top) / mass
            return np.asarray(np.clip(z + (levels - self._below(z)) / slope, *self._ends.T) - z)

        return self._over.from_line(
            settle(move, z, 1e-7 * np.ptp(self._ends, axis=1), "a quantile")
        )

    def shortest(self, level: float) -> Array:
        """The ends of the shortest interval of that probability, for laws with a single mode."""
        z, weights = self._rule(self._breaks, _FINEST // 4)
        below = (weights.cumsum(axis=1) - weights / 2) / self._converged[1][:, None]

        def ends(left: Array) -> Array:
            rows = zip(np.column_stack([left, left + level]), below, z, strict=True)
            return self._over.from_line(np.array([np.interp(*row) for row in rows]))

        def too_far(left: Array) -> Array:
            return np.asarray(np.diff(self._log_density(ends(left)))[:, 0] < 0)

        return ends(crossing(too_far, Interval(0, 1 - level), (len(z),)))

    def interpolated_quantiles(self, levels: Array) -> Array:
        """Any number of quantiles of a single law, to the few digits that a simulation needs."""
        z, weights = self._rule(self._breaks, _FINEST)
        below = weights[0].cumsum() - weights[0] / 2
        return self._over.from_line(np.interp(levels * self._converged[1], below, z[0]))


def _widened(shape: tuple[int, ...], values: Array) -> tuple[int, ...]:
    return shape + (1,) * (values.ndim - len(shape))
