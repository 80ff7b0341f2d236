"""Grading a class, from its folder or zip to its report."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank
from grader.classroom.attempts import last_attempts
from grader.classroom.attribution import Attribution, attribute
from grader.classroom.earlier_runs import EarlierRuns
from grader.classroom.exam import Exam
from grader.classroom.exam_sitting import Sitting, pooled_files
from grader.classroom.identity import alphabetical
from grader.classroom.jobs import in_jobs
from grader.classroom.ledger import Ledger
from grader.classroom.marking import Marker
from grader.classroom.misplaced_answers import MisplacedAnswers
from grader.classroom.reports import ClassReport, StudentReport
from grader.classroom.roster import Student, read_roster
from grader.classroom.which_file_counts import settle
from grader.classroom.written_work import with_work
from grader.errors import UnusableInputError
from grader.language import tr
from grader.running.scratch import temporary_folder
from grader.running.workers import Workers

T = TypeVar("T")
Reports = list[StudentReport]

# So many students nearly always show what the assignment is.
_SAMPLE = 12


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
    detailed: bool = False  # right answers too get their measures and plots
    exam: Exam | None = None  # each student has their own problem; the assignment is of any one

    @property
    def has_written(self) -> bool:
        return self.assignment.has_written if self.assignment else self.written


def grade_class(source: Path, ledger: Ledger, settings: Settings, track: Tracker) -> ClassReport:
    with temporary_folder() as scratch:
        secrets = [source, ledger.out, scratch, settings.solutions, *settings.bank.folders]
        hidden = [path.resolve() for path in secrets if path]
        with Workers(settings.confined, hidden, many=True) as workers:
            roster = read_roster(source, scratch, ledger.out, settings.has_written, settings.bank)
            present = {student.name for student in roster.students}
            earlier = EarlierRuns(ledger.out, present, forget=settings.replace)
            run = _Run(roster.students, ledger, settings, workers, track)
            if settings.exam and (assignment := settings.assignment):
                kept, graded = run.sit(settings.exam, assignment, earlier)
            else:
                assignment, kept, graded = run.grade_alike(earlier)
    if not kept:
        ledger.keep_only(run.recalled)
    reports = sorted([*kept, *graded], key=lambda report: alphabetical(report.name))
    return ClassReport(
        assignment,
        tuple(earlier.with_pages(reports)),
        roster.remarks,
        settings.confined,
        sum(run.recalled.values()),
        len(kept),
        earlier.dropped_pages,
        problems=settings.exam.problems if settings.exam else None,
    )


class _Run:
    def __init__(
        self,
        students: Sequence[Student],
        ledger: Ledger,
        settings: Settings,
        workers: Workers,
        track: Tracker,
    ) -> None:
        self._students, self._ledger, self._settings = students, ledger, settings
        self._workers, self._track = workers, track
        self._read: dict[str, Attribution] = {}
        self.recalled: dict[str, bool] = {}  # by key in the ledger: whether an earlier run had it

    @property
    def attributions(self) -> Collection[Attribution]:
        """Of the students read so far."""
        return self._read.values()

    def grade_alike(self, earlier: EarlierRuns) -> tuple[Assignment, Reports, Reports]:
        """What everyone was asked, then the students kept from earlier runs, and the others."""
        settings = self._settings
        # Reading is much of the cost, so most students are read only as they are marked.
        self.read(self._students[:_SAMPLE])
        if earlier.may_refuse or not any(one.evident for one in self.attributions):
            self.read(self._students[_SAMPLE:])
        assignment = _to_grade(self.attributions, settings, earlier.exercise_ids)
        at_stake = (_settled(one, settings.bank, assignment) for one in self.attributions)
        kept = earlier.kept(at_stake, assignment, self._ledger.seed)
        self._ledger.open()
        graded = self.grade(assignment)
        whole = _to_grade(self.attributions, settings, earlier.exercise_ids)
        return whole, kept, graded if whole.ids == assignment.ids else self.grade(whole)

    def sit(
        self, exam: Exam, assignment: Assignment, earlier: EarlierRuns
    ) -> tuple[Reports, Reports]:
        """The same, where each student has a problem of their own."""
        settings, ledger, workers = self._settings, self._ledger, self._workers
        sitting = Sitting(exam, assignment, self._students)
        at_stake = map(sitting.attribute, self._students if earlier.may_refuse else ())
        kept = earlier.kept(map(pooled_files, at_stake), assignment, ledger.seed)
        ledger.open()
        misplaced = MisplacedAnswers(exam, ledger, workers)

        def graded(student: Student) -> tuple[StudentReport, dict[str, bool]]:
            files, paper = sitting.attribute(student), sitting.paper(student)
            marker = Marker(paper, ledger, workers, settings.solutions, detailed=settings.detailed)
            marked = marker(files)
            report = sitting.pooled(with_work(settle(files, paper, marked.marks), files, None))
            report, keys = misplaced.flagged(report, files)
            return report, dict.fromkeys(keys, False) | marked.recalled

        outcomes = self._each(graded, self._students, settings.jobs, tr("Grading", "Correction"))
        for _, recalled in outcomes:
            self.recalled |= recalled
        return kept, [report for report, _ in outcomes]

    def read(self, students: Sequence[Student]) -> None:
        jobs = self._settings.jobs if len(students) > _SAMPLE else 1
        for one in self._each(self._attribution, students, jobs, tr("Reading", "Lecture")):
            self._read[one.student.name] = one

    def grade(self, assignment: Assignment) -> list[StudentReport]:
        settings, marker = self._settings, self._marker(assignment)
        out = self._ledger.out if settings.has_written else None

        def graded(student: Student) -> tuple[Attribution, StudentReport, dict[str, bool]]:
            attribution = self._attribution(student)
            settled = _settled(attribution, settings.bank, assignment)
            marked = marker(settled)
            report = with_work(settle(settled, assignment, marked.marks), settled, out)
            return attribution, report, marked.recalled

        outcomes = self._each(graded, self._students, settings.jobs, tr("Grading", "Correction"))
        for attribution, report, recalled in outcomes:
            self._read[report.name] = attribution
            for key, found in recalled.items():
                self.recalled.setdefault(key, found)
        return [report for _, report, _ in outcomes]

    def _attribution(self, student: Student) -> Attribution:
        return self._read.get(student.name) or attribute(student, self._settings.bank)

    def _marker(self, assignment: Assignment) -> Marker:
        """With the trials that will be needed prepared here, or each job would prepare them."""
        settings = self._settings
        marker = Marker(
            assignment.automatic(),
            self._ledger,
            self._workers,
            settings.solutions,
            detailed=settings.detailed,
        )
        wanted = {name for one in self.attributions for name in marker.unrecorded(one)}
        everyone = len(self._read) == len(self._students)
        needed = [one for name, one in marker.assessments.items() if name in wanted or not everyone]
        description = tr("Preparing", "Préparation")
        for assessment in self._track(needed, total=len(needed), description=description):
            assessment.prepare()
        return marker

    def _each(
        self, task: Callable[[Student], T], students: Sequence[Student], jobs: int | None, step: str
    ) -> list[T]:
        with closing(in_jobs(task, students, jobs)) as outcomes:
            return list(self._track(outcomes, total=len(students), description=step))


def _to_grade(
    attributions: Collection[Attribution], settings: Settings, earlier: set[str]
) -> Assignment:
    if settings.assignment is not None:
        return settings.assignment
    # One student's scratch file must not add an exercise to everyone's total.
    submitted = earlier | {name for one in attributions for name in one.evident}
    submitted = submitted or {name for one in attributions for name in one.readable}
    if not submitted:
        notes = [f"{one.student.name}: {n.text}" for one in attributions for n in one.notes]
        refusal = tr(
            "No file plainly answers an exercise. Is --bank or --exercise missing?",
            "Aucun fichier ne répond clairement à un exercice. Manque-t-il --bank ou --exercise ?",
        )
        raise UnusableInputError("\n".join([refusal, *notes[:5]]))
    ids = [exercise.id for exercise in settings.bank if exercise.id in submitted]
    return Assignment.from_ids(settings.bank, ids, written=settings.written)


def _settled(attribution: Attribution, bank: Bank, assignment: Assignment) -> Attribution:
    """Knowing the assignment may settle what the bank alone left in doubt."""
    ambiguous = any(note.kind == "ambiguous" for note in attribution.notes)
    if ambiguous or attribution.readable.keys() - attribution.evident - set(assignment.ids):
        attribution = attribute(attribution.student, bank, assignment.ids)
    return last_attempts(attribution, bank)
