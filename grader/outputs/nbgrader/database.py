"""nbgrader's database: one connection for a run, and one transaction for a notebook's marks."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.api import Comment, Grade, Gradebook, SubmittedAssignment, SubmittedNotebook, new_uuid
from nbgrader.converters import autograde
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import Boolean, bindparam

from grader.language import tr
from grader.outputs.nbgrader.master_notebook import Master
from grader.outputs.nbgrader.rebuilding import grade_id

# Rows are written in bulk: as objects, they cost more than marking the student does.
_SET_GRADE, _SET_COMMENT = (
    table.update().where(
        table.c.cell_id == bindparam("cell"), table.c.notebook_id == bindparam("paper")
    )
    for table in (Grade.__table__, Comment.__table__)
)
_SET_GRADE = _SET_GRADE.values(
    needs_manual_grade=bindparam("review", type_=Boolean)
    | Grade.__table__.c.manual_score.is_not(None)
)


class _QuickGradebook(Gradebook):  # type: ignore[misc]
    def __init__(self, *arguments: str) -> None:
        super().__init__(*arguments)
        self._layouts: dict[str, tuple[str, list[tuple[str, list[str], list[str]]]]] = {}

    def add_submission(self, assignment: str, student: str, **options: Any) -> Any:
        """The same rows as nbgrader's own."""
        if assignment not in self._layouts:
            found = self.find_assignment(assignment)
            self._layouts[assignment] = found.id, list(map(_layout, found.notebooks))
        assignment_id, notebooks = self._layouts[assignment]
        submission = {"id": new_uuid(), "assignment_id": assignment_id, "student_id": student}
        submission["timestamp"] = utils.parse_utc(options.get("timestamp"))
        rows: dict[Any, list[dict[str, Any]]] = {
            SubmittedAssignment: [submission],
            SubmittedNotebook: [],
            Grade: [],
            Comment: [],
        }
        for notebook, graded, commented in notebooks:
            paper = {"id": new_uuid(), "assignment_id": submission["id"], "notebook_id": notebook}
            rows[SubmittedNotebook].append(paper)
            for kind, cells in ((Grade, graded), (Comment, commented)):
                rows[kind] += [{"cell_id": cell, "notebook_id": paper["id"]} for cell in cells]
        for kind, values in rows.items():
            if values:
                self.db.execute(kind.__table__.insert(), values)
        self.db.commit()
        return self.db.get(SubmittedAssignment, submission["id"])


def _layout(notebook: Any) -> tuple[str, list[str], list[str]]:
    """Its key, then those of its cells that take a grade, and of those that take a comment."""
    tasks = [cell.id for cell in notebook.task_cells]
    graded = [cell.id for cell in notebook.grade_cells]
    return notebook.id, graded + tasks, [cell.id for cell in notebook.solution_cells] + tasks


@contextmanager
def shared_gradebook(coursedir: CourseDirectory) -> Iterator[Gradebook]:
    """Also lent to Autograde, which would open five more for each student."""
    with _QuickGradebook(coursedir.db_url, coursedir.course_id) as gradebook:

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
    grades, comments = [], []
    for key, name in master.grade_ids.items():
        cell, row = cells[name], {"cell": key, "paper": submission.id}
        if utils.is_grade(cell):
            score, _ = utils.determine_grade(cell)
            # What did pass is kept, but an undecided cell is never recorded as a zero.
            score = None if name in to_review and not score else score
            grades.append(row | {"auto_score": score, "review": name in to_review or score is None})
        blank = cell.source == master.cells[name]["source"] and not utils.is_task(cell)
        unanswered = tr("No response.", "Pas de réponse.")
        comment = unanswered if blank and name not in to_review else None
        comments.append(row | {"auto_comment": comment})
    gradebook.db.execute(_SET_GRADE, grades)
    gradebook.db.execute(_SET_COMMENT, comments)
    submission.late_submission_penalty = None
    gradebook.db.commit()


def review_zeros(gradebook: Gradebook, assignment: str, student: str, notebook: str) -> None:
    gradebook.db.rollback()  # SaveAutoGrades has written through a connection of its own
    for grade in gradebook.find_submission_notebook(notebook, assignment, student).grades:
        grade.needs_manual_grade |= not grade.auto_score
    gradebook.db.commit()
