"""What takes the place of Execute: the confined worker's marks, written as a kernel would."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode, v4

from grader.calls import Failure
from grader.classroom.assessing import assess
from grader.classroom.settling import unmarked
from grader.language import tr
from grader.outputs.nbgrader.master import Master
from grader.outputs.nbgrader.repair import grade_id
from grader.outputs.nbgrader.report import as_bundle
from grader.pictures.illustration import IN_A_TEST_CELL
from grader.results.assessment import Assessment
from grader.results.examination import our_fault
from grader.results.result import Result
from grader.running.submission import read_submission
from grader.running.workers import Workers


def examine(
    file: Path, assessments: Mapping[str, Assessment], workers: Workers, unreadable: str = ""
) -> dict[str, list[Result]]:
    """The results of each test cell, whatever happens."""
    failure = Failure("error", unreadable)
    if not unreadable:
        try:
            return assess(read_submission(file), file.name, assessments, workers, IN_A_TEST_CELL)
        except Exception as error:
            failure = our_fault(error)
    return {
        name: unmarked(one.exercise, one.functions, failure.status, failure.reason, file.name)
        for name, one in assessments.items()
    }


def write_outputs(
    notebook: NotebookNode,
    master: Master,
    marks: Mapping[str, Sequence[Result]],
    not_run: Collection[str],
) -> None:
    """Give every test cell a score, since nbgrader takes a cell without one for a success."""
    for cell in notebook.cells:
        name = grade_id(cell) or ""
        if name in marks:
            points = float(cell.metadata.nbgrader.points)
            score = master.questions[name].score(marks[name], points)
            # As anywhere in nbgrader, a test that fails costs the whole cell.
            failures = [] if name in not_run else list(filter(_is_failure, cell.outputs))
            _write(cell, as_bundle(marks[name]), score, failures)
        elif name in not_run:
            note = tr("This test is graded by hand.", "Ce test est corrigé à la main.")
            _write(cell, {"text/plain": note}, 0.0)


def _is_failure(output: NotebookNode) -> bool:
    return bool(output.output_type == "error" or output.get("name") == "stderr")


def _write(
    cell: NotebookNode, shown: dict[str, str], score: float, failures: Sequence[NotebookNode] = ()
) -> None:
    value = v4.new_output("execute_result", {"text/plain": repr(score)})
    cell.outputs = [v4.new_output("display_data", shown), *(failures or [value])]
