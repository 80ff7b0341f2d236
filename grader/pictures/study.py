"""An estimator's model, with the samples on which any number of estimators meet it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.checks.roles import Estimator
from grader.errors import NumericalError, UnusableInputError
from grader.models.data_law import DataLaw
from grader.models.inputs import Between, Range, Setting
from grader.models.model import Model
from grader.numerics.estimate import Estimate
from grader.pictures.caller import Cases
from grader.pictures.simulation import Draw, draw

_POINTS = 5  # on a curve
_HALVINGS, _PROBES = 12, 2  # to find a value of θ that can be simulated, with so many samples
_FIRST_SIZE = 4  # below it, many a good estimator has no variance


@dataclass(frozen=True)
class Run:
    """An estimator's values on one draw."""

    draw: Draw
    values: Array
    aim: float

    @property
    def mean(self) -> Estimate:
        return self.draw.mean(self.values)

    @property
    def bias(self) -> Estimate:
        return self.draw.mean(self.values - self.aim)

    @property
    def variance(self) -> Estimate:
        return self.draw.mean((self.values - self.mean.value) ** 2)

    @property
    def risk(self) -> Estimate:
        return self.draw.mean((self.values - self.aim) ** 2)

    @property
    def erratic(self) -> bool:
        """One sample in hundreds makes a quarter of the variance, as is usual if there is none."""
        terms = self.draw.weights * (self.values - self.mean.value) ** 2
        return len(terms) >= 200 and bool(terms.max() > terms.sum() / 4)


@dataclass(frozen=True)
class Scene:
    """One draw, as an estimator and its rival see it."""

    study: "Study"
    draw: Draw

    @cached_property
    def cases(self) -> Cases:
        """Summaries that are counts are passed as integers."""
        batch = self.draw.batch
        seen = {name: one for name, one in batch.seen.items() if one.ndim == 1}
        counts = {name: one.astype(int) for name, one in seen.items() if not (one % 1).any()}
        return Cases(
            {**case, **{name: one[row] for name, one in counts.items()}}
            for row, case in enumerate(batch.cases())
        )

    @cached_property
    def _law(self) -> DataLaw:
        return DataLaw(self.study.model, self.draw.batch.setting, np.random.default_rng(0))

    @cached_property
    def _aim(self) -> float:
        return float(self._law.value(self.study.estimation.target))

    def run(self, values: Array) -> Run:
        return Run(self.draw, values, self._aim)

    @cached_property
    def bound(self) -> float | None:
        """The Cramér-Rao bound of an unbiased estimator of the aim."""
        bound = self._law.bound(self.study.estimation.target) if self.draw.information else None
        return None if bound is None else float(bound)

    @cached_property
    def rival(self) -> Run:
        """The rival that the exercise names, else the aim at the maximum of the likelihood."""
        batch, rival = self.draw.batch, self.study.estimation.rival
        if rival is not None:
            return self.run(batch.evaluate(rival))
        target = self.study.estimation.target
        return self.run(np.array([self._law.at(theta=t).value(target) for t in batch["ml"]]))


class Study:
    """Its seed is not that of a check, so its samples tell nothing of those behind the marks."""

    def __init__(
        self,
        model: Model,
        estimation: Estimator,
        seed: int = 0,
        unmentioned: Collection[str] = (),
    ) -> None:
        self.unmentioned = unmentioned  # names that would only clutter a plot's note
        self.model, self.estimation = model, estimation
        self._seed = seed
        self._scenes: dict[object, Scene] = {}
        ranges = {name: one for name, one in model.ranges.items() if isinstance(one, Range)}
        typical = {name: _typical(one) for name, one in ranges.items()}
        self._pinned = model.where(**{**typical, **estimation.at})

    def setting(self, **changes: Any) -> Setting:
        """Typical values, but for the changes."""
        return self._pinned.where(**changes).settings(np.random.default_rng(self._seed), 1)[0]

    def scene(self, count: int, **changes: Any) -> Scene:
        key = count, *changes.items()
        if key not in self._scenes:
            rng = np.random.default_rng([self._seed, 1])
            self._scenes[key] = Scene(self, draw(self.model, self.setting(**changes), count, rng))
        return self._scenes[key]

    def sizes(self) -> list[int]:
        """Within the exercise's range: beyond it, a right answer may fail or never end."""
        source = self.model.ranges.get("n")
        if not isinstance(source, Range):
            return []
        sizes = np.unique(_spread(source, 64))
        if (sizes >= _FIRST_SIZE).sum() >= 3:
            sizes = sizes[sizes >= _FIRST_SIZE]
        wanted = np.geomspace(sizes[0], sizes[-1], _POINTS)
        return sorted({int(sizes[np.abs(sizes - size).argmin()]) for size in wanted})

    def thetas(self) -> list[float]:
        """Across the model's range of θ, or else on either side of its present value."""
        theta, source = self.setting()["theta"], self.model.ranges.get("theta")
        if isinstance(source, Between) and source.low <= theta <= source.high:
            return list(np.linspace(source.low, source.high, _POINTS + 2))
        low, high = (self._reach(theta, side) for side in (-1.0, 1.0))
        return list(self.model.space.shifted(theta, np.linspace(low, high, _POINTS + 2)))

    def _reach(self, theta: float, side: float) -> float:
        """A model may not declare its space: then its laws tell where it ends."""
        for step in side / 2.0 ** np.arange(_HALVINGS):
            with suppress(UnusableInputError, NumericalError, ValueError):
                [end] = self.model.space.shifted(theta, np.array([step]))
                self.scene(_PROBES, theta=end)
                return float(step)
        return 0.0


def _spread(source: Range, count: int) -> Sequence[Any]:
    return source.draw(np.random.default_rng(0), count)


def _typical(source: Range) -> Callable[[], Any]:
    """A little above the middle, which is often 0. As a function, since it may itself be one."""
    if isinstance(source, Between):
        inside = source.low + 0.6 * (source.high - source.low)
        value = min(max(float(f"{inside:.2g}"), source.low), source.high)
    else:
        values = _spread(source, 9)
        value = sorted(values)[5] if all(map(np.isscalar, values)) else values[0]
    return lambda: value
