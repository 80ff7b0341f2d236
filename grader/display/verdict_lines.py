"""A verdict as labelled lines, the same in a terminal, a notebook and a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from grader.language import tr
from grader.results.result import Result


@dataclass(frozen=True)
class Line:
    label: str
    text: str
    call: str = ""  # Python to copy, which is shown apart, before the text
    faint: bool = False
    code: Sequence[Sequence[str]] = ()  # shown under the text, as in `Result.code`

    @property
    def lead(self) -> str:
        return self.label and self.label + tr(":", " :")


def verdict_lines(result: Result) -> list[Line]:
    """What to do, then the evidence, then the small print. A pass has at most a warning."""
    if result.status == "pass":
        return [Line(tr("Warning", "Attention"), result.warning)] if result.warning else []
    to_fix, problem = tr("To fix", "À corriger"), tr("Problem", "Problème")
    claim = result.claim
    diagnosis = Line(tr("Diagnosis", "Diagnostic"), result.diagnosis, code=result.code)
    if result.status == "fail" and claim:
        verb = tr("return", "indiquer" if claim.startswith(("si ", "s'")) else "renvoyer")
        goal = tr(f"Make it {verb} {claim}.", f"Votre fonction doit {verb} {claim}.")
        lines = [Line(to_fix, goal), diagnosis, Line(problem, result.reason)]
    else:
        lead = {"grader_error": problem, "todo": ""}.get(result.status, to_fix)
        lines = [Line(lead, result.reason), diagnosis, Line(tr("Asked", "Demandé"), claim)]
    call, outcome = _split_call(result.example)
    lines += [
        Line(tr("Example", "Exemple"), outcome, call),
        Line(tr("Measured", "Mesuré"), result.measure, faint=True),
        Line(tr("Setting", "Cadre"), result.setting, faint=True),
    ]
    return [line for line in lines if line.text or line.call]


def _split_call(example: str) -> tuple[str, str]:
    """An example is a call, then what came of it."""
    depths = accumulate((letter == "(") - (letter == ")") for letter in example)
    ends = (at + 1 for at, depth in enumerate(depths) if depth == 0 and example[at] == ")")
    end = next(ends, 0)
    return example[:end], example[end:].strip()
