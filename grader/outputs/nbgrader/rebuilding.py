"""Rebuilding a submitted notebook on the instructor's version, so that accidents cost nothing.

Each of the instructor's cells ends up there once, with its own type and metadata. Whatever the
student wrote stays where it was, with no metadata or output of the student's.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from nbformat import from_dict
from nbgrader.utils import compute_checksum

from grader.handouts.notebooks import Cell, new_cell
from grader.language import tr
from grader.outputs.nbgrader.master_notebook import Master
from grader.running.notebooks import Cell as SubmittedCell

_DEFINITION = re.compile(r"^def +(\w+)", re.MULTILINE)


@dataclass
class Repaired:
    cells: list[Cell] = field(default_factory=list)
    damage: list[str] = field(default_factory=list)  # for the instructor's log
    # Written answers that look blank, but may have been written in another cell.
    displaced: list[str] = field(default_factory=list)


def repair(submitted: Sequence[SubmittedCell], master: Master) -> Repaired:
    repaired = Repaired()
    bearers = _bearers(submitted, master)
    for cell in submitted:
        original = master.cells.get(cell.grade_id or "")
        if original is None:
            if cell.grade_id:
                repaired.damage.append(f"{cell.grade_id!r} comes from another notebook")
            repaired.cells.append(_ordinary(cell))
        elif bearers.get(cell.grade_id) is cell:
            repaired.cells += _reinstated(cell, original)
            if cell.kind != original["cell_type"]:
                repaired.damage.append(f"{cell.grade_id} had become a {cell.kind} cell")
        else:
            repaired.damage.append(f"{cell.grade_id} had a spare copy")
            if _edited(cell, original):
                repaired.cells.append(_ordinary(cell))
    for name in _restore_missing(repaired.cells, master):
        repaired.damage.append(f"{name} was missing")
    repaired.displaced = _displaced(repaired.cells, master)
    return repaired


def grade_id(cell: Cell) -> str | None:
    name: str | None = cell["metadata"].get("nbgrader", {}).get("grade_id")
    return name


def work_in(submitted: Sequence[SubmittedCell], master: Master) -> dict[str, str]:
    """The text of the cell behind each function and each written answer that was attempted."""
    work: dict[str, str] = {}
    for cell in submitted:
        work |= dict.fromkeys(_defines(cell, master), cell.source)
        original = master.cells.get(cell.grade_id or "")
        if original and _is_written(original) and _edited(cell, original):
            work[str(cell.grade_id)] = cell.source
    return work


def _bearers(submitted: Sequence[SubmittedCell], master: Master) -> dict[str | None, SubmittedCell]:
    """The copy of each cell that keeps its role: the last one that holds work, else the last."""
    in_code = {name for cell in submitted if cell.kind == "code" for name in _defines(cell, master)}
    candidates = [
        (_edited(cell, original), position, cell)
        for position, cell in enumerate(submitted)
        if (original := master.cells.get(cell.grade_id or ""))
        # An attempt that was turned into text and written again elsewhere must not come back.
        and (cell.kind == "code" or not _defines(cell, master) & in_code)
    ]
    return {cell.grade_id: cell for *_, cell in sorted(candidates)}


def _defines(cell: SubmittedCell, master: Master) -> set[str]:
    original = master.cells.get(cell.grade_id or "")
    if original and not _edited(cell, original):
        return set()
    return set(_DEFINITION.findall(cell.source)) & master.functions


def _edited(cell: SubmittedCell, original: Cell) -> bool:
    """Against the cell's own checksum too, as the source may have changed since its release."""
    if cell.source.strip() in ("", original["source"].strip()):
        return False
    return bool(compute_checksum(from_dict(original | {"source": cell.source})) != cell.checksum)


def _ordinary(cell: SubmittedCell) -> Cell:
    return _with_text(new_cell(cell.kind, ""), cell.source, cell)


def _reinstated(cell: SubmittedCell, original: Cell) -> list[Cell]:
    edited = _edited(cell, original)
    if _is_answer(original):
        return [_with_text(original, cell.source, cell)]
    restored = _with_text(original, original["source"], cell)
    return [restored, _ordinary(cell)] if edited else [restored]


def _with_text(model: Cell, source: str, cell: SubmittedCell) -> Cell:
    pictures = cell.attachments if model["cell_type"] != "code" else {}
    return model | {"source": source} | ({"attachments": pictures} if pictures else {})


def _is_answer(cell: Cell) -> bool:
    return bool(cell["metadata"]["nbgrader"]["solution"])


def _is_written(cell: Cell) -> bool:
    return _is_answer(cell) and cell["cell_type"] == "markdown"


def _restore_missing(cells: list[Cell], master: Master) -> list[str]:
    """Put each missing cell after the one that precedes it in the master. Returns their ids."""
    names = [grade_id(cell) for cell in cells]
    missing, position = [], 0
    for name, original in master.cells.items():
        if name not in names:
            missing.append(name)
            names.insert(position, name)
            cells.insert(position, _stand_in(original) if _is_answer(original) else original)
        position = names.index(name) + 1
    return missing


def _stand_in(original: Cell) -> Cell:
    """Not the stub, which would replace a function that the student wrote higher up."""
    note = tr(
        "This cell was missing. An answer written in another cell counts all the same.",
        "Cette cellule manquait. Une réponse écrite dans une autre cellule compte tout autant.",
    )
    return original | {"source": f"# {note}" if original["cell_type"] == "code" else f"*{note}*"}


def _displaced(cells: Sequence[Cell], master: Master) -> list[str]:
    own_prose = any(
        cell["cell_type"] != "code" and not grade_id(cell) and cell["source"].strip()
        for cell in cells
    )
    return [name for name, original in master.cells.items() if own_prose and _is_written(original)]
