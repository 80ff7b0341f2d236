"""Writing the results, the table and the pages of a class."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.classroom.adjustments import adjusted
from grader.classroom.earlier_runs import save_reports
from grader.classroom.enrolment import ABSENT_PAGE, enrol
from grader.classroom.gradebook import Gradebook, MarkColumn
from grader.classroom.jobs import in_jobs
from grader.classroom.out_folder import CLASS_PAGE, FEEDBACK, GRADES, RESULTS, WRITTEN_PAGE
from grader.classroom.reports import ClassReport, StudentReport
from grader.classroom.written_work import drop_other_documents
from grader.files import write_whole
from grader.outputs.class_folder.class_page import class_page
from grader.outputs.class_folder.grades_csv import grades_csv
from grader.outputs.class_folder.upload import withdraw_upload, write_upload
from grader.outputs.class_folder.written_page import written_page
from grader.outputs.feedback import Sheet, feedback_page, sheets
from grader.results.result import as_document

_PAGES_BEFORE_JOBS = 30


def write_class_folder(
    out: Path,
    report: ClassReport,
    seed: int,
    solutions: Path | None = None,
    gradebook: tuple[Gradebook, MarkColumn] | None = None,
    jobs: int | None = None,
) -> tuple[ClassReport, list[Path]]:
    """Returns the report under the instructor's adjustments, and the files to upload."""
    feedback, exercises = out / FEEDBACK, sheets(report.assignment)
    feedback.mkdir(exist_ok=True)
    for name in report.dropped_pages:
        (feedback / name).unlink(missing_ok=True)
    save_reports(out, report.students, seed)  # first, as it says which pages are ours
    drop_other_documents(out, report.students)
    report, enrolment = enrol(report, *gradebook) if gradebook else (report, None)
    report = adjusted(report, out)
    write_whole(out / RESULTS, _results_json(report, seed))
    write_whole(out / GRADES, grades_csv(report))
    for stale in set(feedback.glob(f"*{ABSENT_PAGE}")) - {
        feedback / s.page for s in report.students
    }:
        stale.unlink()
    _write_pages(feedback, report, exercises, jobs)
    pages = {student.name: f"{FEEDBACK}/{student.page}" for student in report.students}
    if report.assignment.has_written:
        write_whole(out / WRITTEN_PAGE, written_page(report, exercises, pages, solutions))
    else:
        (out / WRITTEN_PAGE).unlink(missing_ok=True)
    if enrolment:
        uploads = write_upload(out, report, enrolment)
    else:
        uploads = []
        withdraw_upload(out)
    addresses = [path.relative_to(out).as_posix() for path in uploads]
    write_whole(out / CLASS_PAGE, class_page(report, pages, exercises, addresses))
    return report, uploads


def _write_pages(
    folder: Path, report: ClassReport, exercises: Sequence[Sheet], jobs: int | None
) -> None:
    def write(student: StudentReport) -> None:
        own = exercises
        if report.problems and student.problem:
            problem = report.problems[student.problem]
            own = [Sheet(replace(one, exercise=problem)) for one in report.assignment]
        if not _has_less_than(student, folder / student.page):
            write_whole(folder / student.page, feedback_page(student.on_own_problem(), own))

    # The first pages compile the templates, which the jobs then inherit.
    list(in_jobs(write, report.students[:_PAGES_BEFORE_JOBS], 1))
    list(in_jobs(write, report.students[_PAGES_BEFORE_JOBS:], jobs))


def _results_json(report: ClassReport, seed: int) -> str:
    document = as_document(
        (one for student in report.students for one in student.on_own_problem().results), seed
    )
    if report.assignment.has_written:
        document["written"] = [
            {
                "student": student.name,
                "exercise": one.exercise,
                "question": one.question,
                "score": None if one.pending else one.score,
                "points": one.points,
                "comment": one.comment,
            }
            for student in report.students
            for one in student.written
        ]
    return json.dumps(document, ensure_ascii=False) + "\n"


def _has_less_than(student: StudentReport, page: Path) -> bool:
    """A report read back from results.json is poorer than the page that its run left."""
    if student.written or not student.results or not page.exists():
        return False
    untouched = all(result.verbatim and not result.adjusted for result in student.results)
    return untouched and b"data-adjusted" not in page.read_bytes()
