"""One student's copy of one notebook, from the submitted file to its rows in the gradebook."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

from nbformat import NotebookNode, from_dict, v4
from nbgrader.api import Gradebook, SubmittedNotebook

from grader.errors import UnusableInputError
from grader.handouts.notebooks import KERNELSPEC, new_notebook
from grader.language import speaking
from grader.outputs.nbgrader.gradebook import save_marks
from grader.outputs.nbgrader.locating import Located
from grader.outputs.nbgrader.marking import examine, write_outputs
from grader.outputs.nbgrader.master import Master
from grader.outputs.nbgrader.own_tests import run_own_tests
from grader.outputs.nbgrader.repair import repair
from grader.results.assessment import Assessment
from grader.results.result import Result
from grader.running.submission import read_submission
from grader.running.workers import Workers


class Paper:
    def __init__(
        self,
        row: SubmittedNotebook,
        gradebook: Gradebook,
        master: Master,
        examinations: Mapping[str, Assessment],
        workers: Workers,
        located: Located | None,
    ) -> None:
        self._row = row
        self._gradebook = gradebook
        self._master = master
        self._examinations = examinations
        self._workers = workers
        self._located = located
        self._unreadable = ""
        self._to_review: set[str] = set()
        self.late = bool(row.assignment.total_seconds_late > 0)
        self.remarks: list[str] = []
        self.grader_errors: list[str] = []

    def repair(self, file: Path) -> NotebookNode:
        """In place of nbgrader's sanitizing."""
        if self._located:
            file = self._located.file
            self.remarks.append(f"Graded from {file.name}.")
            if rivals := ", ".join(rival.name for rival in self._located.rivals):
                self._ask_for_review(f"Other answers are in {rivals}.", self._master.cells)
        with speaking(self._master.lang):
            try:
                cells = list(read_submission(file).cells)
            except UnusableInputError as error:
                cells, self._unreadable = [], str(error)
                self._ask_for_review(self._unreadable, self._master.cells)
            repaired = repair(cells, self._master)
        if repaired.damage and not self._unreadable:
            self.remarks.append(f"Repaired at no cost: {'; '.join(repaired.damage)}.")
        self._to_review.update(repaired.displaced)
        kernelspec = self._master.kernelspec or KERNELSPEC
        notebook: NotebookNode = from_dict(new_notebook(repaired.cells, kernelspec=kernelspec))
        return notebook

    def mark(self, repaired: Path, execute: Callable[[NotebookNode], None]) -> NotebookNode:
        """In place of Execute and SaveAutoGrades."""
        notebook: NotebookNode = v4.reads(repaired.read_text(encoding="utf-8"))
        with speaking(self._master.lang):
            marks = examine(repaired, self._examinations, self._workers, self._unreadable)
            for name, results in marks.items():
                self._note_incidents(name, results)
            write_outputs(notebook, self._master, marks, self._run_own_tests(notebook, execute))
            save_marks(self._gradebook, self._row, notebook, self._master, self._to_review)
        return notebook

    def _run_own_tests(
        self, notebook: NotebookNode, execute: Callable[[NotebookNode], None]
    ) -> Collection[str]:
        """Returns those that could not be run."""
        tests = self._master.own_tests
        if not tests or self._unreadable:
            return tests
        try:
            run_own_tests(notebook, dict.fromkeys(self._master.questions, "") | tests, execute)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            self._ask_for_review(f"No kernel could run {', '.join(tests)} ({cause}).", tests)
            return tests
        return ()

    def _note_incidents(self, test: str, results: Iterable[Result]) -> None:
        for result in results:
            if result.status == "grader_error":
                self._to_review.add(test)
                self.grader_errors.append(f"{result.function}: {result.incident or result.reason}")
            elif result.crashed:
                self.remarks.append(f"{result.function}: {result.reason}")

    def _ask_for_review(self, reason: str, cells: Iterable[str]) -> None:
        self._to_review.update(cells)
        self.remarks.append(f"{reason} Left for manual grading.")
