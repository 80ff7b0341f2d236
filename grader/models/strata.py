"""Means of a function that jumps, such as a test's decision, from few calls of it.

A large simulation is sorted by a statistic that the function is likely to follow, and one sample
stands for each stratum. That is unbiased for any function. One that does follow the statistic gets
nearly the precision of the whole simulation.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.random import Generator
from scipy.special import ndtri

from grader.arrays import Array
from grader.models.inputs import Setting, as_function, by_name
from grader.models.model import Model, Statistic
from grader.models.rules import Rule
from grader.models.samples import Samples
from grader.numerics.estimate import LEVEL, Estimate

if TYPE_CHECKING:
    from grader.models.data_law import DataLaw

DEVIATIONS = -ndtri(LEVEL)
_EVENTS = 5000  # of the rare kind, in one simulation
_FEWEST_SAMPLES, _MOST_NUMBERS = 2**13, 2**22
_SECOND_COST = 8  # how many times more calls a second statistic takes


@dataclass(frozen=True)
class Guide:
    """`rare`, `calls` and `second_where` are constants, or functions of named values."""

    statistic: Statistic
    rare: Any = 0.05  # the probability of the tail in which strata must be fine
    calls: Any = 2000
    both_tails: bool = True  # or else the upper one alone
    second: Statistic | None = None  # sorts the samples within bands of the first
    second_where: Any = True


@dataclass(frozen=True)
class Stratified(Rule):
    """Neighbouring samples come from neighbouring strata of a simulation of size `pool`."""

    pool: int

    @property
    def exact(self) -> bool:
        return False

    def mean(self, values: Any) -> Estimate:
        weights, values = self.weights[0], np.asarray(values, dtype=float)
        mean = weights @ values
        # Differences between neighbours overstate the variance within a stratum.
        within = ((weights[1:] ** 2 + weights[:-1] ** 2) / 4) @ np.diff(values, axis=0) ** 2
        variance = within + weights @ (values - mean) ** 2 / self.pool
        return Estimate(np.asarray(mean), DEVIATIONS * np.sqrt(variance), exact=False)


def _edges(pool: int, count: int, rare: float, both_tails: bool) -> Array:
    """Beyond the rare tail, each stratum is a like share of the tail that it ends."""
    reach, floor = pool / (1 + both_tails), pool * rare / 4
    depths = np.geomspace(floor, reach + floor, count // (1 + both_tails) + 1) - floor
    return np.unique(np.round([pool - depths, *[depths] * both_tails]).astype(int))


class Simulations:
    """Those of one trial."""

    def __init__(self, model: Model, guide: Guide, rng: Generator) -> None:
        self._model, self._guide, self._rng = model, guide, rng
        self._sorted: dict[str, Array] = {}

    @staticmethod
    def _key(setting: Setting) -> str:
        return repr(sorted(item for item in setting.items() if item[0].isidentifier()))

    def rule(self, setting: Setting) -> Rule:
        model, guide, rng = self._model, self._guide, self._rng
        options = guide.rare, guide.calls, guide.second_where
        rare, calls, is_here = (by_name(as_function(one), setting) for one in options)
        second = guide.second if is_here else None
        size = model.size(setting)
        pool = int(max(min(_EVENTS / rare, _MOST_NUMBERS / size), _FEWEST_SAMPLES))
        # Stored by columns, short samples are summed several times faster.
        data = model.transform(setting, rng.random((size, pool)).T)
        samples = Samples(model, setting, data)
        first = samples.evaluate(guide.statistic)
        order = np.argsort(first)
        self._sorted[self._key(setting)] = first[order]
        edges: Any = _edges(pool, calls * (_SECOND_COST if second else 1), rare, guide.both_tails)
        if second:
            values, cells = samples.evaluate(second), int(np.sqrt(len(edges)))
            for index, band in enumerate(np.split(order, edges[cells:-1:cells])):
                band[:] = band[np.argsort(values[band] * (-1) ** index)]
        kept = np.ascontiguousarray(data[order[rng.integers(edges[:-1], edges[1:])]])
        return Stratified(Samples(model, setting, kept), np.diff(edges)[None] / pool, pool)

    def quantiles(self, law: "DataLaw", levels: Array) -> Array:
        """Of the statistic: a row of lower bounds, then one of upper bounds."""
        if law.is_discrete:
            found = law.quantile(self._guide.statistic, levels)
            return np.array([found.value - found.error, found.value + found.error])
        if self._key(law.setting) not in self._sorted:
            self.rule(law.setting)
        values = self._sorted[self._key(law.setting)]
        margin = DEVIATIONS * np.sqrt(levels * (1 - levels) / len(values))
        ranks = np.array([levels - margin, levels + margin]) * len(values)
        return np.asarray(values[np.clip(ranks.astype(int), 0, len(values) - 1)])
