"""What a course remembers of an assignment: its secret seed, and where its exercises came from.

It is kept outside `source/`, whose every file nbgrader releases and copies beside submissions.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from grader.errors import UnusableInputError
from grader.files import replacing
from grader.results.examination import secret_seed

# The folder, beside an assignment's notebooks, from which students' kernels load own exercises.
RELEASED_BANK = "bank"


@dataclass
class Record:
    """Folders are by exercise id, and relative to the course if they are inside it."""

    seed: int
    banks: dict[str, str] = field(default_factory=dict)
    solutions: dict[str, str] = field(default_factory=dict)


def record_path(course: Path, assignment: str) -> Path:
    return course / "rectoverso" / f"{assignment}.json"


def open_record(course: Path, assignment: str, *, shared: bool) -> Record:
    """The assignment's record, which is given a new seed the first time."""
    path = record_path(course, assignment)
    if not path.exists():
        save_record(course, assignment, Record(secret_seed()), shared=shared)
    try:
        return Record(**json.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, TypeError) as error:
        raise UnusableInputError(
            f"{path} cannot be read ({error}). Restore it, or delete it to draw a new seed."
        ) from error


def save_record(course: Path, assignment: str, record: Record, *, shared: bool) -> None:
    """With `shared`, as in nbgrader's `groupshared`, the instructor's group may read it."""
    path = record_path(course, assignment)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.touch()
        draft.chmod(0o660 if shared else 0o600)
        draft.write_text(json.dumps(asdict(record), indent=2) + "\n", encoding="utf-8")
