"""Writing to a terminal. What a file or a student's code says stays text."""

import os
import re
import shlex
import shutil
import sys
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
    """A command for the student to copy, into a terminal or into the notebook that shows it."""
    program = "rectoverso"
    if "JPY_PARENT_PID" in os.environ:  # a kernel, or a command that one of its cells runs
        # A kernel may come from an environment that is not on the path.
        program = f"!{program}" if shutil.which(program) else f"!{quoted(sys.executable)} -m grader"
    return styled(" ".join([program, *map(quoted, map(str, words))]), "cyan")


def quoted(word: str) -> str:
    if os.name == "nt":  # cmd.exe keeps single quotes as part of the word
        return f'"{word}"' if re.search(r"[^\w./\\:-]", word) else word
    return shlex.quote(word) if re.search(r"[^\w./-]", word) else word
