"""Global maxima of many functions of one variable at once, with no use of derivatives.

A likelihood may peak at a cliff, on a plateau, at an edge or at a pole, where SciPy's local
optimisers stop early or fail.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.arrays import Array
from grader.numerics.interval import Interval

# Row i of the argument holds points at which to evaluate the i-th function.
Heights = Callable[[Array], Array]

TIGHT = 11  # zooms

_EIGHTHS = np.linspace(0, 1, 9)
_MOST_SUMMITS = 8
_CONTENDING = 20.0  # a summit this far below the best grid point is not climbed


@dataclass(frozen=True)
class Peak:
    location: Array
    height: Array
    attained: NDArray[np.bool_]  # false for a pole, or a supremum approached at an open end


def defined(heights: Array) -> Array:
    """An undefined height counts as the lowest."""
    return np.where(np.isnan(heights), -np.inf, heights)


def pick(values: Array, columns: NDArray[np.intp]) -> Array:
    """One entry of each row."""
    return values[np.arange(len(values)), columns]


def maximise(height: Heights, over: Interval, landmarks: Array) -> Peak:
    """`landmarks` has a row of points for each function, where it may have a kink or a pole."""
    z, top = climb(lambda z: defined(height(over.from_line(z))), over, landmarks)
    # The ends and the landmarks are tried exactly, free of the change of variable's rounding.
    ends = np.where(
        np.isfinite([over.low, over.high]) & over.closed,
        [over.low, over.high],
        over.from_line(np.array([-over.reach, over.reach])),
    )
    inside = np.clip(landmarks, ends[0], ends[1])
    points = np.column_stack([np.tile(ends, (len(z), 1)), inside])
    heights = defined(height(points))
    best = heights.argmax(axis=1)
    exact = pick(heights, best) >= top
    top = np.maximum(top, pick(heights, best))
    is_open = ~(np.isfinite([over.low, over.high]) & over.closed)
    escapes = (heights[:, :2] >= top[:, None] - 1e-12)[:, is_open].any(axis=1)
    location = np.where(exact, pick(points, best), over.from_line(z))
    return Peak(location, top, np.isfinite(top) & ~escapes)


def climb(
    height: Heights, over: Interval, landmarks: Array, rounds: int = 10
) -> tuple[Array, Array]:
    """Each function's highest point on the line that `over` is stretched to, and its height."""
    rows = len(landmarks)
    spread = np.sinh(np.linspace(-1, 1, 65) * np.arcsinh(over.reach))
    grid = np.sort(np.column_stack([np.tile(spread, (rows, 1)), over.to_line(landmarks)]), axis=1)
    heights = height(grid)
    padded = np.pad(heights, ((0, 0), (1, 1)), constant_values=-np.inf)
    summit = (heights > padded[:, :-2]) & (heights >= padded[:, 2:])
    summit &= heights >= heights.max(axis=1, keepdims=True) - _CONTENDING
    ranked = np.argsort(np.where(summit, -heights, np.inf), axis=1, kind="stable")
    best, top = np.zeros(rows), np.full(rows, -np.inf)
    for start in ranked.T[: np.clip(summit.sum(axis=1).max(), 1, _MOST_SUMMITS)]:
        z, reached = _zoom(height, grid, pick(grid, start), rounds)
        best, top = np.where(reached > top, z, best), np.maximum(reached, top)
    return best, top


def _zoom(height: Heights, grid: Array, z: Array, rounds: int) -> tuple[Array, Array]:
    for _ in range(rounds):
        centre = z[:, None]
        low = np.where(grid < centre, grid, grid[:, :1]).max(axis=1, keepdims=True)
        high = np.where(grid > centre, grid, grid[:, -1:]).min(axis=1, keepdims=True)
        grid = np.hstack(
            [centre + (low - centre) * _EIGHTHS[::-1], centre + (high - centre) * _EIGHTHS[1:]]
        )
        heights = height(grid)
        best = heights.argmax(axis=1)
        z = pick(grid, best)
    return z, pick(heights, best)


def last_above(
    height: Heights, level: Array, start: Array, end: float, zooms: int = 1
) -> tuple[Array, Array]:
    """Going from `start` to `end`, a bracket of the last point whose height reaches `level`.

    Each zoom narrows the bracket 16 times. At a cliff it is made as tight as floats allow.
    """
    fractions = np.append(0, 0.5 ** np.arange(np.log2(abs(end)) + 36, 0, -1))
    grid = start[:, None] + (end - start[:, None]) * np.append(fractions, 1)
    for round_ in range(TIGHT + 1):
        heights = height(grid)
        above = heights >= level[:, None]
        above[:, 0] = True
        last = above.shape[1] - 1 - above[:, ::-1].argmax(axis=1)
        beyond = np.minimum(last + 1, above.shape[1] - 1)
        inner, outer = pick(grid, last), pick(grid, beyond)
        if round_ >= zooms and np.isfinite(pick(heights, beyond)).all():
            break
        grid = inner[:, None] + (outer - inner)[:, None] * np.linspace(0, 1, 17)
    return inner, outer


def crossing(reached: Callable[[Array], Any], over: Interval, shape: tuple[int, ...]) -> Array:
    """Where each of many conditions turns from false to true along an interval, by bisection."""
    reach = np.arcsinh(over.reach)
    middle = np.zeros(shape)
    for halving in range(1, 50):
        middle += np.where(reached(over.from_line(np.sinh(middle))), -reach, reach) / 2**halving
    return over.from_line(np.sinh(middle))
