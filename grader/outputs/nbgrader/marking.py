"""What takes the place of Execute: the confined worker's marks, written as a kernel would."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from nbformat import NotebookNode, from_dict

from grader.classroom.assessing import assess
from grader.classroom.uploads import Upload
from grader.classroom.which_file_counts import Settled, choose, unmarked
from grader.language import tr
from grader.outputs.nbgrader.cell_report import as_bundle
from grader.outputs.nbgrader.locating import Located
from grader.outputs.nbgrader.master_notebook import Master
from grader.outputs.nbgrader.rebuilding import grade_id
from grader.pictures.illustration import IN_A_TEST_CELL
from grader.results.assessment import Assessment
from grader.results.examination import our_fault
from grader.results.result import Result, Status
from grader.running.workers import Workers


def examine(
    located: Located, master: Master, assessments: Mapping[str, Assessment], workers: Workers
) -> tuple[dict[str, list[Result]], Settled]:
    """The results of each test cell, whatever happens, and the choice of files behind them."""

    def all_alike(status: Status, reason: str) -> dict[str, list[Result]]:
        return {
            name: unmarked(one.exercise, one.functions, status, reason)
            for name, one in assessments.items()
        }

    def results_of(upload: Upload) -> list[Result]:
        try:
            work = upload.read(master.given_code)
            marks = assess(work, upload.name, assessments, workers, IN_A_TEST_CELL)
        except Exception as error:
            marks = all_alike("grader_error", our_fault(error).reason)
        return [result for name in assessments for result in marks[name]]

    if not located.uploads or not assessments:
        return all_alike("error", located.trouble), Settled(())
    exercise = next(iter(master.questions.values())).exercise
    settled = choose(located.uploads, exercise, {one: results_of(one) for one in located.uploads})
    results = iter(settled.results)
    marks = {name: list(islice(results, len(one.functions))) for name, one in assessments.items()}
    return marks, settled


@dataclass(frozen=True)
class Outcome:
    results: Sequence[Result]
    shown: dict[str, str]


def outcomes(marks: Mapping[str, Sequence[Result]]) -> dict[str, Outcome]:
    return {name: Outcome(results, as_bundle(results)) for name, results in marks.items()}


def write_outputs(
    notebook: NotebookNode,
    master: Master,
    marks: Mapping[str, Outcome],
    not_run: Collection[str],
) -> None:
    """Give every test cell a score, since nbgrader takes a cell without one for a success."""
    for cell in notebook.cells:
        name = grade_id(cell) or ""
        if name in marks:
            points = float(cell.metadata.nbgrader.points)
            score = master.questions[name].score(marks[name].results, points)
            # As anywhere in nbgrader, a test that fails costs the whole cell.
            failures = [] if name in not_run else list(filter(_is_failure, cell.outputs))
            _write(cell, marks[name].shown, score, failures)
        elif name in not_run:
            note = tr("This test is graded by hand.", "Ce test est corrigé à la main.")
            _write(cell, {"text/plain": note}, 0.0)


def _is_failure(output: NotebookNode) -> bool:
    return bool(output.output_type == "error" or output.get("name") == "stderr")


def _write(
    cell: NotebookNode, shown: dict[str, str], score: float, failures: Sequence[NotebookNode] = ()
) -> None:
    # Not `v4.new_output`, which validates each against the whole schema.
    verdicts = NotebookNode(output_type="display_data", data=shown, metadata={})
    value = NotebookNode(
        output_type="execute_result", data={"text/plain": repr(score)}, metadata={}
    )
    value.execution_count = None
    cell.outputs = from_dict([verdicts, *(failures or [value])])
