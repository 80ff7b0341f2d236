"""What a graded student reads. It is given neither the seed nor a solution."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.bank.assignment import Assignment
from grader.classroom.reports import StudentReport
from grader.display.credits import credit
from grader.display.rendering import render
from grader.language import current_language
from grader.results.result import Result


@dataclass(frozen=True)
class Heading:
    id: str
    title: str
    credit: str


def headings(assignment: Assignment) -> list[Heading]:
    exercises = [selection.exercise for selection in assignment]
    return [Heading(one.id, one.wording().title, credit(one)) for one in exercises]


def feedback_page(student: StudentReport, exercises: Iterable[Heading]) -> str:
    return render("feedback.html.j2", student=student, exercises=exercises, hint=hint_elsewhere)


def hint_elsewhere(result: Result) -> str:
    """The command to type on the student's machine, where the grader's paths mean nothing."""
    language = "" if current_language() == "en" else f" --lang {current_language()}"
    return f"rectoverso hint {result.exercise} {result.question}{language}"
