"""Newton's method: roots and optima of smooth functions, in one step for a quadratic."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.errors import NumericalError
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
    """A strict local maximum of a function of a vector."""

    def heights(points: Array, _: Any) -> Array:
        return np.array([[height(point) for point in points[0]]], dtype=float)

    (peak,) = ascend_each(heights, np.array([start]), within)
    if np.isnan(peak).any():
        raise NumericalError("the search for a maximum stopped short of one")
    return np.asarray(peak)


def ascend_each(height: Callable[[Array, Any], Array], starts: Array, within: Space) -> Array:
    """The same from each row of `starts`, or NaN. Each move is halved until it climbs.

    `height(points, rows)` gets several points for each of the rows that are still climbing.
    """

    def on_line(z: Array, rows: Any) -> Array:
        return height(within.from_line(z), rows)

    z = within.to_line(starts)
    peaks, rows = np.full(z.shape, np.nan), np.arange(len(z))
    tolerances = 1e-5 * (1 + np.abs(z).max(axis=1))
    for _ in range(100):
        level, step, concave = _newton_moves(on_line, z[rows], rows)
        arrived = concave & (np.abs(step).max(axis=1) <= tolerances[rows])
        peaks[rows[arrived]] = within.from_line(z[rows] + step)[arrived]
        climbs = np.zeros(len(rows), dtype=bool)
        while (tried := ~climbs & (np.abs(step).max(axis=1) > tolerances[rows])).any():
            reached = on_line((z[rows] + step)[tried, None], rows[tried])[:, 0]
            climbs[tried] = reached >= level[tried]
            step[~climbs] /= 2
        z[rows] += step
        if not (rows := rows[climbs]).size:
            break
    return peaks


def _newton_moves(
    height: Callable[[Array, Any], Array], z: Array, rows: Any
) -> tuple[Array, Array, Any]:
    """At each point: the height, a move uphill (0 if there is none), and whether it is concave."""
    size = z.shape[1]
    first, second = np.triu_indices(size, 1)
    axes, units = np.eye(size), _STEP * np.maximum(1, np.abs(z))
    moves = np.vstack([axes, axes[first] + axes[second]])
    values = height(z[:, None] + units[:, None] * np.vstack([np.zeros(size), moves, -moves]), rows)
    values = np.where(np.isfinite(values).all(axis=1, keepdims=True), values, 0)
    ahead, behind = np.split(values[:, 1:], 2, axis=1)
    falls = 2 * values[:, :1] - ahead - behind
    curvature = falls[:, :size, None] * axes
    curvature[:, second, first] = (falls[:, size:] - falls[:, first] - falls[:, second]) / 2
    bends, turn = np.linalg.eigh(curvature / units[:, None] / units[..., None])
    slopes = np.einsum("ijk,ij->ik", turn, (ahead - behind)[:, :size] / (2 * units))
    along = np.divide(slopes, np.abs(bends), out=np.zeros(z.shape), where=bends != 0)
    return values[:, 0], np.einsum("ijk,ik->ij", turn, along), bends[:, 0] > 0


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
