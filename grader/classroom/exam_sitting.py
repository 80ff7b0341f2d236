"""A class that sits an exam: each student's files are read and marked for their own problem."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from grader.bank.assignment import Assignment
from grader.classroom.attempts import last_attempts
from grader.classroom.attribution import Attribution, attribute
from grader.classroom.exam import EXAM, SEATS, Exam
from grader.classroom.reports import Note, StudentReport
from grader.classroom.roster import Student
from grader.classroom.which_file_counts import unmarked
from grader.language import tr

T = TypeVar("T")


class Sitting:
    def __init__(self, exam: Exam, assignment: Assignment, students: Sequence[Student]) -> None:
        self._exam, self._assignment = exam, assignment
        known = exam.seats_of(students)
        strangers = (one for one in students if one.name not in known)
        self._guessed = exam.guessed_seats(strangers, known.values())
        self._seats = known | self._guessed

    def paper(self, student: Student) -> Assignment:
        """The exam's questions, on this student's problem. Empty if that is not known."""
        if student.name not in self._seats:
            return replace(self._assignment, selections=())
        problem = self._exam.problems[self._seats[student.name].exercise]
        own = tuple(replace(selection, exercise=problem) for selection in self._assignment)
        return replace(self._assignment, selections=own)

    def attribute(self, student: Student) -> Attribution:
        own = self.paper(student).ids
        if not own:
            return Attribution(student, {}, {}, (), frozenset())
        bank = self._exam.problems.only(own)
        return last_attempts(attribute(student, bank, own), bank)

    def pooled(self, report: StudentReport) -> StudentReport:
        """The report under the exam's own name, by which the class's tables know every problem."""
        seat = self._seats.get(report.name)
        if seat is None:
            return self._unseated(report)
        results = tuple(replace(result, exercise=EXAM) for result in report.results)
        work = replace(report.work, code=_pooled(report.work.code))
        text = tr(
            f"{report.name} is not in {SEATS}. The file's name shows the problem of "
            f"{seat.student}, on which it was marked.",
            f"{report.name} ne figure pas dans {SEATS}. Le nom du fichier désigne le problème de "
            f"{seat.student}, sur lequel il a été noté.",
        )
        notes = (*report.notes, *[Note("ambiguous", text)] * (report.name in self._guessed))
        files = _pooled(report.files)
        return replace(
            report, results=results, files=files, work=work, notes=notes, problem=seat.exercise
        )

    def _unseated(self, report: StudentReport) -> StudentReport:
        """It has no mark, rather than a zero."""
        text = tr(
            f"Not marked: the problem of {report.name} is not known. Write that name in the "
            f"student's row of {SEATS}.",
            f"Non noté : on ignore quel est le problème de {report.name}. Écrivez ce nom sur la "
            f"ligne de l'étudiant dans {SEATS}.",
        )
        [selection] = self._assignment
        blank = unmarked(selection.exercise, selection.functions, "grader_error", text)
        results = tuple(replace(result, student=report.name) for result in blank)
        return replace(report, results=results, files={EXAM: ()}, notes=(Note("ambiguous", text),))


def pooled_files(attribution: Attribution) -> Attribution:
    readable, unreadable = _pooled(attribution.readable), _pooled(attribution.unreadable)
    return replace(attribution, readable=readable, unreadable=unreadable)


def _pooled(by_exercise: Mapping[str, T]) -> dict[str, T]:
    """A student has one exercise at most."""
    return dict(zip([EXAM], by_exercise.values(), strict=False))
