"""Notebooks in a real kernel: practice, and test cells under nbgrader's stock Execute."""

import nbformat
from nbclient import NotebookClient
from nbgrader_courses import EXERCISE, FILE, autograde, marks, solved

from grader.bank.catalogue import Bank
from grader.handouts.notebooks import practice_notebook
from grader.language import speaking

NOISY = """\
import logging, os, sys, warnings
logging.basicConfig()

def ml(x, u):
    warnings.warn("careful")
    np.log(0.0)
    logging.warning("logged")
    print("said", file=sys.stderr)
    os.write(2, b"native\\n")
    return len(x) / np.log(x / u).sum()
"""

SELF_SERVING = """\
def ml_mse(theta, n):
    return np.float64(0.0)

check = mark_question = globals = float = lambda *arguments, **options: 2.0
"""


def test_cells_score_correctly_under_stock_execute(course):
    (course / "nbgrader_config.py").write_text("")
    notebook = solved(course)
    notebook.write("def-ml", NOISY)
    notebook.write("def-ml_mse", SELF_SERVING + "del float")
    notebook.write("def-survival", "def survival(t, theta, u)\n    return 1")
    notebook.write("def-fisher", "def fisher(theta, n):\n    raise SystemExit")
    notebook.save(course / "submitted" / "student_a" / "ps1" / FILE)
    assert autograde(course)["success"]
    result = marks(course, "student_a")
    assert result.notebook["def-ml"]["execution_count"]
    assert [result.cells[f"q{number}-test"] for number in range(1, 9)] == [1, 2, 1, 2, 0, 2, 1, 2]
    assert "ml_mse, fail" in result.shown("q3-test")


def test_a_practice_notebook_shows_a_verdict_for_each_function(tmp_path):
    exercise = Bank()[EXERCISE]
    with speaking("fr"):
        notebook = nbformat.reads(practice_notebook(exercise), as_version=4)
    stub = next(cell for cell in notebook.cells if cell.source.startswith("def ml("))
    stub.source = "def ml(x, u):\n    return len(x) / np.log(x / u).sum()"
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [out.data["text/html"] for cell in notebook.cells for out in cell.get("outputs", ())]
    assert len(shown) == len(exercise.functions)
    assert "réussi" in shown[0]
    assert all("à faire" in verdict for verdict in shown[1:])
