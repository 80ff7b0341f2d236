"""The marks of one student's files: recalled from the ledger, or else worked out and recorded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.bank.assignment import Assignment
from grader.classroom.assessing import assess
from grader.classroom.attribution import Attribution
from grader.classroom.ledger import Ledger, conditions, fingerprint
from grader.classroom.uploads import Upload
from grader.classroom.which_file_counts import unmarked
from grader.errors import AuthoringError
from grader.pictures.illustration import IN_A_CLASS
from grader.results.assessment import Assessment
from grader.results.examination import our_fault
from grader.results.result import Result
from grader.running.workers import Workers


@dataclass
class Marked:
    marks: dict[Upload, list[Result]] = field(default_factory=dict)
    recalled: dict[str, bool] = field(default_factory=dict)  # by each file's key in the ledger


class Marker:
    def __init__(
        self,
        assignment: Assignment,
        ledger: Ledger,
        workers: Workers,
        solutions: Path | None,
        *,
        detailed: bool,
    ) -> None:
        self._ledger, self._workers, self._detailed = ledger, workers, detailed
        self.assessments = {
            one.exercise.id: Assessment(one.exercise, ledger.seed, one.functions, solutions)
            for one in assignment
        }
        common = ledger.seed, workers.confined, detailed
        self._conditions = {
            one.exercise.id: fingerprint(common, conditions(one, solutions)) for one in assignment
        }

    def unrecorded(self, attribution: Attribution) -> set[str]:
        """The exercises for which a file of this student has yet to be marked."""
        return {name for name, _, key in self._files(attribution) if key not in self._ledger}

    def __call__(self, attribution: Attribution) -> Marked:
        marked = Marked()
        for exercise_id, upload, key in self._files(attribution):
            results = self._ledger.recall(key)
            marked.recalled[key] = results is not None
            if results is None:
                results = self._mark(upload, self.assessments[exercise_id])
                self._ledger.record(key, results)
            marked.marks[upload] = results
        return marked

    def _files(self, attribution: Attribution) -> Iterator[tuple[str, Upload, str]]:
        for exercise_id, common in self._conditions.items():
            for upload in attribution.readable.get(exercise_id, ()):
                work = attribution.student.name, upload.parts, upload.digest, upload.fingerprint
                yield exercise_id, upload, fingerprint(common, work)

    def _mark(self, upload: Upload, assessment: Assessment) -> list[Result]:
        """Whatever goes wrong with one file, the others are still graded."""
        try:
            return assess(
                upload.read(),
                upload.origin,
                {0: assessment},
                self._workers,
                IN_A_CLASS,
                detailed=self._detailed,
            )[0]
        except AuthoringError:
            raise
        except Exception as error:
            reason = our_fault(error).reason
            return unmarked(assessment.exercise, assessment.functions, "grader_error", reason)
