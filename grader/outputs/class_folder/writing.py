"""Writing the results, the table and the pages of a class."""

import json
from pathlib import Path

from grader.classroom.earlier_runs import save_reports
from grader.classroom.out_folder import CLASS_PAGE, FEEDBACK, GRADES, RESULTS
from grader.classroom.reports import ClassReport
from grader.files import write_whole
from grader.outputs.class_folder.class_page import class_page
from grader.outputs.class_folder.grades_csv import grades_csv
from grader.outputs.feedback import feedback_page, headings
from grader.results.result import as_document


def write_class_folder(out: Path, report: ClassReport, seed: int) -> None:
    feedback, exercises = out / FEEDBACK, headings(report.assignment)
    feedback.mkdir(exist_ok=True)
    for name in report.dropped_pages:
        (feedback / name).unlink(missing_ok=True)
    save_reports(out, report.students, seed)  # first, as it says which pages are ours
    results = (result for student in report.students for result in student.results)
    document = json.dumps(as_document(results, seed), ensure_ascii=False)
    write_whole(out / RESULTS, f"{document}\n")
    write_whole(out / GRADES, grades_csv(report))
    for student in report.students:
        page = feedback / student.page
        # A report read back from results.json has less in it than the page that it left.
        if not (any(result.verbatim for result in student.results) and page.exists()):
            write_whole(page, feedback_page(student, exercises))
    pages = {student.name: f"{FEEDBACK}/{student.page}" for student in report.students}
    write_whole(out / CLASS_PAGE, class_page(report, pages))
