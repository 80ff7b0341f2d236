"""What users stored with release 0.1.0 (commit 81ccaac) still works. write_archive.sh made it."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from archives import write_tree
from nbgrader_courses import (
    EXERCISE,
    FILE,
    SOLUTIONS,
    Notebook,
    autograde,
    gradebook,
    isolate,
    marks,
    rectoverso,
    solved,
)

RIGHT = (SOLUTIONS / f"{EXERCISE}.py").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("release_0_1_0.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)
    isolate(monkeypatch, tmp_path / "jupyter")


def statuses(*arguments):
    rows = json.loads(rectoverso("check", *arguments, "--json").stdout)["results"]
    assert len(rows) >= 4
    return {row["status"] for row in rows}


def scores():
    with Path("marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: (row["score"], row["notes"]) for row in csv.DictReader(file)}


def test_a_stub_is_checked_in_its_folders_language():
    assert statuses("scripts") == {"todo"}
    assert "à faire" in rectoverso("check", "scripts").output
    with Path(f"scripts/{EXERCISE}.py").open("a", encoding="utf-8") as stub:
        stub.write(RIGHT)
    assert statuses("scripts") == {"pass"}


def test_a_notebook_is_checked_and_its_own_cells_run():
    path = Path("notebooks", FILE)
    assert statuses(path) == {"todo"}
    notebook, names = json.loads(path.read_bytes()), {}
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in code:
        if "NotImplementedError" in "".join(cell["source"]):
            cell["source"] = RIGHT
    path.write_text(json.dumps(notebook))
    assert statuses(path) == {"pass"}
    for cell in code:
        exec("".join(cell["source"]).replace("\ncheck(", "\nreport = check("), names)
        assert "report" not in names or names["report"].passed
    assert "report" in names


def test_a_late_student_joins_an_output_folder():
    seed, page = Path("marks/seed.txt").read_text(), Path("marks/feedback/wrong.html").read_bytes()
    before = json.loads(Path("marks/results.json").read_bytes())
    write_tree(Path("late"), {"late/work.py": RIGHT})
    for _ in range(2):
        done = rectoverso("grade", "late", "--out", "marks", "--plan", "plan.toml")
        assert done.exit_code == 0, done.output
    assert scores() == {"late": ("3.5", ""), "right": ("3.5", ""), "wrong": ("2.5", "unreadable")}
    after = json.loads(Path("marks/results.json").read_bytes())
    assert after | {"results": after["results"][2:]} == before
    assert Path("marks/feedback/wrong.html").read_bytes() == page
    assert Path("marks/seed.txt").read_text() == seed


def test_an_output_folder_is_regraded_to_the_same_marks_and_page_names():
    before = scores()
    assert rectoverso("grade", "class", "--out", "marks", "--plan", "plan.toml").exit_code == 0
    assert scores() == before
    assert {page.stem for page in Path("marks/feedback").iterdir()} == {"right", "wrong"}


def test_an_instructors_bank_validates_and_grades():
    done = rectoverso("validate", "own", "--bank", "course/bank")
    assert done.exit_code == 0, done.output
    assert statuses("course/bank/solutions/own.py", "--bank", "course/bank") == {"pass"}


def test_a_course_autogrades_built_in_and_own_exercises(recwarn):
    course = Path("course").resolve()
    notebook = Notebook(course / "release/ps1" / FILE)
    for cell in ("def-unbiased", "def-fisher"):
        notebook.write(cell, RIGHT)
    notebook.save(course / "submitted/late/ps1" / FILE)
    solved(course, "ps0", "own.ipynb").save(course / "submitted/late/ps0/own.ipynb")
    for assignment in ("ps0", "ps1"):
        assert autograde(course, assignment)["success"]
    assert (marks(course, "early").score, marks(course, "late").score) == (0, 3.5)
    with gradebook(course) as book:
        assert book.find_submission("ps0", "late").code_score == 4
