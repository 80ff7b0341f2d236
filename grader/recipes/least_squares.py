"""Least squares, judged by minimising the stated cost itself.

A cost is a statistic that is quadratic in `theta`. Its minimum is sought from the setting's own.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import Check
from grader.checks.roles import Summary
from grader.errors import NumericalError
from grader.language import Text
from grader.models.inputs import as_function, by_name, combined, parameters
from grader.models.model import Model, Statistic
from grader.numerics.newton import Vertex, vertex

__all__ = ["argmin", "least", "lowest", "minimiser", "minimum"]


def lowest(cost: Callable[[Array], Any], start: Any) -> Vertex:
    """The `point` where a quadratic function is least, and its `level` there."""
    found = vertex(cost, start)
    if found is None:
        raise NumericalError("the cost is not a quadratic function with a single minimum")
    return found


def _at_minimum(cost: Statistic, read: Callable[[Vertex], Any]) -> Statistic:
    def search(*values: Any) -> Any:
        named = dict(zip(parameters(cost), values, strict=True))
        return read(lowest(lambda at: by_name(cost, {**named, "theta": at}), named["theta"]))

    return combined(search, *map(as_function, parameters(cost)))


def argmin(cost: Statistic) -> Statistic:
    return _at_minimum(cost, lambda found: found.point)


def least(cost: Statistic) -> Statistic:
    return _at_minimum(cost, lambda found: found.level)


def minimiser(model: Model, cost: Statistic) -> Check:
    claim = Text("the value of θ that minimises the cost", "la valeur de θ qui minimise le coût")
    truth = _at_minimum(cost, lambda found: Truth(found.point, found.spread))
    return equals(model, truth, claim).playing(Summary())


def minimum(model: Model, cost: Statistic) -> Check:
    claim = Text("the least value of the cost", "la plus petite valeur du coût")
    root = Text("the square root of the least cost", "la racine carrée du coût minimal")

    def truth(found: Vertex) -> Truth:
        # A nearly perfect fit leaves a small difference of large terms: near zero the unit is 1.
        return Truth(found.level, spread=1.0, rivals={root: np.sqrt(np.abs(found.level))})

    return equals(model, _at_minimum(cost, truth), claim).playing(Summary())
