"""Autograding beside what instructors do: own exercises, edits, settings and other assignments."""

import json
import shutil
from datetime import datetime

import nbformat
import pytest
from nbgrader_courses import (
    EXERCISE,
    FILE,
    Notebook,
    autograde,
    generate,
    gradebook,
    marks,
    nbgrader,
    solved,
    write_course,
)

from grader.handouts.notebooks import new_cell, new_notebook
from grader.outputs.nbgrader.source import nbgrader_metadata
from grader.running import canary

OWN_EXERCISE = """\
from grader.bank.exercise import question
from grader.checks.protocol import Check, Trial, Verdict

def doubling(rng):
    return Trial([{"t": 2.0}], lambda answers: Verdict(bool(answers[0] == 4)))

def broken(rng):
    raise ArithmeticError("no convergence")

@question(1, Check("own", "twice t", doubling, None), points=2)
def double(t: float) -> float: ...

@question(1, Check("own", "anything", broken, None))
def beside(t: float) -> float: ...

@question(2, Check("own", "anything", broken, None))
def alone(t: float) -> float: ...
"""

OWN_WORDING = """\
# Doubling
## Question 1
### `double`
Twice t.
### `beside`
Anything.
## Question 2
### `alone`
Anything.
"""

ANSWERS = "def double(t): return 2 * t\ndef beside(t): return 1\ndef alone(t): return 1"


def submit(course, student="student_a", assignment="ps1"):
    return solved(course, assignment).save(course / "submitted" / student / assignment / FILE)


def configure(course, *lines):
    with (course / "nbgrader_config.py").open("a") as file:
        file.write("\n".join(lines) + "\n")


@pytest.fixture
def own_course(course, tmp_path):
    folder = tmp_path / "bank" / "exercises" / "own"
    folder.mkdir(parents=True)
    files = {"exercise.py": OWN_EXERCISE, "en.md": OWN_WORDING, "about.toml": "questions = 2"}
    for name, text in (files | {"notes.txt": "private"}).items():
        (folder / name).write_text(text)
    write_course(course, "own", "--bank", tmp_path / "bank", assignment="ps2")
    generate(course, "ps2")
    assert {path.name for path in course.glob("release/ps2/bank/*/own/*")} == set(files)
    for student, source in (("student_a", ANSWERS), ("student_b", "")):
        notebook = Notebook(course / "release" / "ps2" / "own.ipynb")
        notebook.add("own-def-double", source)
        notebook.save(course / "submitted" / student / "ps2" / "own.ipynb")
    return course


def test_a_grader_error_is_loud_and_no_zero(own_course):
    outcome = autograde(own_course, "ps2")
    assert not outcome["success"]
    assert "student_a/ps2/own: GRADER ERROR" in outcome["log"]
    result = marks(own_course, "student_a", "ps2", "own.ipynb")
    assert result.cells == {"own-q1-test": 2, "own-q2-test": None}
    assert result.to_review == {"own-q1-test", "own-q2-test"}
    assert "says nothing about your answer" in result.shown("own-q2-test")
    assert "student_b/ps2/own: GRADER ERROR" not in outcome["log"]


def test_a_kernel_finds_an_instructors_exercise_in_the_release(own_course, tmp_path):
    shutil.rmtree(tmp_path / "bank")
    home = shutil.copytree(own_course / "release" / "ps2", tmp_path / "home")
    shutil.copy(own_course / "submitted" / "student_a" / "ps2" / "own.ipynb", home)
    notebook = Notebook(home / "own.ipynb")
    notebook.delete("own-def-beside", "own-def-alone")
    notebook.save(home / "own.ipynb")
    assert "double, pass" in nbgrader(home, "validate", "own.ipynb")


