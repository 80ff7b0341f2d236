"""Which rows of a gradebook are each student's, and who handed in nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.classroom.gradebook import Enrolled, Gradebook, MarkColumn
from grader.classroom.identity import Identity
from grader.classroom.naming import safe_name
from grader.classroom.reports import ClassReport, StudentReport
from grader.classroom.settling import unmarked
from grader.classroom.spreadsheet import folded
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
    rows = {name: [row for row in found if claims[row] == 1] for name, found in rows.items()}
    warnings = [
        tr(
            f"{name} has no row of their own in {gradebook.path.name}: enter that mark by hand.",
            f"{name} n'a pas de ligne à son nom dans {gradebook.path.name} : saisissez sa note à "
            "la main.",
        )
        for name, found in rows.items()
        if not found
    ]
    absent = {
        row: _absentee(row, gradebook, report) for row in gradebook.students if not claims[row]
    }
    rows |= {student.name: [row] for row, student in absent.items()}
    report = replace(report, absent=tuple(absent.values()), warnings=(*report.warnings, *warnings))
    return report, Enrolment(gradebook, column, rows)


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
