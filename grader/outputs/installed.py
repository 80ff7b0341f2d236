"""This installation, as what another machine needs to grade in the same way."""

import re
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import grader

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_FOR_STUDENTS = ("pandas", "sympy")


def requirements(*more: str) -> str:
    """Pinned to what is installed here, where the instructor has tried the assignment."""
    declared = [line for line in metadata.requires("rectoverso") or () if "extra ==" not in line]
    return "".join(f"{_pinned(line)}\n" for line in (*declared, *_FOR_STUDENTS, *more))


def _pinned(requirement: str) -> str:
    name = re.split(r"[^\w.-]", requirement)[0]
    try:
        return f"{name}=={metadata.version(name).partition('+')[0]}"
    except metadata.PackageNotFoundError:
        return requirement


def code() -> Iterator[tuple[str, bytes]]:
    """The package without its exercises and templates."""
    package = Path(grader.__file__).parent
    for file in sorted(package.rglob("*.py")):
        if not file.is_relative_to(package / "bundled"):
            yield f"grader/{file.relative_to(package).as_posix()}", file.read_bytes()
