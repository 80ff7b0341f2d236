"""What a test cell shows of its results, the same in a kernel and in autograding."""

import textwrap
from collections.abc import Sequence

from grader.display.rendering import render
from grader.display.statuses import LOOKS, total
from grader.display.verdict_lines import verdict_lines
from grader.results.result import Result, underlined
from grader.terminal.console import printable

# `nbgrader validate` cuts off what goes past 83 characters.
_WIDTH = 80


def as_bundle(results: Sequence[Result]) -> dict[str, str]:
    html = render("notebook/marks.html.j2", results=results)
    return {"text/plain": as_text(results), "text/html": html}


def as_text(results: Sequence[Result]) -> str:
    lines = []
    for result in results:
        look = LOOKS[result.status]
        mark = "" if result.status == "grader_error" else f" ({total([result])})"
        lines.append(f"{look.symbol} {result.function}, {look.label}{mark}")
        for one in verdict_lines(result):
            text = "\n".join(filter(None, (one.call, one.text)))
            for line in printable(f"{one.lead} {text}".lstrip()).splitlines():
                lines += textwrap.wrap(line, _WIDTH, initial_indent="  ", subsequent_indent="    ")
            lines += (f"  {printable(line)}" for line in underlined(one.code))
    return "\n".join(lines)
