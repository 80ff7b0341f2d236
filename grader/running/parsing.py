"""Cutting a cell into top-level statements, so that a syntax error costs only its own."""

import ast
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.running.faults import source_name
from grader.running.magics import parse_magics, with_colab_magics, without_cell_magics
from grader.running.notebooks import CONFLICT, Cell

_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_STARTS_DEFINITION = re.compile(r"(def|class|import|from) |@")
_F_STRING = re.compile(r"""\b(?i:(rf|fr?))(["'])((?:\{[^{}\n]*+\}|(?!\2).)*+)\2""")
# After this many errors in a cell, the rest of a broken passage is taken as one.
_ERRORS_TOLD_APART = 30
# Each error or magic costs a pass over the rest of the cell.
_MOST_PASSES = 400


@dataclass(frozen=True)
class Broken:
    """Lines that are not Python."""

    source: str
    line: int  # of the error
    message: str
    lines: int = 1  # how many statements it may stand for


def lines_of(cell: Cell) -> list[str]:
    """Split as Python does. NUL bytes and lone surrogates would spoil the whole cell."""
    text = re.sub("[\0\ud800-\udfff]", "\ufffd", cell.source)
    # Pasted from a PDF or typed on a French keyboard, these look like spaces and are meant as such.
    text = re.sub("[\u00a0\u2007\u202f]", " ", text)
    return [f"{line}\n" for line in re.split(r"\r\n?|\n", text)]


def parse(cell: Cell) -> Iterator[ast.stmt | Broken]:
    text = "".join(lines_of(cell))
    text = without_cell_magics(text) if cell.number else with_colab_magics(text)
    lines = lines_of(Cell(cell.number, CONFLICT.sub(_without_markers, text)))
    name = source_name(cell.number)
    cuts = _cuts(lines)
    start = errors = 0
    for _ in range(_MOST_PASSES):
        statements, end, error = _longest_prefix(lines, start, cuts, name)
        yield from statements
        if error is None:
            return
        start = cuts[bisect_right(cuts, end)]
        while errors > _ERRORS_TOLD_APART and start < len(lines):
            if _STARTS_DEFINITION.match(lines[start]):
                break
            start = cuts[bisect_right(cuts, start)]
        for part in _rescue("".join(lines[end:start]), end, name, error):
            if isinstance(part, Broken):
                errors += 1
                part = replace(part, lines=bisect_left(cuts, start) - bisect_left(cuts, end))
            yield part
    yield Broken("".join(lines[start:]), start + 1, "too many lines that are not Python")


def _without_markers(conflict: re.Match[str]) -> str:
    """Both sides are read, so that the statements which they touch can be named."""
    return re.sub(r"(?m)^(<{7}|\|{7}|={7}|>{7}).*", "", conflict[0])


def _cuts(lines: Sequence[str]) -> list[int]:
    """The lines at which a top-level statement may start, and both ends."""
    first = next((n for n, line in enumerate(lines) if line.strip()[:1] not in "#"), 0)
    starts = (
        number
        for number, line in enumerate(lines)
        if _STARTS_STATEMENT.match(line) and not lines[number - 1].startswith("@")
    )
    return sorted({0, first, *starts, len(lines)})


def _longest_prefix(
    lines: Sequence[str], start: int, cuts: Sequence[int], name: str
) -> tuple[list[ast.stmt], int, SyntaxError | None]:
    """The statements that parse from `start`, the line where they end, and the error there."""
    end, error = len(lines), None
    while end > start:
        try:
            return ast.parse("\n" * start + "".join(lines[start:end]), name).body, end, error
        except SyntaxError as raised:
            error = raised
            suspect = min(raised.lineno or end, end)
        except (RecursionError, MemoryError, ValueError):  # these name no line, so bisect
            error = SyntaxError("too deeply nested or too long")
            suspect = (start + end + 1) // 2
        end = max(start, cuts[bisect_left(cuts, max(suspect, 1)) - 1])
    return [], start, error


def _requoted(source: str) -> str:
    """Python 3.12 lets an f-string reuse its quotes, as in f"{d["a"]}", and 3.11 does not."""

    def swapped(string: re.Match[str]) -> str:
        other = "'" if string[2] == '"' else '"'
        inside = re.sub(r"\{[^{}]*\}", lambda field: field[0].replace(string[2], other), string[3])
        return string[1] + string[2] + inside + string[2]

    return _F_STRING.sub(swapped, source)


def _rescue(
    source: str, first_line: int, name: str, error: SyntaxError
) -> Sequence[ast.stmt | Broken]:
    try:
        statements = parse_magics(source, first_line, name)
        if statements is None:
            statements = ast.parse("\n" * first_line + _requoted(source), name).body
    except SyntaxError as raised:
        error = raised
    except (RecursionError, MemoryError, ValueError):
        pass
    else:
        return statements
    return [Broken(source, error.lineno or first_line + 1, error.msg)]
