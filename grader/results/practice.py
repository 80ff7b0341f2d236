"""Checking a student's own files, for the command and for pytest alike."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from grader.bank.assigned import under_plan_comment
from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.errors import UnusableInputError, did_you_mean
from grader.language import tr
from grader.results.examination import Examination
from grader.results.result import Result
from grader.running.matching import AskedByBank, match
from grader.running.submission import Submission, read_submission
from grader.running.workers import Workers


class NoExerciseError(UnusableInputError):
    """A file that answers no exercise. A folder may well hold some."""


@dataclass(frozen=True)
class Work:
    file: str  # the path as the student gave it
    exercise: Exercise
    submission: Submission


def read_work(file: str, bank: Bank) -> Work:
    path = Path(file)
    submission = read_submission(path)
    if exercise_id := match(submission, AskedByBank(bank)):
        code = "\n".join(cell.source for cell in submission.cells)
        return Work(file, under_plan_comment(bank[exercise_id], code, bank), submission)
    raise NoExerciseError(
        tr(
            f"{file} has neither the name of an exercise nor the functions of one.",
            f"{file} n'a ni le nom d'un exercice, ni ses fonctions.",
        )
        + did_you_mean(path.name, (f"{exercise.id}{path.suffix}" for exercise in bank))
    )


class Practice:
    """One seed for any number of checks, so that a new verdict comes from a new answer."""

    def __init__(self, workers: Workers, seed: int) -> None:
        self.seed = seed
        self._workers = workers
        self._examinations: dict[Exercise, Examination] = {}

    def mark(self, work: Work, only: Iterable[str] = ()) -> list[Result]:
        """The results of every function, or of those named."""
        examination = self._examinations.setdefault(
            work.exercise, Examination(work.exercise, self.seed)
        )
        return rehearse(examination, work.submission, self._workers, work.file, set(only))


def rehearse(
    examination: Examination,
    submission: Submission,
    workers: Workers,
    file: str,
    only: Collection[str] = (),
) -> list[Result]:
    """With a warning on each pass that rests on something that graded code may lack."""
    with workers.load(submission) as session:
        session.watch()
        return [
            replace(one, warning=session.warning(one.function)) if one.status == "pass" else one
            for one in examination.mark(session, file, only)
        ]
