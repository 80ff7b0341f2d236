"""What keeps an edited function from running for ever or filling the memory.

They count work, not time, so an edit fares the same on every machine.
"""

import ast
import math
from collections.abc import Callable
from typing import Any

import numpy as np

_GROWTH = 30  # how much more work than the original an edited function may do
# Functions whose work grows with the numbers that they are given.
_SIZED = {"zeros", "ones", "empty", "full", "eye", "identity", "linspace", "logspace", "geomspace"}
_SIZED |= {"range", "tile", "repeat", "factorial", "comb", "perm", "pow", "normal", "rvs", "random"}
# Given an infinity or a NaN, LAPACK prints a complaint, and may never return.
_NEED_FINITE = {"lstsq", "pinv", "svd", "polyfit", "norm", "matrix_rank", "cond"}
_ALWAYS_SMALL = 1000


class TooMuchWork(BaseException):
    """No `Exception`, which the function might catch."""


class Steps:
    """The turns of loops and the calls of the program's own functions, in one call."""

    def __init__(self) -> None:
        self.taken, self._most = 0, 300

    def take(self) -> None:
        self.taken += 1
        if self.taken > self._most:
            raise TooMuchWork

    def allow(self, most: int) -> None:
        self._most = max(self._most, most)

    def allow_more_than_taken(self) -> None:
        self.allow(_GROWTH * self.taken)


def called(node: ast.AST) -> str:
    """The last name of the function that a node calls, if it is a call."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def guarded(
    node: ast.AST, operation: Callable[..., Any], usual: tuple[Any, ...]
) -> Callable[..., Any]:
    """The operation, refusing operands that would make it far larger than the `usual` ones."""
    if called(node) in _NEED_FINITE:
        size = _infinite_if_not_finite
    elif called(node) == "arange":
        size = _length_of_range
    elif called(node) in _SIZED:
        size = _largest_count
    elif isinstance(node, ast.Call) and usual and _is_from_scipy(usual[0]):
        size = _magnitude
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow | ast.LShift):
        size = _exponent
    elif isinstance(node, ast.BinOp) and any(isinstance(one, list | tuple) for one in usual):
        size = _largest_count
    else:
        return operation
    most = max(_GROWTH * size(usual), _ALWAYS_SMALL)

    def checked(*operands: Any, **options: Any) -> Any:
        if size(operands) > most:
            raise TooMuchWork
        return operation(*operands, **options)

    return checked


def _infinite_if_not_finite(operands: tuple[Any, ...]) -> float:
    arrays = (one for one in operands if isinstance(one, np.ndarray))
    return 0 if all((np.abs(one) < 1e150).all() for one in arrays) else math.inf


def _is_from_scipy(function: object) -> bool:
    if isinstance(function, np.ufunc):
        return not hasattr(np, function.__name__)
    return str(getattr(function, "__module__", "")).startswith("scipy")


def _magnitude(operands: tuple[Any, ...]) -> float:
    """In ten thousands. Some special functions never return on a number such as 1e27."""
    numbers = (math.fabs(one) for one in operands if isinstance(one, int | float | np.integer))
    return max((one for one in numbers if one < math.inf), default=0) / 10_000


def _largest_count(operands: tuple[Any, ...]) -> float:
    counts = [one for one in operands if getattr(one, "denominator", None) == 1]
    shapes = [_largest_count(one) for one in operands if isinstance(one, tuple)]
    return float(max(map(abs, counts + shapes), default=0))


def _exponent(operands: tuple[Any, ...]) -> float:
    """Only Python's integers grow without bound."""
    return operands[1] if operands and type(operands[0]) is type(operands[1]) is int else 0


def _length_of_range(operands: tuple[Any, ...]) -> float:
    match operands[1:]:
        case [start, stop, step, *_]:
            return math.fabs((stop - start) / step)
        case [start, stop]:
            return math.fabs(stop - start)
        case [stop]:
            return math.fabs(stop)
    return 0
