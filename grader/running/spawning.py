"""Workers on any system: a fresh interpreter each. This guards against accidents only."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from grader.running import scratch
from grader.running.faults import MachineError
from grader.running.interpreter import python_command, worker_environment
from grader.running.libraries import preload
from grader.running.quota import Quota
from grader.running.wire import describe_exit
from grader.running.worker import serve


class Spawner:
    def start(self, libraries: Collection[str]) -> "SpawnedWorker":
        try:
            return SpawnedWorker(libraries)
        except OSError as error:
            raise MachineError(f"no worker could start: {error}") from error

    def close(self) -> None:
        """Nothing outlives the workers."""


class SpawnedWorker:
    def __init__(self, libraries: Collection[str]) -> None:
        self._held = ExitStack()
        self._scratch = self._held.enter_context(scratch.temporary_folder()).resolve()
        self._child = subprocess.Popen(
            [*python_command(__name__), str(os.getpid()), str(self._scratch), *sorted(libraries)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=worker_environment(),
            start_new_session=True,
        )
        # Windows cannot wait on a pipe, so threads join the pipes to a socket.
        self.channel, self._far_end = socket.socketpair()
        for relay in (self._relay_requests, self._relay_replies):
            threading.Thread(target=relay, daemon=True).start()

    def _relay_requests(self) -> None:
        assert self._child.stdin
        with suppress(OSError), self._child.stdin as pipe:
            while data := self._far_end.recv(2**16):
                pipe.write(data)
                pipe.flush()

    def _relay_replies(self) -> None:
        assert self._child.stdout
        with suppress(OSError), self._far_end, self._child.stdout as pipe:
            while data := os.read(pipe.fileno(), 2**16):
                self._far_end.sendall(data)
            self._far_end.shutdown(socket.SHUT_RDWR)

    def quota(self, pid: int) -> Quota:
        return Quota(self._scratch, pid)

    def stop(self) -> None:
        self.channel.close()
        if self._child.poll() is None:
            with suppress(psutil.Error):
                for descendant in psutil.Process(self._child.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        descendant.kill()
            self._child.kill()
            self._child.wait()
        self._held.close()

    def ending(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(timeout=1)
        self.stop()
        return describe_exit(self._child.returncode)


def main() -> None:
    grader_pid, folder, *libraries = sys.argv[1:]
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nothing, stream)
    threading.Thread(target=_die_with, args=[int(grader_pid), Path(folder)], daemon=True).start()
    preload(libraries)
    scratch.move_into(Path(folder))
    serve(requests, replies)


def _die_with(pid: int, folder: Path) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).wait()
    os.chdir(folder.parent)  # Windows keeps a working folder
    scratch.remove(folder)
    os._exit(1)
