"""Trying edits of a kernel's function in a fork, which can be ended if a library never returns."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import NoReturn

from grader.running.editing import LocalEditor
from grader.running.remote_editing import EditingService
from grader.running.wire import Header, take_reply

# For a child that is asleep, on top of its CPU time, which a busy machine stretches.
_PATIENCE_SECONDS = 3.0


class Fork:
    """The exchange of a `RemoteEditor`. The child starts with the first request."""

    def __init__(self, editor: Callable[[], LocalEditor]) -> None:
        self._editor = editor
        self._child: tuple[int, Connection] | None = None

    def __call__(
        self, payload: bytes, options: Header, seconds: float
    ) -> tuple[Header, bytes] | None:
        with suppress(OSError, EOFError):
            _, channel = self._child = self._child or self._start()
            channel.send((payload, options, seconds))
            if channel.poll(seconds + _PATIENCE_SECONDS):
                return take_reply(bytearray(channel.recv_bytes()))
        return None

    def close(self) -> None:
        if self._child:
            (pid, channel), self._child = self._child, None
            channel.close()
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    def _start(self) -> tuple[int, Connection]:
        ours, theirs = Pipe()
        if not (pid := os.fork()):
            ours.close()
            self._serve(theirs)
        theirs.close()
        return pid, ours

    def _serve(self, channel: Connection) -> NoReturn:
        try:
            service = EditingService(self._editor())
            signal.signal(signal.SIGVTALRM, signal.SIG_DFL)  # which ends the process
            while True:
                payload, options, seconds = channel.recv()
                signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
                channel.send_bytes(service.reply(payload, **options))
        finally:
            os._exit(0)
