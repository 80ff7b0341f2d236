"""The page for marking written answers: question by question, the model's and every student's."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.bank.solutions import Solutions
from grader.classroom.identity import alphabetical
from grader.classroom.reports import ClassReport
from grader.display.rendering import render
from grader.outputs.feedback import Sheet


def written_page(
    report: ClassReport, sheets: Sequence[Sheet], pages: Mapping[str, str], solutions: Path | None
) -> str:
    """`pages` gives the address of each student's feedback."""
    tasks = [
        {
            "sheet": sheet,
            "part": part,
            "item": f"{sheet.id}.{part.name}",
            "question": next(q for q in sheet.wording.questions if q.number == part.question),
            "model": Solutions(solutions, sheet.id).model_answer(part.question)
            if solutions
            else "",
        }
        for sheet in sheets
        for part in sheet.selection.written
    ]
    students = sorted(report.students, key=lambda student: alphabetical(student.name))
    return render("written.html.j2", tasks=tasks, students=students, pages=pages)
