"""What passes between the grader and a submitted function. It holds nothing secret."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, Protocol

from grader.arrays import Array

# Floats, ints, arrays, a `Formula` or a `numpy.random.Generator`, in the order of the signature.
Arguments = tuple[Any, ...]

# Whatever container a function returned, as a float64 array of any shape; or its `None`.
Answer = Array | None


class Answers(list[Answer]):
    """A function's answers, with the general-purpose solver that found them, if one did."""

    solver = ""


@dataclass(frozen=True)
class Formula:
    """A function given as an argument. It travels by value, so it may use only NumPy and SciPy."""

    source: str
    function: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def __repr__(self) -> str:
        return self.source


@dataclass(frozen=True)
class Failure:
    """Why a function gave no answers, in words for the student."""

    status: Literal["todo", "error", "grader_error"]
    reason: str
    call: int | None = None  # the index of the call at fault, where there is one
    crashed: bool = False  # a limit or a dead process, which an instructor may want to look at
    blocked: bool = False  # it cannot run here, for a cause that is not its mathematics


class Callee(Protocol):
    """One submission's functions: a file, a notebook or a live kernel."""

    def select(self, function: str, parameters: Sequence[str], version: int) -> bool:
        """Aim what follows at one version of a function, counted from 0, if it has that many.

        `parameters` are the stub's, by which a function that reorders them is called.
        """

    def obstacle(self, function: str, asked: Collection[str] = ()) -> Failure | None:
        """What is known without a call: the function is absent, untouched or does not parse.

        `asked` names all the functions of the exercise: none is a misspelling of another.
        """

    def call(
        self, function: str, calls: Sequence[Arguments], seconds: float = inf
    ) -> list[Answer] | Failure:
        """One answer a call, each made on fresh copies of its arguments.

        `seconds` can only shorten the time that the calls are allowed together.
        """


class MeteredCallee(Callee, Protocol):
    spent: float  # seconds, on the last calls; a worker's meter misses the first few hundredths
