"""Making courses, editing notebooks as students do, and reading the marks back."""

import copy
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import capture_log

from grader.cli import main
from grader.outputs.nbgrader.configuration import effective_configuration

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
EXERCISE = "pareto_review"
FILE = f"{EXERCISE}.ipynb"


def isolate(patch, folder):
    """Keep the machine's own Jupyter settings out, and let nbgrader find `alembic`."""
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        patch.setenv(name, str(folder / name))
    patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def rectoverso(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def write_course(course, *options, assignment="ps1"):
    done = rectoverso("course", course, *options, "--assignment", assignment)
    assert done.exit_code == 0, done.output
    return done.output


def nbgrader(folder, *arguments):
    """The real command."""
    command = [sys.executable, "-m", "nbgrader", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def _convert(converter, course, assignment, force=True):
    """What the command does, without its seconds of start-up."""
    config = effective_configuration(course)
    coursedir = CourseDirectory(config=config, root=str(course), assignment_id=assignment)
    app = converter(coursedir=coursedir, config=config, force=force)
    return {"log": ""} | capture_log(app)


def generate(course, assignment="ps1"):
    outcome = _convert(GenerateAssignment, course, assignment)
    assert outcome["success"], outcome


def autograde(course, assignment="ps1", force=True):
    return _convert(Autograde, course, assignment, force)


def gradebook(course):
    return Gradebook(f"sqlite:///{course / 'gradebook.db'}")


def short(grade_id):
    return grade_id.removeprefix(f"{EXERCISE}-")


class Notebook:
    """Cells are named by their grade id, without the exercise's."""

    def __init__(self, path):
        self.json = json.loads(path.read_bytes())
        self.cells = self.json["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])

    def __getitem__(self, name):
        roles = ((cell, cell["metadata"].get("nbgrader", {})) for cell in self.cells)
        return next(cell for cell, role in roles if short(role.get("grade_id", "")) == name)

    def write(self, name, source):
        self[name]["source"] = source

    def add(self, after, source, kind="code", **role):
        cell = {"cell_type": kind, "metadata": {"nbgrader": role} if role else {}, "source": source}
        cell |= {"outputs": [], "execution_count": None} if kind == "code" else {}
        self.cells.insert(self.cells.index(self[after]) + 1, cell | {"id": f"new{len(self.cells)}"})

    def duplicate(self, name):
        twin = copy.deepcopy(self[name])
        self.cells.insert(self.cells.index(self[name]) + 1, twin)
        return twin

    def delete(self, *names):
        for name in names:
            self.cells.remove(self[name])

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(self.json))
        return path


def solved(course, assignment="ps1", file=FILE):
    """The released notebook with the references typed in, and no written answer."""
    notebook = Notebook(course / "release" / assignment / file)
    source = Notebook(course / "source" / assignment / file)
    for cell, model in zip(notebook.cells, source.cells, strict=True):
        if cell["cell_type"] == "code" and cell["metadata"]["nbgrader"]["solution"]:
            cell["source"] = model["source"]
    return notebook


@dataclass
class Marks:
    score: float
    cells: dict[str, float | None]
    to_review: set[str]
    notebook: Notebook

    def shown(self, name):
        return " ".join("".join(self.notebook[name]["outputs"][0]["data"]["text/plain"]).split())


def marks(course, student, assignment="ps1", file=FILE):
    with gradebook(course) as book:
        row = book.find_submission_notebook(Path(file).stem, assignment, student)
        return Marks(
            row.score,
            {short(grade.name): grade.auto_score for grade in row.grades},
            {short(grade.name) for grade in row.grades if grade.needs_manual_grade},
            Notebook(course / "autograded" / student / assignment / file),
        )
