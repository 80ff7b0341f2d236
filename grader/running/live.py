"""Functions of the present process: a kernel's, or a bank's own solutions."""

import builtins
import inspect
import os
import sys
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any

from grader.calls import Answer, Arguments, Editor, Failure
from grader.running.calling import call_each, fault_before_calls, generators_kept
from grader.running.editing import LocalEditor
from grader.running.explanations import explain, near_name
from grader.running.faults import Fault, no_input
from grader.running.forked_editing import Fork
from grader.running.function_bodies import body_of
from grader.running.pickled_arguments import pickled
from grader.running.remote_editing import RemoteEditor

# Streams and global generators belong to the whole process.
_ONE_AT_A_TIME = threading.RLock()


class LiveFunctions:
    """A `Callee` with no process of its own: fast, and with no limit unless a call sets one."""

    def __init__(self, namespace: Mapping[str, object]) -> None:
        self._namespace = namespace
        self._parameters: dict[str, Sequence[str]] = {}
        self.spent = 0.0

    def select(self, function: str, parameters: Sequence[str], version: int) -> bool:
        self._parameters[function] = parameters
        return version == 0

    def obstacle(self, function: str, asked: Collection[str] = ()) -> Failure | None:
        if function not in self._namespace:
            return explain(Fault("absent"), function, near_name(function, self._own(), asked))
        if fault := fault_before_calls(self._namespace, function):
            return explain(fault, function)
        if body_of(self._namespace[function]) == "untouched":
            return explain(Fault("untouched"), function)
        return None

    def call(
        self, function: str, calls: Sequence[Arguments], seconds: float = inf
    ) -> list[Answer] | Failure:
        stop = _stopped_after(seconds, self._namespace.get(function))
        with unnoticed(), stop:
            start = time.perf_counter()
            reply = call_each(self._namespace, function, calls, self._parameters.get(function, ()))
            self.spent = time.perf_counter() - start
        return explain(reply, function) if isinstance(reply, Fault) else reply

    def editor(self, function: str) -> Editor:
        parameters = self._parameters.get(function, ())
        local = partial(LocalEditor, self._namespace, function, parameters, unnoticed)
        if not hasattr(os, "fork"):
            return local()
        fork = Fork(local)
        return RemoteEditor(fork, pickled, fork.close)

    def _own(self) -> Iterator[str]:
        """The functions that were defined here rather than imported."""
        module = self._namespace.get("__name__")
        for name, value in self._namespace.items():
            if inspect.isfunction(value) and module in (None, value.__module__):
                yield name


@contextmanager
def unnoticed() -> Iterator[None]:
    with _ONE_AT_A_TIME, _silence(), _no_figures(), generators_kept():
        yield


class _OutOfTime(BaseException):
    """No `Exception`, which the function might catch."""


@contextmanager
def _stopped_after(seconds: float, function: Any) -> Iterator[None]:
    """With no process to end, a loop is stopped at a line of the function's own module."""
    if seconds == inf:
        yield
        return
    home = getattr(inspect.unwrap(function), "__globals__", None)
    deadline, previous = time.monotonic() + seconds, sys.gettrace()

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals is not home:
            return None
        if time.monotonic() > deadline:
            raise _OutOfTime
        return trace

    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(previous)


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextmanager
def _silence() -> Iterator[None]:
    """Thousands of calls would flood a notebook, and nbgrader zeroes a cell that warns."""
    with (
        Path(os.devnull).open("w", encoding="utf-8") as sink,
        redirect_stdout(sink),
        redirect_stderr(sink),
        _replaced(builtins, "input", no_input),
    ):
        kept = {number: os.dup(number) for number in (1, 2)}  # compiled code writes there
        try:
            for number in kept:
                os.dup2(sink.fileno(), number)
            yield
        finally:
            for number, original in kept.items():
                os.dup2(original, number)
                os.close(original)


@contextmanager
def _no_figures() -> Iterator[None]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None or not hasattr(pyplot, "show"):
        yield
        return
    before = set(pyplot.get_fignums())
    try:
        with _replaced(pyplot, "show", lambda *_, **__: None):
            yield
    finally:
        for number in set(pyplot.get_fignums()) - before:
            pyplot.close(number)
