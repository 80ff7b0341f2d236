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
    absent: bool = False  # the file has no such function


@dataclass(frozen=True)
class Search:
    """What an edit of a function should achieve, on inputs that give no marks."""

    calls: Sequence[int]  # which to try, in order: the first is answered wrongly
    right: Sequence[tuple[Answer, Array]]  # for each, the value and its slack, if there is just one
    any_order: bool  # whether an answer is sorted before it is compared
    sizes: Sequence[int | None]  # of each answer, where known
    trusted: Sequence[str]  # functions that pass their own checks, and so are not edited
    most: int  # proposals
    work: float
    seconds: float
    wrong: Collection[int] = ()  # among all the calls, where each answer is judged alone


@dataclass(frozen=True)
class Excerpt:
    """A line of submitted code, cut so that every second piece is a marked one."""

    file: str  # where it is one of the student's own modules
    cell: int
    line: int
    pieces: Sequence[str]


@dataclass(frozen=True)
class Proposal:
    """One edit or two, of which only the sorts and the places are told."""

    sorts: Sequence[str]
    excerpts: Sequence[Excerpt]
    has_choice: bool  # whether a change at any one of the places would do


@dataclass(frozen=True)
class Proposals:
    proposals: Sequence[Proposal]
    work: float  # that finding them took
    cost: float  # the work of one call
    trace: Proposal | None = None  # no edit, but a place that a run points to


class Editor(Protocol):
    """Tries edits on a copy of one function."""

    spent: float  # seconds of CPU, in other processes

    def propose(self, calls: Sequence[Arguments], search: Search) -> Proposals: ...

    def answers(self, proposal: int, calls: Sequence[Arguments], seconds: float) -> list[Answer]:
        """Of the function edited as one of the last proposals says. NaN where it fails."""

    def close(self) -> None: ...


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

    def editor(self, function: str) -> Editor | None:
        """For a function that has just answered its calls."""


class MeteredCallee(Callee, Protocol):
    spent: float  # seconds, on the last calls; a worker's meter misses the first few hundredths
