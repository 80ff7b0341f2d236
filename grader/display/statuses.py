"""How each status and each mark is shown, in every view."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.language import Text
from grader.results.result import Result, Status


@dataclass(frozen=True)
class Look:
    symbol: str
    label: Text
    terminal_colour: str
    page_colour: str  # legible on white and on a notebook's dark theme


LOOKS: dict[Status, Look] = {
    "pass": Look("✓", Text("pass", "réussi"), "green", "#22863a"),
    "fail": Look("✗", Text("fail", "faux"), "red", "#d73a49"),
    "error": Look("!", Text("error", "erreur"), "yellow", "#b8690a"),
    "todo": Look("·", Text("to do", "à faire"), "bright_black", "#767676"),
    "grader_error": Look("?", Text("grader error", "erreur du correcteur"), "magenta", "#9a55d6"),
}


def total(results: Iterable[Result]) -> str:
    """The points earned out of those offered, such as 3/4.5."""
    marks = [(result.score, result.points) for result in results]
    return f"{sum(score for score, _ in marks):g}/{sum(points for _, points in marks):g}"
