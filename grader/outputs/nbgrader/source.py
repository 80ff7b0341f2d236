"""The source notebook of one exercise in an nbgrader assignment."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.bank.assignment import Selection, Written
from grader.bank.reference_code import function_bodies
from grader.bank.signatures import Function
from grader.bank.solutions import Derivation, Solutions
from grader.handouts.notebooks import Cell, Layout, new_cell
from grader.handouts.stubs import function_stub
from grader.language import current_language, tr
from grader.outputs.nbgrader.graded_question import GradedQuestion


def nbgrader_metadata(
    grade_id: str, *, solution: bool = False, points: float | None = None
) -> dict[str, object]:
    graded = {"grade": False} if points is None else {"grade": True, "points": points}
    roles = {"solution": solution, "locked": not solution, "task": False}
    return {"schema_version": 3, "grade_id": grade_id, **roles, **graded}


class SourceLayout(Layout):
    """One test cell a question, with partial credit: nbgrader's cost grows with graded cells."""

    graded = True

    def __init__(
        self,
        selection: Selection,
        solutions: Path | None,
        released_bank: str | None,
        delimiters: tuple[str, str],
    ) -> None:
        super().__init__(selection)
        self._released_bank = released_bank
        self._delimiters = delimiters
        self._bodies: dict[str, str] = {}
        self._derivations: dict[int, Derivation] = {}
        if solutions:
            hidden = Solutions(solutions, self.exercise.id)
            self._bodies = function_bodies(hidden, {one.name for one in selection.functions})
            self._derivations = hidden.derivations()

    def given(self, name: str, kind: str, source: str) -> Cell:
        return new_cell(kind, source, nbgrader=nbgrader_metadata(self._id(name)))

    def written_answer(self, written: Written) -> Cell:
        """nbgrader replaces the whole of a solution cell that has no solution region."""
        absent = tr("(No model answer.)", "(Pas de corrigé.)")
        role = nbgrader_metadata(self._id(written.name), solution=True, points=written.points)
        model_answer = self._derivations.get(written.question, Derivation()).model_answer
        return new_cell("markdown", model_answer or absent, nbgrader=role)

    def functions(self, question: int, functions: Sequence[Function]) -> Iterator[Cell]:
        yield from map(self._answer, functions)
        yield self._test(question, functions)

    def _answer(self, function: Function) -> Cell:
        stub = function_stub(self.exercise, function, in_a_cell=True)
        opening, _, placeholder = stub.rpartition("\n")
        begin, end = (f"    ### {delimiter}" for delimiter in self._delimiters)
        source = "\n".join([opening, begin, self._bodies.get(function.name, placeholder), end])
        role = nbgrader_metadata(self._id(f"def-{function.name}"), solution=True)
        return new_cell("code", source, nbgrader=role)

    def _test(self, question: int, functions: Sequence[Function]) -> Cell:
        points = {function.name: function.points for function in functions}
        closed = [function.name for function in functions if function.closed_form]
        graded = GradedQuestion(
            self.exercise.id, points, current_language(), self._released_bank, closed
        )
        role = nbgrader_metadata(self._id(f"q{question}-test"), points=graded.total)
        return new_cell("code", graded.source(), nbgrader=role)

    def _id(self, name: str) -> str:
        """With the exercise's id, so that a cell pasted from another exercise is seen as such."""
        return re.sub(
            r"[^\w-]", lambda odd: f"u{ord(odd[0]):x}", f"{self.exercise.id}-{name}", flags=re.ASCII
        )
