"""The mark of one function, and the JSON that users' scripts read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.language import tr

FORMAT_VERSION = 1

Status = Literal["pass", "fail", "error", "todo", "grader_error"]


@dataclass(frozen=True)
class Result:
    """Its texts are plain, already worded in one language, and never hold the seed."""

    file: str
    exercise: str
    question: int
    function: str
    status: Status
    points: float
    calls: int = 0
    claim: str = ""  # what was checked
    setting: str = ""  # how many data sets, and over which parameters
    measure: str = ""  # the statistic and its tolerance bound
    reason: str = ""  # why it did not pass
    example: str = ""  # one small input that shows it
    diagnosis: str = ""  # the specific mistake
    diagnosis_kind: str = field(default="", compare=False)  # what benchmarks count it under
    # The lines that it points to. Each is its place, then pieces of which every second is marked.
    code: Sequence[Sequence[str]] = field(default=(), compare=False)
    mistake: str = ""  # the name of the known mistake that it behaves like
    crashed: bool = False
    blocked: bool = False  # it could not run here, for a cause that is not its mathematics
    absent: bool = False  # the file has no such function
    warning: str = ""  # why a pass in practice may not be one where marks are given
    further: bool = False  # the first inputs shown did not reveal it, so these are others
    incident: str = ""  # a fault of the grader, for the instructor alone: it may quote an input
    solver: str = ""  # the general-purpose optimiser or quadrature that found a right answer
    likeness: str = ""  # equal for wrong answers that agree on the same inputs
    verbatim: bool = False  # `reason` is a whole message, read back from results.json
    override: float | None = None  # the instructor's score
    comment: str = ""  # the instructor's
    student: str | None = None
    plots: Sequence[Mapping[str, Any]] = field(default=(), compare=False, repr=False)  # for pages

    @property
    def item(self) -> str:
        return f"{self.exercise}.{self.function}"

    @property
    def adjusted(self) -> bool:
        return self.override is not None or bool(self.comment)

    @property
    def excused(self) -> bool:
        """Worth nothing and absent, as from a stub that was handed out before it was added."""
        return self.absent and not self.points

    @property
    def pending(self) -> bool:
        return self.status == "grader_error" and self.override is None

    @property
    def score(self) -> float:
        if self.override is not None:
            return self.override
        return self.points if self.status == "pass" else 0.0

    @property
    def details(self) -> list[tuple[str, str]]:
        """Labelled lines, the most useful first."""
        lines = [
            (tr("Warning", "Attention"), self.warning),
            (tr("Problem", "Problème"), self.reason),
            (tr("Diagnosis", "Diagnostic"), "\n".join([self.diagnosis, *underlined(self.code)])),
            (tr("Example", "Exemple"), self.example),
            (tr("Checked", "Vérifié"), self.claim),
            (tr("Measured", "Mesuré"), self.measure),
            (tr("Setting", "Cadre"), self.setting),
        ]
        return [(label, text) for label, text in lines if text]

    @property
    def message(self) -> str:
        if self.verbatim:
            return self.reason
        return "\n".join(f"{label}{tr(':', ' :')} {text}" for label, text in self.details)

    def row(self) -> dict[str, Any]:
        student = {} if self.student is None else {"student": self.student}
        names = ("exercise", "question", "function", "status", "score", "points", "calls")
        fields = {name: getattr(self, name) for name in names}
        if self.pending:
            fields["score"] = None  # a zero would be summed as a mark
        if self.adjusted:
            fields |= {"override": self.override, "comment": self.comment}
        if self.solver:
            fields["solver"] = self.solver
        return {"file": self.file, **student, **fields, "message": self.message}


def counted(results: Sequence[Result]) -> list[Result]:
    """Without the excused functions, unless nothing else was asked."""
    return [one for one in results if not one.excused] or list(results)


def underlined(code: Iterable[Sequence[str]]) -> Iterator[str]:
    """Each line of `Result.code` in plain text, with carets under what is marked."""
    for place, *pieces in code:
        lead = f"  {place}{tr(':', ' :')} "
        carets = ("^" * len(text) if at % 2 else " " * len(text) for at, text in enumerate(pieces))
        yield lead + "".join(pieces)
        yield (" " * len(lead) + "".join(carets)).rstrip()


def as_document(results: Iterable[Result], seed: int) -> dict[str, Any]:
    """What `check --json` prints and `grade` writes."""
    return {"version": FORMAT_VERSION, "seed": seed, "results": [one.row() for one in results]}
