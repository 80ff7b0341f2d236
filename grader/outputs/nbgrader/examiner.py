"""One assignment during one run of `nbgrader autograde`: its notebooks, checks and seed."""

from functools import cached_property
from logging import Logger
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory

from grader.bank.catalogue import open_bank
from grader.bank.exercise import Exercise
from grader.outputs.nbgrader.assignment_record import Record, open_record
from grader.outputs.nbgrader.graded_question import GradedQuestion
from grader.outputs.nbgrader.master_notebook import Master, read_master
from grader.results.assessment import Assessment


class Examiner:
    def __init__(
        self, name: str, gradebook: Gradebook, coursedir: CourseDirectory, log: Logger
    ) -> None:
        self._name = name
        self._coursedir = coursedir
        self._log = log
        self._source = Path(coursedir.format_path(coursedir.source_directory, ".", name))
        try:
            notebooks = gradebook.find_assignment(name).notebooks
        except MissingEntry:
            notebooks = []  # nbgrader says so itself
        self.masters: dict[str, Master | None] = {
            notebook.name: read_master(notebook, self._source / f"{notebook.name}.ipynb")
            for notebook in notebooks
        }

    @cached_property
    def _record(self) -> Record:
        course = Path(self._coursedir.root)
        return open_record(course, self._name, shared=self._coursedir.groupshared)

    @cached_property
    def examinations(self) -> dict[str, dict[str, Assessment]]:
        """By notebook, then by test cell. Each prepares its data once, for the whole class."""
        exercises: dict[str, tuple[Exercise, Path | None]] = {}

        def examination(question: GradedQuestion) -> Assessment:
            if question.exercise not in exercises:
                exercises[question.exercise] = self._open(question)
            exercise, solutions = exercises[question.exercise]
            functions = question.functions(exercise)
            return Assessment(exercise, self._record.seed, functions, solutions)

        return {
            notebook: {name: examination(question) for name, question in master.questions.items()}
            for notebook, master in self.masters.items()
            if master
        }

    def prepare(self) -> None:
        """Before forking, or each job would."""
        for assessments in self.examinations.values():
            for assessment in assessments.values():
                assessment.prepare()

    def _open(self, question: GradedQuestion) -> tuple[Exercise, Path | None]:
        bank = None
        if question.bank:
            released = self._source / question.bank
            bank = self._folder(self._record.banks, question, f"using {released}") or released
        exercise = open_bank(bank)[question.exercise]
        exercise.checks  # noqa: B018 - a broken exercise stops the run before any mark is changed
        return exercise, self._folder(self._record.solutions, question, "no mistake will be named")

    def _folder(self, folders: dict[str, str], question: GradedQuestion, so: str) -> Path | None:
        if question.exercise not in folders:
            return None
        folder = Path(self._coursedir.root, folders[question.exercise])
        if not folder.is_dir():
            self._log.warning("%s is gone: %s for %s.", folder, so, question.exercise)
            return None
        return folder
