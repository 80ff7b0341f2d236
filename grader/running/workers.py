"""The way in: a source of workers, for one submission or a whole class."""

import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Protocol, Self

from grader.calls import Arguments
from grader.errors import UnusableInputError
from grader.language import tr
from grader.running import canary
from grader.running.faults import MachineError
from grader.running.libraries import is_heavy, libraries_in
from grader.running.limits import MIB, Limits
from grader.running.pickled_arguments import pickled
from grader.running.process import Worker
from grader.running.session import Session
from grader.running.submission import Submission

# Set in an image whose file permissions are made for `other_user`.
OTHER_USER = "RECTOVERSO_OTHER_USER"
NEEDS_LINUX = "confinement needs Linux, which `rectoverso container` provides"
_MOST_CACHED_BYTES = 256 * MIB


class ConfinementError(UnusableInputError):
    """Submitted code cannot be confined on this machine."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Submitted code cannot be confined here: {cause}.")


def _require_room() -> None:
    """Or the canary would fail, and blame the confinement."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < 2 * MIB:
        raise UnusableInputError(
            tr(
                f"The disk of {folder} is full. Make room, or set TMPDIR to another folder.",
                f"Le disque de {folder} est plein. Libérez de la place, ou changez TMPDIR.",
            )
        )


class _Launcher(Protocol):
    def start(self, libraries: Collection[str]) -> Worker: ...

    def close(self) -> None: ...


class Workers:
    """A context manager, which any number of threads may load submissions from.

    Confined code cannot read the `hidden` files and folders, even inside the Python installation.
    With `other_user`, a grader that runs as root confines code under another user id where
    Landlock is missing; file permissions must then hide what is secret. `portable` starts workers
    as on macOS and Windows, whatever the system. For `many` submissions, those that import heavy
    libraries get a launcher of their own, so as not to slow the others.
    """

    def __init__(
        self,
        confined: bool,
        hidden: Sequence[Path] = (),
        *,
        limits: Limits = Limits(),  # noqa: B008 (it is frozen)
        other_user: bool = False,
        portable: bool = False,
        many: bool = False,
    ) -> None:
        self.confined = confined
        self.limits = limits
        self._hidden = [path.resolve() for path in hidden]
        self._other_user = other_user or OTHER_USER in os.environ
        self._portable, self._many = portable, many
        self._lock = threading.Lock()
        self._pickles: dict[int, tuple[Sequence[Arguments], bytes]] = {}
        self._libraries: frozenset[str] = frozenset()
        self._spare: tuple[frozenset[str], Worker] | None = None

    def __enter__(self) -> Self:
        if self.confined:
            _require_room()
        with ExitStack() as stack:
            self._launchers = [
                stack.enter_context(closing(self._new_launcher())) for _ in range(1 + self._many)
            ]
            if self.confined and (cause := canary.breach(self.load, self._hidden)):
                raise ConfinementError(cause)
            self._open = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._spare:
            self._spare[1].stop()
        self._open.close()

    @contextmanager
    def load(self, submission: Submission) -> Iterator[Session]:
        with closing(Session(submission, self.limits, self._start, self._pickled)) as session:
            yield session

    def keep_ready(self, libraries: Collection[str], calls: Sequence[Arguments] = ()) -> None:
        """Do ahead what the next submission would wait for. For one thread."""
        if calls:
            self._pickled(calls)
        wanted = self._libraries.union(libraries)
        if self._spare and wanted <= self._spare[0]:
            return
        with suppress(MachineError):  # the submission meets it again
            if self._spare:
                self._spare[1].stop()
                self._spare = None
            self._spare = wanted, self._launch(wanted)

    def forget_calls(self) -> None:
        """Free the calls that were kept for the next submission."""
        with self._lock:
            self._pickles.clear()

    def _new_launcher(self) -> _Launcher:
        """The one seam between Linux and the other systems."""
        if sys.platform == "linux" and not self._portable:
            from grader.running.linux.client import ForkServer

            return ForkServer(self.limits.memory, self.confined, self._hidden, self._other_user)
        if self.confined:
            raise ConfinementError(NEEDS_LINUX)
        from grader.running.spawning import Spawner

        return Spawner()

    def _start(self, libraries: Collection[str]) -> Worker:
        wanted = self._libraries.union(libraries)
        if self._spare and wanted <= self._spare[0]:
            (_, worker), self._spare = self._spare, None
            return worker
        return self._launch(wanted)

    def _launch(self, libraries: Collection[str]) -> Worker:
        return self._launchers[-1 if is_heavy(libraries) else 0].start(libraries)

    def _pickled(self, calls: Sequence[Arguments]) -> bytes:
        """A class meets the same calls, so they are pickled once. They must not change."""
        with self._lock:
            if id(calls) not in self._pickles:
                if sum(len(data) for _, data in self._pickles.values()) > _MOST_CACHED_BYTES:
                    self._pickles.clear()
                data = pickled(calls)
                self._pickles[id(calls)] = calls, data  # held, so that the id is not reused
                self._libraries |= libraries_in(data)
            return self._pickles[id(calls)][1]
