"""Which files a process may open. Landlock can only allow, so hiding means allowing the rest."""

import os
import struct
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.running.linux.kernel import libc

# The same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_PATH_BENEATH = 1

_EXECUTE, WRITE_FILE, READ_FILE, _LIST = 1, 2, 4, 8
_MAKE_DEVICES = 1 << 6 | 1 << 11
# How many rights over files each version knows. Devices' ioctl, the last, is left to seccomp.
_RIGHTS = {1: 13, 2: 14}
_MOST_RIGHTS = 15
OWN_FOLDER = (2**_MOST_RIGHTS - 1) & ~(_EXECUTE | _MAKE_DEVICES)

Rule = tuple[bytes, int]


def version() -> int:
    """0 where the kernel or the container has no Landlock."""
    try:
        return libc("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def reading_rules(readable: Iterable[Path], hidden: Collection[Path]) -> list[Rule]:
    """All of `readable` but `hidden`. Where one is inside the other, the inner one decides."""
    roots = {path.resolve() for path in readable if path.exists()}
    secrets = {path.resolve() for path in hidden}
    rules = {rule for root in roots for rule in _around(root, secrets)}
    return [(os.fsencode(path), rights) for path, rights in rules]


def _around(path: Path, hidden: Collection[Path]) -> Iterator[tuple[Path, int]]:
    if path in hidden:
        return
    if not path.is_dir():
        yield path, READ_FILE
    elif inside := [secret for secret in hidden if secret.is_relative_to(path)]:
        yield path, _LIST  # imports need to list it, so names show
        for child in path.iterdir():
            if not child.is_symlink():  # a link is as readable as what it points to
                yield from _around(child, inside)
    else:
        yield path, READ_FILE | _LIST


def ruleset(rules: Iterable[Rule]) -> int:
    """A descriptor that stands for `rules`, and denies everything else."""
    known = 2 ** _RIGHTS.get(version(), _MOST_RIGHTS) - 1
    made = libc("syscall", _CREATE_RULESET, struct.pack("Q", known), 8, 0)
    for path, rights in rules:
        with suppress(FileNotFoundError, PermissionError):  # it then stays denied
            target = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            rule = struct.pack("=Qi", rights & known, target)
            libc("syscall", _ADD_RULE, made, _PATH_BENEATH, rule, 0)
            os.close(target)
    return made


def restrict(ruleset: int) -> None:
    libc("syscall", _RESTRICT_SELF, ruleset, 0)
