"""Derivatives and limits of smooth functions."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.numerics.estimate import Estimate, as_estimate
from grader.numerics.interval import REALS, Space


def _steps(point: float | Array, within: Space, step: float) -> Array:
    room = np.minimum(np.subtract(point, within.low), np.subtract(within.high, point))
    return np.asarray(step * np.minimum(room, np.maximum(1, np.abs(point))))


def gradient(
    function: Callable[[Any], Any], point: float | Array, within: Space = REALS, step: float = 1e-5
) -> Array:
    """One central difference, for methods that watch their own convergence.

    At a vector, the partial derivatives lie along a last axis.
    """
    steps = _steps(point, within, step)
    if np.ndim(point) == 0:
        return np.asarray((function(point + steps) - function(point - steps)) / (2 * steps))
    slopes = [
        (function(point + move) - function(point - move)) / (2 * move.sum())
        for move in np.diag(steps)
    ]
    return np.stack(slopes, axis=-1)


def derivative(
    function: Callable[[Any], Any], point: float | Array, within: Space = REALS
) -> Estimate:
    """The gradient, with the change that a longer step makes to it as its error."""
    fine, coarse = (gradient(function, point, within, step) for step in (1e-5, 3e-5))
    return Estimate(fine, np.abs(fine - coarse))


def limit(function: Callable[[Any], Any], points: Sequence[Any], steps: Any = None) -> Estimate:
    """The limit of `function(point)` as the step tends to 0, by polynomial extrapolation.

    The steps shrink, and are the points themselves by default. The error is the first one's effect.
    """
    at = np.asarray(points if steps is None else steps, dtype=float)

    def extrapolated(*values: Array, skip: int = 0) -> Array:
        powers = np.vander(at[skip:] / np.abs(at).max(), increasing=True)
        return np.tensordot(np.linalg.inv(powers)[0], np.array(values[skip:]), 1)

    found = [as_estimate(function(point)) for point in points]
    fine = found[0].through(extrapolated, *found[1:])
    coarse = extrapolated(*(one.value for one in found), skip=1)
    return Estimate(fine.value, fine.error + np.abs(fine.value - coarse), fine.exact)
