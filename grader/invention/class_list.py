"""The students of an exam, from a gradebook, a table or a list of names."""

from pathlib import Path

from grader.classroom.exam import Seat, letters
from grader.classroom.gradebook import find_gradebook
from grader.classroom.spreadsheet import Table, read_table
from grader.errors import UnusableInputError
from grader.language import tr
from grader.printable import one_line

_WHOLE = ("student", "students", "full name", "étudiant", "étudiante", "étudiants", "nom complet")
_FAMILY = ("name", "names", "last name", "lastname", "surname", "nom", "noms", "nom de famille")
_GIVEN = ("first name", "firstname", "given name", "prénom")


def read_class_list(path: Path) -> list[Seat]:
    """Seats that have no problem yet."""
    if gradebook := find_gradebook(path):
        return [Seat(one_line(one.name) or "Participant", one.id) for one in gradebook.students]
    names = {row: one_line(name.strip()) for row, name in _names(path).items() if letters(name)}
    if not names:
        raise UnusableInputError(
            tr(
                f"{path} names no student. Give one name a line, or a Moodle or Canvas gradebook.",
                f"{path} ne nomme aucun étudiant. Donnez un nom par ligne, ou un carnet de notes "
                "de Moodle ou de Canvas.",
            )
        )
    first_rows: dict[str, int] = {}
    for row, name in names.items():
        if (first := first_rows.setdefault(letters(name), row)) != row:
            raise UnusableInputError(
                tr(
                    f"{path}: lines {first} and {row} both name {name}. Tell them apart, or give "
                    "the gradebook, which has ids.",
                    f"{path} : les lignes {first} et {row} nomment toutes deux {name}. "
                    "Distinguez-les, ou donnez le carnet de notes, qui a des identifiants.",
                )
            )
    return [Seat(name, "") for name in names.values()]


def _names(path: Path) -> dict[int, str]:
    """By line."""
    if table := read_table(path, lambda one: len(one.header) > 1 and bool(_name_columns(one))):
        columns = _name_columns(table)
        return {n: " ".join(row[i].strip() for i in columns) for n, row in table.rows.items()}
    # One name a line, which may hold a comma.
    table = read_table(path, lambda _: True)
    if table is None:
        return {}
    rows = dict(table.rows)
    if not _name_columns(table):
        rows = {min(rows, default=2) - 1: table.header} | rows
    return {n: ", ".join(filter(None, map(str.strip, row))) for n, row in rows.items()}


def _name_columns(table: Table) -> list[int]:
    whole, family, given = (table.column(*titles) for titles in (_WHOLE, _FAMILY, _GIVEN))
    if family is not None:
        return [family] if given is None else [given, family]
    return [one for one in (whole, given) if one is not None][:1]
