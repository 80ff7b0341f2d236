"""The folder in which a submission works, and temporary folders that no kill leaves for good."""

import itertools
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = "rectoverso-held-"


def move_into(scratch: Path) -> None:
    """Make it the working, home and temporary folder of the present process."""
    os.chdir(scratch)
    for name in ("HOME", "TMPDIR", "TEMP", "TMP", "XDG_CACHE_HOME"):
        os.environ[name] = str(scratch)
    tempfile.tempdir = str(scratch)


@contextmanager
def temporary_folder(parent: str | None = None) -> Iterator[Path]:
    """Removed on exit or, if the process is killed, when the next one is made."""
    with ExitStack() as stack:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        with suppress(OSError):  # a disk without locks
            while not _hold(folder, stack):  # another run took it for an abandoned one
                folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        stack.callback(remove, folder)
        if sys.platform != "win32":
            _remove_abandoned(beside=folder)
        yield folder


def _hold(folder: Path, stack: ExitStack) -> bool:
    """Lock it until `stack` closes or the process ends. False if someone else has."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        stack.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, FileNotFoundError):
        return False
    return folder.exists()


def _remove_abandoned(beside: Path) -> None:
    for folder in beside.parent.glob(f"{_PREFIX}*"):
        with suppress(OSError), ExitStack() as stack:
            if folder.lstat().st_uid == beside.stat().st_uid and _hold(folder, stack):
                remove(folder)


def remove(folder: Path) -> None:
    with suppress(OSError):
        empty(folder)
        folder.rmdir()


def empty(top: Path) -> None:
    """Whatever its depth and permissions. Inner folders are moved up, so no path grows long."""
    spare_names = (top / f"{os.urandom(8).hex()}-{number}" for number in itertools.count())
    top.chmod(stat.S_IRWXU)
    pending = [top]
    while pending:
        folder = pending.pop()
        for path in list(folder.iterdir()):
            with suppress(OSError):
                if stat.S_ISDIR(path.lstat().st_mode):
                    path.chmod(stat.S_IRWXU)
                    pending.append(path if folder == top else path.rename(next(spare_names)))
                else:
                    if sys.platform == "win32":  # which keeps a read-only file
                        path.chmod(stat.S_IWRITE)
                    path.unlink()
        if folder != top:
            with suppress(OSError):
                folder.rmdir()
