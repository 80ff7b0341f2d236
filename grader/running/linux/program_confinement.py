"""Confinement for a program that we did not write, such as a Jupyter kernel.

It may need anything on the machine, so it reads all but the secrets, starts processes and uses the
network. It writes only where it is told to.
"""

import errno
import os
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.running.linux import landlock, syscalls
from grader.running.linux.seccomp import Rules

# The rest of /dev stays shut: root would read the course from the disk itself.
_DEVICES = "null zero full random urandom tty ptmx pts shm nvidia* dri kfd dxg"
_MODE_ARGUMENT = {"chmod": 1, "fchmod": 1, "fchmodat": 2, "fchmodat2": 2}
_WITHOUT_EFFECT = "chown fchown lchown fchownat"
_UNSUPPORTED = """
    setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat
    io_uring_setup
"""


class Enclosure:
    """Raises OSError, with the cause, where it cannot be had."""

    def __init__(self, readable: Collection[Path], writable: Collection[Path]) -> None:
        if not landlock.version():
            raise OSError(landlock.MISSING)
        self._filter = _program()
        devices = (path for name in _DEVICES.split() for path in Path("/dev").glob(name))
        self._readable, self._writable = [Path("/"), *readable], [*devices, *writable]

    @contextmanager
    def entrance(
        self, hidden: Collection[Path], own: Collection[Path]
    ) -> Iterator[Callable[[], None]]:
        """What a new process calls before it runs the program."""
        shut = [Path("/dev"), *(path for path in hidden if path.exists())]
        rules = [
            *landlock.rules_around(self._readable, shut, landlock.READ | landlock.EXECUTE),
            # No links, which whoever tidies up afterwards would follow.
            *landlock.rules_around([*self._writable, *own], shut, landlock.PLAIN_FILES),
        ]
        ruleset = landlock.ruleset(rules, isolating=True)

        def enter() -> None:
            os.umask(0o077)
            syscalls.give_up_privileges()
            landlock.restrict(ruleset)
            syscalls.load_filter(self._filter)

        try:
            yield enter
        finally:
            os.close(ruleset)


def _program() -> bytes:
    """Landlock does not guard a file's permissions, nor, in early versions, its length."""
    rules = Rules(allowing=True)
    seccomp = rules.library
    # These succeed and do nothing, or every `shutil.copy` would fail. Mode 700 makes a program.
    for name, mode in _MODE_ARGUMENT.items():
        rules.add(seccomp.ERRNO(0), name, seccomp.Arg(mode, seccomp.NE, stat.S_IRWXU))
    for name in _WITHOUT_EFFECT.split():
        rules.add(seccomp.ERRNO(0), name)
    for name in _UNSUPPORTED.split():
        rules.add(seccomp.ERRNO(errno.ENOTSUP), name)
    if landlock.version() < landlock.GUARDS_LENGTH:
        rules.add(seccomp.ERRNO(errno.EACCES), "truncate")
        rules.add(seccomp.ERRNO(errno.ENOSYS), "openat2")
        for name, flags in (("open", 1), ("openat", 2)):
            reading = rules.equal(flags, os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE)
            rules.add(seccomp.ERRNO(errno.EACCES), name, reading)
    return rules.compiled()
