"""Integration rules: weighted data sets on which any function's mean is a weighted sum."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import chdtri, lambertw, ndtr

from grader.arrays import Array
from grader.errors import NumericalError
from grader.models.independent import Independent
from grader.models.inputs import Setting, parameters, stratified
from grader.models.laws import DiscreteLaw
from grader.models.model import Model, Statistic
from grader.models.samples import Samples
from grader.numerics.estimate import Estimate, pooled

REPLICATES = 32

_AGREEMENT = 2e-6  # replicates of an exact method differ by rounding alone
_FEW_SAMPLES, _MOST_SAMPLES = 4096, 300_000
_PICKS = 8
_NEGLIGIBLE = 1e-20
_LEAST_AXES = 6


@dataclass(frozen=True)
class Rule:
    """Each row of `weights` gives an independent estimate of a mean; a single row is exact."""

    samples: Samples
    weights: Array

    @property
    def exact(self) -> bool:
        return len(self.weights) == 1

    def mean(self, values: Any) -> Estimate:
        count, each = self.weights.shape
        values = np.asarray(values, dtype=float).reshape(count, each, *np.shape(values)[1:])
        return pooled(np.einsum("ij,ij...->i...", self.weights, values))


def agree(replicates: Array, size: Array | float) -> bool:
    return bool((np.ptp(replicates, axis=0) <= _AGREEMENT * size).all())


def summed(
    model: Model, setting: Setting, rng: Generator, statistic: Statistic | None = None
) -> Rule | None:
    """Every sample of a discrete model; None if there are too many.

    Samples with proportional likelihoods are merged, if the statistic treats them alike.
    """
    if not isinstance(model, Independent):
        return None
    laws = list(model.laws(setting))
    if not all(isinstance(law, DiscreteLaw) for law, _ in laws):
        return None
    try:
        columns = [column for law, at in laws for column in _columns(law, at.stop - at.start)]
    except NumericalError:
        return None
    if statistic and "theta" in setting and len(columns) > 1:
        raw = {"data", *model.parts(setting), *dict(model.summaries)} & set(parameters(statistic))
        # Among few samples, those picked to stand for the others could agree by chance.
        if not raw or sum(np.log(len(values)) for values, _ in columns) > np.log(_FEW_SAMPLES):
            keys = _keys(model, setting, columns, rng)
            if keys and (found := _grown(columns, keys, rng, _PICKS if raw else 1)):
                merged = [Samples(model, setting, data) for data in found[0]]
                values = np.array([one.evaluate(statistic) for one in merged])
                sizes = np.abs(values[0])
                if agree(values, sizes + np.tensordot(found[1], sizes, 1) + 1e-9):
                    return Rule(merged[0], found[1][None])
    found = _grown(columns, None, rng, 1)
    return Rule(Samples(model, setting, found[0][0]), found[1][None]) if found else None


def _keys(
    model: Independent, setting: Setting, columns: list[tuple[Array, Array]], rng: Generator
) -> list[Array] | None:
    """The log-ratio of each value's probabilities at two values of theta."""
    theta = setting["theta"]
    moved = model.at(setting, model.space.shifted(theta, rng.uniform(0.3, 0.6, np.shape(theta))))
    logs = [
        row
        for law, at in model.laws(moved)
        if columns[at]
        for row in law.logpdf(np.column_stack([values for values, _ in columns[at]])).T
    ]
    keys = [row - np.log(masses) for row, (_, masses) in zip(logs, columns, strict=True)]
    return keys if all(np.isfinite(key).all() for key in keys) else None


def _columns(law: Any, count: int) -> list[tuple[Array, Array]]:
    values, masses = law.table()
    return [(values, column) for column in np.broadcast_to(masses, (len(values), count)).T]


