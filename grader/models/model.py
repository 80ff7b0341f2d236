"""What every statistical model offers: a way to make data from uniform draws, and a likelihood."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Self, TypeVar

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.errors import AuthoringError
from grader.models.inputs import Inputs, Setting, as_function, by_name, stratified
from grader.models.laws import Law
from grader.models.scipy_laws import Distribution, as_law
from grader.numerics.derivatives import gradient
from grader.numerics.interval import Box, Interval, Space

# A function of named values, written for many samples at once: `x` has one in each row.
# `Samples` lists what it may name.
Statistic = Callable[..., Any]
NamedLaw = Callable[..., Law | Distribution]

# The interval of theta; or the names of the parameters, each with its interval.
Unknowns = Interval | Mapping[str, Interval]

_TRIMMED = 0.01


class Model(Inputs, ABC):
    """The parameter is `theta`. Named parameters are its entries, in the order of their names."""

    summaries: Sequence[tuple[str, Statistic]] = ()
    branches: Sequence[Statistic] = ()
    chosen: Sequence[Callable[..., Any]] = ()
    only_chosen = False
    preferred: Statistic | None = None
    is_tamed = False
    priors: Mapping[str, NamedLaw] | None = None

    def __init__(self, space: Unknowns, **ranges: Any) -> None:
        super().__init__(**ranges)
        self.unknowns = {"theta": space} if isinstance(space, Interval) else dict(space)
        sides = tuple(self.unknowns.values())
        self.space: Space = sides[0] if len(sides) == 1 else Box(sides)

    @abstractmethod
    def size(self, setting: Setting) -> int:
        """How many numbers the data have."""

    @abstractmethod
    def transform(self, setting: Setting, uniforms: Array, *, rough: bool = False) -> Array:
        """The data made from independent uniform draws; if `rough`, to five digits."""

    @abstractmethod
    def log_likelihood(self, setting: Setting, data: Array) -> Array:
        """Of the data along the last axis. Arrays of scalar or named parameters broadcast."""

    def parts(self, setting: Setting) -> Mapping[str, slice | int]:
        """The names of the data, and where each lies along the last axis."""
        return {"x": slice(None)}

    def sample(self, setting: Setting, rng: Generator, count: int) -> Array:
        return self.transform(setting, rng.random((count, self.size(setting))))

    def typical(self, setting: Setting, rng: Generator, count: int) -> Array:
        """Samples on which to compare answers with the truth."""
        if not self.is_tamed:
            return self.sample(setting, rng, count)
        levels = np.array([stratified(rng, self.size(setting)) for _ in range(count)])
        return self.transform(setting, _TRIMMED + (1 - 2 * _TRIMMED) * levels)

    @property
    def hidden(self) -> frozenset[str]:
        """What an estimator never receives."""
        return frozenset({"theta", *self.unknowns})

    @property
    def line(self) -> Interval:
        """The interval of a scalar parameter."""
        if not isinstance(self.space, Interval):
            raise AuthoringError("This needs one unknown parameter, and the model has several.")
        return self.space

    def at(self, setting: Setting, theta: Any) -> Setting:
        """The same setting at another value of the parameter."""
        values = [theta] if len(self.unknowns) == 1 else np.moveaxis(theta, -1, 0)
        return {**setting, **dict(zip(self.unknowns, values, strict=True)), "theta": theta}

    def completed(self, setting: Setting) -> Setting:
        """With `theta` made from the named parameters."""
        if "theta" in self.unknowns:
            return setting
        for name in set(self.unknowns) - set(setting):
            raise AuthoringError(f"Give the parameter {name} a range, as in {name}=Between(1, 2).")
        values = [setting[name] for name in self.unknowns]
        return {**setting, "theta": values[0] if len(values) == 1 else np.array(values, float)}

    def settings(self, rng: Generator, count: int) -> list[Setting]:
        return [self.completed(setting) for setting in super().settings(rng, count)]

    def elsewhere(self, setting: Setting, rng: Generator, count: int) -> list[Setting]:
        """The same setting at fresh values of the parameter."""
        settings = [setting] * count
        for name in self.unknowns:
            settings = self.redrawn(name, settings, rng)
        return [self.completed(one) for one in settings]

    def theta(self, setting: Setting) -> Any:
        if "theta" not in setting:
            raise AuthoringError(
                "This needs to know which parameters are unknown. Give theta a range, or name "
                'them in place of the interval, as in {"mu": REALS, "sigma2": POSITIVE}.'
            )
        return setting["theta"]

    def score(self, setting: Setting, data: Array) -> Array:
        return gradient(
            lambda theta: self.log_likelihood(self.at(setting, theta), data),
            self.theta(setting),
            self.space,
        )

    def prior(self, setting: Setting, name: str | None = None) -> Law:
        if self.priors is None:
            raise AuthoringError("This needs a prior: give it Bayes(model, prior), not the model.")
        return as_law(by_name(self.priors[name or next(iter(self.priors))], setting))

    def _with(self, **changes: Any) -> Self:
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def summarised(self, **summaries: Statistic) -> Self:
        """The same model, offering statistics as arguments, such as the sum of the sample."""
        return self._with(summaries=(*self.summaries, *summaries.items()))

    def reaching(self, *branches: Statistic) -> Self:
        """The same model, whose checks always include samples that meet each condition."""
        return self._with(branches=(*self.branches, *branches))

    def preferring(self, condition: Statistic) -> Self:
        """The same model, whose checks set aside the samples that fail it, where others come up."""
        return self._with(preferred=condition)

    def including(self, *samples: Callable[..., Any], only: bool = False) -> Self:
        """The same model, whose checks also use samples made from `rng` and named values."""
        return self._with(chosen=(*self.chosen, *samples), only_chosen=only)

    def tamed(self) -> Self:
        """The same model, whose checks use no sample that is nearly constant or has an outlier."""
        return self._with(is_tamed=True)


_M = TypeVar("_M", bound=Model)
_Prior = NamedLaw | Law | Distribution


def Bayes(model: _M, prior: _Prior | Mapping[str, _Prior], **ranges: Any) -> _M:
    """The model with a prior: a law, or one for each named parameter given those before it.

    Data are simulated over the model's own ranges, so they may contradict the prior.
    """
    if not isinstance(model, Model):
        raise AuthoringError("Bayes takes a model, then its prior: Bayes(IID(...), prior).")
    given = prior if isinstance(prior, Mapping) else {next(iter(model.unknowns)): prior}
    if set(given) != set(model.unknowns):
        raise AuthoringError(f"Give a prior to each of {', '.join(model.unknowns)}, by name.")
    return model.where(**ranges)._with(priors={k: as_function(law) for k, law in given.items()})
