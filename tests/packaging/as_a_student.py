"""A student's commands, from an installed wheel, on any system. It needs ipykernel and nbclient."""

import json
import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

EXERCISE = "pareto_review"
RIGHT = (Path(__file__).resolve().parents[2] / "solutions" / f"{EXERCISE}.py").read_text("utf-8")
ENDLESS = "def ml(x, u):\n    while True:\n        pass\n"


def run(*words, status=0):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == status, (words, done.stdout, done.stderr)
    return done.stdout


def statuses(path, status):
    rows = json.loads(run("rectoverso", "check", path, "--json", status=status))["results"]
    return {row["function"]: row["status"] for row in rows}


def in_a_terminal():
    assert EXERCISE in run("rectoverso", "list")
    assert "Pareto" in run("rectoverso", "show", EXERCISE, "--lang", "fr")
    run("rectoverso", "hint", EXERCISE, "1")
    run("rectoverso", "site", "pages", EXERCISE)
    run("rectoverso", "start", "my work", EXERCISE)
    assert set(statuses("my work", 1).values()) == {"todo"}
    stub = Path("my work", f"{EXERCISE}.py")
    stub.write_text(ENDLESS + RIGHT.replace("def ml(", "def other("), "utf-8")
    found = statuses("my work", 1)
    assert (found["ml"], found["fisher"]) == ("error", "pass"), found
    stub.write_text(RIGHT, "utf-8")
    assert set(statuses("my work", 0).values()) == {"pass"}
    run(sys.executable, "-m", "pytest", "my work")


def in_a_notebook():
    run("rectoverso", "start", "notebooks", EXERCISE, "--notebook")
    path = Path("notebooks", f"{EXERCISE}.ipynb")
    notebook = nbformat.read(path, as_version=4)
    last = f"from grader import check\ncheck({EXERCISE!r})"
    notebook.cells += map(nbformat.v4.new_code_cell, (f"%%time\n{RIGHT}", "%time k = 1", last))
    NotebookClient(notebook, resources={"metadata": {"path": "notebooks"}}).execute()
    assert "14/14" in notebook.cells[-1].outputs[-1].data["text/plain"], notebook.cells[-1]
    nbformat.write(notebook, path)
    assert set(statuses("notebooks", 0).values()) == {"pass"}


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        in_a_terminal()
        in_a_notebook()
    print("Every command works.")
