"""Data sets under one setting, with all that a statistic may name."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.errors import AuthoringError
from grader.models import estimation, posteriors
from grader.models.independent import Independent
from grader.models.inputs import Setting, by_name, parameters
from grader.models.laws import DiscreteLaw
from grader.models.model import Model, Statistic

ML: Statistic = lambda ml: ml  # noqa: E731
MMSE: Statistic = lambda mmse: mmse  # noqa: E731

SETTINGS = 8
_A_SETTING = 4
_CANDIDATES = 8  # samples drawn for each that is kept, in a model that prefers some

_DERIVED: Mapping[str, Callable[["Samples"], Any]] = {
    "data": lambda one: one.data,
    "ml": lambda one: estimation.ml(one.model, one.setting, one.data),
    "score": lambda one: one.model.score(one.setting, one.data),
    "log_likelihood": lambda one: one.log_likelihood,
    "posterior": lambda one: posteriors.posterior(one.model, one.setting, one.data),
    "mmse": lambda one: one["posterior"].expect(lambda theta: theta),
}


@dataclass(eq=False)
class Samples(Mapping[str, Any]):
    """`data` has a data set in each row.

    A statistic may name the setting's values, the parts of the data, the model's summaries, what
    `known` holds, and `ml`, `score`, `log_likelihood`, `posterior` and `mmse`.
    """

    model: Model
    setting: Setting
    data: Array
    known: dict[str, Any] = field(default_factory=dict)
    depth: int | None = None  # how many summaries count: each sees only those before it

    def __post_init__(self) -> None:
        self._parts = self.model.parts(self.setting)
        self._summaries = {
            name: i for i, (name, _) in enumerate(self.model.summaries[: self.depth])
        }

    def __iter__(self) -> Iterator[str]:
        known = (name for name in self.known if not name.startswith("#"))
        return iter(
            dict.fromkeys([*self.setting, *self._parts, *self._summaries, *known, *_DERIVED])
        )

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __contains__(self, name: object) -> bool:
        places = self._summaries, self._parts, self.setting, self.known, _DERIVED
        return any(name in place for place in places)

    def __getitem__(self, name: str) -> Any:
        if name in self._summaries:
            depth = self._summaries[name]
            if (key := f"#{depth}") not in self.known:
                earlier = Samples(self.model, self.setting, self.data, self.known, depth)
                self.known[key] = earlier.evaluate(self.model.summaries[depth][1])
            return self.known[key]
        if name in self._parts:
            return self.data[:, self._parts[name]]
        if name in self.setting:
            return self.setting[name]
        if name not in self.known:
            self.known[name] = _DERIVED[name](self)
        return self.known[name]

    def log_likelihood(self, theta: Any) -> Array:
        """Each sample's, at one value of a scalar parameter or at a row of values of its own."""
        heights = estimation.likelihoods(self.model, self.setting, self.data)
        if np.ndim(theta) == 2:
            return heights(theta)
        return heights(np.broadcast_to(theta, len(self.data))[:, None])[:, 0]

    def evaluate(self, statistic: Statistic) -> Array:
        values = np.asarray(by_name(statistic, self), dtype=float)
        if not reads_data(self.model, self.setting, statistic):
            return np.broadcast_to(values, (len(self.data), *values.shape))
        if values.shape[:1] != self.data.shape[:1]:
            raise AuthoringError(
                "A statistic gets one sample in each row of x, and gives a value for each: write "
                "x.mean(axis=1), not x.mean()."
            )
        return values

    @property
    def seen(self) -> Setting:
        """What an estimator is shown: the summaries if there are any, else the data."""
        return {name: self[name] for name in self._summaries or self._parts}

    def cases(self) -> list[Setting]:
        """The named values of each data set."""
        columns = {name: self[name] for name in ("data", *self._parts, *self._summaries)}
        return in_rows(self.setting, columns)


def in_rows(setting: Setting, columns: Setting) -> list[Setting]:
    rows = zip(*columns.values(), strict=True)
    return [{**setting, **dict(zip(columns, row, strict=True))} for row in rows]


def reads_data(model: Model, setting: Setting, function: Callable[..., Any]) -> bool:
    data = {*model.parts(setting), *dict(model.summaries), *(set(_DERIVED) - set(setting))}
    return not data.isdisjoint(parameters(function))


def draw(model: Model, rng: Generator, settings: int = SETTINGS) -> list[Samples]:
    """The data on which answers are held against the truth: typical, rare and chosen ones."""
    # A few samples of the least size would not show the greatest scale.
    drawn = model.opposing().settings(rng, settings)
    found = [
        (one, np.array([by_name(make, {**one, "rng": rng}) for make in model.chosen], float))
        for one in drawn
        if model.chosen
    ]
    if not model.only_chosen:
        found += [(one, _typical(model, one, rng, _A_SETTING)) for one in drawn]
        found += [_reach(model, branch, rng) for branch in model.branches]
        found += _constant_samples(model, max(drawn, key=lambda one: model.size(one) > 1))
    return [Samples(model, setting, data, {"rng": rng}) for setting, data in found]


def _typical(model: Model, setting: Setting, rng: Generator, count: int) -> Array:
    if model.preferred is None:
        return model.typical(setting, rng, count)
    data = model.typical(setting, rng, _CANDIDATES * count)
    met = Samples(model, setting, data, {"rng": rng}).evaluate(model.preferred) > 0
    return data[np.argsort(~met, kind="stable")[:count]]


def _reach(model: Model, branch: Statistic, rng: Generator) -> tuple[Setting, Array]:
    for _ in range(200):
        for setting in model.settings(rng, SETTINGS):
            data = _typical(model, setting, rng, 32)
            met = Samples(model, setting, data, {"rng": rng}).evaluate(branch) > 0
            if met.any():
                return setting, data[met][:2]
    raise AuthoringError("No sample meets a condition given to reaching(): widen the ranges.")


def _constant_samples(model: Model, setting: Setting) -> list[tuple[Setting, Array]]:
    """Those at the ends of a discrete support, where estimates degenerate."""
    if not isinstance(model, Independent) or np.ndim(setting.get("theta", 0)):
        return []
    law, *others = (law for law, _ in model.laws(setting))
    if others or not isinstance(law, DiscreteLaw):
        return []
    ends = [end for end in (law.support.low, law.support.high) if np.isfinite(end)]
    return [(setting, np.outer(ends, np.ones(model.size(setting))))] if ends else []
