"""A numerical value with a bound on its error, which arithmetic carries along."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import stdtrit

from grader.arrays import Array

LEVEL = 1e-11  # a hundredth of a function's risk of a false failure: a check takes several means


@dataclass(frozen=True)
class Estimate:
    """`exact` is false where the bound comes from a simulation, and so is itself approximate."""

    value: Array
    error: Any = 0.0
    exact: bool = True

    __array_ufunc__ = None  # so that an array on the left of an operator defers to this class

    def through(self, function: Callable[..., Any], *others: Any) -> "Estimate":
        """A smooth function of this and of other estimates; each error moves it in turn."""
        given = [self, *map(as_estimate, others)]
        values = [one.value for one in given]
        value = np.asarray(function(*values), dtype=float)
        error = np.zeros(value.shape)
        for place, one in enumerate(given):
            errors = np.broadcast_to(one.error, one.value.shape)
            for index in map(tuple, np.argwhere(errors > 0)):
                move = np.zeros(errors.shape)
                move[index] = errors[index]
                ends = [
                    function(*values[:place], one.value + step, *values[place + 1 :])
                    for step in (move, -move)
                ]
                error = error + np.abs(np.array(ends) - value).max(axis=0)
        return Estimate(value, error, all(one.exact for one in given))

    def __getitem__(self, index: Any) -> "Estimate":
        errors = np.broadcast_to(self.error, self.value.shape)
        return Estimate(np.asarray(self.value[index]), errors[index], self.exact)

    def __float__(self) -> float:
        return float(self.value)

    def __neg__(self) -> "Estimate":
        return self * -1

    def __add__(self, other: Any) -> "Estimate":
        return self.through(np.add, other)

    def __sub__(self, other: Any) -> "Estimate":
        return self.through(np.subtract, other)

    def __rsub__(self, other: Any) -> "Estimate":
        return as_estimate(other) - self

    def __mul__(self, other: Any) -> "Estimate":
        return self.through(np.multiply, other)

    def __truediv__(self, other: Any) -> "Estimate":
        return self.through(np.divide, other)

    def __rtruediv__(self, other: Any) -> "Estimate":
        return as_estimate(other) / self

    def __pow__(self, power: float) -> "Estimate":
        return self.through(lambda value: value**power)

    __radd__, __rmul__ = __add__, __mul__


def as_estimate(value: Any) -> Estimate:
    return value if isinstance(value, Estimate) else Estimate(np.asarray(value, dtype=float))


def pooled(replicates: Array) -> Estimate:
    """The mean of independent estimates, with Student's bound. A single one is taken as exact."""
    count = len(replicates)
    if count == 1:
        return as_estimate(replicates[0])
    spread = replicates.std(axis=0, ddof=1) / np.sqrt(count)
    error = -stdtrit(count - 1, LEVEL / 2) * spread
    return Estimate(np.asarray(replicates.mean(axis=0)), error, exact=False)
