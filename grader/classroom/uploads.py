"""One student's files, with their zips opened and their code and data copied aside."""

import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from grader.classroom.file_entries import MB, Entry, too_large, zip_entries
from grader.classroom.file_names import code_name, document_suffix, is_zip, safe_name, version
from grader.errors import UnusableInputError
from grader.language import tr
from grader.running.limits import LARGEST_FILE, LARGEST_SIBLINGS
from grader.running.sibling_files import Folder, may_be_data
from grader.running.submission import Submission, read_submission

MAX_STUDENT_BYTES = 500 * MB
MAX_STUDENT_FILES = 2000
MAX_CLASS_BYTES = 16_384 * MB
MAX_NESTING = 3


@dataclass(frozen=True)
class Upload:
    parts: tuple[str, ...]  # its path among the student's files
    origin: str  # its path as the instructor gave it, through any zips
    copy: Path | None = None  # of a script or a notebook
    digest: str = ""
    fault: str = ""  # why it could not be read
    document: Path | None = None  # the copy of a PDF or the like, where proofs are marked
    fingerprint: str = ""  # once it has been read: of its code, with the modules and data it uses
    uses: frozenset[str] = frozenset()  # and the names of those
    # The copies of all the student's code and data, by path.
    copies: Mapping[tuple[str, ...], Path] = field(default_factory=dict, compare=False, repr=False)

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def read(self, given: Iterable[str] = ()) -> Submission:
        assert self.copy
        return _read(_Source(self.copy, tuple(given), self._beside))

    def _beside(self, wanted: Callable[[str], bool]) -> Iterator[tuple[str, Path]]:
        depth = len(self.parts) - 1
        near = {
            parts[depth:]: copy
            for parts, copy in self.copies.items()
            if parts[:depth] == self.parts[:-1] and parts[depth:] and copy != self.copy
        }
        by_age = sorted(near, key=lambda parts: version(parts)[1])
        renamed = {as_written(parts): near[parts] for parts in by_age}
        for parts, copy in sorted((renamed | near).items()):
            if wanted(parts[0]):
                yield "/".join(parts), copy


@dataclass(frozen=True)
class _Source:
    copy: Path  # which never changes, nor do the copies beside it
    given: tuple[str, ...]
    beside: Folder = field(compare=False)


@lru_cache(maxsize=8)
def _read(source: _Source) -> Submission:
    """A file is read to find its exercise, then at once to be marked."""
    return read_submission(source.copy, source.beside, source.given)


def as_written(parts: tuple[str, ...]) -> tuple[str, ...]:
    """A platform or a browser may have renamed helpers.py to helpers-1.py, or helpers.py.txt."""
    return *parts[:-1], *version((str(code_name(parts[-1]) or parts[-1]),))[0]


def across_attempts(uploads: Sequence[Upload], attempts: Sequence[str]) -> list[Upload]:
    """Students hand in again only what they changed, so an attempt may need another's modules.

    Its own come first, unless a later attempt holds nothing but new versions of its files.
    """
    held: dict[str, dict[tuple[str, ...], Path]] = {attempt: {} for attempt in attempts}
    for parts, copy in next((one.copies for one in uploads if one.copy), {}).items():
        held[parts[0]][parts[1:]] = copy
    latest = {parts: copy for files in held.values() for parts, copy in files.items()}
    copies = {}
    for index, (attempt, own) in enumerate(held.items()):
        seen = latest | own
        for later in (held[name] for name in attempts[index + 1 :]):
            seen |= later if later.keys() < own.keys() else {}
        copies[attempt] = {(attempt, *parts): copy for parts, copy in seen.items()}
    return [replace(one, copies=copies[one.parts[0]]) if one.copy else one for one in uploads]


class ClassTooLargeError(Exception):
    """Unlike one student's fault, it stops the run."""


