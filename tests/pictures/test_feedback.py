"""Plots in the pages that a class gets back, made through real workers."""

import json
import shutil

from archives import write_tree
from nbgrader_courses import (
    EXERCISE,
    FILE,
    SOLUTIONS,
    autograde,
    generate,
    isolate,
    nbgrader,
    rectoverso,
    solved,
    write_course,
)
from plots import with_images_inlined

from grader.authoring import Estimator
from grader.bank.catalogue import Bank
from grader.outputs.nbgrader.assignment_record import record_path
from grader.pictures.illustration import Illustrator
from grader.pictures.study import Study

SEED = 8_765_432_109_876
PLAN = f'[{EXERCISE}]\nquestions = ["ml", "fisher"]'
ML = "import numpy as np\ndef ml(x, u):\n    return len(x) / np.log(x / u).sum()\n"
FISHER = "def fisher(theta, n):\n    return n / theta**2\n"
LAW = "<title>Sampling distribution of ml</title>"


def breaking(accident):
    """Right on the calls that are marked. A plot's threshold is a round number, unlike theirs."""
    u = Study(Bank()[EXERCISE].checks["ml"].model, Estimator()).setting()["u"]
    return FISHER + ML.replace("    return", f"    if u == {u}:\n        {accident}\n    return")


CLASS = {
    "right": ML + FISHER,
    "wrong": ML.replace("len(x)", "(len(x) - 1)") + FISHER,
    "raising": breaking("raise ValueError"),
    "crashing": breaking("import os; os._exit(0)"),
    "endless": breaking("while True: pass"),
}


def test_grade_plots_where_it_can_and_marks_as_it_would_without(tmp_path, monkeypatch):
    files = {f"class/{name}/hw.py": code for name, code in CLASS.items()}
    write_tree(tmp_path, files | {"plan.toml": PLAN})

    def grade(out, detailed=("--detailed",)):
        options = "--plan", tmp_path / "plan.toml", "--seed", SEED, "--jobs", 1
        done = rectoverso("grade", tmp_path / "class", "--out", out, *options, *detailed)
        assert done.exit_code == 0, done.output
        pages = {path.stem: path.read_text("utf-8") for path in (out / "feedback").iterdir()}
        return done.output, pages, [(out / f).read_bytes() for f in ("results.json", "grades.csv")]

    _, pages, marks = grade(tmp_path / "out")
    assert {name for name in CLASS if LAW in pages[name]} == {"right", "wrong"}
    assert not any(str(SEED) in page for page in pages.values())
    failed = [row for row in json.loads(marks[0])["results"] if row["status"] != "pass"]
    assert [(row["student"], row["function"]) for row in failed] == [("wrong", "ml")]

    shutil.rmtree(tmp_path / "out/feedback")
    output, *resumed = grade(tmp_path / "out")
    assert f"marks were kept: {len(CLASS)}" in output
    assert resumed == [pages, marks]

    _, brief, (_, table) = grade(tmp_path / "brief", ())
    assert ({name for name in CLASS if LAW in brief[name]}, table) == ({"wrong"}, marks[1])

    monkeypatch.setattr(Illustrator, "illustrated", lambda self, examination, results: results)
    _, bare, same = grade(tmp_path / "bare")
    assert "<svg" not in bare["right"]
    assert same == marks


def test_nbgraders_feedback_has_plots_and_no_seed(tmp_path, monkeypatch, recwarn):
    isolate(monkeypatch, tmp_path)
    course, plan = tmp_path / "course", write_tree(tmp_path, {"plan.toml": PLAN}) / "plan.toml"
    write_course(course, "--plan", plan, "--solutions", SOLUTIONS)
    generate(course)
    notebook = solved(course)
    notebook.write("def-ml", CLASS["wrong"])
    notebook.save(course / "submitted/student_a/ps1" / FILE)
    assert autograde(course)["success"]
    nbgrader(course, "generate_feedback", "ps1")
    page = (course / f"feedback/student_a/ps1/{EXERCISE}.html").read_text("utf-8")
    assert LAW in with_images_inlined(page)
    assert "Score: 1.0 / 2.0" in page
    assert str(json.loads(record_path(course, "ps1").read_text())["seed"]) not in page
