"""The fork server: it imports the libraries once, then forks a worker for each submission.

No submitted code and no argument ever passes through it.
"""

import fcntl
import gc
import itertools
import json
import os
import resource
import selectors
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from grader.running import scratch
from grader.running.libraries import preload
from grader.running.limits import SCRATCH_BYTES
from grader.running.linux import syscalls
from grader.running.linux.confinement import Confinement
from grader.running.linux.seccomp import CHANNEL, LIFELINE
from grader.running.solvers import find_solvers
from grader.running.wire import describe_exit, pack
from grader.running.worker import serve


@dataclass
class _Place:
    """A scratch folder and the Landlock rules for it, which are slow to build and so reused."""

    folder: Path
    ruleset: int | None


class _Server:
    def __init__(self, control: socket.socket) -> None:
        settings = json.load(sys.stdin)
        self._control = control
        self._temporary: str = settings["temporary"]
        self._memory: int = settings["memory"]
        self._held = ExitStack()
        self._names = map(str, itertools.count())
        self._vacant: list[_Place] = []
        self._workers: dict[socket.socket, tuple[int, _Place]] = {}
        self._selector = selectors.PollSelector()
        self._selector.register(control, selectors.EVENT_READ)
        self._confinement: Confinement | None = None
        self._refusal = ""
        if settings["confined"]:
            try:
                hidden = [Path(path) for path in settings["hidden"]]
                self._confinement = Confinement(hidden, settings["other_user"])
            except OSError as error:
                self._refusal = str(error)

    @cached_property
    def _folder(self) -> Path:
        return self._held.enter_context(scratch.temporary_folder(self._temporary)).resolve()

    def run(self) -> NoReturn:
        try:
            preload(["numpy.random"])  # which NumPy would otherwise load in every worker
            while True:
                for key, _ in self._selector.select():
                    if key.fileobj is self._control:
                        self._answer()
                    else:
                        assert isinstance(key.fileobj, socket.socket)
                        self._end(key.fileobj)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            for lifeline in list(self._workers):
                self._end(lifeline, tell=False)
            self._held.close()
            os._exit(0)

    def _answer(self) -> None:
        request, ends, _, _ = socket.recv_fds(self._control, 2**12, 2)
        if not request:
            sys.exit()
        channel, lifeline = ends[0], socket.socket(fileno=ends[1])
        try:
            preload(json.loads(request))
            find_solvers()
            self._fork(channel, lifeline)
        except OSError as error:  # no room for a folder, or no memory for a process
            vars(self).pop("_folder", None)  # which a cleaner of old files may have removed
            with suppress(OSError), lifeline:
                os.write(channel, pack({"failed": f"no worker could start: {error}"}))
        finally:
            os.close(channel)

    def _place(self) -> _Place:
        folder = self._folder / next(self._names)
        if self._vacant:
            place = self._vacant.pop()
            place.folder = place.folder.rename(folder)
            return place
        folder.mkdir(0o700)
        return _Place(folder, self._confinement.ruleset(folder) if self._confinement else None)

    def _fork(self, channel: int, lifeline: socket.socket) -> None:
        place = self._place()
        user = self._confinement.next_user(place.folder) if self._confinement else None
        mapped = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        gc.freeze()  # or a worker's first collection would copy every page of the libraries
        server = os.getpid()
        if not (pid := os.fork()):
            try:
                # Memory counts from what is mapped now, so preloading for others takes none of it.
                _limit_resources(mapped + self._memory)
                self._become_worker(channel, lifeline.detach(), place, user, server)
            finally:
                os._exit(1)
        self._workers[lifeline] = pid, place
        self._selector.register(lifeline, selectors.EVENT_READ)

    def _become_worker(
        self, channel: int, lifeline: int, place: _Place, user: int | None, server: int
    ) -> None:
        os.setsid()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        try:
            if self._refusal:
                raise OSError(self._refusal)
            scratch.move_into(place.folder)
            os.dup2(1, 0)  # from the settings to /dev/null
            if self._confinement:
                self._confinement.restrict_files(place.ruleset, user)
            syscalls.die_with_parent(server)  # after the change of user, which would cancel it
            os.dup2(channel, CHANNEL, inheritable=False)
            channel = CHANNEL
            os.dup2(lifeline, LIFELINE)
            syscalls.close_from(LIFELINE + 1)
            with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET, 0, LIFELINE) as grader:
                held = self._confinement.calls.held_calls if self._confinement else {}
                listeners = self._confinement.calls.load() if self._confinement else []
                message = json.dumps([str(place.folder), list(held.items())]).encode()
                socket.send_fds(grader, [message], listeners)
            for listener in listeners:
                os.close(listener)
        except Exception as error:
            os.write(channel, pack({"refused": str(error)}))
            return
        serve(os.fdopen(CHANNEL, "rb", closefd=False), os.fdopen(CHANNEL, "wb", closefd=False))

    def _end(self, lifeline: socket.socket, tell: bool = True) -> None:
        pid, place = self._workers.pop(lifeline)
        self._selector.unregister(lifeline)
        for kill in (os.kill, os.killpg):
            with suppress(OSError):
                kill(pid, signal.SIGKILL)
        _, status = os.waitpid(pid, 0)
        with suppress(OSError):
            scratch.empty(place.folder)
            if not any(place.folder.iterdir()):
                self._vacant.append(place)
        with suppress(OSError), lifeline:
            if tell:
                lifeline.send(json.dumps(describe_exit(os.waitstatus_to_exitcode(status))).encode())


def _limit_resources(memory: int) -> None:
    with suppress(OSError):  # if the machine runs short, a worker goes before the grader
        os.write(os.open("/proc/self/oom_score_adj", os.O_WRONLY), b"1000")
    for kind, most in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, 2 * SCRATCH_BYTES),  # past the quota, which has the better message
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(kind, (most, most))


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # Whatever the server opens from here on lies above the descriptors that a worker keeps.
    control = socket.socket(fileno=fcntl.fcntl(int(sys.argv[1]), fcntl.F_DUPFD, LIFELINE + 1))
    os.close(int(sys.argv[1]))
    for descriptor in (CHANNEL, LIFELINE):
        os.dup2(1, descriptor)
    _Server(control).run()
