"""Trying edits of a function, in the process where it lives."""

import ast
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.calls import Answer, Arguments, Excerpt, Proposal, Proposals, Search
from grader.edits.guards import TooMuchWork
from grader.edits.program import Edit, Program, Site
from grader.edits.search import FAILED, Searcher, are_same
from grader.edits.tracing import branch
from grader.running.answers import to_answer
from grader.running.calling import by_name, fresh, seed_global_generators
from grader.running.faults import LONGEST_TEXT, InputRequested, cell_of

_OBSERVED_CALLS = 10
_STEPS_WHEN_JUDGED = 20_000  # a whole trial may hold far longer calls than those observed
MOST_LINES = 4


def answer_of(program: Any, arguments: Arguments) -> Answer:
    """NaN, which no check accepts, stands for any failure."""
    try:
        return to_answer(program(*map(fresh, arguments)))
    except (Exception, SystemExit, InputRequested, TooMuchWork):
        return FAILED


def observed(
    function: object, calls: Sequence[Arguments], trusted: Collection[object] = ()
) -> Program | None:
    """The function made ready for edits. None if its text cannot be had."""
    try:
        program = Program(function, trusted)
    except LookupError:
        return None
    with program.observing():
        for arguments in calls:
            answer_of(program, arguments)
    return program


class LocalEditor:
    """An `Editor`. The function itself is never changed. All calls are made `around()`."""

    def __init__(
        self,
        namespace: Mapping[str, Any],
        name: str,
        parameters: Sequence[str],
        around: Callable[[], AbstractContextManager[object]],
    ) -> None:
        self._namespace, self._function, self._parameters = namespace, namespace[name], parameters
        self._around = around
        self.spent = 0.0
        self._program: Program | None = None
        self._found: list[Sequence[Edit]] = []

    def propose(self, calls: Sequence[Arguments], search: Search) -> Proposals:
        self._found, searcher, trace = [], None, None
        with self._around(), _bounded(search.seconds):
            every, calls = calls, [calls[index] for index in search.calls]
            self._program = self._faithful_copy(calls[:_OBSERVED_CALLS], search.trusted)
            if self._program:
                edited = by_name(self._function, self._parameters, self._program)
                cost = _cost(edited, calls[0], self._program)
                searcher = Searcher(
                    self._program, lambda call: answer_of(edited, calls[call]), cost, search
                )
                trace = searcher.origin()
                self._found += searcher.repairs()
                self._program.steps.allow(_STEPS_WHEN_JUDGED)
                is_settled = trace or (self._found and search.right)
                if search.wrong and not is_settled and len(every) * cost < search.work:
                    runs = [partial(answer_of, edited, arguments) for arguments in every]
                    trace = branch(self._program, runs, set(search.wrong))
        work, cost = (searcher.work, searcher.cost) if searcher else (0, 0)
        return Proposals([*map(_proposal, self._found)], work, cost, trace and _proposal([trace]))

    def answers(self, proposal: int, calls: Sequence[Arguments], seconds: float) -> list[Answer]:
        assert self._program
        edited, answers = by_name(self._function, self._parameters, self._program), []
        with self._around(), _bounded(seconds), self._program.edited(self._found[proposal]):
            for arguments in _with_rewound_generators(calls):
                if (answer := answer_of(edited, arguments)) is FAILED:
                    break
                answers.append(answer)
        return answers + [FAILED] * (len(calls) - len(answers))

    def close(self) -> None:
        self._program = None

    def _faithful_copy(self, calls: Sequence[Arguments], trusted: Sequence[str]) -> Program | None:
        """None where the copy answers otherwise, as under a decorator that changes answers."""
        try:
            program = Program(self._function, [self._namespace.get(name) for name in trusted])
        except LookupError:
            return None
        seed_global_generators()
        with program.observing():
            copied = by_name(self._function, self._parameters, program)
            ours = [answer_of(copied, arguments) for arguments in calls]
        seed_global_generators()
        original = by_name(self._function, self._parameters)
        theirs = (answer_of(original, arguments) for arguments in calls[:3])
        return program if all(map(are_same, ours, theirs)) else None


