"""A test cell: one call that names the functions of a question and their points.

A kernel runs the call, and autograding reads it, so the two cannot disagree.
"""

import ast
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from grader.bank.exercise import Exercise
from grader.bank.signatures import Function
from grader.errors import UnusableInputError, did_you_mean
from grader.results.result import Result

# Imported again by each cell, so that no name of the student's can stand in for it.
_IMPORT = "from grader.outputs.nbgrader.kernel import mark_question"


@dataclass(frozen=True)
class GradedQuestion:
    exercise: str
    points: dict[str, float]
    lang: str = "en"
    bank: str | None = None  # the copy of an instructor's bank that is released with the notebook
    closed_forms: Sequence[str] = ()

    @property
    def total(self) -> float:
        return float(sum(self.points.values()))

    def functions(self, exercise: Exercise) -> list[Function]:
        known = {function.name: function for function in exercise.functions}
        for name in self.points.keys() - known:
            raise UnusableInputError(
                f"A test cell asks for {name}, which {exercise.id} does not have."
                + did_you_mean(name, known)
            )
        return [
            replace(known[name], points=points, closed_form=name in self.closed_forms)
            for name, points in self.points.items()
        ]

    def score(self, results: Iterable[Result], out_of: float) -> float:
        """Built in, finite and in range: nbgrader gives full marks to most other values."""
        earned = float(sum(result.score for result in results))
        return min(out_of, earned * (out_of / self.total)) if self.total else 0.0

    def source(self) -> str:
        points = "".join(f'        "{name}": {value!r},\n' for name, value in self.points.items())
        bank = f"    bank={json.dumps(self.bank)},\n" if self.bank else ""
        names = json.dumps(list(self.closed_forms), ensure_ascii=False)
        closed = f"    closed_forms={names},\n" if self.closed_forms else ""
        return (
            f"{_IMPORT}\n\nmark_question(\n"
            f"    exercise={json.dumps(self.exercise, ensure_ascii=False)},\n"
            f"    points={{\n{points}    }},\n"
            f'    lang="{self.lang}",\n{bank}{closed})'
        )


def read_question(source: str) -> GradedQuestion | None:
    """The question of a cell that holds our call and no other code."""
    if _IMPORT not in source:
        return None
    try:
        match ast.parse(source).body:
            case [ast.ImportFrom(), ast.Expr(ast.Call(ast.Name("mark_question"), [], keywords))]:
                options = {str(one.arg): ast.literal_eval(one.value) for one in keywords}
                return GradedQuestion(**options)
    except (SyntaxError, ValueError, TypeError):
        pass
    return None
