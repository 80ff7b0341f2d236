"""A worker as the grader sees it: a channel, and a meter that runs from outside."""

import selectors
import socket
import time
from collections import deque
from contextlib import suppress
from typing import Protocol

import psutil

from grader.running.faults import Fault, Kind, MachineError
from grader.running.quota import OverQuotaError, Quota
from grader.running.wire import SIZES, GarbledError, Header, describe_exit, holds_reply, take_reply

# `select` cannot take the high descriptors of a large run, and Windows has nothing else.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)
_SIGKILL = 9
_SMALL = 2**16  # bytes; a larger buffer would be mapped afresh for each read
_POLL_SECONDS = 0.025
_START_SECONDS = 300  # of wall time, before any submitted code runs


class Worker(Protocol):
    """A process on its way to `worker.serve`."""

    channel: socket.socket

    def quota(self, pid: int) -> Quota:
        """Once it is ready."""

    def stop(self) -> None:
        """End it with all that it started, and remove its scratch folder."""

    def ending(self) -> str:
        """Stop it, and say how it had ended. Raises MachineError where nobody knows."""


class StoppedError(Exception):
    """The worker is of no more use."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Process:
    def __init__(self, worker: Worker, memory: int, last_try: bool = False) -> None:
        self.worker = worker
        self.spent = 0.0  # on the last reply
        self._memory = memory
        self._last_try = last_try
        self._quota: Quota | None = None
        self._supervising = 0.0  # our own seconds, spent on its writes
        self._received = bytearray()
        self._unsent: deque[memoryview] = deque()
        self._watched: psutil.Process | None = None
        worker.channel.setblocking(False)
        self._selector = _Selector()
        self._selector.register(worker.channel, selectors.EVENT_READ)

    def send(self, header: str, payload: bytes) -> None:
        """Queue a request."""
        name = header.encode()
        head = SIZES.pack(len(name), len(payload)) + name
        # In one piece where that is cheap, since each piece wakes the worker.
        pieces = [head + payload] if len(payload) < _SMALL else [head, payload]
        self._unsent += map(memoryview, pieces)

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        try:
            while (reply := take_reply(self._received)) is None and time.monotonic() < deadline:
                self._transfer()
            header = reply[0] if reply else {"refused": "the worker did not start in time"}
            if "refused" in header:
                raise StoppedError(Fault("grader", detail=header["refused"]))
            if "failed" in header:
                raise MachineError(header["failed"])
            self._quota = self.worker.quota(int(header["ready"]))
            if self._quota.listener is not None:
                self._selector.register(self._quota.listener, selectors.EVENT_READ)
            self._watched = psutil.Process(int(header["ready"]))
            self._memory += self._watched.memory_info().rss
        except (OSError, EOFError, GarbledError, psutil.Error) as error:
            raise MachineError(f"the worker ended as it started: {self.worker.ending()}") from error

    def receive(self, seconds: float) -> tuple[Header, bytes]:
        """The next reply. A busy machine can only make the meter read low, never high."""
        assert self._quota
        self.spent = self._supervising = asleep = 0.0
        first: float | None = None
        last, polled = -1.0, time.monotonic()
        try:
            while (reply := take_reply(self._received)) is None:
                quiet = not self._transfer()
                if time.monotonic() < polled + _POLL_SECONDS / 2:
                    continue
                polled = time.monotonic()
                self._quota.look()
                computed, sleeping = self._sample()
                first = computed if first is None else first
                asleep += _POLL_SECONDS * (quiet and sleeping and computed == last)
                last = computed
                # What was sampled belongs to this step only if its reply has still not come.
                if self._transfer(wait=0) and holds_reply(self._received):
                    continue
                self.spent = computed - first + asleep
                if self.spent > seconds:
                    kind: Kind = "wall" if asleep > computed - first else "cpu"
                    raise StoppedError(Fault(kind, f"{round(seconds, 1):g}"))
            if self._quota.listener is None and "runs" in reply[0]:
                self._quota.room()
        except OverQuotaError as error:
            raise StoppedError(Fault("quota")) from error
        except (OSError, EOFError, psutil.Error) as error:
            ending = self.worker.ending()
            # Only a kill that comes back each time is the submission's doing.
            if ending == describe_exit(-_SIGKILL) and not self._last_try:
                raise MachineError("the worker was killed") from error
            raise StoppedError(Fault("crash", ending)) from error
        return reply

    def _transfer(self, wait: float = _POLL_SECONDS) -> bool:
        """Move some bytes each way, and say whether any moved."""
        channel = self.worker.channel
        if self._unsent and self._send_some():
            return True
        wanted = selectors.EVENT_READ | (selectors.EVENT_WRITE if self._unsent else 0)
        self._selector.modify(channel, wanted)
        ready = {key.fileobj: mask for key, mask in self._selector.select(wait)}
        events = ready.pop(channel, 0)
        if ready and self._quota:
            start = time.thread_time()
            self._quota.answer()
            self._supervising += time.thread_time() - start
        with suppress(BlockingIOError):
            if events & selectors.EVENT_READ:
                if not (data := channel.recv(_SMALL)):
                    raise EOFError
                self._received += data
        return bool(events or ready)

    def _send_some(self) -> bool:
        try:
            sent = self.worker.channel.send(self._unsent[0])
        except BlockingIOError:
            return False
        except ConnectionError:  # it may have said why before it hung up
            self._unsent.clear()
            return False
        self._unsent[0] = self._unsent[0][sent:]
        if not self._unsent[0]:
            self._unsent.popleft()
        return True

    def _sample(self) -> tuple[float, bool]:
        """The CPU time so far, and whether the process may be asleep."""
        assert self._watched
        with self._watched.oneshot():
            status, times = self._watched.status(), self._watched.cpu_times()
            if status == psutil.STATUS_ZOMBIE and not self._transfer(wait=0):
                raise EOFError
            if self._watched.memory_info().rss > self._memory:
                raise StoppedError(Fault("memory"))
        # Elsewhere, a process that sleeps is reported as running.
        busy = psutil.LINUX and status in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return times.user + times.system + self._supervising, not busy
