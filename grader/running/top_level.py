"""A worker that runs a submission's top level, only as far as each call needs."""

import json
import marshal
from collections.abc import Callable, Collection
from dataclasses import replace

from grader.running.faults import Fault
from grader.running.libraries import libraries_for
from grader.running.limits import Limits
from grader.running.names import ANY_NAME
from grader.running.parsing import lines_of
from grader.running.process import Process, StoppedError, Worker
from grader.running.submission import Submission
from grader.running.wire import GarbledError, Header, unpack_fault

FATAL = ("cpu", "wall", "memory", "quota", "crash", "garbled", "grader")

# What a top-level statement still gets once the time of its kind is spent.
_GRACE_SECONDS = 0.2
# After this many statements have cost a worker, only those that are needed run; then, at twice as
# many, only imports and definitions.
_MOST_RESTARTS = 3
_OPENING_SECONDS = 60  # no submitted code runs meanwhile


class TopLevel:
    def __init__(
        self, submission: Submission, limits: Limits, start: Callable[[Collection[str]], Worker]
    ) -> None:
        self._submission = submission
        self._statements = submission.statements
        self._limits = limits
        self._start_worker = start
        self._process: Process | None = None
        self._opened = False
        self._restarts = 0
        self._left: dict[bool, float] = {}  # seconds, for needed statements and for the others
        self.last_try = not limits.pauses  # after faults of the machine
        self.moment = 0  # how many statements the worker is past
        self.watched = False  # whether the worker reports what a confined one could not do
        self.failed = {i: one.place for i, one in enumerate(self._statements) if not one.bytecode}
        self.hazards: dict[int, Fault] = {}
        # Never run, or never again.
        self._skipped = {
            *self.failed,
            *(i for i, s in enumerate(self._statements) if s.only_checks),
        }

    def start(self) -> Process:
        if self._process is None:
            worker = self._start_worker(libraries_for(self._submission.mentions))
            self._process = Process(worker, self._limits.memory, self.last_try)
        return self._process

    def close(self) -> None:
        if self._process:
            self._process.worker.stop()
        self._process, self._opened, self.moment = None, False, 0

    def run_to(self, moment: int, needed: Collection[int]) -> Process:
        """Never backwards. A statement that costs a worker is left out of the next."""
        if not self._opened:
            self._left = {True: self._limits.needed_seconds, False: self._limits.other_seconds}
        while True:
            process = self._open()
            pending = range(self.moment, moment)
            needs = {i: i in needed or self._statements[i].declares for i in pending}
            chosen = [i for i in pending if self._runs(i, needs[i])]
            if chosen:
                bytecodes = [self._statements[i].bytecode for i in chosen]
                request(process, "run", marshal.dumps(bytecodes))
            if all(self._await(process, index, needs[index]) for index in chosen):
                self.moment = max(self.moment, moment)
                return process

    def failure_to_define(self, name: str, star: bool = True) -> Fault | None:
        """The first fault of the chain of failed statements that left a name undefined."""
        cause, before = None, len(self._statements)
        while culprits := self._definers(name, before) or (
            star and self._definers(ANY_NAME, before)
        ):
            before = max(culprits)
            cause = self.failed[before]
            if cause.kind != "name":
                break
            name = cause.subject
        return cause

    def _open(self) -> Process:
        process = self.start()
        if not self._opened:
            process.wait_until_ready()
            work = self._submission
            sources = [(cell.number, lines_of(cell)) for cell in work.code]
            payload = marshal.dumps((sources, work.siblings.files))
            options = {"name": work.name, "mentions": sorted(work.mentions), "watch": self.watched}
            request(process, "open", payload, **options)
            header, _ = process.receive(_OPENING_SECONDS)
            if "fault" in header:
                raise StoppedError(unpack_fault(header["fault"], 0))
            self._opened = True
        return process

    def _runs(self, index: int, needed: bool) -> bool:
        if index in self._skipped:
            return False
        return self._statements[index].declares or self._restarts < _MOST_RESTARTS * (1 + needed)

    def _await(self, process: Process, index: int, needed: bool) -> bool:
        """Note how a statement ended, and say whether the worker outlived it."""
        self.failed.pop(index, None)
        try:
            # Half of what is left, so that one endless loop leaves time for what follows.
            header, _ = process.receive(max(self._left[needed] / 2, _GRACE_SECONDS))
            fault = fault_in(header, "fault")
            if hazard := fault_in(header, "hazard"):
                self.hazards[index] = self._placed(hazard, index)
        except StoppedError as stop:
            fault = stop.fault
        except GarbledError:
            fault = Fault("garbled")
        self._left[needed] -= process.spent
        if fault:
            self.failed[index] = self._placed(fault, index)
        if fault and fault.kind in FATAL:
            self._skipped.add(index)
            self._restarts += 1
            self.close()
            return False
        if process.spent > 0 and not needed:
            self._skipped.add(index)
        return True

    def _placed(self, fault: Fault, index: int) -> Fault:
        place = self._statements[index].place
        here = replace(fault, cell=place.cell, line=place.line, code=place.code)
        return fault if fault.line else here

    def _definers(self, name: str, before: int) -> list[int]:
        return [i for i in self.failed if i < before and name in self._statements[i].names.defines]


def request(process: Process, operation: str, payload: bytes, **options: object) -> None:
    """Ask for one of the worker's operations."""
    process.send(json.dumps([operation, options]), payload)


def fault_in(header: Header, key: str) -> Fault | None:
    return unpack_fault(header[key], 0) if header.get(key) else None
