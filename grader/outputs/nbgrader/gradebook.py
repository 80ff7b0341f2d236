"""nbgrader's database: one connection for a run, and one transaction for a notebook's marks."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.api import Gradebook, SubmittedNotebook
from nbgrader.converters import autograde
from nbgrader.coursedir import CourseDirectory

from grader.language import tr
from grader.outputs.nbgrader.master import Master
from grader.outputs.nbgrader.repair import grade_id


@contextmanager
def shared_gradebook(coursedir: CourseDirectory) -> Iterator[Gradebook]:
    """Also lent to Autograde, which would open five more for each student."""
    with Gradebook(coursedir.db_url, coursedir.course_id) as gradebook:

        @contextmanager
        def lent(*_: object) -> Iterator[Gradebook]:
            # In MySQL, a transaction left open would not see what others have written since.
            gradebook.db.rollback()
            try:
                yield gradebook
            finally:
                gradebook.db.rollback()

        autograde.Gradebook = lent
        try:
            yield gradebook
        finally:
            autograde.Gradebook = Gradebook


def save_marks(
    gradebook: Gradebook,
    submission: SubmittedNotebook,
    notebook: NotebookNode,
    master: Master,
    to_review: Collection[str],
) -> None:
    """By SaveAutoGrades' rules, and with the cells of `to_review` left for manual grading."""
    cells = {grade_id(cell): cell for cell in notebook.cells}
    for grade in submission.grades:
        name = master.grade_ids[grade.cell_id]
        if not utils.is_grade(cells[name]):
            continue
        score, _ = utils.determine_grade(cells[name])
        # What did pass is kept, but an undecided cell is never recorded as a zero.
        grade.auto_score = None if name in to_review and not score else score
        grade.needs_manual_grade = (
            name in to_review or score is None or grade.manual_score is not None
        )
    for comment in submission.comments:
        name = master.grade_ids[comment.cell_id]
        cell = cells[name]
        blank = cell.source == master.cells[name]["source"] and not utils.is_task(cell)
        unanswered = tr("No response.", "Pas de réponse.")
        comment.auto_comment = unanswered if blank and name not in to_review else None
    submission.late_submission_penalty = None
    gradebook.db.commit()
    gradebook.db.expunge_all()  # or each commit would walk the rows of every earlier student


def review_zeros(gradebook: Gradebook, assignment: str, student: str, notebook: str) -> None:
    gradebook.db.rollback()  # SaveAutoGrades has written through a connection of its own
    for grade in gradebook.find_submission_notebook(notebook, assignment, student).grades:
        grade.needs_manual_grade |= not grade.auto_score
    gradebook.db.commit()