def _grown(
    columns: list[tuple[Array, Array]], keys: list[Array] | None, rng: Generator, picks: int
) -> tuple[Array, Array] | None:
    """Samples and their probabilities. Of those whose keys have one sum, `picks` are kept."""
    weights, sums, steps = np.ones(1), np.zeros(1), []
    for index, (values, masses) in enumerate(columns):
        if len(weights) * len(values) > _MOST_SAMPLES:
            return None
        grown = np.outer(weights, masses)
        parents, children = np.nonzero(grown > _NEGLIGIBLE)
        weights, kept = grown[parents, children], np.arange(len(parents))[None]
        if keys:
            sums = sums[parents] + keys[index][children]
            order = np.argsort(sums, kind="stable")
            starts = np.flatnonzero(np.diff(sums[order], prepend=-np.inf) > 1e-9)
            kept = order[
                rng.integers(starts, np.append(starts[1:], len(sums)), (picks, len(starts)))
            ]
            weights, sums = np.add.reduceat(weights[order], starts), sums[order[starts]]
        steps.append((parents[kept], values[children[kept]]))
    data = np.empty((picks, len(weights), len(columns)))
    rows = np.tile(np.arange(len(weights)), (len(data), 1))
    for index, (parents, values) in reversed(list(enumerate(steps))):
        data[..., index] = np.take_along_axis(values, rows, axis=1)
        rows = np.take_along_axis(parents, rows, axis=1)
    return data, weights


def from_normal(model: Model, setting: Setting, white: Array) -> Samples:
    return Samples(model, setting, model.transform(setting, ndtr(white)))


def spherical(model: Model, setting: Setting, rng: Generator, calls: int | None = None) -> Rule:
    """Noise along randomly turned axes, at two radii on each side (a spherical-radial rule).

    Each replicate is unbiased for any function, and exact for a polynomial of degree 3 in normal
    noise. So the mean and the variance of a linear estimator carry no simulation error. No data
    set is free of noise: on a constant sample, a right answer may well divide by zero.
    """
    size, least = model.size(setting), calls // (4 * REPLICATES) if calls else _LEAST_AXES
    frames = np.linalg.qr(rng.normal(size=(REPLICATES, max(-(-least // size), 1), size, size)))[0]
    axes = frames.reshape(REPLICATES, -1, size)
    count = axes.shape[1]
    one = chdtri(size, np.array([stratified(rng, count) for _ in range(REPLICATES)])) / size
    other = _counterpart(one)
    share = (other - 1) / (other - one)
    ends = np.hstack([axes * np.sqrt(size * squares)[..., None] for squares in (one, other)])
    white, weights = np.hstack([ends, -ends]), np.hstack([share, 1 - share] * 2) / (2 * count)
    return Rule(from_normal(model, setting, white.reshape(-1, size)), weights)


def _counterpart(square: Array) -> Array:
    """For a chi-square over its mean, the point across 1 at which s exp(-s) is the same.

    The law is a mixture of laws on such pairs, each of mean 1 (Pinelis, 2009).
    """
    across = -lambertw(-square * np.exp(-square), np.where(square < 1, -1, 0)).real
    return np.where(np.abs(square - 1) < 1e-3, 2 - square, across)


def sobol_points(rng: Generator, size: int, most: int) -> Array:
    """Independently scrambled sets, each of a power of 2 points, and `most` in all at most."""
    from scipy.stats import qmc  # slow to import, and few checks come this far

    power = max(int(np.log2(most / REPLICATES)), 1)
    sets = [qmc.Sobol(size, rng=one).random_base2(power) for one in rng.spawn(REPLICATES)]
    return np.array(sets) + 2.0**-31  # the middle of the cell, and so never 0


def simulated(model: Model, setting: Setting, rng: Generator, most: int) -> Rule:
    points = sobol_points(rng, model.size(setting), most)
    data = model.transform(setting, np.concatenate(points), rough=True)
    return Rule(Samples(model, setting, data), np.full(points.shape[:2], 1 / points.shape[1]))
