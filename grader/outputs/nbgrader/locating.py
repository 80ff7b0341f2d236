"""Which of a student's notebooks answers each of the assignment's, whatever it is called."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UnusableInputError
from grader.outputs.nbgrader.master import Master
from grader.outputs.nbgrader.repair import work_in
from grader.running.notebooks import Cell as SubmittedCell
from grader.running.submission import read_submission


@dataclass(frozen=True)
class Located:
    file: Path
    rivals: Sequence[Path] = ()  # other files with work that this one lacks


def locate(files: Sequence[Path], masters: Mapping[str, Master | None]) -> dict[str, Located]:
    """By notebook name, each of ours that has a copy under another name."""
    ours = {name: master for name, master in masters.items() if master}
    copies: dict[str, list[Path]] = {}
    for stray in (file for file in files if file.stem not in masters):
        if name := _likeliest(_cells(stray), ours):
            copies.setdefault(name, [file for file in files if file.stem == name]).append(stray)
    return {name: _choose(found, name, ours[name]) for name, found in copies.items()}


def _likeliest(cells: Sequence[SubmittedCell], masters: Mapping[str, Master]) -> str | None:
    evidence = {
        name: sum(cell.grade_id in master.cells for cell in cells) + len(work_in(cells, master))
        for name, master in masters.items()
    }
    strongest = max(evidence.values())
    likeliest = [name for name, weight in evidence.items() if weight == strongest]
    return likeliest[0] if strongest and len(likeliest) == 1 else None


def _choose(files: Sequence[Path], name: str, master: Master) -> Located:
    """The file with the most answers; among equals, the one with the right name."""
    work = {file: work_in(_cells(file), master) for file in files}
    best = max(sorted(files), key=lambda file: (len(work[file]), file.stem == name))
    return Located(best, [file for file in files if not work[file].items() <= work[best].items()])


def _cells(file: Path) -> list[SubmittedCell]:
    with suppress(UnusableInputError):
        return list(read_submission(file).cells)
    return []
