"""What an instructor reads in a student's files, as opposed to what is run."""

import base64
import hashlib
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.classroom.attribution import Attribution
from grader.classroom.file_names import document_suffix, version
from grader.classroom.out_folder import DOCUMENTS
from grader.classroom.prose import prose_by_question
from grader.classroom.reports import Document, StudentReport, Work
from grader.classroom.uploads import Upload
from grader.errors import UnusableInputError
from grader.language import tr
from grader.running.notebooks import Cell

LONGEST_ANSWER = 20_000  # characters

_TEXT = re.compile(r"(?s)(\"\"\"|''').*?\1")
# What a stub holds already, and what any answer needs.
_GIVEN_LINE = re.compile(
    r"#|\s*(?:$|def |\) ->|import |from |raise NotImplementedError|### |# YOUR CODE)"
    r"|\s+\w+: [^=]*$|\w+ = (?:NDArray|r$)|check\("
)
# So many lines are not alike to the last space by chance, however short and right each is.
_MANY_LINES = 10


def with_work(report: StudentReport, attribution: Attribution, out: Path | None) -> StudentReport:
    """Documents are copied under `out`, if it is given."""
    code, personal = {}, {}
    prose: dict[str, str] = {}
    earlier_prose: dict[str, dict[str, str]] = {}
    uploads = attribution.student.uploads
    documents = [_document(one, out) for one in uploads if document_suffix(one.name)]
    for exercise_id, names in report.files.items():
        files = attribution.readable.get(exercise_id, [])
        read = {one: _cells(one) for one in (*files, *attribution.replaced.get(exercise_id, ()))}
        counted = {one: cells for one, cells in read.items() if one.name in names}
        code[exercise_id] = _digest(one.fingerprint.encode() for one in counted)
        latest = _latest(files)
        for number, texts in _answers(read).items():
            item = f"{exercise_id}.written_{number}"
            current = dict.fromkeys(text for one, text in texts.items() if one in latest)
            if current:
                prose[item] = _shortened("\n\n".join(current))
            if older := {text: one for one, text in texts.items() if text not in current}:
                earlier_prose[item] = {one.name: _shortened(text) for text, one in older.items()}
        tried = [one.status for one in report.of(exercise_id) if one.status != "todo"]
        for upload, cells in counted.items():
            lines = sum(
                not _GIVEN_LINE.match(line) for line in _TEXT.sub("", _code(cells)).split("\n")
            )
            if tried and (lines > len(tried) or lines >= _MANY_LINES or {*tried} != {"pass"}):
                personal[upload.digest[:20] + upload.fingerprint[:20]] = upload.name
        for upload in dict.fromkeys([*latest, *counted]):
            documents += _pictures(upload, read[upload], out) if out else ()
    linked = tuple(one.name for one in documents if one.address)
    notes = (one for one in report.notes if one.kind != "unused" or not one.text.startswith(linked))
    work = Work(code, prose, tuple(documents), personal, earlier_prose)
    return replace(report, notes=tuple(notes), work=work)


def drop_other_documents(out: Path, reports: Iterable[StudentReport]) -> None:
    linked = {out / one.address for report in reports for one in report.work.documents}
    for path in set((out / DOCUMENTS).glob("[0-9a-f]" * 20 + ".*")) - linked:
        path.unlink()


def _latest(uploads: Sequence[Upload]) -> list[Upload]:
    """Prose counts too in a file that answers no function, unless a later version replaces it."""
    latest: dict[tuple[str, ...], Upload] = {}
    for upload in uploads:
        latest.setdefault(version(upload.parts)[0], upload)
    return list(latest.values())


def _cells(upload: Upload) -> list[Cell]:
    with suppress(UnusableInputError):
        return list(upload.read().cells) if upload.copy else []
    return []


def _code(cells: Iterable[Cell]) -> str:
    texts = (cell.source for cell in cells if cell.kind == "code")
    return "\n".join(text for text in texts if "mark_question(" not in text).replace("\r", "")


def _answers(files: Mapping[Upload, Sequence[Cell]]) -> dict[int, dict[Upload, str]]:
    versions: dict[int, dict[Upload, str]] = {}
    for upload, cells in files.items():
        texts = [(cell.source, cell.kind == "code") for cell in cells]
        for number, text in prose_by_question(texts).items():
            if number and text:
                versions.setdefault(number, {})[upload] = text
    return versions


def _shortened(text: str) -> str:
    if len(text) <= LONGEST_ANSWER:
        return text
    return text[:LONGEST_ANSWER] + tr(
        " […the rest is in the file]", " […la suite est dans le fichier]"
    )


def _document(upload: Upload, out: Path | None) -> Document:
    if not (out and upload.document):
        return Document(upload.name)
    address = _address(upload.digest, document_suffix(upload.name), out)
    if not (out / address).exists():
        shutil.move(upload.document, out / address)
    return Document(upload.name, address)


def _pictures(upload: Upload, cells: Iterable[Cell], out: Path) -> Iterator[Document]:
    """Handwriting is often pasted into a notebook as a photograph."""
    for cell in cells:
        for name, formats in cell.attachments.items():
            for kind in sorted(formats.keys() & {"image/png", "image/jpeg"})[:1]:
                with suppress(ValueError):
                    content = base64.b64decode(formats[kind])
                    address = _address(_digest([content]), f".{PurePosixPath(kind).name}", out)
                    (out / address).write_bytes(content)
                    yield Document(f"{upload.name}: {name[:80]}", address)


def _address(digest: str, suffix: str, out: Path) -> str:
    """Named by its content, so that no name of a student's choosing becomes a path."""
    (out / DOCUMENTS).mkdir(exist_ok=True)
    return f"{DOCUMENTS}/{digest[:20]}{suffix}"


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:20]
