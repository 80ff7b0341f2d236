"""What grading found, for a student and for a class."""

from dataclasses import dataclass, field
from typing import Literal

from grader.bank.assignment import Assignment
from grader.classroom.identity import Identity
from grader.language import Text
from grader.results.result import Result

Kind = Literal[
    "grader error",
    "ambiguous",
    "unreadable",
    "crashed",
    "blocked",
    "nothing ran",
    "missing",
    "resubmitted",
    "late",
    "unused",
]

_LABELS: dict[Kind, Text] = {
    "grader error": Text("Grader error", "Erreur du correcteur"),
    "ambiguous": Text("Ambiguous", "Ambigu"),
    "unreadable": Text("Unreadable", "Illisible"),
    "crashed": Text("Crashed", "Interrompu"),
    "blocked": Text("Could not run", "Exécution impossible"),
    "nothing ran": Text("Nothing ran", "Rien n'a été exécuté"),
    "missing": Text("Missing", "Manquant"),
    "resubmitted": Text("Resubmitted", "Rendu à nouveau"),
    "late": Text("Late", "En retard"),
    "unused": Text("Unused file", "Fichier inutilisé"),
}


@dataclass(frozen=True)
class Note:
    """The student reads its text too."""

    kind: Kind
    text: str

    @property
    def label(self) -> str:
        return str(_LABELS[self.kind])

    @property
    def needs_a_look(self) -> bool:
        return self.kind not in ("resubmitted", "late", "unused")


@dataclass(frozen=True)
class StudentReport:
    name: str
    results: tuple[Result, ...]  # one for every function of the assignment, in its order
    notes: tuple[Note, ...]
    # By exercise: the files that count, as the student named them.
    files: dict[str, tuple[str, ...]]
    identity: Identity = field(default_factory=Identity)
    page: str = ""  # its name in the feedback folder

    @property
    def needs_a_look(self) -> bool:
        return any(note.needs_a_look for note in self.notes)

    def of(self, exercise_id: str) -> list[Result]:
        return [result for result in self.results if result.exercise == exercise_id]


@dataclass(frozen=True)
class ClassReport:
    assignment: Assignment
    students: tuple[StudentReport, ...]
    remarks: tuple[str, ...]
    confined: bool
    reused: int  # files whose marks an earlier run had recorded
    kept: int = 0  # students of earlier runs, whom this one did not grade
    dropped_pages: tuple[str, ...] = ()  # of those whom it was told to forget
