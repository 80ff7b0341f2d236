"""Which files a process may open. Landlock can only allow, so hiding means allowing the rest."""

import os
import struct
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.running.linux.syscalls import libc

MISSING = (
    "Landlock is missing. It needs Linux 5.13 or later with Landlock enabled, and a container, if "
    "there is one, that allows it"
)

# The same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_PATH_BENEATH = 1

EXECUTE, WRITE_FILE, READ_FILE, _LIST = 1, 2, 4, 8
_REMOVE, _MAKE_FOLDER, _MAKE_FILE, _MAKE_SOCKET = 3 << 4, 1 << 7, 1 << 8, 1 << 9
_MOVE, _TRUNCATE, _CONNECT = 1 << 13, 1 << 14, 1 << 16
_SIGNALS_AND_ABSTRACT_SOCKETS = 3

_OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | _TRUNCATE
_CHANGE = WRITE_FILE | _TRUNCATE | _REMOVE | _MAKE_FOLDER | _MAKE_FILE | _MOVE
READ = READ_FILE | _LIST
OWN_FOLDER = READ | _CHANGE
PLAIN_FILES = OWN_FOLDER | EXECUTE | _MAKE_SOCKET | _CONNECT

# The version that first knows each of these. Devices' ioctl is left to seccomp.
GUARDS_LENGTH, _GUARDS_SIGNALS = 3, 6
_SINCE = {2**13 - 1: 1, _MOVE: 2, _TRUNCATE: GUARDS_LENGTH, _CONNECT: 9}

Rule = tuple[bytes, int]


def version() -> int:
    """0 where the kernel or the container has no Landlock."""
    try:
        return libc("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def rules_around(allowed: Iterable[Path], hidden: Collection[Path], rights: int) -> list[Rule]:
    """All of `allowed` but `hidden`. Where one is inside the other, the inner one decides."""
    roots = {path.resolve() for path in allowed if os.access(path, os.F_OK)}
    secrets = {path.resolve() for path in hidden}
    rules = {rule for root in roots for rule in _around(root, secrets, rights)}
    return [(os.fsencode(path), rights) for path, rights in rules]


def _around(path: Path, hidden: Collection[Path], rights: int) -> Iterator[tuple[Path, int]]:
    if path in hidden:
        return
    if not path.is_dir():
        yield path, rights & _OF_A_FILE
    elif inside := [secret for secret in hidden if secret.is_relative_to(path)]:
        yield path, _LIST  # imports need to list it, so names show
        children = {path / secret.relative_to(path).parts[0] for secret in inside}
        with suppress(OSError):
            children.update(path.iterdir())
        for child in children:
            with suppress(OSError):
                if not child.is_symlink():  # a link is as readable as what it points to
                    yield from _around(child, inside, rights)
    else:
        yield path, rights


def ruleset(rules: Iterable[Rule], isolating: bool = False) -> int:
    """A descriptor that stands for `rules`, and denies everything else.

    With `isolating`, also signals to other processes, where the kernel can.
    """
    present = version()
    known = sum(rights for rights, since in _SINCE.items() if since <= present)
    scope = _SIGNALS_AND_ABSTRACT_SOCKETS * (isolating and present >= _GUARDS_SIGNALS)
    attributes = struct.pack("QQQ", known, 0, scope)
    made = libc("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    for path, rights in rules:
        with suppress(OSError):  # it then stays denied
            target = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            try:
                rule = struct.pack("=Qi", rights & known, target)
                libc("syscall", _ADD_RULE, made, _PATH_BENEATH, rule, 0)
            finally:
                os.close(target)
    return made


def restrict(ruleset: int) -> None:
    libc("syscall", _RESTRICT_SELF, ruleset, 0)
