"""One plan, followed by every command that hands work out or checks it."""

import json
import shutil

import nbformat
import pytest
from click.testing import CliRunner

from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank
from grader.classroom.reports import StudentReport
from grader.cli import main
from grader.content import EXERCISES
from grader.outputs.gradescope.results_json import document
from grader.outputs.nbgrader.graded_question import read_question
from grader.results.result import Result

PLAN = """\
hints = false
closed_forms = true
verdicts = "after_due_date"

[pareto_review]
questions = [1, "fisher", "written_6"]
points = { ml = 3, written_6 = 5 }
"""
WORK = """
import numpy as np
from scipy.optimize import brentq

def ml(x, u):
    return brentq(lambda t: len(x) / t - np.log(x / u).sum(), 1e-6, 1e6)

def fisher(theta, n):
    return n / theta**2
"""
HINT = "Its second derivative"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plan.toml").write_text(PLAN)
    assert HINT in Bank()["pareto_review"].wording().questions[0].hints[0]


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == status, (result.output, result.exception)
    return result.stdout


def checked(path):
    rows = json.loads(run("check", path, "--json", status=1))["results"]
    assert "scipy.optimize.brentq" in rows[0]["message"]
    return [(row["function"], row["status"], row["points"]) for row in rows]


def test_check_follows_the_plan_of_the_folder_or_of_the_stub(tmp_path):
    run("start", "work", "--plan", "plan.toml")
    stub = (tmp_path / "work/pareto_review.py").read_text(encoding="utf-8")
    assert "written_6 = r" in stub and "closed forms" in stub
    assert not any(text in stub for text in ("ml_mse", "written_8", "rectoverso hint"))
    (tmp_path / "work/pareto_review.py").write_text(WORK)
    (tmp_path / "pareto_review.py").write_text(stub + WORK, encoding="utf-8")
    assert (
        checked("work") == checked("pareto_review.py") == [("ml", "fail", 3), ("fisher", "pass", 1)]
    )


def test_a_notebooks_own_check_requires_closed_forms(tmp_path):
    run("start", "work", "--plan", "plan.toml", "--notebook")
    cells = nbformat.read(tmp_path / "work/pareto_review.ipynb", 4).cells
    assert not any(HINT in cell.source for cell in cells)
    call = next(cell.source for cell in cells if "check(ml" in cell.source)
    names = {"__name__": "__main__", "In": [cell.source for cell in cells[:2]]}
    exec(WORK + call.replace("check(ml", "report = check(ml"), names)
    assert "closed form" in names["report"].results[0].reason
    assert "0/3" in repr(names["report"]) and "hint" not in repr(names["report"])


def test_a_site_holds_only_what_is_set(tmp_path):
    run("site", "site", "--plan", "plan.toml")
    pages = {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "site").iterdir()}
    assert pages.keys() == {"index.html", "all-exercises.html", "pareto_review.html"}
    assert "--plan plan.toml" in pages["index.html"]
    assert "fisher" in pages["pareto_review.html"]
    assert not any(text in page for page in pages.values() for text in (HINT, "ml_mse"))


def test_a_course_releases_no_hint_of_an_own_bank_and_keeps_the_points(tmp_path):
    shutil.copytree(EXERCISES / "pareto_review", tmp_path / "bank/exercises/pareto_review")
    options = ["course", "c", "--assignment", "hw", "--plan", "plan.toml", "--bank", "bank"]
    run(*options, status=2)  # nothing tells which functions have a closed form
    run(*options, "--solutions", EXERCISES.parent / "solutions")
    files = [path for path in (tmp_path / "c/source").rglob("*") if path.is_file()]
    assert len(files) > 1 and not any(HINT.encode() in path.read_bytes() for path in files)
    cells = nbformat.read(tmp_path / "c/source/hw/pareto_review.ipynb", 4).cells
    assert sum(cell.metadata.nbgrader.get("points", 0) for cell in cells) == 9
    question = next(filter(None, (read_question(cell.source) for cell in cells)))
    assert question.functions(Bank()["pareto_review"])[0].closed_form


def test_gradescope_delays_verdicts_and_accounts_for_written_points():
    assert "pareto_review.written_6: 5" in run("gradescope", "a.zip", "--plan", "plan.toml")
    student = StudentReport("a", (Result("", "pareto_review", 1, "ml", "fail", 3),), (), {})
    shown = document(student, Assignment.from_toml(Bank(), PLAN))
    assert shown["visibility"] == shown["tests"][0]["visibility"] == "after_due_date"
    assert "Points: 5" in shown["output"] and "hint" not in shown["tests"][0]["output"]
