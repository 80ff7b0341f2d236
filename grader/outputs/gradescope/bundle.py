"""The autograder's zip. It is made from the installed package, so it needs no checkout."""

import json
import stat
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank
from grader.bank.exercise import FILES
from grader.bank.hidden_reference import reference_file
from grader.display.rendering import render
from grader.errors import UnusableInputError
from grader.files import replacing
from grader.language import current_language, tr
from grader.outputs import installed
from grader.outputs.gradescope.results_json import failure_document
from grader.outputs.gradescope.zip_contents import EXERCISES, GRADING_SECONDS, PLAN, SETTINGS

_SCRIPTS = ("setup.sh", "run_autograder")


def write_bundle(
    path: Path, bank: Bank, assignment: Assignment, seed: int, solutions: Path | None = None
) -> None:
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in chain(
            _contents(bank, assignment, seed), _references(assignment, solutions)
        ):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the modes count even if written on Windows
            member.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def recorded_seed(path: Path) -> int:
    """The seed of an earlier autograder, which a new one keeps for the sake of regrades."""
    try:
        with zipfile.ZipFile(path) as archive:
            return int(json.loads(archive.read(SETTINGS))["seed"])
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, TypeError) as error:
        raise UnusableInputError(
            tr(
                f"{path} exists and is not one of our autograders. Choose another name.",
                f"{path} existe et n'est pas l'un de nos correcteurs. Choisissez un autre nom.",
            )
        ) from error


def _contents(bank: Bank, assignment: Assignment, seed: int) -> Iterator[tuple[str, str | bytes]]:
    context = {
        "python": installed.PYTHON,
        "seconds": GRADING_SECONDS,
        "failure": failure_document(),
    }
    for script in _SCRIPTS:
        yield script, render(f"gradescope/{script}.j2", **context)
    yield "requirements.txt", installed.requirements()
    yield PLAN, assignment.to_toml()
    yield SETTINGS, json.dumps({"seed": seed, "language": current_language()})
    # The whole bank, so that a file for another exercise is known for what it is.
    for exercise in (one for one in bank if one.functions or one.id in assignment.ids):
        for name in FILES:
            if (exercise.folder / name).is_file():
                yield f"{EXERCISES}/{exercise.id}/{name}", (exercise.folder / name).read_bytes()
    yield from installed.code()


def _references(assignment: Assignment, solutions: Path | None) -> Iterator[tuple[str, bytes]]:
    """Only those that give marks. Submitted code cannot read the zip's content."""
    for part in assignment:
        if path := reference_file(part.exercise, solutions):
            yield f"solutions/{path.name}", path.read_bytes()
