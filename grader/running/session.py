"""One submission's functions, called in a worker that is replaced only if it dies."""

import marshal
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf

from grader.calls import Answer, Arguments, Failure
from grader.running.explanations import explain, near_name, root_cause
from grader.running.faults import Fault, MachineError
from grader.running.libraries import libraries_for
from grader.running.limits import Limits
from grader.running.parsing import lines_of
from grader.running.process import Process, StoppedError, Worker
from grader.running.statements import ANY_NAME, needed_by
from grader.running.submission import Submission
from grader.running.wire import GarbledError, unpack_fault, unpack_outcome

# What a top-level statement still gets once the time of its kind is spent.
_GRACE_SECONDS = 0.2
# After this many statements have cost a worker, only those that are needed run; then, at twice as
# many, only imports and definitions.
_MOST_RESTARTS = 3
_FATAL = ("cpu", "wall", "memory", "quota", "crash", "garbled", "grader")


class Session:
    """A `Callee`, for one thread."""

    def __init__(
        self,
        submission: Submission,
        limits: Limits,
        start: Callable[[Collection[str]], Worker],
        pickled: Callable[[Sequence[Arguments]], bytes],
    ) -> None:
        self._submission = submission
        self._statements = submission.statements
        self._limits = limits
        self._start_worker = start
        self._pickled = pickled
        self._process: Process | None = None
        self._loaded = False
        self._asked: set[str] = set()
        self._failed = {i: one.place for i, one in enumerate(self._statements) if not one.bytecode}
        self._skipped = set(self._failed)  # never run again
        self._restarts = 0
        self._pauses = list(limits.pauses)
        self.spent = 0.0

    def obstacle(self, function: str, asked: Collection[str] = ()) -> Failure | None:
        self._asked.update(asked)
        if fault := self._submission.obstacle(function):
            return self._explain(fault, function)
        with suppress(MachineError):  # the call meets it again
            self._start()  # it imports its libraries while the caller prepares the calls
        return None

    def call(
        self, function: str, calls: Sequence[Arguments], seconds: float = inf
    ) -> list[Answer] | Failure:
        outcome = self._submission.obstacle(function) or self._persist(function, calls, seconds)
        if not isinstance(outcome, Fault):
            return outcome
        if outcome.kind in _FATAL:
            self.close()
        return self._explain(outcome, function)

    def close(self) -> None:
        if self._process:
            self._process.worker.stop()
        self._process, self._loaded = None, False

    def _start(self) -> Process:
        if self._process is None:
            worker = self._start_worker(libraries_for(self._submission.mentions))
            self._process = Process(worker, self._limits.memory, last_try=not self._pauses)
        return self._process

    def _persist(
        self, function: str, calls: Sequence[Arguments], seconds: float
    ) -> list[Answer] | Fault:
        """A fault of the machine is waited out, in a new worker."""
        while True:
            try:
                return self._call(function, calls, seconds)
            except MachineError as error:
                self.close()
                if not self._pauses:
                    return Fault("grader", detail=str(error))
                time.sleep(self._pauses.pop(0))

    def _call(
        self, function: str, calls: Sequence[Arguments], seconds: float
    ) -> list[Answer] | Fault:
        payload = self._pickled(calls)
        try:
            if not self._loaded:
                self._load(needed_by(self._wanted(function), self._statements))
            last = self._submission.definitions.get(function)
            if last in self._failed and self._statements[last].declares:
                return self._failed[last]
            process = self._start()
            process.send(function, payload)
            header, numbers = process.receive(min(self._limits.for_calls(len(calls)), seconds))
            self.spent = process.spent
            outcome = unpack_outcome(header, numbers, len(calls))
        except StoppedError as stop:
            return stop.fault
        except GarbledError:
            return Fault("garbled")
        # The worker cannot tell this of a function that holds a magic.
        mute = last is not None and self._statements[last].body == "no_return"
        if mute and not isinstance(outcome, Fault) and any(one is None for one in outcome):
            return Fault("no_return")
        return outcome

    def _wanted(self, function: str) -> Collection[str]:
        return {function, *(self._asked or self._submission.functions)}

    def _load(self, needed: set[int]) -> None:
        """Run the top level. A statement that costs a worker is left out of the next."""
        left = {True: self._limits.needed_seconds, False: self._limits.other_seconds}
        needed = needed | {i for i, one in enumerate(self._statements) if one.declares}
        while not self._loaded:
            process = self._start()
            process.wait_until_ready()
            chosen = [i for i in range(len(self._statements)) if self._runs(i, i in needed)]
            sources = [(c.number, lines_of(c)) for c in self._submission.cells if c.is_code]
            process.send(
                "", marshal.dumps((sources, [self._statements[i].bytecode for i in chosen]))
            )
            for index in chosen:
                # Half of what is left, so that one endless loop leaves time for what follows.
                fault = self._await(process, max(left[index in needed] / 2, _GRACE_SECONDS))
                left[index in needed] -= process.spent
                if self._record(index, fault, slow=process.spent > 0 and index not in needed):
                    break
            else:
                self._loaded = True

    def _runs(self, index: int, needed: bool) -> bool:
        if index in self._skipped:
            return False
        return self._statements[index].declares or self._restarts < _MOST_RESTARTS * (1 + needed)

    def _await(self, process: Process, seconds: float) -> Fault | None:
        try:
            header, _ = process.receive(seconds)
            fields = header.get("ran", header.get("fault", {}))
            return None if fields is None else unpack_fault(fields, 0)
        except StoppedError as stop:
            return stop.fault
        except GarbledError:
            return Fault("garbled")

    def _record(self, index: int, fault: Fault | None, slow: bool) -> bool:
        """Note how a statement ended, and say whether that cost the worker."""
        fatal = fault is not None and fault.kind in _FATAL
        if fault:
            place = self._statements[index].place
            here = replace(fault, cell=place.cell, line=place.line, code=place.code)
            self._failed[index] = fault if fault.line else here
        else:
            self._failed.pop(index, None)
        if fatal or slow:
            self._skipped.add(index)
        if fatal:
            self._restarts += 1
            self.close()
        return fatal

    def _explain(self, fault: Fault, function: str) -> Failure:
        if fault.kind == "absent" and (cause := self._failure_to_define(function, star=False)):
            return explain(cause, function)
        if fault.kind in ("absent", "untouched"):
            advice = near_name(function, self._submission.functions, self._asked)
            return explain(fault, function, advice)
        cause = None
        if fault.kind == "name":
            cause = self._failure_to_define(fault.subject)
        elif fault.kind == "exception":  # perhaps a table that was left half filled
            needed = sorted(needed_by([function], self._statements) & self._failed.keys())
            cause = next((self._failed[i] for i in needed if self._failed[i].kind in _FATAL), None)
        return explain(fault, function, root_cause(cause) if cause else "")

    def _failure_to_define(self, name: str, star: bool = True) -> Fault | None:
        """The first fault of the chain of failed statements that left a name undefined."""
        cause, before = None, len(self._statements)
        while culprits := self._definers(name, before) or (
            star and self._definers(ANY_NAME, before)
        ):
            before = max(culprits)
            cause = self._failed[before]
            if cause.kind != "name":
                break
            name = cause.subject
        return cause

    def _definers(self, name: str, before: int) -> list[int]:
        return [i for i in self._failed if i < before and name in self._statements[i].defines]
