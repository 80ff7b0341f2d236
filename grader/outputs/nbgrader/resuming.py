"""nbgrader skips a student whose folder exists, even if a killed run left it half graded."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from nbgrader.api import (
    Assignment,
    Grade,
    Gradebook,
    GradeCell,
    SubmittedAssignment,
    SubmittedNotebook,
)
from sqlalchemy import func, select


class Progress:
    """A marker stands beside a student's folder from before it is touched until it is whole."""

    def __init__(self, converter: Any, gradebook: Gradebook) -> None:
        self._converter = converter
        self._unmarked = _without_any_mark(gradebook)
        self._kept: set[tuple[str, str]] = set()
        self._nbgraders_choice = converter.init_destination

    def unfinished(self, assignment: str, student: str) -> bool:
        return (assignment, student) in self._unmarked or self._marker(assignment, student).exists()

    def expects(self, assignment: str, student: str) -> bool:
        """A forecast of `begin`, which changes nothing."""
        converter, coursedir = self._converter, self._converter.coursedir
        if student in coursedir.student_id_exclude.split(","):
            return False
        graded = converter._format_dest(assignment, student)
        if converter.force or not Path(graded).exists() or self.unfinished(assignment, student):
            return True
        submitted = converter._format_source(assignment, student)
        stamps = (Path(folder, "timestamp.txt") for folder in (graded, submitted))
        return len({stamp.read_bytes() for stamp in stamps if stamp.is_file()}) > 1

    def begin(self, assignment: str, student: str) -> bool:
        """In place of `init_destination`: clear the folder, and say whether to grade it."""
        converter, marker = self._converter, self._marker(assignment, student)
        if student in converter.coursedir.student_id_exclude.split(","):
            return False
        unfinished, forced = self.unfinished(assignment, student), converter.force
        if unfinished and converter.coursedir.notebook_id != "*":
            self.try_again(assignment, student)  # for the other notebooks
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
        converter.force = forced or unfinished
        try:
            if self._nbgraders_choice(assignment, student):
                return True
        finally:
            converter.force = forced
        marker.unlink()
        return False

    def try_again(self, assignment: str, student: str) -> None:
        """Have the next run grade this student afresh."""
        self._kept.add((assignment, student))

    def finish(self, assignment: str, student: str) -> None:
        if (assignment, student) not in self._kept:
            self._marker(assignment, student).unlink(missing_ok=True)

    def _marker(self, assignment: str, student: str) -> Path:
        folder = Path(self._converter._format_dest(assignment, student))
        return folder.with_name(f".{folder.name}.unfinished")


def _without_any_mark(gradebook: Gradebook) -> Collection[tuple[str, str]]:
    """Who has a notebook with tests and no score at all, as any interrupted nbgrader leaves."""
    query = (
        select(Assignment.name, SubmittedAssignment.student_id)
        .join(SubmittedAssignment, SubmittedAssignment.assignment_id == Assignment.id)
        .join(SubmittedNotebook, SubmittedNotebook.assignment_id == SubmittedAssignment.id)
        .join(Grade, Grade.notebook_id == SubmittedNotebook.id)
        .join(GradeCell, GradeCell.id == Grade.cell_id)
        .where(GradeCell.cell_type == "code")
        .group_by(SubmittedNotebook.id, Assignment.name, SubmittedAssignment.student_id)
        .having(func.count(Grade.auto_score) + func.count(Grade.manual_score) == 0)
    )
    return {(assignment, student) for assignment, student in gradebook.db.execute(query)}
