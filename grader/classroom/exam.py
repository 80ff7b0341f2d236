"""An exam in which each student has a problem of their own: who has which.

For the class's tables, all its problems are one exercise named `exam`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.bank.wording import Wording
from grader.classroom.file_names import code_name, version
from grader.classroom.identity import alphabetical
from grader.classroom.roster import Student
from grader.classroom.spreadsheet import csv_text, inert, read_table
from grader.errors import UnusableInputError
from grader.files import write_whole
from grader.language import tr

EXAM, SEATS = "exam", "exam.csv"
_COLUMNS = ("student", "id", "exercise", "handout")


@dataclass(frozen=True)
class Seat:
    student: str
    id: str  # on Moodle or Canvas, if the roster was a gradebook
    exercise: str = ""
    handout: str = ""  # the name of its folder


@dataclass(frozen=True)
class AnyProblem(Exercise):
    """One problem, standing for all: they have the same questions and points."""

    @property
    def id(self) -> str:
        return EXAM

    def wording(self) -> Wording:
        title = tr("A problem for each student", "Un problème par étudiant")
        return replace(super().wording(), title=title)


@dataclass(frozen=True)
class Exam:
    seats: tuple[Seat, ...]
    problems: Bank

    @cached_property
    def any_problem(self) -> Exercise:
        return AnyProblem(self.problems[self.seats[0].exercise].folder)

    def seats_of(self, students: Sequence[Student]) -> dict[str, Seat]:
        """By id or else by name, for the students whom that leaves in no doubt."""
        by_id = {seat.id: seat for seat in self.seats if seat.id}
        by_name = defaultdict(set)
        for seat in self.seats:
            for spelling in {*spellings(seat.student), letters(seat.handout), seat.id}:
                by_name[spelling].add(seat)
        by_folder = {seat.handout: seat for seat in self.seats}
        found = {
            one.name: by_id[one.identity.id]
            for one in students
            if one.identity.platform in ("moodle", "canvas") and one.identity.id in by_id
        }
        identified = set(found.values())
        for student in (one for one in students if one.name not in found):
            namesakes = by_name[letters(student.identity.name or student.name)] - identified
            if student.name in by_folder:
                found[student.name] = by_folder[student.name]
            elif len(namesakes) == 1:
                [found[student.name]] = namesakes
        return found

    def guessed_seats(self, students: Iterable[Student], taken: Iterable[Seat]) -> dict[str, Seat]:
        """By the name of a student's file, where no other student has a claim to that problem."""
        free = {seat.exercise: seat for seat in set(self.seats).difference(taken)}
        claims = {student.name: free.keys() & _stems(student) for student in students}
        claimants = Counter(exercise for claim in claims.values() for exercise in claim)
        return {
            name: free[exercise]
            for name, claim in claims.items()
            for exercise in claim
            if len(claim) == claimants[exercise] == 1
        }


def letters(name: str) -> str:
    """What is left of a name on any platform: no case, accent, space or punctuation."""
    return re.sub(r"[\W_]", "", alphabetical(name)[0])


def spellings(name: str) -> set[str]:
    """With the family name first or last."""
    words = re.split(r"[\s,]+", name)
    return {letters("".join(words[start:] + words[:start])) for start in range(len(words))} - {""}


def _stems(student: Student) -> set[str]:
    names = (code_name(version(upload.parts)[0][-1]) for upload in student.uploads)
    return {name.stem for name in names if name}


def read_seats(folder: Path) -> list[Seat]:
    """Empty if the bank is not an exam."""
    path = folder / SEATS
    if not path.is_file():
        return []
    table = read_table(path, lambda one: None not in map(one.column, _COLUMNS))
    if table is None:
        columns = ", ".join(_COLUMNS)
        raise UnusableInputError(
            tr(f"{path} needs the columns {columns}.", f"Il faut à {path} les colonnes {columns}.")
        )
    indices = [table.column(name) or 0 for name in _COLUMNS]
    rows = table.rows.values()
    return [Seat(*(row[i].strip().removeprefix("'") for i in indices)) for row in rows]


def write_seats(folder: Path, seats: Iterable[Seat]) -> None:
    rows = [_COLUMNS, *([inert(cell) for cell in astuple(seat)] for seat in seats)]
    write_whole(folder / SEATS, "\N{BYTE ORDER MARK}" + csv_text(rows))


def is_whole_exam(assignment: Assignment) -> bool:
    """Other exercises of the same bank are graded as usual, but not in the same run."""
    if EXAM in assignment.ids and len(assignment.ids) > 1:
        raise UnusableInputError(
            tr(
                f"Grade {EXAM} alone, and other exercises with another --out.",
                f"Notez {EXAM} seul, et les autres exercices avec un autre --out.",
            )
        )
    return EXAM in assignment.ids


def open_exam(bank: Bank) -> Exam | None:
    """The exam that an instructor's bank holds, if it holds one."""
    folder = bank.folders[-1].parent
    seats = read_seats(folder)
    if not seats:
        return None
    try:
        problems = bank.only([seat.exercise for seat in seats])
    except UnusableInputError as error:
        raise UnusableInputError(f"{folder / SEATS}{tr(':', ' :')} {error}") from error
    first = problems[seats[0].exercise]
    for other in (one for one in problems if one.functions != first.functions):
        raise UnusableInputError(
            tr(
                f"{folder / SEATS}: {other.id} and {first.id} differ in their questions or points.",
                f"{folder / SEATS} : {other.id} et {first.id} n'ont pas les mêmes questions ou le "
                "même barème.",
            )
        )
    return Exam(tuple(seats), problems)
