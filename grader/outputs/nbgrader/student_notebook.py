"""One student's copy of one notebook, from the submitted file to its rows in the gradebook."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from nbformat import NotebookNode, from_dict
from nbgrader.api import Gradebook, SubmittedNotebook

from grader.classroom.which_file_counts import Settled, nothing_ran
from grader.handouts.notebooks import KERNELSPEC, new_notebook
from grader.language import speaking
from grader.outputs.nbgrader.database import save_marks
from grader.outputs.nbgrader.locating import Located
from grader.outputs.nbgrader.marking import examine, outcomes, write_outputs
from grader.outputs.nbgrader.master_notebook import Master
from grader.outputs.nbgrader.own_tests import run_own_tests
from grader.outputs.nbgrader.rebuilding import repair, work_in
from grader.results.assessment import Assessment
from grader.results.result import Result
from grader.running.notebooks import Cell
from grader.running.workers import Workers


class StudentNotebook:
    """It is examined as it is made, perhaps in another process, and saved later."""

    def __init__(
        self,
        name: str,
        master: Master,
        located: Located,
        assessments: Mapping[str, Assessment],
        workers: Workers,
    ) -> None:
        self._master = master
        self._located = located
        self.submitted = self._name = f"{name}.ipynb"  # then the student's own name for it
        self._to_review: set[str] = set()
        self.remarks: list[str] = []
        self.grader_errors: list[str] = []
        with speaking(master.lang):
            # Marks come first: they decide which file counts.
            marks, settled = examine(located, master, assessments, workers)
            self.notebook = self._repaired(settled)
            for test, results in marks.items():
                self._note_incidents(test, results)
            self._outcomes = outcomes(marks)

    def _repaired(self, settled: Settled) -> NotebookNode:
        """In place of nbgrader's sanitizing."""
        cells = self._cells_shown(settled)
        self._note_choice(settled)
        repaired = repair(cells, self._master)
        if repaired.damage and cells:
            self.remarks.append(f"Repaired at no cost: {'; '.join(repaired.damage)}.")
        self._to_review.update(repaired.displaced)
        kernelspec = self._master.kernelspec or KERNELSPEC
        notebook: NotebookNode = from_dict(new_notebook(repaired.cells, kernelspec=kernelspec))
        return notebook

    def save(
        self, gradebook: Gradebook, row: SubmittedNotebook, execute: Callable[[NotebookNode], None]
    ) -> None:
        """In place of Execute and SaveAutoGrades."""
        with speaking(self._master.lang):
            not_run = self._run_own_tests(self.notebook, execute)
            write_outputs(self.notebook, self._master, self._outcomes, not_run)
            save_marks(gradebook, row, self.notebook, self._master, self._to_review)

    def _run_own_tests(
        self, notebook: NotebookNode, execute: Callable[[NotebookNode], None]
    ) -> Collection[str]:
        """Returns those that could not be run."""
        tests = self._master.own_tests
        if not tests or not self._located.uploads:
            return tests
        try:
            run_own_tests(notebook, dict.fromkeys(self._master.questions, "") | tests, execute)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            self._ask_for_review(f"No kernel could run {', '.join(tests)} ({cause}).", tests)
            return tests
        return ()

    def _cells_shown(self, settled: Settled) -> Sequence[Cell]:
        """Those of the notebook that gave the marks or, if none did, that holds the most work."""
        read = {upload: upload.read().cells for upload in self._located.uploads}
        notebooks = {one: cells for one, cells in read.items() if cells and cells[0].number}
        if not notebooks:
            written = self._master.cells.keys() - self._master.questions.keys()
            if not self._located.trouble:
                self._ask_for_review("No notebook was handed in.", written)
            return ()
        work = {one: work_in(cells, self._master) for one, cells in notebooks.items()}
        answered = any(result.status != "todo" for result in settled.results)
        shown = max(notebooks, key=lambda one: (answered and one in settled.files, len(work[one])))
        self.submitted = shown.name
        for other in notebooks:
            written = work[other].keys() & self._master.cells.keys()
            if differ := [name for name in written if work[other][name] != work[shown].get(name)]:
                self._ask_for_review(f"Other written answers are in {other.name}.", differ)
        return notebooks[shown]

    def _note_choice(self, settled: Settled) -> None:
        if self._located.trouble:
            self._ask_for_review(self._located.trouble, self._master.cells)
        if (names := [one.name for one in settled.files]) not in ([], [self._name]):
            self.remarks.append(f"Graded from {', '.join(names)}.")
        for note in [*settled.notes, *nothing_ran(settled)]:
            if note.needs_a_look:
                self._ask_for_review(note.text, self._master.questions)
            else:
                self.remarks.append(note.text)

    def _note_incidents(self, test: str, results: Iterable[Result]) -> None:
        for result in results:
            if result.status == "grader_error":
                self._to_review.add(test)
                self.grader_errors.append(f"{result.function}: {result.incident or result.reason}")
            elif result.blocked:
                self._ask_for_review(f"{result.function}: {result.reason}", [test])
            elif result.crashed:
                self.remarks.append(f"{result.function}: {result.reason}")

    def _ask_for_review(self, reason: str, cells: Iterable[str]) -> None:
        self._to_review.update(cells)
        self.remarks.append(f"{reason} Left for manual grading.")
