"""Checking a student's own files, for the command and for pytest alike."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.bank.assigned import under_plan_comment
from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.calls import Failure
from grader.errors import AuthoringError, UnusableInputError, did_you_mean
from grader.language import tr
from grader.results.examination import Examination
from grader.results.result import Result
from grader.running.libraries import libraries_for
from grader.running.matching import AskedByBank, match
from grader.running.submission import Submission, read_submission
from grader.running.workers import Workers

_LIKELY = ("scipy.stats", "median", "typing")  # in the next version of any answer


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
        examination = self._examination(work.exercise)
        return rehearse(examination, work.submission, self._workers, work.file, set(only))

    def getting_ready(self, works: Sequence[Work]) -> Iterator[None]:
        """Short steps towards a prompt verdict on the next version of any of these."""
        mentions = {name for work in works for name in work.submission.mentions}
        libraries = libraries_for({*mentions, *_LIKELY})
        self._workers.keep_ready(libraries)
        for work in works:
            for function in work.exercise.functions:
                yield
                with suppress(AuthoringError):  # told when the function is checked
                    prepared = self._examination(work.exercise).prepared(function)
                    if not isinstance(prepared, Failure):
                        self._workers.keep_ready(libraries, prepared.calls)

    def _examination(self, exercise: Exercise) -> Examination:
        if exercise not in self._examinations:
            self._examinations[exercise] = Examination(exercise, self.seed)
        return self._examinations[exercise]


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
            for one in examination.mark(session, file, only, awaited=True)
        ]
