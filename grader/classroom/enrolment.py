"""Which rows of a gradebook are each student's, and who handed in nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.classroom.file_names import safe_name
from grader.classroom.gradebook import Enrolled, Gradebook, MarkColumn
from grader.classroom.identity import Identity
from grader.classroom.reports import ClassReport, StudentReport
from grader.classroom.spreadsheet import folded
from grader.classroom.which_file_counts import unmarked
from grader.errors import UnusableInputError
from grader.language import tr
from grader.printable import one_line

# An absentee has a page only while adjustments.csv gives them a mark.
ABSENT_PAGE = ".absent.html"


@dataclass(frozen=True)
class Enrolment:
    gradebook: Gradebook
    column: MarkColumn
    rows: Mapping[str, Sequence[Enrolled]]  # by the name of a student's report; a team has several


def enrol(
    report: ClassReport, gradebook: Gradebook, column: MarkColumn
) -> tuple[ClassReport, Enrolment]:
    """The report gains its absentees, and a warning for each student who has no row."""
    rows = _rows(report.students, gradebook, column)
    claims = Counter(row for found in rows.values() for row in found)
    if not claims:
        raise UnusableInputError(
            tr(
                f"No student of the class is in {gradebook.path}. Download it from the assignment "
                "that gave the zip. Canvas's anonymous names match nobody.",
                f"Aucun étudiant de la classe n'est dans {gradebook.path}. Téléchargez-le depuis "
                "le devoir d'où vient le zip. Les noms anonymes de Canvas n'y figurent pas.",
            )
        )
    warnings = [
        tr(
            f"{name} has no row of their own in {gradebook.path.name}: enter that mark by hand.",
            f"{name} n'a pas de ligne à son nom dans {gradebook.path.name} : saisissez sa note à "
            "la main.",
        )
        for name, found in rows.items()
        if not found
    ]
    warnings += dict.fromkeys(_shared(row, rows) for row in claims if claims[row] > 1)
    rows = {name: [row for row in found if claims[row] == 1] for name, found in rows.items()}
    absent = {
        row: _absentee(row, gradebook, report) for row in gradebook.students if not claims[row]
    }
    warnings += _canvas_groups(report.students, rows, absent.values())
    rows |= {student.name: [row] for row, student in absent.items()}
    report = replace(report, absent=tuple(absent.values()), warnings=(*report.warnings, *warnings))
    return report, Enrolment(gradebook, column, rows)


def _shared(row: Enrolled, rows: Mapping[str, Sequence[Enrolled]]) -> str:
    names = ", ".join(name for name, found in rows.items() if row in found)
    return tr(
        f"The gradebook has one row for {names}, so it was left as it was. If one of these names "
        "is kept from an earlier run, grade the whole class with --replace and the same options.",
        f"Le carnet de notes a une seule ligne pour {names} : elle n'a pas été remplie. Si l'un de "
        "ces noms date d'une correction précédente, notez toute la classe avec --replace et les "
        "mêmes options.",
    )


def _canvas_groups(
    students: Sequence[StudentReport],
    rows: Mapping[str, Sequence[Enrolled]],
    absent: Collection[StudentReport],
) -> list[str]:
    """A group's files bear its name and one member's id, and no download lists the others."""
    groups = ", ".join(
        one_line(f"{one.identity.name} ({row.name})")
        for one in students
        for row in rows[one.name]
        if one.identity.platform == "canvas"
        if not all(_letters(word) in _letters(one.identity.name) for word in row.name.split())
    )
    if not (groups and absent):
        return []
    others = "; ".join(one_line(one.identity.name) for one in absent)
    return [
        tr(
            f"These look like groups, and each mark went to one member only: {groups}. The other "
            f"members are among the students who have no mark: {others}.",
            f"Ces rendus semblent venir de groupes, et chaque note n'est allée qu'à un membre : "
            f"{groups}. Les autres membres sont parmi les étudiants sans note : {others}.",
        )
    ]


def _rows(
    students: Sequence[StudentReport], gradebook: Gradebook, column: MarkColumn
) -> dict[str, Sequence[Enrolled]]:
    by_id = {row.id: row for row in gradebook.students}
    by_word: dict[str, list[Enrolled]] = defaultdict(list)
    by_team: dict[str, list[Enrolled]] = defaultdict(list)
    for row in gradebook.students:
        about = {_letters(cell) for cell in gradebook.cells(row)[: gradebook.identifying(column)]}
        for word in {*about, row.id} - {""}:
            by_word[word].append(row)
        for word in about - {"", _letters(row.name)} if gradebook.platform == "moodle" else ():
            by_team[word].append(row)
    ours = [one.identity for one in students if one.identity.platform == gradebook.platform]
    # A team's folder bears the group's number, which may well be some participant's too.
    in_teams = any(_letters(one.name) in by_team for one in ours)
    in_teams |= gradebook.platform == "moodle" and bool(gradebook.table.column("Group", "Groupe"))

    def rows_of(identity: Identity) -> Sequence[Enrolled]:
        name, row = _letters(identity.name), by_id.get(identity.id)
        if identity.platform == "folder":
            return by_word[name] if len(by_word[name]) == 1 else ()
        if identity.platform != gradebook.platform:
            return ()
        if in_teams and name in by_team:
            return by_team[name]
        return [row] if row and (not in_teams or name.endswith(_letters(row.name))) else ()

    return {student.name: rows_of(student.identity) for student in students}


def _letters(name: str) -> str:
    """A zip's names have lost some punctuation."""
    return re.sub(r"[\W_]", "", folded(name))


def _absentee(row: Enrolled, gradebook: Gradebook, report: ClassReport) -> StudentReport:
    identity = Identity(gradebook.platform, row.id, row.name or "Participant")
    name = one_line(identity.label)
    reason = tr("Nothing was handed in.", "Rien n'a été rendu.")
    results = (
        replace(result, student=name)
        for one in report.assignment
        for result in unmarked(one.exercise, one.functions, "todo", reason)
    )
    files: dict[str, tuple[str, ...]] = dict.fromkeys(report.assignment.ids, ())
    page = f"{safe_name(identity.name)}_{row.id}{ABSENT_PAGE}"
    return StudentReport(name, tuple(results), (), files, identity, page=page)
