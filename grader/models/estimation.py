"""Maximum-likelihood estimates, found numerically."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.errors import NumericalError
from grader.models.inputs import Setting
from grader.models.model import Model
from grader.numerics.interval import REALS, Space
from grader.numerics.newton import ascend, ascend_each, root, vertex
from grader.numerics.search import Heights, defined, maximise, pick

_SEARCHED = 2**14  # observations at once; the search tries some eighty values of θ on each
_TRIED = 48  # samples on which a shortcut must agree with the search
_STARTS, _MANY_STARTS = 4, 24


def likelihoods(model: Model, setting: Setting, data: Array) -> Heights:
    """Each sample's log-likelihood, as a function of a scalar parameter."""
    return lambda theta: model.log_likelihood(model.at(setting, theta[..., None]), data[:, None, :])


def landmarks(data: Array) -> Array:
    """A likelihood's kinks and poles lie at the data. In a large sample, try its quantiles."""
    if data.shape[1] <= 16:
        return data
    return np.quantile(data, np.linspace(0, 1, 16), axis=1, method="nearest").T


def ml(model: Model, setting: Setting, data: Array) -> Array:
    """Each sample's estimate; NaN where there is none."""
    theta = model.theta(setting)
    if np.ndim(theta):
        if len(model.unknowns) > 1:
            with suppress(NumericalError, ValueError):  # a law may not take arrays of parameters
                return _by_many_starts(model, setting, data)
        return summits(
            lambda at, rows: model.log_likelihood(model.at(setting, at), data[rows]),
            len(data),
            theta,
            model.space,
        )
    if len(data) > 8 * _TRIED:
        with suppress(NumericalError, np.linalg.LinAlgError):
            return _by_score(model, setting, data)
    return _by_search(model, setting, data)


def _by_many_starts(model: Model, setting: Setting, data: Array) -> Array:
    """For named parameters, which broadcast. Peaks lie near the data, as a mixture's means do."""
    theta, rng = model.theta(setting), np.random.default_rng(0)
    nearby = model.space.shifted(theta, rng.normal(size=(_MANY_STARTS, len(theta))))
    levels = np.column_stack([rng.permutation(np.linspace(0, 1, _MANY_STARTS)) for _ in theta])
    # The extremes come up often: a lone point may have a peak of its own.
    levels = np.clip(1.3 * levels - 0.15, 0, 1)

    def peaks(x: Array, count: int) -> tuple[Array, Array]:
        def height(points: Array, rows: Any) -> Array:
            at = model.at(setting, points[..., None, :])
            return defined(model.log_likelihood(at, x[rows // count, None, :]))

        marks = np.moveaxis(np.quantile(x, levels[:count], axis=1), -1, 0)
        usable = (model.space.low < marks) & (marks < model.space.high)
        starts = np.where(usable & (np.arange(count) % 4 > 0)[:, None], marks, nearby[:count])
        starts[:, 0] = theta
        found = ascend_each(height, starts.reshape(-1, len(theta)), model.space)
        tops = height(found[:, None], np.arange(len(found)))
        return found.reshape(starts.shape), tops.reshape(len(x), count)

    def best(x: Array, count: int) -> Array:
        found, tops = peaks(x, count)
        if not np.isfinite(tops.max(axis=1)).all():
            if count == 1:
                return best(x, _MANY_STARTS)
            raise NumericalError("a sample has no maximum that Newton's method can find")
        return pick(found, tops.argmax(axis=1))

    (found,), (tops,) = peaks(data[:1], _MANY_STARTS)
    rugged = not np.allclose(found[np.isfinite(tops)], found[0], rtol=1e-4, atol=1e-6)
    count = _MANY_STARTS if rugged else 1
    parts = np.array_split(data, min(count * data.size // _SEARCHED + 1, len(data)))
    return np.concatenate([best(x, count) for x in parts])


def _by_search(model: Model, setting: Setting, data: Array) -> Array:
    parts = np.array_split(data, min(data.size // _SEARCHED + 1, len(data)))
    peaks = [maximise(likelihoods(model, setting, x), model.line, landmarks(x)) for x in parts]
    return np.concatenate([np.where(peak.attained, peak.location, np.nan) for peak in peaks])


def _by_score(model: Model, setting: Setting, data: Array) -> Array:
    """The root of the score, twenty times cheaper, in a model where that is the estimate."""

    def roots(x: Array) -> Array:
        def slopes(theta: Array) -> Array:
            ends = (model.at(setting, model.line.shifted(theta, side)) for side in (1e-4, -1e-4))
            return np.subtract(*(model.log_likelihood(end, x) for end in ends))[..., None]

        return root(slopes, np.full((len(x), 1), setting["theta"]), model.line)[:, 0]

    tried = data[:: len(data) // _TRIED]
    if not np.allclose(roots(tried), _by_search(model, setting, tried), rtol=1e-5, atol=1e-7):
        raise NumericalError("the root of the score is not the estimate")
    return roots(data)


def summits(height: Callable[[Array, Any], Any], count: int, start: Array, space: Space) -> Array:
    """The highest point of `count` functions of a vector; `height(point, rows)` gives some of them.

    Where the first has several peaks, each is climbed from several starts.
    """
    if space == REALS and (found := vertex(lambda at: -height(at, slice(None)), start)):
        return np.asarray(found.point.reshape(count, *np.shape(start)))
    shifts = np.random.default_rng(0).normal(size=(_STARTS, len(start))) * 0.7
    starts = [start, *(space.shifted(start, shift) for shift in shifts)]

    def peaks(row: int, starts: list[Array]) -> list[Array]:
        def level(point: Array) -> float:
            return float(np.ravel(height(point, slice(row, row + 1)))[0])

        reached = []
        for one in starts:
            with suppress(NumericalError):
                reached.append(ascend(level, one, space))
        return sorted(reached, key=level)

    first = peaks(0, starts)
    rugged = not first or not np.allclose(first[0], first[-1], rtol=1e-4, atol=1e-6)
    others = [
        ([] if rugged else peaks(row, [start])) or peaks(row, starts) for row in range(1, count)
    ]
    if not all([first, *others]):
        raise NumericalError("a sample has no maximum that Newton's method can find")
    return np.array([reached[-1] for reached in (first, *others)])
