"""The instructor's view of a class: what to look at, and what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.classroom.reports import ClassReport
from grader.display.rendering import render
from grader.outputs.feedback import headings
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


def class_page(report: ClassReport, pages: Mapping[str, str]) -> str:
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
        exercises=headings(report.assignment),
        tallies=tallies,
        mistakes=_commonest_mistakes([result for column in columns for result in column]),
    )


def _commonest_mistakes(results: Sequence[Result]) -> list[list[Result]]:
    groups = defaultdict(list)
    for result in results:
        if result.mistake:
            groups[result.exercise, result.function, result.mistake].append(result)
    return sorted(groups.values(), key=len, reverse=True)[:_MISTAKES_SHOWN]
