"""Models whose observations are independent: one sample, several, or a single statistic."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.errors import AuthoringError
from grader.models.inputs import Integers, Setting, by_name
from grader.models.laws import Law
from grader.models.model import Model, NamedLaw, Unknowns
from grader.models.scipy_laws import as_law
from grader.numerics.interval import REALS, Interval


@dataclass(frozen=True)
class Draws:
    """Observations of a law, as many as the value named `size`; without it, a single number."""

    law: NamedLaw
    size: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.law) or hasattr(self.law, "support"):
            raise AuthoringError(
                "A model takes a function that gives the law, as in "
                "IID(lambda theta: stats.geom(theta), UNIT, theta=Between(0.1, 0.9))."
            )


class Independent(Model):
    """Each name that is given `Draws` is a part of the data. The other names are given ranges."""

    def __init__(self, space: Unknowns = REALS, /, **named: Any) -> None:
        if not isinstance(space, Interval | Mapping):
            raise AuthoringError(
                "After the law comes the interval of theta, then ranges by name, as in "
                "IID(lambda theta: stats.geom(theta), UNIT, theta=Between(0.1, 0.9))."
            )
        self._draws = {name: one for name, one in named.items() if isinstance(one, Draws)}
        super().__init__(space, **{k: v for k, v in named.items() if k not in self._draws})

    def through(self, **statistic: NamedLaw) -> "Independent":
        """The same model and prior, whose data are one sufficient statistic of the given law."""
        draws = {name: Draws(law) for name, law in statistic.items()}
        return self._with(
            _draws=draws, summaries=(), branches=(), chosen=(), only_chosen=False, preferred=None
        )

    def _counts(self, setting: Setting) -> list[int]:
        return [1 if one.size is None else setting[one.size] for one in self._draws.values()]

    def laws(self, setting: Setting) -> Iterator[tuple[Law, slice]]:
        """The law of each part, and its place in the data."""
        start = 0
        for draws, count in zip(self._draws.values(), self._counts(setting), strict=True):
            yield as_law(by_name(draws.law, setting)), slice(start, start + count)
            start += count

    def size(self, setting: Setting) -> int:
        return sum(self._counts(setting))

    def parts(self, setting: Setting) -> Mapping[str, slice | int]:
        places: dict[str, slice | int] = {}
        start = 0
        for (name, draws), count in zip(self._draws.items(), self._counts(setting), strict=True):
            places[name] = start if draws.size is None else slice(start, start + count)
            start += count
        return places

    def transform(self, setting: Setting, uniforms: Array, *, rough: bool = False) -> Array:
        return _joined(
            [
                (law.rough_quantile if rough else law.quantile)(uniforms[..., place])
                for law, place in self.laws(setting)
            ]
        )

    def sample(self, setting: Setting, rng: Generator, count: int) -> Array:
        laws = self.laws(setting)
        return _joined([law.sample(rng, (count, at.stop - at.start)) for law, at in laws])

    def log_likelihood(self, setting: Setting, data: Array) -> Array:
        terms = (law.logpdf(data[..., place]).sum(axis=-1) for law, place in self.laws(setting))
        return np.asarray(sum(terms))


def _joined(parts: list[Array]) -> Array:
    if len(parts) == 1:
        return parts[0]
    rows = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
    return np.concatenate([np.broadcast_to(p, (*rows, p.shape[-1])) for p in parts], axis=-1)


class IID(Independent):
    """A sample `x` of size `n`, where `law` gives an observation's law from named values.

    Where its parameters are vectors of length n, as in a regression, each observation has its own.
    """

    def __init__(self, law: NamedLaw, space: Unknowns = REALS, **ranges: Any) -> None:
        sizes = {} if "n" in ranges else {"n": Integers(2, 12)}
        super().__init__(space, x=Draws(law, "n"), **sizes, **ranges)
