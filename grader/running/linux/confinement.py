"""What confined code may reach. It is worked out once, and applied in each fork."""

import itertools
import os
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from grader.content import EXERCISES
from grader.running.linux import landlock, seccomp, syscalls

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/cpuinfo /sys/devices/system/cpu
"""
_LIBRARIES = ("numpy", "scipy", "sympy", "mpmath", "pandas", "matplotlib")
# Debian reserves these for no account, and they exist in a container's user namespace.
_SPARE_USERS = range(60_000, 65_000)


class Confinement:
    """Raises OSError, with the cause, where it cannot be had."""

    def __init__(self, hidden: Sequence[Path], other_user: bool) -> None:
        self.calls = seccomp.WorkerFilter()
        self._users: Iterator[int] | None = None
        if landlock.version():
            readable = list(_readable())
            secrets = [*hidden, *_our_files(readable)]
            self._rules = landlock.rules_around(readable, secrets, landlock.READ)
            self._rules.append((os.fsencode(os.devnull), landlock.READ_FILE | landlock.WRITE_FILE))
        elif other_user and os.geteuid() == 0:
            self._users = itertools.cycle(_SPARE_USERS)
        else:
            instead = ". Only root can change to another user instead" if other_user else ""
            raise OSError(landlock.MISSING + instead)

    def next_user(self, scratch: Path) -> int | None:
        """Without Landlock: a user id that no other worker has, made the owner of `scratch`."""
        if self._users is None:
            return None
        user = next(self._users)
        scratch.parent.chmod(0o711)
        os.chown(scratch, user, user)
        return user

    def ruleset(self, scratch: Path) -> int | None:
        if self._users is not None:
            return None
        return landlock.ruleset([*self._rules, (os.fsencode(scratch), landlock.OWN_FOLDER)])

    def restrict_files(self, ruleset: int | None, user: int | None) -> None:
        sys.dont_write_bytecode = True
        if user is not None:
            os.umask(0o077)
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
        syscalls.give_up_privileges()
        if ruleset is not None:
            landlock.restrict(ruleset)


def _readable() -> Iterator[Path]:
    """Python and its libraries. Not all of `sys.path`, which may hold a checkout or a course."""
    yield from map(Path, _SYSTEM.split())
    yield from (Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib"))
    yield Path(sys.base_prefix, "lib")
    yield from (Path(p) for p in sys.path if p.endswith(("/site-packages", "/dist-packages")))
    for name in _LIBRARIES:  # wherever they were installed, with the shared libraries beside them
        if (spec := find_spec(name)) and spec.origin:
            folder = Path(spec.origin).resolve().parent
            yield from (folder, folder.with_suffix(".libs"))


def _our_files(readable: Sequence[Path]) -> Iterator[Path]:
    """The checks and exercises, in this copy of the package and in any other that is installed."""
    yield from (_PACKAGE, EXERCISES, _PACKAGE.parent / "solutions")
    for root in readable:
        for pattern in ("grader", "python*/*-packages/grader"):
            yield from root.glob(pattern) if os.access(root, os.R_OK | os.X_OK) else ()
