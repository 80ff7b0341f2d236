"""What goes back to Moodle or Canvas: the filled gradebook, and Moodle's zip of feedback."""

import hashlib
import json
import re
import shutil
import zipfile
from pathlib import Path
from typing import NamedTuple

from grader.classroom.enrolment import Enrolment
from grader.classroom.gradebook import Gradebook, MarkColumn, read_gradebook
from grader.classroom.out_folder import FEEDBACK
from grader.classroom.reports import ClassReport
from grader.errors import UnusableInputError
from grader.files import replacing, write_whole
from grader.language import tr

UPLOAD, FEEDBACK_ZIP = "upload", "feedback.zip"
# The download is kept, so that no later run leaves an upload with earlier marks.
_KEPT, _CHOICE = ".gradebook", ".gradebook.json"


class _Choice(NamedTuple):
    name: str
    column: str
    filled: str  # a digest


def open_gradebook(
    out: Path, path: Path | None, column: str | None, *, afresh: bool
) -> tuple[Gradebook, MarkColumn] | None:
    """The one that is given, or else that of an earlier run into `out`."""
    earlier = None if afresh else _earlier(out)
    # Our own filled copy may hold a mark that is now unknown, so its original takes its place.
    if earlier and (path is None or _digest(path) == earlier.filled):
        path = out / _KEPT / earlier.name
    if path is None:
        if column:
            raise UnusableInputError(
                tr("--column needs --gradebook.", "--column s'emploie avec --gradebook.")
            )
        return None
    gradebook = read_gradebook(path)
    if not column and earlier and earlier.column in gradebook.table.header:
        column = earlier.column
    return gradebook, gradebook.mark_column(column)


def write_upload(out: Path, report: ClassReport, enrolment: Enrolment) -> list[Path]:
    """Once the feedback pages are written. Returns the files to upload."""
    gradebook, column = enrolment.gradebook, enrolment.column
    shares = {
        row: student.score / student.points
        for student in report.students
        if student.score is not None and student.points
        for row in enrolment.rows[student.name]
    }
    filled, archive = out / UPLOAD / gradebook.path.name, out / UPLOAD / FEEDBACK_ZIP
    filled.parent.mkdir(exist_ok=True)
    with replacing(filled) as draft:
        draft.write_bytes(gradebook.filled(column, shares))
        _keep(
            out,
            gradebook,
            _Choice(filled.name, gradebook.table.header[column.index], _digest(draft)),
        )
    if gradebook.platform != "moodle":
        return [filled]
    with replacing(archive) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as zipped:
        for student in report.students:
            rows, identity = enrolment.rows[student.name], student.identity
            # For a team, the group's number: Moodle then serves every member.
            number = rows and (identity.id if identity.platform == "moodle" else rows[0].id)
            if number:
                # Moodle splits the name at "_", and skips one that starts with "." or "~".
                name = " ".join(re.findall(r"[^\W_]+", identity.name))[:60] or "Participant"
                folder = f"{name}_{number}_assignsubmission_file_"
                zipped.write(out / FEEDBACK / student.page, f"{folder}/feedback.html")
    return [filled, archive]


def withdraw_upload(out: Path) -> None:
    if earlier := _earlier(out):
        for name in (
            f"{_KEPT}/{earlier.name}",
            f"{UPLOAD}/{earlier.name}",
            f"{UPLOAD}/{FEEDBACK_ZIP}",
        ):
            (out / name).unlink(missing_ok=True)


def _earlier(out: Path) -> _Choice | None:
    try:
        choice = _Choice(*json.loads((out / _CHOICE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    return choice if (out / _KEPT / choice.name).is_file() else None


def _keep(out: Path, gradebook: Gradebook, choice: _Choice) -> None:
    (out / _KEPT).mkdir(exist_ok=True)
    with replacing(out / _KEPT / choice.name) as draft:
        shutil.copyfile(gradebook.path, draft)
        withdraw_upload(out)
    write_whole(out / _CHOICE, json.dumps(choice))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
