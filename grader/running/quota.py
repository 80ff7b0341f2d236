"""How much of its scratch folder a worker uses, measured from outside."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.running.limits import SCRATCH_BYTES, SCRATCH_FILES


class OverQuotaError(Exception):
    """The worker holds, or asks for, more than a submission may."""


class Quota:
    """On its own, it finds an excess after the fact. Linux has a subclass that prevents one."""

    listener: int | None = None  # becomes readable when the worker waits for `answer`

    def __init__(self, folder: Path, pid: int) -> None:
        self.folder = folder
        self._process = Path("/proc", str(pid))
        self._next_look = 0.0

    def answer(self) -> None:
        raise NotImplementedError

    def look(self) -> None:
        """Measure, unless that would take more than a tenth of the time."""
        if (start := time.monotonic()) > self._next_look:
            self.room()
            self._next_look = start + 10 * (time.monotonic() - start)

    def room(self) -> tuple[int, int]:
        """The bytes and the files that are left."""
        sizes: dict[object, int] = {}
        for key, size in self._files():
            sizes.setdefault(key, size)
            if len(sizes) > SCRATCH_FILES:
                raise OverQuotaError
        if (used := sum(sizes.values())) > SCRATCH_BYTES:
            raise OverQuotaError
        return SCRATCH_BYTES - used, SCRATCH_FILES - len(sizes)

    def _files(self) -> Iterator[tuple[object, int]]:
        pending = [str(self.folder)]
        while pending:
            for path, status in _entries(pending.pop()):
                if not stat.S_ISDIR(status.st_mode):
                    yield status.st_ino or path, status.st_size
                    continue
                yield path, 0
                if ~status.st_mode & stat.S_IRWXU:
                    with suppress(OSError):
                        Path(path).chmod(stat.S_IRWXU)
                pending.append(path)
        yield from self._unlinked()

    def _unlinked(self) -> Iterator[tuple[object, int]]:
        """Files without a name take room for as long as they are open."""
        with suppress(OSError):
            for link in (self._process / "fd").iterdir():
                with suppress(OSError):
                    status = link.stat()
                    if not status.st_nlink and link.readlink().is_relative_to(self.folder):
                        yield status.st_ino, status.st_size


def _entries(folder: str) -> Iterator[tuple[str, os.stat_result]]:
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    yield entry.path, entry.stat(follow_symlinks=False)
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:  # nested too deep to be measured
            raise OverQuotaError from error
