"""Writing the results, the table and the pages of a class."""

import json
from pathlib import Path

from grader.classroom.ledger import SEED_FILE
from grader.classroom.reports import ClassReport
from grader.errors import UnusableInputError
from grader.files import write_whole
from grader.outputs.class_folder.class_page import class_page
from grader.outputs.class_folder.grades_csv import grades_csv
from grader.outputs.feedback import feedback_page, headings, page_names
from grader.results.result import as_document

RESULTS, GRADES, CLASS_PAGE, FEEDBACK = "results.json", "grades.csv", "index.html", "feedback"


def refuse_to_overwrite(out: Path) -> None:
    """Only the files of an earlier run may be replaced."""
    if not (out / SEED_FILE).exists():
        for name in (RESULTS, GRADES, CLASS_PAGE, FEEDBACK):
            if (out / name).exists():
                raise UnusableInputError(
                    f"{out / name} would be overwritten, and no {SEED_FILE} shows that an earlier "
                    "run wrote it. Choose another folder for --out."
                )


def write_class_folder(out: Path, report: ClassReport, seed: int) -> None:
    results = (result for student in report.students for result in student.results)
    document = json.dumps(as_document(results, seed), ensure_ascii=False)
    write_whole(out / RESULTS, f"{document}\n")
    write_whole(out / GRADES, grades_csv(report))
    names = page_names(student.name for student in report.students)
    feedback, exercises = out / FEEDBACK, headings(report.assignment)
    feedback.mkdir(exist_ok=True)
    # A page left by an earlier run would contradict the new marks.
    for stale in set(feedback.glob("*.html")) - {feedback / name for name in names.values()}:
        stale.unlink()
    for student in report.students:
        write_whole(feedback / names[student.name], feedback_page(student, exercises))
    pages = {student: f"{FEEDBACK}/{name}" for student, name in names.items()}
    write_whole(out / CLASS_PAGE, class_page(report, pages))
