"""Writing an assignment into an nbgrader course, new or not. No file is ever replaced."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from traitlets.config import Config

from grader.bank.assignment import Assignment, Selection
from grader.bank.exercise import FILES
from grader.bank.wording import read_text, without_hints
from grader.content import EXERCISES
from grader.errors import UnusableInputError
from grader.outputs.nbgrader.assignment_record import RELEASED_BANK, open_record, save_record
from grader.outputs.nbgrader.configuration import configure, effective_configuration
from grader.outputs.nbgrader.source import SourceLayout

# nbgrader uses the name in globs, and its exchange splits folder names at "+".
_ASSIGNMENT_NAME = re.compile(r"\w([\w .()-]{0,126}[\w)])?")


@dataclass(frozen=True)
class Outcome:
    path: Path
    state: Literal["written", "unchanged", "kept"]  # kept: it differs from what we would write


def write_course(
    course: Path, name: str, assignment: Assignment, solutions: Path | None
) -> list[Outcome]:
    if not _ASSIGNMENT_NAME.fullmatch(name):
        raise UnusableInputError(
            f"{name!r} cannot name an assignment. Use letters, digits, spaces, '_', '-' and '.'."
        )
    configuration = effective_configuration(course)
    source = _source_folder(course, name, configuration)
    files = {
        source / path: content
        for selection in assignment
        for path, content in _files(selection, solutions, configuration)
    }
    course.mkdir(parents=True, exist_ok=True)
    configured = configure(course)
    _remember(course, name, assignment, solutions, configuration)
    outcomes = [_write(path, content) for path, content in files.items()]
    return [Outcome(configured, "written"), *outcomes] if configured else outcomes


def _source_folder(course: Path, name: str, configuration: Config) -> Path:
    settings = configuration.CourseDirectory
    root = course / settings.get("root", "")
    if (course / "nbgrader_config.py").exists() and root.resolve() != course.resolve():
        raise UnusableInputError(
            f"The configuration in {course} puts the course in {root}. Give that folder instead."
        )
    structure = settings.get("directory_structure", "{nbgrader_step}/{student_id}/{assignment_id}")
    step = settings.get("source_directory", "source")
    return course / str(structure).format(nbgrader_step=step, student_id=".", assignment_id=name)


def _files(
    selection: Selection, solutions: Path | None, configuration: Config
) -> Iterator[tuple[Path, bytes]]:
    exercise = selection.exercise
    delimiters = (
        configuration.ClearSolutions.get("begin_solution_delimeter", "BEGIN SOLUTION"),
        configuration.ClearSolutions.get("end_solution_delimeter", "END SOLUTION"),
    )
    own = exercise.folder.parent != EXERCISES
    layout = SourceLayout(selection, solutions, RELEASED_BANK if own else None, delimiters)
    yield Path(f"{exercise.id}.ipynb"), layout.text().encode()
    if own:
        # By name: anything else in the folder may be the instructor's notes.
        for file in (name for name in FILES if (exercise.folder / name).is_file()):
            copy = Path(RELEASED_BANK, "exercises", exercise.id, file)
            if file.endswith(".md") and not selection.hints:
                yield copy, without_hints(read_text(exercise.folder / file)).encode()
            else:
                yield copy, (exercise.folder / file).read_bytes()


def _remember(
    course: Path, name: str, assignment: Assignment, solutions: Path | None, configuration: Config
) -> None:
    def portable(folder: Path) -> str:
        root = course.resolve()
        return str(folder.relative_to(root) if folder.is_relative_to(root) else folder)

    shared = bool(configuration.CourseDirectory.get("groupshared"))
    record = open_record(course, name, shared=shared)
    for exercise in (selection.exercise for selection in assignment):
        if exercise.folder.parent != EXERCISES:
            record.banks[exercise.id] = portable(exercise.folder.parent.parent)
        if solutions:
            record.solutions[exercise.id] = portable(solutions)
    save_record(course, name, record, shared=shared)


def _write(path: Path, content: bytes) -> Outcome:
    if path.exists():
        return Outcome(path, "unchanged" if path.read_bytes() == content else "kept")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return Outcome(path, "written")
