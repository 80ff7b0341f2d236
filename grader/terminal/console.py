"""Writing to a terminal. What a file or a student's code says stays text."""

import re
import shlex
import shutil
import textwrap

import click

from grader.printable import printable as printable

_WIDEST = 100
_UNBROKEN = re.compile(r" [≤=] | [:;?!%·]")
_GLUE = "\N{NO-BREAK SPACE}"


def width() -> int:
    return max(40, min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST))


def styled(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    return click.style(printable(text), fg=colour, bold=bold or None, dim=dim or None)


def hanging(lead: str, text: str, *, dim: bool = False) -> str:
    """`text` wrapped in a column to the right of `lead`, which may be styled."""
    indent = len(click.unstyle(lead))
    glued = _UNBROKEN.sub(lambda match: match[0].replace(" ", _GLUE), printable(text))
    lines = [
        line.replace(_GLUE, " ")
        for paragraph in glued.split("\n")
        for line in textwrap.wrap(
            paragraph, max(width() - indent, 20), break_long_words=False, break_on_hyphens=False
        )
    ]
    return lead + f"\n{' ' * indent}".join(styled(line, dim=dim) for line in lines)


def command_line(*words: object) -> str:
    """A command for the student to copy."""
    quoted = (
        shlex.quote(word) if re.search(r"[^\w./-]", word) else word for word in map(str, words)
    )
    return styled(" ".join(["rectoverso", *quoted]), "cyan")
