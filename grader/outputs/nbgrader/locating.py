"""Which of a student's files answer each notebook of the assignment, as `grade` would find them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

from grader.classroom.attribution import attribute_among
from grader.classroom.roster import read_student
from grader.classroom.uploads import Upload
from grader.language import tr
from grader.outputs.nbgrader.master_notebook import Master


@dataclass(frozen=True)
class Located:
    uploads: Sequence[Upload]
    trouble: str  # with the file that bears the notebook's name or, if none does, with any other


def locate(folder: Path, masters: Mapping[str, Master | None], scratch: Path) -> dict[str, Located]:
    """By the name of each notebook of ours."""
    asked = {name: master.functions for name, master in masters.items() if master}
    not_ours = {f"{name}.ipynb" for name in masters.keys() - asked.keys()}
    student = read_student(folder, Path(mkdtemp(dir=scratch)))
    uploads = tuple(upload for upload in student.uploads if upload.name not in not_ours)
    found = attribute_among(replace(student, uploads=uploads), asked)

    def trouble(name: str) -> str:
        if name in found.unreadable:
            return found.unreadable[name][1]
        if name in found.readable:
            return ""
        absent = tr(f"No file was found for {name}.", f"Aucun fichier trouvé pour {name}.")
        doubts = " ".join(note.text for note in found.notes if note.needs_a_look)
        return doubts or (absent if (folder / f"{name}.ipynb").exists() else "")

    return {name: Located(found.readable.get(name, ()), trouble(name)) for name in asked}
