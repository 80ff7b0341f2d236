"""The instructor's scores and comments. Rows are added to their file, and never changed."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.bank.assignment import Assignment
from grader.classroom.exam import EXAM
from grader.classroom.identity import alphabetical
from grader.classroom.out_folder import ADJUSTMENTS
from grader.classroom.reports import ClassReport, Note, StudentReport, WrittenMark
from grader.classroom.spreadsheet import Row, Table, csv_text, folded, inert, number, read_table
from grader.errors import UnusableInputError, did_you_mean
from grader.files import replacing, write_whole
from grader.language import tr
from grader.printable import one_line

_HISTORY = ".adjusted.json"
_COLUMNS = ("student", "item", "score", "comment")
_ROUNDING = 0.005  # pages show points to two decimals


@dataclass(frozen=True)
class Adjustment:
    row: int
    student: str
    item: str
    score: float | None
    comment: str


def read_adjustments(out: Path) -> list[Adjustment]:
    """The rows that say something."""
    table = _table(out / ADJUSTMENTS)
    found = [_adjustment(out, table, *row) for row in table.rows.items()] if table else []
    return [one for one in found if one.score is not None or one.comment]


def adjusted(report: ClassReport, out: Path) -> ClassReport:
    """With a mark for each written answer, and each row of the file applied or reported."""
    rows, strays = _by_student(read_adjustments(out), report, out)
    history = _History(out)

    def apply(student: StudentReport) -> StudentReport:
        return _applied(student, report.assignment, rows[student.name], history)

    # An absentee who has a score handed in some other way. A comment alone must not give them 0.
    scored = {name for name in rows if any(row.score is not None for row in rows[name].values())}
    present = [*report.students, *(one for one in report.absent if one.name in scored)]
    report = replace(
        report,
        students=tuple(map(apply, present)),
        absent=tuple(one for one in report.absent if one.name not in scored),
        warnings=(*report.warnings, *strays),
    )
    path = out / ADJUSTMENTS
    offered = history.offered if path.exists() else {}
    wanted = [
        (student.name, one.item)
        for student in report.students
        for one in student.written
        if one.item not in offered.get(student.name, ()) and one.item not in rows[student.name]
    ]
    # Excel locks a file that it shows. The next run then offers them.
    with suppress(PermissionError):
        _offer_rows(path, wanted)
        history.offered |= {
            one.name: [mark.item for mark in one.written] for one in report.students
        }
    history.save(report.students)
    return report


class _History:
    """Which version of the work the pages showed when each row was written."""

    def __init__(self, out: Path) -> None:
        self._path = out / _HISTORY
        self.offered: dict[str, list[str]] = {}  # an empty row that was deleted does not return
        self._shown: dict[str, dict[str, str]] = {}
        self._judged: dict[str, dict[str, list[object]]] = {}
        with suppress(OSError, ValueError, TypeError):
            self._shown, self._judged, self.offered = json.loads(self._path.read_bytes())

    def is_outdated(self, student: StudentReport, item: str, row: Adjustment) -> bool:
        now = student.work.version(item)
        judged = self._judged.setdefault(student.name, {})
        if judged.get(item, [])[:2] != [row.score, row.comment]:
            # The instructor wrote it before this run, so about what the last run showed.
            judged[item] = [
                row.score,
                row.comment,
                self._shown.get(student.name, {}).get(item, now),
            ]
        return judged[item][2] != now

    def save(self, students: Iterable[StudentReport]) -> None:
        for student in students:
            items = [one.item for one in student.marks]
            self._shown.setdefault(student.name, {}).update(
                {item: student.work.version(item) for item in items}
            )
        write_whole(self._path, json.dumps([self._shown, self._judged, self.offered]))


def _applied(
    student: StudentReport,
    assignment: Assignment,
    rows: Mapping[str, Adjustment],
    history: _History,
) -> StudentReport:
    results = (
        replace(one, override=row.score, comment=row.comment)
        if (row := rows.get(one.item))
        else one
        for one in student.results
    )
    blank = (
        WrittenMark(selection.exercise.id, part.question, part.points)
        for selection in assignment
        for part in selection.written
    )
    written = (
        replace(one, override=row.score, comment=row.comment)
        if (row := rows.get(one.item))
        else one
        for one in blank
    )
    notes = (
        Note(
            "changed",
            tr(
                f"{item}: the work has changed since row {row.row} of {ADJUSTMENTS} was written. "
                "The row still counts. Edit its score or its comment to confirm it.",
                f"{item} : le travail a changé depuis la saisie de la ligne {row.row} de "
                f"{ADJUSTMENTS}. Elle compte toujours. Modifiez sa note ou son commentaire pour "
                "la confirmer.",
            ),
        )
        for item, row in rows.items()
        if history.is_outdated(student, item, row)
    )
    return replace(
        student, results=tuple(results), written=tuple(written), notes=(*student.notes, *notes)
    )


def _by_student(
    rows: Iterable[Adjustment], report: ClassReport, out: Path
) -> tuple[dict[str, dict[str, Adjustment]], list[str]]:
    """The rows by student and by item, and a warning for each that fits nothing."""
    points = {
        f"{selection.exercise.id}.{part.name}": part.points
        for selection in report.assignment
        for part in selection.parts
    }
    items = {folded(item): item for item in points}
    directory = _Directory([*report.students, *report.absent])
    found: dict[str, dict[str, Adjustment]] = defaultdict(dict)
    problems = {student.name: student.problem for student in report.students}
    strays = []
    for row in rows:
        name, item = directory.find(row.student), items.get(folded(row.item))
        if name and (own := problems.get(name)):
            item = item or items.get(folded(row.item).replace(f"{own}.", f"{EXAM}."))
        if not name or not item:
            strays.append(_stray(row, None if name else directory.names, points))
            continue
        if row.score is not None:
            if row.score > points[item] + _ROUNDING:
                raise _refusal(
                    out,
                    row.row,
                    f"{row.score:g} is more than the {points[item]:g} that {item} is worth.",
                    f"{row.score:g} dépasse le barème de {item}, qui est de {points[item]:g}.",
                )
            row = replace(row, score=min(row.score, points[item]))
        earlier = found[name].get(item)
        found[name][item] = _merged(earlier, row, out) if earlier else row
    return found, strays


def _merged(first: Adjustment, second: Adjustment, out: Path) -> Adjustment:
    scores = {first.score, second.score} - {None}
    if len(scores) > 1:
        raise _refusal(
            out,
            second.row,
            f"row {first.row} gives another score to the same student and item. Keep one.",
            f"la ligne {first.row} donne une autre note à la même réponse. Gardez-en une seule.",
        )
    comments = dict.fromkeys(filter(None, (first.comment, second.comment)))
    return replace(first, score=next(iter(scores), None), comment="\n".join(comments))


class _Directory:
    """Finds a student by the name on the pages, or else by anything that is theirs alone."""

    def __init__(self, students: Sequence[StudentReport]) -> None:
        self.names = dict.fromkeys(student.name for student in students)
        self._aliases: dict[str, set[str]] = defaultdict(set)
        for one in students:
            for alias in filter(None, (one.name, one.identity.id, one.identity.name)):
                self._aliases[self._key(alias)].add(one.name)
            if one.identity.id:
                self._aliases[f"_{one.identity.id}"].add(one.name)

    def find(self, name: str) -> str | None:
        if name in self.names:
            return name
        # The id outlives a change of name, and a spreadsheet's damage to its letters.
        found = self._aliases[self._key(name)] or self._aliases["_" + name.rpartition("_")[2]]
        return next(iter(found)) if len(found) == 1 else None

    @staticmethod
    def _key(name: str) -> str:
        return re.sub(r"^0+(?=\d+$)", "", folded(name))  # a spreadsheet saves 007 as 7


def _stray(row: Adjustment, students: Iterable[str] | None, items: Iterable[str]) -> str:
    if students is not None:
        cause = tr(
            f"{row.student!r} does not name one student of this class.",
            f"{row.student!r} ne désigne pas un étudiant de cette classe.",
        ) + did_you_mean(row.student, students)
    else:
        cause = tr(
            f"{row.item!r} is not in this assignment.", f"{row.item!r} n'est pas dans ce devoir."
        )
        unasked = ".written_" in row.item and not any(".written_" in item for item in items)
        ask = tr(" Add --written.", " Ajoutez --written.")
        cause += ask if unasked else did_you_mean(row.item, items)
    return one_line(
        tr(
            f"Row {row.row} of {ADJUSTMENTS} was not applied: {cause}",
            f"La ligne {row.row} de {ADJUSTMENTS} n'a pas été appliquée : {cause}",
        )
    )


def _table(path: Path) -> Table | None:
    if not path.exists() or not path.stat().st_size:
        return None
    table = read_table(path, lambda one: None not in map(one.column, _COLUMNS[:3]))
    if table is None:
        header = ",".join(_COLUMNS)
        raise UnusableInputError(
            tr(f"{path} must start with: {header}", f"{path} doit commencer par : {header}")
        )
    return table


def _adjustment(out: Path, table: Table, line: int, row: Row) -> Adjustment:
    columns = [table.column(name) for name in _COLUMNS]
    student, item, score, comment = ("" if at is None else row[at].strip() for at in columns)
    if columns[3] == len(table.header) - 1:  # a comment typed with separators and no quotes
        comment = table.delimiter.join(row[columns[3] :]).rstrip(table.delimiter).strip()
    following = "".join(row[(columns[2] or 0) + 1 :][:1])
    if table.delimiter == "," and score.isdigit() and following.isdigit():
        raise _refusal(
            out,
            line,
            f"is {score},{following} one number? Write {score}.{following}, or add a word.",
            f"{score},{following} est-il un seul nombre ? Écrivez {score}.{following}, ou ajoutez "
            "un mot.",
        )
    value = number(score)
    if score and (value is None or value < 0):
        raise _refusal(
            out,
            line,
            f"the score {score[:40]!r} is not a number, 0 or more.",
            f"la note {score[:40]!r} n'est pas un nombre positif ou nul.",
        )
    return Adjustment(line, student, item, value, re.sub(r"\r\n?", "\n", comment))


def _offer_rows(path: Path, wanted: Sequence[tuple[str, str]]) -> None:
    """Empty rows, so that nobody types a name. They go in the order of the marking page."""
    table = _table(path)
    if table is None:
        table = Table(_COLUMNS, {}, ",", "utf-8-sig")
        write_whole(path, "\N{BYTE ORDER MARK}" + csv_text([_COLUMNS]))  # Excel keeps to UTF-8
    rows = list(_empty_rows(table, wanted))
    if rows:
        text = path.read_bytes().decode(table.encoding)
        text += ("" if text.endswith(("\n", "\r")) else "\r\n") + csv_text(rows, table.delimiter)
        with replacing(path) as draft:
            draft.write_bytes(text.encode(table.encoding))


def _empty_rows(table: Table, wanted: Sequence[tuple[str, str]]) -> Iterator[Row]:
    student, item = (table.column(name) or 0 for name in _COLUMNS[:2])
    there = {(folded(row[student]), folded(row[item])) for row in table.rows.values()}
    order = {name: rank for rank, name in enumerate(dict.fromkeys(name for _, name in wanted))}
    for who, what in sorted(wanted, key=lambda one: (order[one[1]], alphabetical(one[0]))):
        if (folded(who), folded(what)) not in there:
            cells = {student: inert(who), item: what}
            yield [cells.get(index, "") for index in range(len(table.header))]


def _refusal(out: Path, row: int, en: str, fr: str) -> UnusableInputError:
    path = out / ADJUSTMENTS
    return UnusableInputError(tr(f"{path}, row {row}: {en}", f"{path}, ligne {row} : {fr}"))
