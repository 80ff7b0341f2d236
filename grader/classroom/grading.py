"""Grading a class, from its folder or zip to its report."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from grader.bank.assignment import Assignment, Selection
from grader.bank.catalogue import Bank
from grader.classroom.attempts import last_attempts
from grader.classroom.attribution import Attribution, attribute
from grader.classroom.earlier_runs import EarlierRuns
from grader.classroom.identity import alphabetical
from grader.classroom.ledger import Ledger, conditions, fingerprint
from grader.classroom.marking import Task, mark_all, usable_cores
from grader.classroom.reports import ClassReport
from grader.classroom.roster import read_roster
from grader.classroom.settling import settle
from grader.classroom.uploads import Upload
from grader.classroom.work import with_work
from grader.errors import UnusableInputError
from grader.language import tr
from grader.results.assessment import Assessment
from grader.results.result import Result
from grader.running.scratch import temporary_folder
from grader.running.workers import Workers

T = TypeVar("T")


class Tracker(Protocol):
    """Passes items through, and may show how many have gone by."""

    def __call__(self, items: Iterable[T], /, *, total: int, description: str) -> Iterable[T]: ...


@dataclass(frozen=True)
class Settings:
    bank: Bank
    assignment: Assignment | None  # None: every exercise that anyone submitted
    solutions: Path | None
    jobs: int | None  # None: one a core
    confined: bool
    replace: bool = False  # drop the marks of earlier runs that this one does not give again
    written: bool = False  # with no assignment: mark the written answers too


def grade_class(source: Path, ledger: Ledger, settings: Settings, track: Tracker) -> ClassReport:
    written = settings.assignment.has_written if settings.assignment else settings.written
    with temporary_folder() as scratch:
        secrets = [source, ledger.out, scratch, settings.solutions, *settings.bank.folders]
        hidden = [path.resolve() for path in secrets if path]
        with Workers(settings.confined, hidden) as workers:
            roster = read_roster(source, scratch, skip=ledger.out, documents=written)
            present = {student.name for student in roster.students}
            earlier = EarlierRuns(ledger.out, present, forget=settings.replace)
            students = track(
                roster.students, total=len(roster.students), description=tr("Reading", "Lecture")
            )
            attributions = [attribute(student, settings.bank) for student in students]
            assignment = _to_grade(attributions, settings, earlier.exercise_ids)
            attributions = [
                last_attempts(_reconsider(one, settings.bank, assignment)) for one in attributions
            ]
            kept = earlier.kept(attributions, assignment, ledger.seed)
            ledger.open()
            automatic = assignment.automatic()
            marks, reused = _marks(attributions, automatic, ledger, settings, workers, track)
        graded = [
            with_work(settle(one, assignment, marks), one, ledger.out if written else None)
            for one in attributions
        ]
    if not kept:
        ledger.drop_unused()
    reports = sorted([*kept, *graded], key=lambda report: alphabetical(report.name))
    return ClassReport(
        assignment,
        tuple(earlier.with_pages(reports)),
        roster.remarks,
        settings.confined,
        reused,
        len(kept),
        earlier.dropped_pages,
    )


def _to_grade(
    attributions: Sequence[Attribution], settings: Settings, earlier: set[str]
) -> Assignment:
    assignment = settings.assignment
    if assignment is None:
        # One student's scratch file must not add an exercise to everyone's total.
        submitted = earlier | {name for one in attributions for name in one.evident}
        submitted = submitted or {name for one in attributions for name in one.readable}
        if not submitted:
            notes = [f"{one.student.name}: {n.text}" for one in attributions for n in one.notes]
            refusal = tr(
                "No file plainly answers an exercise. Is --bank or --exercise missing?",
                "Aucun fichier ne répond clairement à un exercice. Manque-t-il --bank ou "
                "--exercise ?",
            )
            raise UnusableInputError("\n".join([refusal, *notes[:5]]))
        ids = [exercise.id for exercise in settings.bank if exercise.id in submitted]
        assignment = Assignment.from_ids(settings.bank, ids, written=settings.written)
    return assignment


def _reconsider(attribution: Attribution, bank: Bank, assignment: Assignment) -> Attribution:
    """Knowing the assignment may settle what the bank alone left in doubt."""
    ambiguous = any(note.kind == "ambiguous" for note in attribution.notes)
    if ambiguous or attribution.readable.keys() - attribution.evident - set(assignment.ids):
        return attribute(attribution.student, bank, assignment.ids)
    return attribution


def _marks(
    attributions: Sequence[Attribution],
    assignment: Assignment,
    ledger: Ledger,
    settings: Settings,
    workers: Workers,
    track: Tracker,
) -> tuple[dict[Upload, list[Result]], int]:
    """The marks of every file, and how many of them the ledger already had."""
    keys: dict[Upload, str] = {}
    marks: dict[Upload, list[Result]] = {}
    tasks = []
    for selection in assignment:
        common = ledger.seed, settings.confined, conditions(selection, settings.solutions)
        for attribution in attributions:
            for upload in attribution.readable.get(selection.exercise.id, ()):
                name = attribution.student.name
                keys[upload] = fingerprint(
                    common, name, upload.parts, upload.digest, upload.fingerprint
                )
                if recalled := ledger.recall(keys[upload]):
                    marks[upload] = recalled
                else:
                    tasks.append(Task(upload, selection.exercise.id))
    reused = len(marks)
    wanted = {task.exercise_id for task in tasks}
    selections = [selection for selection in assignment if selection.exercise.id in wanted]
    assessments = {
        selection.exercise.id: _prepared(selection, ledger.seed, settings.solutions)
        for selection in track(
            selections, total=len(selections), description=tr("Preparing", "Préparation")
        )
    }
    with closing(mark_all(tasks, assessments, workers, settings.jobs or usable_cores())) as marked:
        for task, results in track(
            marked, total=len(tasks), description=tr("Grading", "Correction")
        ):
            ledger.record(keys[task.upload], results)
            marks[task.upload] = results
    return marks, reused


def _prepared(selection: Selection, seed: int, solutions: Path | None) -> Assessment:
    assessment = Assessment(selection.exercise, seed, selection.functions, solutions)
    assessment.prepare()
    return assessment
