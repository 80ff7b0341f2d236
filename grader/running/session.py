"""One submission's functions, called in a worker at the moment at which each is marked."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from grader.calls import Answer, Arguments, Editor, Failure
from grader.running.explanations import explain, forewarning, near_name
from grader.running.faults import BLOCKING, Fault, MachineError
from grader.running.libraries import is_expected
from grader.running.limits import MIB, Limits
from grader.running.process import StoppedError, Worker
from grader.running.remote_editing import RemoteEditor
from grader.running.statements import Statement
from grader.running.submission import Submission
from grader.running.top_level import FATAL, TopLevel, fault_in, request
from grader.running.versions import needed_by
from grader.running.wire import GarbledError, Header, unpack_outcome


@dataclass(frozen=True)
class _Aim:
    version: int = 0
    parameters: Sequence[str] = ()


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
        self._pickled = pickled
        self._top = TopLevel(submission, limits, start)
        self._asked: set[str] = set()
        self._needs: dict[frozenset[str], set[int]] = {}
        self._aims: dict[str, _Aim] = {}
        self._called: set[tuple[str, int]] = set()
        self._hazards: dict[tuple[str, int], Fault] = {}
        self._pauses = list(limits.pauses)
        self.spent = 0.0

    def select(self, function: str, parameters: Sequence[str], version: int) -> bool:
        if exists := version < len(self._submission.history(function).moments):
            self._aims[function] = _Aim(version, parameters)
        return exists

    def obstacle(self, function: str, asked: Collection[str] = ()) -> Failure | None:
        self._asked.update(asked)
        if fault := self._submission.obstacle(function, self._aim(function).version):
            return self._explain(fault, function)
        with suppress(MachineError):  # the call meets it again
            self._top.start()  # it imports its libraries while the caller prepares the calls
        return None

    def call(
        self, function: str, calls: Sequence[Arguments], seconds: float = inf
    ) -> list[Answer] | Failure:
        obstacle = self._submission.obstacle(function, self._aim(function).version)
        outcome = obstacle or self._persist(function, calls, seconds)
        if not isinstance(outcome, Fault):
            return outcome
        if outcome.kind in FATAL:
            self.close()
        return self._explain(outcome, function)

    def editor(self, function: str) -> Editor:
        return RemoteEditor(partial(self._edit, function), self._pickled)

    def watch(self) -> None:
        """Before the first call: note what works here, but may not where marks are given."""
        self._top.watched = True

    def warning(self, function: str) -> str:
        """What `watch` noted of the function's last version."""
        moment = self._moment(function)
        sources = self._submission.history(function).sources(moment)
        hazards = [
            *(one for i in sources for one in self._foreign_imports(self._statements[i])),
            self._hazards.get((function, moment)),
            *map(self._top.hazards.get, sources),
        ]
        return forewarning(filter(None, hazards))

    def close(self) -> None:
        self._top.close()

    def _aim(self, function: str) -> _Aim:
        return self._aims.get(function, _Aim())

    def _moment(self, function: str) -> int:
        return self._submission.history(function).moments[self._aim(function).version]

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
                self._top.last_try = not self._pauses

    def _call(
        self, function: str, calls: Sequence[Arguments], seconds: float
    ) -> list[Answer] | Fault:
        payload = self._pickled(calls)
        moment = self._moment(function)
        last = self._submission.history(function).definition(moment)
        if self._is_past(function, moment):
            self.close()
        self._called.add((function, moment))
        try:
            process = self._top.run_to(moment, self._needed(function))
            if last in self._top.failed and self._statements[last].declares:
                return self._top.failed[last]
            parameters = self._aim(function).parameters
            request(process, "call", payload, function=function, parameters=parameters)
            allowed = self._limits.for_calls(len(calls))
            header, numbers = process.receive(min(allowed, seconds))
            self.spent = process.spent
            outcome = unpack_outcome(header, numbers, len(calls))
            slow = Fault("cpu", f"{self.spent:.1f}", f"{allowed:.1f}")
            if hazard := fault_in(header, "hazard") or (self.spent > allowed / 2 and slow):
                self._hazards.setdefault((function, moment), hazard)
        except StoppedError as stop:
            timed_out = stop.fault.kind == "cpu"
            return replace(stop.fault, detail=str(len(calls))) if timed_out else stop.fault
        except GarbledError:
            return Fault("garbled")
        # The worker cannot tell this of a function that holds a magic.
        mute = last is not None and self._statements[last].body == "no_return"
        if mute and not isinstance(outcome, Fault) and any(one is None for one in outcome):
            return Fault("no_return")
        return outcome

    def _edit(
        self, function: str, payload: bytes, options: Header, seconds: float
    ) -> tuple[Header, bytes] | None:
        moment, parameters = self._moment(function), self._aim(function).parameters
        if self._is_past(function, moment):
            self.close()
        try:
            process = self._top.run_to(moment, self._needed(function))
            request(process, "edit", payload, function=function, parameters=parameters, **options)
            return process.receive(seconds)
        except (StoppedError, GarbledError, MachineError):
            self.close()
            return None

    def _is_past(self, function: str, moment: int) -> bool:
        """Whether the worker has run something that must not bear on this version."""
        if self._top.moment <= moment:
            return False
        # The text cannot show all that a computation does, which matters only for the mark.
        computed = not all(
            one.declares or one.names.checks for one in self._statements[moment : self._top.moment]
        )
        same = self._submission.history(function).is_same(moment, self._top.moment)
        return not same or (computed and (function, moment) not in self._called)

    def _needed(self, function: str) -> set[int]:
        wanted = frozenset({function, *(self._asked or self._submission.functions)})
        if wanted not in self._needs:
            self._needs[wanted] = needed_by(wanted, self._statements)
        return self._needs[wanted]

    def _foreign_imports(self, statement: Statement) -> list[Fault]:
        if statement.mentions & {"ImportError", "ModuleNotFoundError"}:  # it can do without
            return []
        return [
            replace(statement.place, kind="import", subject=module)
            for module in sorted(statement.names.modules - self._submission.own_modules)
            if not is_expected(module)
        ]

    def _explain(self, fault: Fault, function: str) -> Failure:
        if fault.kind == "absent":
            cause = self._top.failure_to_define(function, star=False)
            star = self._top.failure_to_define(function)
            fault = cause or self._submission.misplaced(function)
            if fault.kind == "absent" and star and star.kind in BLOCKING:
                fault = star
        if fault.kind in ("absent", "untouched"):
            advice = near_name(function, self._submission.functions, self._asked)
            return explain(fault, function, advice)
        cause = None
        if fault.kind == "memory":
            fault = replace(fault, subject=str(self._limits.memory // MIB))
        elif fault.kind == "name":
            cause = self._top.failure_to_define(fault.subject)
        elif fault.kind == "exception" and self._top.failed:  # perhaps a half-filled table
            needed = sorted(needed_by([function], self._statements) & self._top.failed.keys())
            failed = (self._top.failed[index] for index in needed)
            cause = next((one for one in failed if one.kind in (*FATAL, *BLOCKING)), None)
        return explain(fault, function, cause=cause)