def test_without_confinement_nothing_is_graded_unless_asked(course, monkeypatch):
    submit(course)
    earlier = course / "autograded" / "student_a" / "ps1" / FILE
    earlier.parent.mkdir(parents=True)
    earlier.write_text("an earlier result")
    monkeypatch.setattr(canary, "breach", lambda *_: "this kernel has no Landlock")
    refused = autograde(course)
    assert not refused["success"]
    assert "no Landlock" in refused["log"]
    assert "RectoversoExporter.unconfined = True" in refused["log"]
    assert earlier.read_text() == "an earlier result"
    configure(course, "c.RectoversoExporter.unconfined = True")
    assert autograde(course)["success"]
    assert marks(course, "student_a").cells["q1-test"] == 1


def test_an_instructors_edits_and_settings_hold(course):
    """A copied and renamed source, with other points, a deadline and a plugin."""
    notebook = Notebook(course / "source" / "ps1" / FILE)
    notebook["q3-test"]["metadata"]["nbgrader"]["points"] = 0.3
    notebook.save(course / "source" / "exam" / "part one.ipynb")
    generate(course, "exam")
    work = solved(course, "exam", "part one.ipynb")
    work.write("def-ml_mse", "")
    folder = work.save(course / "submitted" / "student_a" / "exam" / "part one.ipynb").parent
    (folder / "timestamp.txt").write_text("2020-01-02 00:00:00.000000 UTC")
    with gradebook(course) as book:
        book.update_or_create_assignment("exam", duedate=datetime(2020, 1, 1))
    configure(
        course,
        "from nbgrader.converters import Autograde",
        "def stamp(notebook, resources):",
        "    notebook.metadata.stamp = resources['nbgrader']['student']",
        "    return notebook, resources",
        "c.Autograde.autograde_preprocessors = [*Autograde().autograde_preprocessors, stamp]",
        "c.LateSubmissionPlugin.penalty_method = 'zero'",
    )
    outcome = autograde(course, "exam")
    assert outcome["success"], outcome
    result = marks(course, "student_a", "exam", "part one.ipynb")
    assert (result.cells["q3-test"], result.to_review) == (0.15, set())
    assert result.notebook.json["metadata"]["stamp"] == "student_a"
    assert result.notebook["def-ml"]["execution_count"] is None
    with gradebook(course) as book:
        assert book.find_submission("exam", "student_a").late_submission_penalty == result.score


def test_a_regrade_repeats_itself_and_keeps_manual_scores(course):
    notebook = solved(course)
    notebook.write("def-ml", "def ml(x, u):\n    return x.mean()")
    notebook.save(course / "submitted" / "student_a" / "ps1" / FILE)
    autograde(course)
    first = marks(course, "student_a")
    with gradebook(course) as book:
        book.find_grade(f"{EXERCISE}-q1-test", EXERCISE, "ps1", "student_a").manual_score = 0.5
        book.db.commit()
    autograde(course)
    second = marks(course, "student_a")
    assert second.notebook.json == first.notebook.json
    assert second.score == first.score + 0.5


def test_an_existing_course_grades_ours_confined_and_its_own_in_a_kernel(course):
    (course / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'old'\n")
    write_course(course, EXERCISE, assignment="mixed")
    test = new_cell("code", "assert answer == 42", nbgrader=nbgrader_metadata("test", points=3))
    theirs = json.dumps(new_notebook([new_cell("code", "answer = 42"), test]))
    (course / "source" / "mixed" / "theirs.ipynb").write_text(theirs)
    generate(course, "mixed")
    folder = shutil.copytree(course / "release" / "mixed", course / "submitted" / "a" / "mixed")
    notebook = Notebook(folder / FILE)
    notebook.duplicate("q1-test")  # fatal to stock nbgrader
    notebook.save(folder / FILE)
    nbgrader(course, "autograde", "mixed")
    assert marks(course, "a", "mixed").score == 0
    assert marks(course, "a", "mixed", "theirs.ipynb").score == 3
    executed = nbformat.read(course / "autograded" / "a" / "mixed" / "theirs.ipynb", as_version=4)
    assert executed.cells[1].execution_count == 2
