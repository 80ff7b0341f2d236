"""The students that an output folder already holds. A run keeps them, or refuses to start."""

import csv
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from grader.bank.assignment import Assignment
from grader.classroom.attribution import Attribution
from grader.classroom.file_names import page_names
from grader.classroom.identity import Identity
from grader.classroom.lms_names import lms_owners
from grader.classroom.out_folder import FEEDBACK, GRADES, REPORTS, RESULTS
from grader.classroom.reports import Kind, Note, StudentReport
from grader.classroom.which_file_counts import unmarked
from grader.errors import UnusableInputError
from grader.files import replacing
from grader.language import tr
from grader.plain_data import rebuilt, to_json
from grader.results.result import Result


class EarlierRuns:
    """With `forget`, the students who are not `present` are dropped, and nothing is refused."""

    def __init__(self, out: Path, present: Collection[str], *, forget: bool) -> None:
        self._out, self._forget = out, forget
        self._seed: int | None = None
        self._pages: dict[str, str] = {}
        self._answered: dict[str, set[tuple[str, str]]] = {}
        self._absent: list[StudentReport] = []
        try:
            for report in self._reports():
                self._pages[report.name] = report.page
                if report.name not in present:
                    self._absent.append(report)
                    continue
                marked = (one for one in report.results if one.status in ("pass", "fail"))
                self._answered[report.name] = {(one.exercise, one.function) for one in marked}
        except (ValueError, TypeError, KeyError, csv.Error) as error:
            if not forget:
                raise self._refusal(
                    tr(
                        f"The marks in {out} cannot be read ({error!r}).",
                        f"Les notes de {out} sont illisibles ({error!r}).",
                    )
                ) from error

    @property
    def may_refuse(self) -> bool:
        return bool(self._pages) and not self._forget

    @property
    def exercise_ids(self) -> set[str]:
        """Those of the students who are kept."""
        return set() if self._forget else {name for one in self._absent[:1] for name in one.files}

    @property
    def dropped_pages(self) -> tuple[str, ...]:
        return tuple(one.page for one in self._absent) if self._forget else ()

    def kept(
        self, attributions: Iterable[Attribution], assignment: Assignment, seed: int
    ) -> list[StudentReport]:
        """The students whom this run does not grade. Raises if it would lose anyone's marks."""
        if self._forget:
            return []
        asked = {(one.exercise.id, f.name): f.points for one in assignment for f in one.functions}
        for one in attributions:
            self._refuse_loss(one, asked)
        kept = []
        for report in self._absent:
            given = (*_added_since(report, assignment), *report.results)
            results = {(one.exercise, one.function): one for one in given}
            if {key: one.points for key, one in results.items()} != asked or seed != self._seed:
                raise self._refusal(
                    tr(
                        f"{self._out} holds the marks of {report.name}, who is not in this class, "
                        f"for other questions, points or seed ({', '.join(report.files)}). To add "
                        "students, give the same --exercise or --plan as before, and no --seed.",
                        f"{self._out} contient les notes de {report.name}, qui ne figure pas dans "
                        "cette classe, pour d'autres questions, un autre barème ou une autre "
                        f"graine ({', '.join(report.files)}). Pour ajouter des étudiants, reprenez "
                        "les mêmes --exercise ou --plan, sans --seed.",
                    )
                )
            kept.append(replace(report, results=tuple(results[key] for key in asked)))
        return kept

    def with_pages(self, reports: Sequence[StudentReport]) -> list[StudentReport]:
        """A student keeps their page, and a new one takes no name that any file has."""
        taken = {path.name for path in (self._out / FEEDBACK).glob("*")} | {*self._pages.values()}
        new = (one.name for one in reports if one.name not in self._pages)
        pages = self._pages | page_names(new, taken)
        return [replace(report, page=pages[report.name]) for report in reports]

    def _refuse_loss(self, attribution: Attribution, asked: Collection[tuple[str, str]]) -> None:
        name = attribution.student.name
        handed_in = {*attribution.readable, *attribution.unreadable}
        for exercise, function in sorted(self._answered.get(name, ())):
            if (exercise, function) not in asked or exercise not in handed_in:
                raise self._refusal(
                    tr(
                        f"{self._out} holds a mark of {name} for {exercise}.{function}, which this "
                        "run would not give again: the question or the student's file is missing.",
                        f"{self._out} contient une note de {name} pour {exercise}.{function}, que "
                        "cette correction ne redonnerait pas : question ou fichier manquant.",
                    )
                )

    def _refusal(self, cause: str) -> UnusableInputError:
        remedy = tr(
            "Nothing was changed. Choose another --out, or add --replace to drop those marks.",
            "Rien n'a été modifié. Choisissez un autre --out, ou ajoutez --replace pour "
            "abandonner ces notes.",
        )
        return UnusableInputError(f"{cause}\n{remedy}")

    def _reports(self) -> Iterator[StudentReport]:
        if (self._out / REPORTS).exists():
            with (self._out / REPORTS).open("rb") as lines:
                self._seed = json.loads(lines.readline())["seed"]
                yield from (rebuilt(StudentReport, json.loads(line)) for line in lines)
        elif (self._out / RESULTS).exists():
            document = json.loads((self._out / RESULTS).read_bytes())
            self._seed = document["seed"]
            yield from _from_rows(document["results"], _kinds_of_note(self._out / GRADES))


def _added_since(report: StudentReport, assignment: Assignment) -> Iterator[Result]:
    """A function that is worth nothing changes no mark, so an earlier run may well lack it."""
    reason = tr("Not asked when this work was marked.", "Non demandée lors de la correction.")
    files = {one.exercise: one.file for one in report.results}
    for selection in assignment:
        exercise, free = selection.exercise, (f for f in selection.functions if not f.points)
        for result in unmarked(exercise, free, "todo", reason, files.get(exercise.id, "")):
            yield replace(result, student=report.name, absent=True)


def save_reports(out: Path, reports: Iterable[StudentReport], seed: int) -> None:
    with replacing(out / REPORTS) as draft, draft.open("w", encoding="ascii", newline="") as file:
        print(to_json({"seed": seed}), file=file)
        for report in reports:
            print(to_json(report), file=file)


def _from_rows(
    rows: Iterable[Mapping[str, Any]], kinds: Mapping[str, Sequence[Kind]]
) -> Iterator[StudentReport]:
    """As much as results.json tells, for a folder that has no more, such as release 0.1.0's."""
    students = defaultdict(list)
    fields = ("file", "exercise", "question", "function", "status", "points", "calls", "student")
    for row in rows:
        known = {name: row[name] for name in fields}
        students[row["student"]].append(Result(**known, reason=row["message"], verbatim=True))
    pages = page_names(students)
    text = tr("Noted by an earlier run.", "Signalé lors d'une correction précédente.")
    for name, results in students.items():
        files: dict[str, tuple[str, ...]] = {one.exercise: () for one in results}
        files |= {one.exercise: (one.file.rpartition("/")[2],) for one in results if one.file}
        notes = tuple(Note(kind, text) for kind in kinds.get(name, ()))
        parts = {part for one in results for part in one.file.split("/")}
        identities = (owner.identity for owner in lms_owners(parts, ()).values())
        identity = next((one for one in identities if one.label == name), Identity(name=name))
        yield StudentReport(name, tuple(results), notes, files, identity, page=pages[name])


def _kinds_of_note(table: Path) -> dict[str, list[Kind]]:
    if not table.exists():
        return {}
    with table.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return {
            row.get("student", ""): [k for k in get_args(Kind) if k in (row.get("notes") or "")]
            for row in csv.DictReader(file)
        }
