"""Moodle's grading worksheet and Canvas's gradebook export: who is in them, and where marks go."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.classroom.spreadsheet import Row, Table, csv_text, folded, number, read_table
from grader.errors import UnusableInputError
from grader.language import tr

# "Participant 17", with that word in the interface's language, and with or without the space.
_PARTICIPANT = re.compile(r"\s*([^\W\d_][^\d@]*?)\s*(\d+)\s*")
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)\s*", re.DOTALL)
_CANVAS_TEST_STUDENT = ("student, test", "test student")
_EXCUSED = "ex"


@dataclass(frozen=True)
class Enrolled:
    id: str  # the number in the names of the platform's zip
    name: str  # empty where Moodle hides identities
    row: int


@dataclass(frozen=True)
class MarkColumn:
    index: int
    maximum: float


@dataclass(frozen=True)
class Gradebook:
    path: Path
    platform: Literal["moodle", "canvas"]
    students: tuple[Enrolled, ...]
    table: Table

    def cells(self, student: Enrolled) -> Row:
        return self.table.rows[student.row]

    def identifying(self, column: MarkColumn) -> int:
        """How many columns, from the left, say who a student is."""
        section = self.table.column("Section") if self.platform == "canvas" else None
        return column.index if section is None else section

    def mark_column(self, name: str | None = None) -> MarkColumn:
        """The named column, or the only one that can take marks."""
        moodle = self.platform == "moodle"
        candidates = self._moodle_columns(name) if moodle else self._canvas_columns(name)
        if len(candidates) != 1:
            raise self._which_column(name, candidates)
        [index] = candidates
        maximum = self._moodle_maximum(index) if moodle else self._canvas_maximum(index)
        if not maximum or maximum < 0:
            raise self._no_maximum(self.table.header[index])
        return MarkColumn(index, maximum)

    def filled(self, column: MarkColumn, shares: Mapping[Enrolled, float]) -> bytes:
        """The file, with each share of the maximum in its cell."""
        rows = {number: list(row) for number, row in self.table.rows.items()}
        for student, share in shares.items():
            if folded(rows[student.row][column.index]) != _EXCUSED:
                # Both platforms read a point in every language. English Moodle reads 7,5 as 7.
                mark = min(round(share * column.maximum, 2), column.maximum)
                rows[student.row][column.index] = f"{mark:f}".rstrip("0").rstrip(".")
        delimiter = ";" if self.table.delimiter == ";" else ","
        text = csv_text([self.table.header, *rows.values()], delimiter)
        return text.encode("utf-8" if self.table.encoding == "utf-8" else "utf-8-sig")

    def _values(self, index: int) -> list[str]:
        inside = index < len(self.table.header)
        return [self.cells(one)[index].strip() if inside else "" for one in self.students]

    def _moodle_columns(self, name: str | None) -> list[int]:
        """In any language: the marks, then their one maximum, then a column of words."""
        known = self.table.column(name) if name else self.table.column("Grade", "Note")
        if name or (known is not None and self._moodle_maximum(known)):
            return [] if known is None else [known]
        return [
            index
            for index in range(len(self.table.header) - 2)
            if self._constant(index + 1)
            and all(not cell or number(cell) is not None for cell in self._values(index))
            and all(cell and number(cell) is None for cell in self._values(index + 2))
        ] or ([] if known is None else [known])

    def _moodle_maximum(self, index: int) -> float | None:
        known = self.table.column("Maximum grade", "Note maximale")
        return self._constant(index + 1 if known is None else known)

    def _constant(self, index: int) -> float | None:
        values = set(map(number, self._values(index)))
        return values.pop() if len(values) == 1 else None

    def _canvas_columns(self, name: str | None) -> list[int]:
        header = self.table.header
        titles = {i: _CANVAS_ASSIGNMENT.fullmatch(title) for i, title in enumerate(header)}
        if not name:
            return [index for index, found in titles.items() if found]
        return [
            index
            for index, found in titles.items()
            if folded(name) in map(folded, (header[index], *(found.groups() if found else ())))
        ]

    def _canvas_maximum(self, index: int) -> float | None:
        rows = (row for row in self.table.rows.values() if "points possible" in map(folded, row))
        return next((number(row[index]) for row in rows), None)

    def _which_column(self, name: str | None, candidates: Sequence[int]) -> UnusableInputError:
        header = self.table.header
        if self.platform == "canvas":
            candidates = candidates or self._canvas_columns(None)
        names = [header[index] for index in candidates] or list(filter(str.strip, header))
        cause = tr(
            "it does not show which column takes the marks", "la colonne à remplir est ambiguë"
        )
        if name:
            cause = tr(f"{name!r} does not name one column", f"{name!r} ne désigne pas une colonne")
        ask = tr("Give --column with one of:", "Donnez --column avec l'un de ces noms :")
        listed = "".join(f"\n  {name}" for name in names)
        return UnusableInputError(f"{self.path}{tr(':', ' :')} {cause}. {ask}{listed}")

    def _no_maximum(self, title: str) -> UnusableInputError:
        remedy = tr(
            "Grade the assignment in points, not on a scale, and download the worksheet again.",
            "Notez le devoir en points, sans barème, et téléchargez de nouveau le formulaire.",
        )
        if self.platform == "canvas":
            remedy = tr(
                "Give the assignment points, export again, and keep the row Points Possible.",
                "Donnez des points au devoir, réexportez et gardez la ligne Points Possible.",
            )
        cause = tr(
            f"{self.path} states no single number as the maximum of the column {title!r}.",
            f"{self.path} ne donne pas une note maximale unique pour la colonne {title!r}.",
        )
        return UnusableInputError(f"{cause} {remedy}")


def read_gradebook(path: Path) -> Gradebook:
    gradebook = find_gradebook(path)
    if gradebook is None:
        raise UnusableInputError(
            tr(
                f"{path} is neither Moodle's grading worksheet, whose rows start like "
                "'Participant 17', nor Canvas's gradebook export, with its columns Student, ID and "
                "Section. Or it lists no student.",
                f"{path} n'est ni le formulaire d'évaluation de Moodle, dont les lignes commencent "
                "comme « Participant17 », ni un export du carnet de notes de Canvas, avec ses "
                "colonnes Student, ID et Section. Ou bien il ne contient aucun étudiant.",
            )
        )
    return gradebook


def find_gradebook(path: Path) -> Gradebook | None:
    """None for a readable table of any other kind."""
    table = read_table(path, lambda one: bool(_canvas_students(one) or _moodle_students(one)))
    if table is None:
        return None
    canvas = _canvas_students(table)
    students = canvas or _moodle_students(table)
    first_rows: dict[str, int] = {}
    for one in students:
        if (first := first_rows.setdefault(one.id, one.row)) != one.row:
            raise UnusableInputError(
                tr(
                    f"{path}: rows {first} and {one.row} have the same id, {one.id}.",
                    f"{path} : les lignes {first} et {one.row} ont le même identifiant, {one.id}.",
                )
            )
    return Gradebook(path, "canvas" if canvas else "moodle", tuple(students), table)


def _canvas_students(table: Table) -> list[Enrolled]:
    ids = table.column("ID")
    names = [table.column(*titles) for titles in (("Student", "LastName"), ("FirstName",))]
    if ids is None or names[0] is None or table.column("Section") is None:
        return []
    students = (
        Enrolled(f"{id_:.0f}", ", ".join(row[i].strip() for i in names if i is not None), line)
        for line, row in table.rows.items()
        if (id_ := number(row[ids])) is not None
    )
    return [one for one in students if folded(one.name) not in _CANVAS_TEST_STUDENT]


def _moodle_students(table: Table) -> list[Enrolled]:
    """No header is needed, since each is in the language of the instructor's interface."""
    if sum(any(map(str.isalpha, title)) for title in table.header) < 3:  # a title, above the header
        return []
    ids = table.column("Identifier", "Identifiant")
    if ids is None:
        # Any list may number its students, but only a worksheet repeats a maximum.
        columns = list(zip(*table.rows.values(), strict=False))
        numbered = (i for i, cells in enumerate(columns) if _most(map(_participant_word, cells)))
        has_maximum = any(_most(map(number, cells)) for cells in columns)
        ids = next(numbered, None) if has_maximum else None
    if ids is None or ids >= len(table.header) or _participant_word(table.header[ids]):
        return []
    found = {line: _PARTICIPANT.fullmatch(row[ids]) for line, row in table.rows.items()}
    names = table.column("Full name", "Nom complet")
    if names is None:
        # Blind marking has no names: the status comes next, and repeats itself.
        names = (ids + 1) % len(table.header)
        distinct = {table.rows[line][names] for line in found}
        blind = names == table.column("Status", "Statut") or 2 * len(distinct) <= len(found)
        names = None if blind else names
    return [
        Enrolled(str(int(one[2])), "" if names is None else table.rows[line][names].strip(), line)
        for line, one in found.items()
        if one
    ]


def _participant_word(cell: str) -> str | None:
    found = _PARTICIPANT.fullmatch(cell)
    return found and folded(found[1])


def _most(values: Iterable[object]) -> bool:
    """Whether more than half of them are the same, and not blank."""
    counts = Counter(values)
    return any(value and 2 * count > counts.total() for value, count in counts.items())
