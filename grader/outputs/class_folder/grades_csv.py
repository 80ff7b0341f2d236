"""A class's marks as a table for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from grader.classroom.reports import ClassReport, StudentReport
from grader.results.result import Result

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")


def grades_csv(report: ClassReport) -> str:
    ids = report.assignment.ids
    functions = [f"{one.exercise.id}.{f.name}" for one in report.assignment for f in one.functions]
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # without it, Excel garbles accented names
    # Text is quoted, so that a spreadsheet that splits on semicolons cannot cut a name in two.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, ["student", "score", "points", "notes", *ids, *functions]))
    writer.writerows(_row(student, ids) for student in report.students)
    return text.getvalue()


def _row(student: StudentReport, ids: Sequence[str]) -> list[str | float]:
    kinds = dict.fromkeys(note.kind for note in student.notes if note.kind != "unused")
    return [
        _inert(student.name),
        _score(student.results),
        _number(sum(result.points for result in student.results)),
        ", ".join(kinds),
        *(_score(student.of(exercise_id)) for exercise_id in ids),
        *(_score([result]) for result in student.results),
    ]


def _score(results: Sequence[Result]) -> str | float:
    """A sum that includes a grader error is unknown, and must not pass for a mark."""
    if any(result.status == "grader_error" for result in results):
        return "grader_error"
    return _number(sum(result.score for result in results))


def _number(value: float) -> float:
    rounded = round(value, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def _inert(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
