"""The content of a folder or a zip, as one kind of list. No entry's name is ever used as a path."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from grader.errors import UnusableInputError
from grader.language import Text, tr
from grader.running.sibling_files import is_clutter

MB = 2**20
MAX_ZIP_BYTES = 4096 * MB
MAX_ZIP_ENTRIES = 100_000
_MAX_INDEX_BYTES = 24 * MB

_LINK = Text("It is a link, not an ordinary file.", "C'est un lien, pas un fichier ordinaire.")
# What zipfile raises on damaged archives. RuntimeError covers passwords and unknown versions.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
)


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None = None
    fault: str = ""  # why a file cannot be opened

    @property
    def is_file(self) -> bool:
        return bool(self.open or self.fault)

    def chunks(self) -> Iterator[bytes]:
        """A file's content. The sizes that a zip declares are not to be trusted: count these."""
        if self.open is None:
            raise UnusableInputError(self.fault)
        with _damage_reported(), self.open() as stream:
            yield from iter(partial(stream.read, MB), b"")


def folder_entries(folder: Path, skip: Path | None = None, *, trusted: bool) -> Iterator[Entry]:
    """Only a `trusted` folder's own links are followed: a student's may lead to a solution."""
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name):
            continue
        name = os.fsencode(path.name).decode(errors="backslashreplace")
        try:
            mode = path.stat(follow_symlinks=trusted).st_mode
            if skip and stat.S_ISDIR(mode) and skip.exists() and path.samefile(skip):
                continue
            inside = list(folder_entries(path, skip, trusted=False)) if stat.S_ISDIR(mode) else None
        except (OSError, RecursionError) as error:
            yield Entry((name, "*"), fault=_unreadable(error))
            continue
        if stat.S_ISREG(mode):
            yield Entry((name,), partial(_open, path))
        elif inside is None:
            yield Entry((name,), fault=str(_LINK))
        elif inside or not _leads_to(path, skip):
            yield Entry((name,))
            yield from (replace(entry, parts=(name, *entry.parts)) for entry in inside)


@contextmanager
def zip_entries(path: Path) -> Iterator[list[Entry]]:
    if path.stat().st_size > MAX_ZIP_BYTES:
        raise too_large(MAX_ZIP_BYTES)
    with _IndexGuard(io.FileIO(path)) as file:
        with _damage_reported():
            archive = zipfile.ZipFile(file)
        members = archive.infolist()
        if len(members) > MAX_ZIP_ENTRIES:
            raise _too_many_entries()
        entries = (_zip_entry(archive, member) for member in members)
        yield sorted((entry for entry in entries if entry.parts), key=lambda entry: entry.parts)


def too_large(limit: int) -> UnusableInputError:
    size = limit // MB
    return UnusableInputError(
        tr(f"It is over the limit of {size} MB.", f"Il dépasse la limite de {size} Mo.")
    )


class _IndexGuard(io.BufferedReader):
    """zipfile loads the whole index in one read, before its entries can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _MAX_INDEX_BYTES:
            raise _too_many_entries()
        return super().read(size)


def _leads_to(folder: Path, inner: Path | None) -> bool:
    return inner is not None and inner.resolve().is_relative_to(folder.resolve())


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _zip_entry(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Entry:
    name = member.filename.replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", ".", ".."))
    if any(map(is_clutter, parts)):
        # Its folder remains: a student who handed in nothing else is still in the class.
        return Entry(tuple(takewhile(lambda part: not is_clutter(part), parts)))
    if name.endswith("/"):
        return Entry(parts)
    if ".." in name.split("/"):
        reason = tr("Its path leads out of its folder.", "Son chemin sort de son dossier.")
    elif stat.S_ISLNK(member.external_attr >> 16):
        reason = str(_LINK)
    elif member.flag_bits & 1:
        reason = tr("It is protected by a password.", "Il est protégé par un mot de passe.")
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile expands the other methods in memory, without a bound.
        reason = tr(
            "It needs the standard zip compression (Deflate).",
            "Il faut la compression zip standard (Deflate).",
        )
    else:
        return Entry(parts, partial(archive.open, member))
    return Entry(parts, fault=reason)


def _too_many_entries() -> UnusableInputError:
    return UnusableInputError(
        tr(
            f"It is over the limit of {MAX_ZIP_ENTRIES} entries.",
            f"Il dépasse la limite de {MAX_ZIP_ENTRIES} entrées.",
        )
    )


def _unreadable(error: Exception) -> str:
    cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return tr(f"It cannot be read ({cause}).", f"Il est illisible ({cause}).")


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UnusableInputError(_unreadable(error)) from error
