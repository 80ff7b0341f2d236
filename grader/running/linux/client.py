"""The grader's side of the fork server."""

import json
import os
import socket
import subprocess
import tempfile
import threading
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from grader.running import scratch
from grader.running.faults import MachineError
from grader.running.interpreter import python_command, worker_environment
from grader.running.linux.syscalls import memory_file
from grader.running.linux.write_gate import WriteGate
from grader.running.quota import Quota


class ForkedWorker:
    """The server kills the worker when its lifeline closes, as it does if the grader dies."""

    def __init__(self, channel: socket.socket, lifeline: socket.socket) -> None:
        self._open = ExitStack()
        self.channel = self._open.enter_context(channel)
        self._lifeline = self._open.enter_context(lifeline)

    def quota(self, pid: int) -> Quota:
        message, listeners, _, _ = socket.recv_fds(self._lifeline, 2**14, 1)
        folder, held_calls = json.loads(message)
        if not listeners:
            return Quota(Path(folder), pid)
        self._open.callback(os.close, listeners[0])
        return WriteGate(Path(folder), pid, listeners[0], dict(held_calls))

    def stop(self) -> None:
        with suppress(OSError), self._open:
            self._lifeline.shutdown(socket.SHUT_WR)

    def ending(self) -> str:
        with suppress(OSError), self._open:
            self._lifeline.shutdown(socket.SHUT_WR)
            self._lifeline.settimeout(60)
            while said := self._lifeline.recv(2**14):
                if isinstance(ending := json.loads(said), str):
                    return ending
        raise MachineError("the process that starts workers has died")


class ForkServer:
    """A fresh interpreter that knows no secret, so that its forks inherit none."""

    def __init__(
        self, memory: int, confined: bool, hidden: Sequence[Path], other_user: bool
    ) -> None:
        self._settings = {
            "temporary": tempfile.gettempdir(),
            "memory": memory,
            "confined": confined,
            "hidden": list(map(str, hidden)),
            "other_user": other_user,
        }
        self._lock = threading.Lock()
        self._closed = False
        self._launch()

    def _launch(self) -> None:
        self._control, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far_end, memory_file() as settings:
            settings.write(json.dumps(self._settings).encode())
            settings.seek(0)
            self._server = subprocess.Popen(
                [*python_command("grader.running.linux.server"), str(far_end.fileno())],
                stdin=settings,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                env=worker_environment(),
                cwd="/",
                start_new_session=True,  # Ctrl-C is for the grader
            )

    def start(self, libraries: Collection[str]) -> ForkedWorker:
        """Ask for a worker, without waiting for it."""
        request = [json.dumps(sorted(libraries)).encode()]
        try:
            channel, far_channel = socket.socketpair()
            lifeline, far_lifeline = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with self._lock, far_channel, far_lifeline:
                ends = [far_channel.fileno(), far_lifeline.fileno()]
                if self._closed:
                    raise RuntimeError("grading has ended")
                try:
                    socket.send_fds(self._control, request, ends)
                except ConnectionError:  # each fork of the grader then has a server of its own
                    self._control.close()
                    self._server.poll()
                    self._launch()
                    socket.send_fds(self._control, request, ends)
        except OSError as error:
            raise MachineError(f"no worker could start: {error}") from error
        return ForkedWorker(channel, lifeline)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._server.terminate()
            self._control.close()
            if self._server.wait():  # it was killed, and left its folder
                with suppress(OSError), scratch.temporary_folder():
                    pass
