"""The cells of a notebook as students leave it.

Not read with nbformat, which refuses a notebook for faults that do not touch its text.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

# No side holds a marker, or each one that nothing closes would cost a pass over the text.
_SIDE = r"(?:(?![<|=>]{7}).*\n)*+"
CONFLICT = re.compile(
    rf"^<{{7}}.*\n({_SIDE})(?:\|{{7}}.*\n{_SIDE})?={{7}}.*\n({_SIDE})>{{7}}.*",
    re.MULTILINE,
)


class ConflictError(ValueError):
    """A merge left two versions of the notebook's text in the file."""


@dataclass(frozen=True)
class Cell:
    number: int  # among all the cells, from 1; 0 for a plain file
    source: str
    kind: str = "code"  # or "markdown", or "raw"
    was_code: bool = False  # nbgrader remembers the type, which one stray key press changes
    grade_id: str | None = None
    checksum: object = field(default=None, compare=False)
    attachments: dict[str, dict[str, str]] = field(default_factory=dict, compare=False)


def read_cells(text: str) -> list[Cell]:
    """Raises ValueError if the text is not a notebook."""
    with suppress(ValueError):
        return _cells(text)
    text = re.sub("\r\n?", "\n", text)
    if "\n<<<<<<<" not in text:
        raise ValueError("not a notebook")
    # Most conflicts are over outputs and counters, which do not matter here.
    try:
        ours, theirs = (_cells(CONFLICT.sub(side, text)) for side in (r"\1", r"\2"))
    except ValueError as error:
        raise ConflictError from error
    if ours != theirs:
        raise ConflictError
    return ours


def _cells(text: str) -> list[Cell]:
    try:
        notebook = _table(json.loads(text, strict=False))
    except RecursionError as error:
        raise ValueError("too deeply nested") from error
    match notebook:
        case {"cells": list(cells)}:
            pass
        case {"worksheets": [{"cells": list(cells)}, *_]}:  # nbformat 3
            pass
        case _:
            raise ValueError("no list of cells")
    return [_cell(number, _table(cell)) for number, cell in enumerate(cells, start=1)]


def _cell(number: int, cell: dict[str, Any]) -> Cell:
    role = _table(_table(cell.get("metadata")).get("nbgrader"))
    kind, name = cell.get("cell_type"), role.get("grade_id")
    attachments = {
        file: {mime: _text(data) for mime, data in _table(bundle).items() if "image/" in mime}
        for file, bundle in _table(cell.get("attachments")).items()
    }
    return Cell(
        number,
        _text(cell.get("source", cell.get("input"))),
        kind if kind in ("code", "markdown") else "raw",
        role.get("cell_type") == "code",
        name if isinstance(name, str) else None,
        role.get("checksum"),
        attachments,
    )


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(lines: Any) -> str:
    """JSON can hold half of a surrogate pair, which no file or checksum accepts."""
    parts = lines if isinstance(lines, list) else [lines]
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode(errors="replace").decode()
