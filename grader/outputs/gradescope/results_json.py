"""A student's marks in Gradescope's format. Every text is plain, so none is read as markup."""

from collections.abc import Iterator
from typing import Any

from grader.bank.assignment import Assignment
from grader.classroom.reports import StudentReport
from grader.language import tr
from grader.outputs.feedback import hint_elsewhere
from grader.results.result import Result, counted


def document(report: StudentReport, assignment: Assignment) -> dict[str, Any]:
    failed = any(result.status == "grader_error" for result in report.results)
    notes = [note.text for note in report.notes if note.kind not in ("crashed", "grader error")]
    notes += _announcements(assignment)
    hinted = {selection.exercise.id for selection in assignment if selection.hints}
    shown = {"visibility": assignment.verdicts}
    flags = [f"{note.label}: {note.text}" for note in report.notes if note.needs_a_look]
    return {
        "score": round(sum(result.score for result in report.results), 6),
        "output": "\n".join([failure_notice(), *notes] if failed else notes),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {"grader_error": failed, "needs_a_look": flags},
        "tests": [_test(one, one.exercise in hinted) | shown for one in counted(report.results)],
        **shown,
    }


def _announcements(assignment: Assignment) -> Iterator[str]:
    if assignment.verdicts != "visible":
        yield tr(
            "Your work was received. This assignment does not show its verdicts yet.",
            "Votre travail a été reçu. Ce devoir n'affiche pas encore ses verdicts.",
        )
    if points := sum(part.points for selection in assignment for part in selection.written):
        yield tr(
            f"Written answers are marked by hand, and are not in this score. Points: {points:g}.",
            f"Les réponses rédigées sont notées à part, à la main. Points : {points:g}.",
        )


def failure_document(cause: str = "") -> dict[str, Any]:
    """Gradescope demands a score, so the text says that this one is not a mark."""
    output = f"{failure_notice()}\n{cause}".strip()
    extra = {"grader_error": True}
    return {"score": 0, "output": output, "output_format": "text", "extra_data": extra}


def failure_notice() -> str:
    return tr(
        "THE GRADER FAILED, so this score is not your mark. Please tell your instructor.",
        "LE CORRECTEUR A ÉCHOUÉ : ce score n'est pas votre note. Prévenez votre enseignant.",
    )


def _test(result: Result, hinted: bool) -> dict[str, Any]:
    name = f"{result.exercise}, Q{result.question}{tr(':', ' :')} {result.function}"
    test = {"name": name, "output": result.message, "extra_data": {"status": result.status}}
    if result.status == "grader_error":
        return test  # with no score and no status, it is shown as neither a pass nor a failure
    if hinted and result.status != "pass":
        test["output"] = (
            f"{result.message}\n{tr('Hints:', 'Indications :')} {hint_elsewhere(result)}"
        )
    status = "passed" if result.status == "pass" else "failed"
    return {**test, "score": result.score, "max_score": result.points, "status": status}
