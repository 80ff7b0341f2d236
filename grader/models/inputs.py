"""Named inputs, and how each is drawn from the seed."""

import inspect
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import itemgetter
from typing import Any, Self, TypeVar

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.errors import AuthoringError

Setting = Mapping[str, Any]
T = TypeVar("T")

_WIDE = 25  # a range that spans such a ratio is drawn more densely at its low end


@cache
def _parameters(code: Any) -> tuple[str, ...]:
    return tuple(inspect.getargs(code).args)


def parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    if isinstance(function, _Taking):
        return function.names
    if inspect.isfunction(function):
        return _parameters(function.__code__)
    return tuple(inspect.signature(function).parameters)


def by_name(function: Callable[..., T], values: Setting) -> T:
    """Call a function with the values that its parameters name."""
    names = parameters(function)
    for name in (one for one in names if one not in values):
        raise AuthoringError(
            f"A function of the exercise takes {name}, which its model does not define. "
            f"Give {name} a range, or use one of: {', '.join(values)}."
        )
    return function(*(values[name] for name in names))


class _Taking:
    """A function of a mapping, as a function of the named values."""

    def __init__(self, names: Iterable[str], function: Callable[[Setting], Any]) -> None:
        self.names, self._function = tuple(dict.fromkeys(names)), function

    def __call__(self, *values: Any) -> Any:
        return self._function(dict(zip(self.names, values, strict=True)))


def combined(outer: Callable[..., Any], *inner: Callable[..., Any]) -> Callable[..., Any]:
    """`outer` of the results of some functions. It takes all the values that they name."""
    names = (name for one in inner for name in parameters(one))
    return _Taking(names, lambda values: outer(*(by_name(one, values) for one in inner)))


def then(inner: Callable[..., Any], outer: Callable[[Array], Any]) -> Callable[..., Any]:
    return combined(lambda values: outer(np.asarray(values, dtype=float)), inner)


def as_function(given: Any) -> Callable[..., Any]:
    """A function of named values, from one, from a name or from a constant."""
    if isinstance(given, str):
        return _Taking([given], itemgetter(given))
    return given if callable(given) else lambda: given


class Range(ABC):
    @abstractmethod
    def draw(self, rng: Generator, count: int) -> Sequence[Any]:
        """Values that cover the range, in random order."""


def stratified(rng: Generator, count: int) -> Array:
    """One point in each of `count` equal parts of (0, 1), in random order."""
    return (rng.permutation(count) + rng.random(count)) / count


@dataclass(frozen=True)
class Between(Range):
    """Real numbers. Some come close to each end, and some fall on each side of −1, 0 and 1."""

    low: float
    high: float

    def draw(self, rng: Generator, count: int) -> list[float]:
        shares = np.sort(stratified(rng, count))
        if count > 2:
            shares[[0, -1]] = np.abs([0, 1] - rng.uniform(0.002, 0.02, 2))
        values = self.low + (self.high - self.low) * shares
        if 0 < _WIDE * self.low < self.high:
            values = self.low * (self.high / self.low) ** shares
            if self.high < 1:  # a probability is as extreme near 1 as near 0
                least, most = (end / (1 - end) for end in (self.low, self.high))
                odds = least * (most / least) ** shares
                values = odds / (1 + odds)
        cuts = [self.low, *(cut for cut in (-1, 0, 1) if self.low < cut < self.high), self.high]
        for low, high in pairwise(cuts if count > len(cuts) + 2 else ()):
            if not ((low < values) & (values < high)).any():
                spare = 1 + np.diff(values)[1:].argmin()
                values[spare] = low + (high - low) * rng.uniform(0.2, 0.8)
                values.sort()
        # Few digits make an example easy to try by hand, yet leave too many values to list.
        rounded = [float(f"{value:.4g}") for value in values]
        return [float(np.clip(one, self.low, self.high)) for one in rng.permutation(rounded)]


@dataclass(frozen=True)
class Integers(Range):
    """Whole numbers. Both ends always come up, and so do odd and even."""

    low: int
    high: int

    def draw(self, rng: Generator, count: int) -> list[int]:
        shares = np.sort(stratified(rng, count))
        if self.high > _WIDE * max(self.low, 4):  # small sizes tell formulas apart best
            shares = shares**2
        values = (self.low + (self.high + 1 - self.low) * shares) // 1
        if count > 1:
            values[[-1, 0]] = self.high, self.low
        if count > 2 and self.high > self.low and not ((values - self.low) % 2).any():
            values[1] = self.low + 1
        return [int(value) for value in rng.permutation(values)]


@dataclass(frozen=True)
class EitherSign(Range):
    """Values of a positive range, every second one of them negated."""

    sizes: Range

    def draw(self, rng: Generator, count: int) -> list[float]:
        signs = OneOf(-1, 1).draw(rng, count)
        return [sign * size for sign, size in zip(signs, self.sizes.draw(rng, count), strict=True)]


class OneOf(Range):
    """Each of the choices in turn. One that is a range is drawn from, over all its turns."""

    def __init__(self, *choices: Any) -> None:
        self.choices = choices

    def draw(self, rng: Generator, count: int) -> list[Any]:
        turns = np.resize(rng.permutation(len(self.choices)), count)
        chosen = [self.choices[turn] for turn in rng.permutation(turns)]
        ranges = Counter(one for one in chosen if isinstance(one, Range))
        drawn = {one: iter(one.draw(rng, times)) for one, times in ranges.items()}
        return [next(drawn[one]) if isinstance(one, Range) else one for one in chosen]


class Inputs:
    """Each name is given a `Range`, a constant, or a function of `rng` and of earlier names."""

    opposed: tuple[str, ...] = ()

    def __init__(self, **ranges: Any) -> None:
        self.ranges = ranges

    def where(self, **ranges: Any) -> Self:
        """The same inputs with other ranges, or with more names."""
        changed = copy(self)
        changed.ranges = {**self.ranges, **ranges}
        return changed

    def opposing(self, *names: str) -> Self:
        """The same inputs, where the least value of one name meets the greatest of a later one."""
        changed = copy(self)
        changed.opposed = names
        return changed

    def settings(self, rng: Generator, count: int) -> list[Setting]:
        settings: list[Setting] = [{} for _ in range(count)]
        for name in self.ranges:
            settings = self.redrawn(name, settings, rng)
        return settings

    def redrawn(self, name: str, settings: Sequence[Setting], rng: Generator) -> list[Setting]:
        """The same settings with fresh values of one input."""
        source = self.ranges[name]
        if isinstance(source, Range):
            values = list(source.draw(rng, len(settings)))
            if name in self.opposed[1:] and self.opposed[0] in settings[0]:
                least = np.argmin([setting[self.opposed[0]] for setting in settings])
                values.insert(least, values.pop(int(np.argmax(values))))
        elif inspect.isfunction(source) or isinstance(source, _Taking):
            values = [by_name(source, {**setting, "rng": rng}) for setting in settings]
        else:
            values = [source] * len(settings)
        return [{**setting, name: value} for setting, value in zip(settings, values, strict=True)]
