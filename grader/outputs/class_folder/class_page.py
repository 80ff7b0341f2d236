"""The instructor's view of a class: what to look at, and what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from grader.classroom.copying import likenesses
from grader.classroom.identity import alphabetical
from grader.classroom.reports import ClassReport, Mark, score_of
from grader.display.rendering import render
from grader.outputs.feedback import Sheet
from grader.results.result import Result, Status

_MISTAKES_SHOWN = 12


@dataclass(frozen=True)
class Tally:
    """The class's outcomes on one function."""

    exercise: str
    question: int
    function: str
    statuses: Counter[Status]

    @property
    def pass_rate(self) -> float | None:
        """Among the students for whom the grader gave a verdict."""
        judged = self.statuses.total() - self.statuses["grader_error"]
        return self.statuses["pass"] / judged if judged else None


def class_page(
    report: ClassReport,
    pages: Mapping[str, str],
    exercises: Sequence[Sheet],
    uploads: Sequence[str] = (),
) -> str:
    """`pages` gives the address of each student's feedback."""
    columns = list(zip(*(student.results for student in report.students), strict=True))
    tallies = [
        Tally(first.exercise, first.question, first.function, Counter(r.status for r in column))
        for column in columns
        for first in column[:1]
    ]
    return render(
        "class.html.j2",
        report=report,
        pages=pages,
        exercises=exercises,
        uploads=uploads,
        everyone=sorted((*report.students, *report.absent), key=lambda one: alphabetical(one.name)),
        means=[
            *(_mean(one.marks_on(sheet.id) for one in report.students) for sheet in exercises),
            _mean(one.marks for one in report.students),
        ],
        solved=[found for column in columns if (found := [one for one in column if one.solver])],
        likenesses=likenesses(report.students, _own_answers(report, exercises)),
        tallies=tallies,
        mistakes=_commonest_mistakes([result for column in columns for result in column]),
    )


def _own_answers(report: ClassReport, exercises: Sequence[Sheet]) -> dict[str, dict[str, str]]:
    sheets = {sheet.id: sheet for sheet in exercises}
    return {
        student.name: {
            mark.item: sheets[mark.exercise].answer(student, mark).text for mark in student.written
        }
        for student in report.students
    }


def _mean(students: Iterable[Sequence[Mark]]) -> float | None:
    """Of those whose marks are all known."""
    scores = [score for score in map(score_of, students) if score is not None]
    return fmean(scores) if scores else None


def _commonest_mistakes(results: Sequence[Result]) -> list[list[Result]]:
    groups = defaultdict(list)
    for result in results:
        if result.mistake:
            groups[result.exercise, result.function, result.mistake].append(result)
    return sorted(groups.values(), key=len, reverse=True)[:_MISTAKES_SHOWN]