class _Rewound(Generator):
    """Stands for a copy of another generator, which would take far longer to make."""

    def like(self, other: Generator) -> "_Rewound":
        self.bit_generator.state = other.bit_generator.state
        return self

    def __deepcopy__(self, memo: object) -> "_Rewound":
        return self


def _with_rewound_generators(calls: Sequence[Arguments]) -> Iterator[Arguments]:
    places = [at for at, one in enumerate(calls[0]) if isinstance(one, Generator)]
    own = {at: _Rewound(fresh(calls[0][at]).bit_generator) for at in places}
    for call in calls:
        yield (
            tuple(own[at].like(v) if at in own else v for at, v in enumerate(call)) if own else call
        )


def _cost(function: Any, arguments: Arguments, program: Program) -> float:
    """Roughly the microseconds that a call takes, from counts that every machine agrees on."""
    events, previous = 0, sys.getprofile()

    def count(*_: object) -> None:
        nonlocal events
        events += 1

    sys.setprofile(count)
    try:
        answer_of(function, arguments)
    finally:
        sys.setprofile(previous)
    numbers = sum(one.value.size for one in program.observed if isinstance(one.value, np.ndarray))
    return 0.2 * events + 0.005 * numbers * max(1, program.steps.taken / 4)


class _OutOfTime(BaseException):
    """No `Exception`, which the function might catch."""


@contextmanager
def _bounded(seconds: float) -> Iterator[None]:
    """Counts end a search first, unless a library takes far longer on what an edit gives it."""

    def stop(*_: object) -> None:
        raise _OutOfTime

    has_timer = (
        hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    )
    previous = signal.signal(signal.SIGPROF, stop) if has_timer else None
    try:
        with (
            suppress(_OutOfTime),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            if has_timer:
                signal.setitimer(signal.ITIMER_PROF, max(seconds, 0.01), 0.05)
            try:
                yield
            finally:
                if has_timer:
                    signal.setitimer(signal.ITIMER_PROF, 0)
    finally:
        if has_timer:
            signal.signal(signal.SIGPROF, previous)


def _proposal(edits: Sequence[Edit]) -> Proposal:
    return Proposal([one.sort for one in edits], _excerpts(edits), edits[0].has_choice)


def _excerpts(edits: Sequence[Edit]) -> list[Excerpt]:
    """The first line of each marked expression."""
    lines: dict[tuple[str, int, int], list[Site]] = {}
    for site in (site for edit in edits for site in edit.marked):
        source = site.scope.source
        path, module = Path(source.file), source.function.__module__
        file = path.name if path.stem == str(module).rpartition(".")[2] else ""
        place = file, cell_of(source.file), source.line_number(site.node.lineno)
        lines.setdefault(place, []).append(site)
    return [Excerpt(*place, _pieces(lines[place])) for place in sorted(lines)[:MOST_LINES]]


def _pieces(sites: Sequence[Site]) -> list[str]:
    line = (
        sites[0].scope.source.lines[sites[0].node.lineno - 2].rstrip().encode()
    )  # as `ast` counts
    cuts = [len(line) - len(line.lstrip())]
    for start, end in sorted(_columns(site, len(line)) for site in sites):
        if len(cuts) > 1 and start <= cuts[-1]:
            cuts[-1] = max(cuts[-1], end)
        else:
            cuts += [start, end]
    spans = zip(cuts, [*cuts[1:], len(line)], strict=True)
    return [line[start:end].decode()[:LONGEST_TEXT] for start, end in spans]


def _columns(site: Site, width: int) -> tuple[int, int]:
    node = site.node
    if node.end_lineno != node.lineno or node.end_col_offset is None:
        return node.col_offset, width
    is_member = isinstance(node, ast.Attribute) and not isinstance(node.value, ast.Name)
    start = node.end_col_offset - len(getattr(node, "attr", "")) if is_member else node.col_offset
    return start, node.end_col_offset
