"""Newton's method: roots and optima of smooth functions, in one step for a quadratic."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.errors import NumericalError
from grader.numerics.derivatives import gradient
from grader.numerics.interval import REALS, Space

_STEP = 1e-4


def settle(
    move: Callable[[Array], Array], start: Array, tolerance: float | Array, sought: str
) -> Array:
    """Take Newton's moves until all are within the tolerance. The last leaves about its square."""
    point = start
    for _ in range(100):
        step = move(point)
        point = point + step
        if (np.abs(step) <= tolerance).all():
            return point
    raise NumericalError(f"the search for {sought} did not converge")


def root(equations: Callable[[Array], Array], start: Array, within: Space = REALS) -> Array:
    """For each row of `start`, a point nearby where as many equations as unknowns are 0.

    `equations` gets points along the last axis, and gives its values along it. Its points have one
    more leading axis than `start`, so that one call also gives the Jacobian.
    """
    size = start.shape[-1]
    shifts = _STEP * np.vstack([np.zeros(size), np.eye(size), -np.eye(size)])
    shifts = shifts.reshape(-1, *[1] * (start.ndim - 1), size)

    def move(z: Array) -> Array:
        values = equations(within.from_line(z + shifts))
        slopes = np.moveaxis(values[1 : size + 1] - values[size + 1 :], 0, -1) / (2 * _STEP)
        step = -np.linalg.solve(slopes, values[0][..., None])[..., 0]
        return np.asarray(step / np.maximum(1, np.abs(step).max(axis=-1, keepdims=True)))

    return within.from_line(settle(move, within.to_line(start), 1e-4, "a root"))


def ascend(height: Callable[[Array], Any], start: Array, within: Space = REALS) -> Array:
    """A strict local maximum of a function of a vector, with each move halved until it climbs."""

    def on_line(z: Array) -> Any:
        return height(within.from_line(z))

    def move(z: Array) -> Array:
        curvature = -gradient(lambda near: gradient(on_line, near, step=_STEP), z, step=_STEP)
        if not np.isfinite(curvature).all():
            raise NumericalError("the search for a maximum left the domain")
        values, axes = np.linalg.eigh((curvature + curvature.T) / 2)
        step = axes @ (axes.T @ gradient(on_line, z) / np.abs(values))
        if np.abs(step).max() <= tolerance and values.min() > 0:
            return np.asarray(step)
        level = on_line(z)
        while not on_line(z + step) >= level and np.abs(step).max() > tolerance:
            step /= 2
        if not np.abs(step).max() > tolerance:
            raise NumericalError("the search for a maximum stopped short of one")
        return np.asarray(step)

    origin = within.to_line(start)
    tolerance = 1e-5 * (1 + np.abs(origin).max())
    return within.from_line(settle(move, origin, tolerance, "a maximum"))


@dataclass(frozen=True)
class Vertex:
    """The lowest point of a quadratic function, or of each of several along a first axis."""

    point: Array
    level: Array
    spread: Array  # how far each coordinate can move before the function must rise by 1


def vertex(cost: Callable[[Any], Any], start: float | Array) -> Vertex | None:
    """None unless the cost is quadratic and strictly convex. It may return many costs at once.

    Differences of a quadratic are exact at any step, so whole steps keep rounding out.
    """
    shape, origin = np.shape(start), np.ravel(start)
    axes = np.eye(len(origin))

    def at(move: Array | float) -> Array:
        return np.asarray(cost((origin + move).reshape(shape)), dtype=float)

    level = at(0.0)
    ahead, behind = (np.stack([at(sign * axis) for axis in axes], axis=-1) for sign in (1, -1))
    slope = (ahead - behind) / 2
    curvature = (ahead + behind - 2 * level[..., None])[..., None] * axes
    for i, j in combinations(range(len(axes)), 2):
        mixed = at(axes[i] + axes[j]) - ahead[..., i] - ahead[..., j] + level
        curvature[..., i, j] = curvature[..., j, i] = mixed

    elsewhere = -np.sqrt(np.arange(len(axes)) + np.pi)
    foreseen = level + (slope + curvature @ elsewhere / 2) @ elsewhere
    rounding = 1e-11 * (np.abs(level) + np.abs(curvature).sum(axis=(-2, -1)))
    if not (np.abs(at(elsewhere) - foreseen) <= 100 * rounding).all():
        return None
    if not (np.linalg.eigvalsh(curvature)[..., 0] > rounding).all():
        return None
    flatness = np.linalg.inv(curvature)
    move = -(flatness @ slope[..., None])[..., 0]
    spread = np.sqrt(2 * np.diagonal(flatness, axis1=-2, axis2=-1))
    return Vertex(
        (origin + move).reshape(level.shape + shape),
        level + (slope * move).sum(axis=-1) / 2,
        spread.reshape(level.shape + shape),
    )
