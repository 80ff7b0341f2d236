"""A class's marks as a table for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from grader.classroom.reports import ClassReport, Mark, StudentReport, score_of
from grader.classroom.spreadsheet import inert
from grader.results.result import Result


def grades_csv(report: ClassReport) -> str:
    ids = report.assignment.ids
    functions = [f"{one.exercise.id}.{f.name}" for one in report.assignment for f in one.functions]
    written = [f"{one.exercise.id}.{w.name}" for one in report.assignment for w in one.written]
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # without it, Excel garbles accented names
    # Text is quoted, so that a spreadsheet that splits on semicolons cannot cut a name in two.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(inert, ["student", "score", "points", "notes", *ids, *functions, *written]))
    writer.writerows(_row(student, ids) for student in report.students)
    return text.getvalue()


def _row(student: StudentReport, ids: Sequence[str]) -> list[str | float]:
    kinds = dict.fromkeys(note.kind for note in student.notes if note.kind != "unused")
    return [
        inert(student.name),
        _score(student.marks),
        _number(student.points),
        ", ".join(kinds),
        *(_score(student.marks_on(exercise_id)) for exercise_id in ids),
        *(_score([mark]) for mark in student.marks),
    ]


def _score(marks: Sequence[Mark]) -> str | float:
    if (score := score_of(marks)) is not None:
        return _number(score)
    return "grader_error" if any(isinstance(one, Result) and one.pending for one in marks) else ""


def _number(value: float) -> float:
    rounded = round(value, 6)
    return int(rounded) if rounded == int(rounded) else rounded
