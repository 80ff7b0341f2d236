"""Setting an exam: a problem and a handout for each student."""

import json
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from grader.bank.exercise import Exercise
from grader.classroom.exam import Seat, letters
from grader.classroom.file_names import safe_name
from grader.errors import UnusableInputError
from grader.files import write_whole
from grader.handouts.student_folder import Settings, write_settings
from grader.invention.bank_writing import write_files, write_stub
from grader.invention.questions import LEVELS, TOPICS
from grader.language import current_language, tr

HANDOUTS, RECIPE = "handouts", "exam.toml"


@dataclass(frozen=True)
class Recipe:
    """What an exam was drawn from, so that students who enrol late get the same kind of problem."""

    seed: int
    level: int
    topics: list[str]


def read_recipe(folder: Path) -> Recipe | None:
    path = folder / RECIPE
    if not path.is_file():
        return None
    try:
        recipe = Recipe(**tomllib.loads(path.read_text(encoding="utf-8-sig")))
        if recipe.level not in LEVELS or not set(recipe.topics) <= set(TOPICS):
            raise ValueError(f"level = {recipe.level!r}, topics = {recipe.topics!r}")
    except (OSError, ValueError, TypeError) as error:
        raise UnusableInputError(
            tr(f"{path} cannot be read ({error}).", f"{path} est illisible ({error}).")
        ) from error
    return recipe


def write_recipe(folder: Path, recipe: Recipe) -> None:
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in asdict(recipe).items())
    write_whole(folder / RECIPE, "".join(lines))


def newcomers(students: Iterable[Seat], seated: Sequence[Seat]) -> list[Seat]:
    """Those who have no problem yet, each with a folder name that any file system keeps apart."""
    known = {seat.id or letters(seat.student) for seat in seated}
    taken = {seat.handout.casefold() for seat in seated}
    found = []
    for student in students:
        if not known & {student.id, letters(student.student)}:
            name = base = safe_name(f"{student.student} {student.id}".strip())
            while name.casefold() in taken:
                name = f"{base}~{len(taken)}"
            taken.add(name.casefold())
            found.append(replace(student, handout=name))
    return found


def write_handout(folder: Path, exercise: Exercise, *, notebook: bool) -> None:
    """A folder in which `check` and `hint` work, and which holds this one problem."""
    files = {
        Path("exercises", exercise.id, path.name): path.read_text(encoding="utf-8")
        for path in exercise.folder.glob("[!.]*.*")
    }
    write_files(folder, files)
    write_settings(folder, Settings(lang=current_language(), bank="."))
    write_stub(folder, Exercise(folder / "exercises" / exercise.id), notebook=notebook)
