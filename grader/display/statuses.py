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
    page_colour: str  # a page's variable, else what is legible on a notebook's light or dark theme


LOOKS: dict[Status, Look] = {
    "pass": Look("✓", Text("pass", "réussi"), "green", "var(--good, #22863a)"),
    "fail": Look("✗", Text("fail", "faux"), "red", "var(--bad, #d73a49)"),
    "error": Look("!", Text("error", "erreur"), "yellow", "var(--warn, #b8690a)"),
    "todo": Look("·", Text("to do", "à faire"), "bright_black", "var(--faint, #767676)"),
    "grader_error": Look("?", Text("grader error", "erreur du correcteur"), "magenta", "#9a55d6"),
}


def total(results: Iterable[Result]) -> str:
    """The points earned out of those offered, such as 3/4.5 or 0.33/0.33."""
    marks = [(result.score, result.points) for result in results]
    sums = sum(score for score, _ in marks), sum(points for _, points in marks)
    return "/".join(map(points, sums))


def points(value: float) -> str:
    return f"{round(value, 2) or value:.{2 if value < 0.01 else 6}g}"