class Unpacker:
    def __init__(self, scratch: Path, documents: bool = False) -> None:
        self._documents = documents
        self._document_bytes = 0
        self._folders = (scratch / str(number) for number in itertools.count())
        self._class_bytes = 0
        self._student_bytes = 0
        self._copies: dict[tuple[str, ...], Path] = {}

    def uploads(self, files: Iterable[tuple[Upload, Entry]]) -> list[Upload]:
        """All of one student's files. Past a limit, an upload with a fault says so."""
        self._student_bytes, self._document_bytes, self._copies = 0, 0, {}
        found = (one for upload, entry in files for one in self._unpack(upload, entry, 0))
        uploads = list(itertools.islice(found, MAX_STUDENT_FILES + 1))
        if len(uploads) > MAX_STUDENT_FILES:
            fault = tr(
                f"It and the files after it are past the limit of {MAX_STUDENT_FILES} files.",
                f"Lui et les suivants dépassent la limite de {MAX_STUDENT_FILES} fichiers.",
            )
            uploads[-1] = Upload(uploads[-1].parts, uploads[-1].origin, fault=fault)
        return uploads

    def _unpack(self, upload: Upload, entry: Entry, depth: int) -> Iterator[Upload]:
        name = upload.parts[-1]
        try:
            if code := code_name(name):
                copy, digest = self._copy(entry, safe_name(code.stem) + code.suffix, LARGEST_FILE)
                self._copies[upload.parts] = copy
                yield replace(upload, copy=copy, digest=digest, copies=self._copies)
            elif is_zip(name):
                yield from self._unzip(upload, entry, depth)
            else:
                digest = ""
                if may_be_data(name):
                    with suppress(UnusableInputError):  # code that needs it is told so
                        copy, digest = self._copy(entry, "data", LARGEST_SIBLINGS)
                        self._copies[upload.parts] = copy
                if self._documents and document_suffix(name) and not entry.fault:
                    yield self._document(upload, entry)
                else:
                    yield Upload(upload.parts, upload.origin, digest=digest, fault=entry.fault)
        except UnusableInputError as error:
            yield Upload(upload.parts, upload.origin, fault=str(error))

    def _document(self, upload: Upload, entry: Entry) -> Upload:
        """Counted apart, so that a scan costs the code no mark. Too large, it is only named."""
        code_bytes, self._student_bytes = self._student_bytes, self._document_bytes
        try:
            copy, digest = self._copy(entry, "document", MAX_STUDENT_BYTES)
            return Upload(upload.parts, upload.origin, digest=digest, document=copy)
        except UnusableInputError:
            return upload
        finally:
            self._document_bytes, self._student_bytes = self._student_bytes, code_bytes

    def _unzip(self, upload: Upload, entry: Entry, depth: int) -> Iterator[Upload]:
        if depth == MAX_NESTING:
            raise UnusableInputError(
                tr(
                    f"Zips are opened only {MAX_NESTING} levels deep.",
                    f"Les zips ne sont ouverts que sur {MAX_NESTING} niveaux.",
                )
            )
        copy, _ = self._copy(entry, "nested.zip", MAX_STUDENT_BYTES)
        with zip_entries(copy) as entries:
            for inner in entries:
                if inner.is_file:
                    origin = "/".join((upload.origin, *inner.parts))
                    nested = Upload((*upload.parts, *inner.parts), origin)
                    yield from self._unpack(nested, inner, depth + 1)
        copy.unlink()

    def _copy(self, entry: Entry, name: str, limit: int) -> tuple[Path, str]:
        folder = next(self._folders)
        folder.mkdir()
        digest = hashlib.sha256()
        with (folder / name).open("wb") as copy:
            for chunk in entry.chunks():
                self._count(len(chunk))
                if copy.tell() + len(chunk) > limit:
                    raise too_large(limit)
                digest.update(chunk)
                copy.write(chunk)
        return folder / name, digest.hexdigest()

    def _count(self, size: int) -> None:
        self._student_bytes += size
        if self._student_bytes > MAX_STUDENT_BYTES:
            limit = MAX_STUDENT_BYTES // MB
            raise UnusableInputError(
                tr(
                    f"The files are over the limit of {limit} MB in all, once unpacked.",
                    f"Une fois décompressés, les fichiers dépassent la limite de {limit} Mo.",
                )
            )
        self._class_bytes += size
        if self._class_bytes > MAX_CLASS_BYTES:
            raise ClassTooLargeError(
                f"It unpacks to more than {MAX_CLASS_BYTES // MB} MB. Grade it in several parts."
            )
