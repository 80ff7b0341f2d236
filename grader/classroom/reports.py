"""What grading found, for a student and for a class."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank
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
    "changed",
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
    "changed": Text("Changed since marked", "Modifié depuis la correction"),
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
class Document:
    name: str
    address: str = ""  # of its copy in the output folder


@dataclass(frozen=True)
class Work:
    """What is kept of a student's files for the instructor to read and compare."""

    code: dict[str, str] = field(default_factory=dict)  # a digest for each exercise
    prose: dict[str, str] = field(default_factory=dict)  # by item
    documents: tuple[Document, ...] = ()
    # Names by digest, of the files that nobody else would write alike.
    personal: dict[str, str] = field(default_factory=dict)
    # By item, then by file, the latest first: other prose, in versions that were replaced.
    earlier_prose: dict[str, dict[str, str]] = field(default_factory=dict)

    def version(self, item: str) -> str:
        """Changes when what a marker judges for this item does."""
        exercise, _, name = item.rpartition(".")
        judged: object = self.code.get(exercise)
        if name.startswith("written_"):
            documents = sorted(one.address for one in self.documents)
            # With no prose found, the answer may be anywhere in the file.
            judged = (
                self.prose.get(item, judged),
                documents,
                *self.earlier_prose.get(item, {}).values(),
            )
        return hashlib.sha256(ascii(judged).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class WrittenMark:
    exercise: str
    question: int
    points: float
    override: float | None = None  # the instructor's score
    comment: str = ""

    @property
    def name(self) -> str:
        return f"written_{self.question}"

    @property
    def item(self) -> str:
        return f"{self.exercise}.{self.name}"

    @property
    def pending(self) -> bool:
        return self.override is None and self.points > 0

    @property
    def score(self) -> float:
        return self.override or 0.0


Mark = Result | WrittenMark


def score_of(marks: Sequence[Mark]) -> float | None:
    """A sum with an unknown part is unknown, and must not pass for a mark."""
    return None if any(one.pending for one in marks) else sum(one.score for one in marks)


@dataclass(frozen=True)
class StudentReport:
    name: str
    results: tuple[Result, ...]  # one for every function of the assignment, in its order
    notes: tuple[Note, ...]
    # By exercise: the files that count, as the student named them.
    files: dict[str, tuple[str, ...]]
    identity: Identity = field(default_factory=Identity)
    page: str = ""  # its name in the feedback folder
    work: Work = field(default_factory=Work)
    written: tuple[WrittenMark, ...] = ()  # one for every written answer that is asked for
    problem: str = ""  # in an exam, the student's own exercise
    # By classmate: the functions that are right for their problem instead. Students are not told.
    fits: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def on_own_problem(self) -> "StudentReport":
        """With an exam's results under the id that the student's own files show."""
        if not self.problem:
            return self
        results = tuple(replace(one, exercise=self.problem) for one in self.results)
        return replace(
            self, results=results, files=dict.fromkeys([self.problem], *self.files.values())
        )

    @property
    def marks(self) -> list[Mark]:
        return [*self.results, *self.written]

    @property
    def score(self) -> float | None:
        return score_of(self.marks)

    @property
    def points(self) -> float:
        return sum(one.points for one in self.marks)

    def marks_on(self, exercise_id: str) -> list[Mark]:
        return [one for one in self.marks if one.exercise == exercise_id]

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
    absent: tuple[StudentReport, ...] = ()  # in the gradebook, with nothing handed in
    warnings: tuple[str, ...] = ()  # a mark that the instructor expects has not arrived
    problems: Bank | None = None  # of an exam
