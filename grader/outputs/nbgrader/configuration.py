"""Making nbgrader use our exporter, without changing a line of an instructor's configuration."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config
from traitlets.config.loader import JSONFileConfigLoader, PyFileConfigLoader

from grader.display.rendering import render
from grader.errors import UnusableInputError

# A name, not an import: nbgrader skips a configuration that raises, and would then run Execute.
EXPORTER = "grader.outputs.nbgrader.exporter.RectoversoExporter"

_LOADERS = {"nbgrader_config.py": PyFileConfigLoader, "nbgrader_config.json": JSONFileConfigLoader}


def effective_configuration(course: Path) -> Config:
    """What nbgrader sees when it is run in the course's folder."""
    return _read(course, *map(Path, reversed(jupyter_config_path())))


def configure(course: Path) -> Path | None:
    """The file that had to be written, if any."""
    configuration = effective_configuration(course)
    exporter = configuration.Autograde.get("exporter_class")
    if exporter not in (None, EXPORTER):
        if EXPORTER in {f"{one.__module__}.{one.__name__}" for one in _ancestors(exporter)}:
            return None
        raise UnusableInputError(
            f"The configuration of {course} sets Autograde.exporter_class to {exporter}. Remove "
            f"that setting, or set it to a class (not a name) that derives from {EXPORTER}."
        )
    path = course / "nbgrader_config.py"
    if not path.exists():
        named = "course_id" in configuration.CourseDirectory or (course / "gradebook.db").exists()
        course_id = None if named else re.sub(r"[^\w.-]", "_", course.resolve().name)
        text = render("nbgrader_config.py.j2", exporter=EXPORTER, course_id=course_id)
    elif "exporter_class" in _read(course).Autograde:
        return None
    else:
        # nbgrader reads this file after the other, wherever it reads that one.
        path = path.with_suffix(".json")
        settings = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        settings.setdefault("Autograde", {})["exporter_class"] = EXPORTER
        text = json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
    path.write_text(text, encoding="utf-8")
    return path


def _ancestors(exporter: object) -> Sequence[type]:
    return exporter.__mro__ if isinstance(exporter, type) else ()


@contextmanager
def _as_if_run_in(course: Path) -> Iterator[None]:
    """A configuration may ask for the current folder, or import a plugin from it."""
    sys.path.insert(0, str(course))
    try:
        with chdir(course if course.is_dir() else Path()):
            yield
    finally:
        sys.path.remove(str(course))


def _read(course: Path, *general: Path) -> Config:
    configuration, course = Config(), course.resolve()
    for folder in (*general, course):
        for name, loader in _LOADERS.items():
            if not (folder / name).is_file():
                continue
            try:
                with _as_if_run_in(course):
                    configuration.merge(loader(name, path=str(folder)).load_config())
            except Exception as error:
                raise UnusableInputError(
                    f"{folder / name} does not load ({type(error).__name__}: {error}). "
                    "nbgrader would ignore it, so mend it first."
                ) from error
    return configuration
