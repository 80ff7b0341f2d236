"""The `grade` command, from end to end, with real workers."""

import csv
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from archives import write_tree, zipped
from click.testing import CliRunner

from grader.cli import main
from grader.content import EXERCISES
from grader.running import canary

SOLUTIONS = EXERCISES.parent / "solutions"
RIGHT = (SOLUTIONS / "pareto_review.py").read_text(encoding="utf-8")
WRONG = RIGHT + "\ndef unbiased(x, u):\n    return len(x) / np.log(x / u).sum()\n"
FISHER = "def fisher(theta, n):\n    return n / theta**2\n"
UNBIASED = "import numpy as np\ndef unbiased(x, u):\n    return (len(x) - 1) / np.log(x / u).sum()"
STUB = "def fisher(theta, n):\n    raise NotImplementedError\n"
NOTEBOOK = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(RIGHT)]))
PLAN = '[pareto_review]\nquestions = ["unbiased", "fisher"]\npoints = { unbiased = 2.5 }'
HOSTILE = "=1+1;<img src=x onerror=alert(1)>"

# Each student's files, their mark out of 3.5, and their notes.
CLASS = {
    "right": ({"pareto_review.py": RIGHT, "report.pdf": ""}, 3.5, ""),
    "wrong": ({"pareto_review.py": WRONG}, 1, ""),
    "renamed": ({"TP n°1 [final].ipynb": NOTEBOOK}, 3.5, ""),
    "zipped": ({"w.zip": zipped({"w/hw.py": WRONG, "__MACOSX/w/._hw.py": "\0"})}, 1, ""),
    "improved": ({"hw.py": WRONG, "hw (2).py": RIGHT}, 3.5, "resubmitted"),
    "worsened": ({"hw-9.py": RIGHT, "hw-10.py": WRONG}, 1, "resubmitted"),
    "copied": ({"a.py": RIGHT, "b.py": RIGHT, "pareto_review.py": STUB}, 3.5, ""),
    "undecided": ({"a.py": WRONG, "b.py": RIGHT}, 3.5, "ambiguous"),
    "split": ({"1/pareto_review.py": FISHER, "2/pareto_review.py": UNBIASED}, 3.5, "ambiguous"),
    "crashing": ({"hw.py": RIGHT + "\ndef unbiased(x, u):\n import os; os._exit(0)"}, 1, "crashed"),
    "corrupt": ({"pareto_review.ipynb": NOTEBOOK[:99]}, 0, "unreadable"),
    "empty": ({"pareto_review.py": ""}, 0, "nothing ran"),
    "absent": ({"": ""}, 0, "missing"),
    HOSTILE: (
        {"pareto_review.py": FISHER.replace("return", "raise OSError('<img>')#")},
        0,
        "nothing ran",
    ),
}
FILES = {f"{name}/{file}": text for name, row in CLASS.items() for file, text in row[0].items()}


def grade(source, out, *options, status=0):
    result = CliRunner().invoke(main, ["grade", *map(str, (source, "--out", out, *options))])
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


def document(out):
    return json.loads((out / "results.json").read_bytes())


def table(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def snapshot(out):
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    return write_tree(tmp_path_factory.mktemp("plan"), {"plan.toml": PLAN}) / "plan.toml"


@pytest.fixture(scope="module")
def options(plan):
    return "--plan", plan, "--solutions", SOLUTIONS


@pytest.fixture(scope="module")
def graded(tmp_path_factory, options):
    folder = tmp_path_factory.mktemp("graded")
    grade(write_tree(folder / "class", FILES), folder / "out", *options, "--jobs", 3)
    return folder / "out"


@pytest.mark.parametrize("student", CLASS)
def test_each_student_gets_the_right_mark_and_notes(graded, student):
    row = table(graded)[f"'{student}" if student == HOSTILE else student]
    assert (float(row["score"]), row["notes"], row["points"]) == (*CLASS[student][1:], "3.5")


def test_results_have_a_row_for_every_student_and_function(graded):
    rows = {(row["student"], row["function"]): row for row in document(graded)["results"]}
    assert set(rows) == {(name, one) for name in CLASS for one in ("unbiased", "fisher")}
    statuses = [rows[name, "unbiased"]["status"] for name in ("wrong", "corrupt", "absent")]
    assert statuses == ["fail", "error", "todo"]
    assert rows["zipped", "fisher"]["file"] == f"{graded.parent}/class/zipped/w.zip/w/hw.py"


def test_feedback_points_to_hints_and_keeps_secrets(graded):
    pages = {path.stem: path.read_text("utf-8") for path in (graded / "feedback").iterdir()}
    assert len(pages) == len(CLASS)
    assert "rectoverso hint pareto_review 4" in pages["wrong"]
    assert "rectoverso hint" not in pages["right"]
    assert "report.pdf" in pages["right"]
    for forbidden in (str(document(graded)["seed"]), "log_ratios", str(graded.parent), "<img>"):
        assert not any(forbidden in page for page in pages.values())


def test_the_class_page_names_who_needs_a_look(graded):
    page = (graded / "index.html").read_text("utf-8")
    flagged = page.partition('id="flagged"')[2].partition("</table>")[0]
    expected = {"undecided", "split", "crashing", "corrupt", "empty", "absent"}
    assert {name for name in CLASS if f">{name}</a>" in flagged} == expected
    assert "a.py, b.py" in flagged or "b.py, a.py" in flagged
    assert f"{100 * 6 / len(CLASS):.0f}%" in page
    assert "<img src=x" not in page


def test_one_job_on_a_zip_gives_the_same_marks_and_messages(graded, tmp_path, options):
    (tmp_path / "moodle.zip").write_bytes(
        zipped({name.replace("/", "_assignsubmission_file_/", 1): t for name, t in FILES.items()})
    )
    seed = document(graded)["seed"]
    grade(tmp_path / "moodle.zip", tmp_path / "out", *options, "--jobs", 1, "--seed", seed)
    ours, theirs = (document(out)["results"] for out in (tmp_path / "out", graded))
    assert [row | {"file": ""} for row in ours] == [row | {"file": ""} for row in theirs]


def test_a_regrade_from_nothing_but_the_seed_is_identical(graded, tmp_path, options):
    write_tree(tmp_path, {"seed.txt": (graded / "seed.txt").read_bytes()})
    grade(graded.parent / "class", tmp_path, *options)
    assert snapshot(tmp_path) == snapshot(graded)


def test_a_rerun_notices_changed_files_students_and_exercises(tmp_path, plan):
    source, out, bank = tmp_path / "class", tmp_path / "class/out", tmp_path / "bank"
    exercise = shutil.copytree(EXERCISES / "pareto_review", bank / "exercises/pareto_review")
    write_tree(source, {"a/hw.py": RIGHT, "b/hw.py": WRONG, "c/hw.py": RIGHT})
    grade(source, out, "--plan", plan, "--bank", bank)
    write_tree(source, {"b/hw.py": RIGHT})
    shutil.rmtree(source / "c")
    assert "marks were kept: 1" in grade(source, out, "--plan", plan, "--bank", bank, "--replace")
    assert {name: row["score"] for name, row in table(out).items()} == {"a": "3.5", "b": "3.5"}
    assert {path.stem for path in (out / "feedback").iterdir()} == {"a", "b"}

    code = (exercise / "exercise.py").read_text("utf-8")
    faulty = "replace(information.fisher(packets), prepare=lambda rng: 1 / 0)"
    code = "from dataclasses import replace\n" + code.replace("information.fisher(packets)", faulty)
    write_tree(exercise, {"exercise.py": code})
    assert "THE GRADER FAILED" in grade(source, out, "--plan", plan, "--bank", bank)
    row = table(out)["a"]
    assert row["score"] == row["pareto_review"] == row["pareto_review.fisher"] == "grader_error"
    assert row["pareto_review.unbiased"] == "2.5"
    assert "pending" in (out / "feedback/a.html").read_text("utf-8")
    assert not list((out / ".marks").iterdir())


def test_by_default_what_anyone_submitted_is_graded_for_everyone(tmp_path):
    write_tree(tmp_path, {"class/a/x.py": RIGHT, "class/b/efficient_estimators.py": ""})
    grade(tmp_path / "class", tmp_path / "out", "--lang", "fr")
    rows = document(tmp_path / "out")["results"]
    graded = {(row["student"], row["exercise"]) for row in rows}
    assert graded == {(s, e) for s in "ab" for e in ("pareto_review", "efficient_estimators")}
    assert table(tmp_path / "out")["a"]["score"] == table(tmp_path / "out")["a"]["pareto_review"]
    grade(tmp_path / "class", tmp_path / "out")  # the folder remembers its language
    assert "Aucun fichier" in (tmp_path / "out/feedback/b.html").read_text("utf-8")


def test_submitted_code_reads_no_solution_classmate_or_seed(tmp_path, options):
    source, out = tmp_path / "class", tmp_path / "out"
    targets = [SOLUTIONS / "pareto_review.py", source / "0/pareto_review.py", out / "seed.txt"]
    for number, target in enumerate(targets):
        code = FISHER.replace("return", f"open({str(target)!r}); return")
        write_tree(source, {f"{number}/pareto_review.py": code})
    grade(source, out, *options)
    assert [row["score"] for row in table(out).values()] == ["0", "0", "0"]
    grade(source, out, *options, "--unconfined")
    assert [row["score"] for row in table(out).values()] == ["1", "1", "1"]
    assert "without confinement" in (out / "index.html").read_text("utf-8")


def test_without_confinement_it_refuses_and_writes_nothing(graded, tmp_path, monkeypatch):
    monkeypatch.setattr(canary, "breach", lambda *_: "it can open a socket")
    output = grade(graded.parent / "class", tmp_path / "out", status=2)
    assert "it can open a socket" in output
    assert "--unconfined" in output
    assert not (tmp_path / "out").exists()


def test_files_of_another_origin_are_not_overwritten(graded, tmp_path):
    write_tree(tmp_path, {"grades.csv": "mine"})
    assert "would be overwritten" in grade(graded.parent / "class", tmp_path, status=2)
    assert snapshot(tmp_path) == {Path("grades.csv"): b"mine"}


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_resumes(tmp_path, plan, stop):
    source, out, gate = tmp_path / "class", tmp_path / "out", tmp_path / "gate"
    wait = f"import os, time\n    while not os.path.exists({str(gate)!r}): time.sleep(0.01)\n    "
    waiting = FISHER.replace("return", f"{wait}return")
    write_tree(source, {"a/pareto_review.py": FISHER, "b/pareto_review.py": waiting})
    options = ["--plan", str(plan), "--unconfined", "--jobs", "2"]
    command = [sys.executable, "-m", "grader", "grade", source, "--out", out, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env={"TMPDIR": str(tmp_path)}) as run:
        while run.poll() is None and not list(out.glob(".marks/[!.]*")):
            time.sleep(0.02)
        assert "Another run is grading" in grade(source, out, *options, status=2)
        run.send_signal(stop)
        errors = run.stderr.read()  # ends only when every job has
    assert b"Traceback" not in errors
    assert not (out / "results.json").exists()
    assert stop == signal.SIGKILL or not list(tmp_path.glob("rectoverso-*"))
    gate.touch()
    # A process again: pytest's own may see more packages, and other packages mean a regrade.
    assert b"marks were kept: 1" in subprocess.check_output(command, env={"TMPDIR": str(tmp_path)})
    assert [row["score"] for row in table(out).values()] == ["1", "1"]
    assert not list(tmp_path.glob("rectoverso-*"))


@pytest.fixture
def used(graded, tmp_path):
    """An output folder that holds a class, and the instructor's own files."""
    mine = {"feedback/notes.html": "mine", "feedback/late.html": "mine", ".marks/notes": "mine"}
    return write_tree(shutil.copytree(graded, tmp_path / "out"), mine)


def test_a_late_student_joins_the_class_and_nothing_else_changes(used, tmp_path, options):
    before, rows, results = snapshot(used), table(used), document(used)["results"]
    write_tree(tmp_path, {"late/late/hw.py": RIGHT, "late/wrong/hw.py": RIGHT})
    assert f"earlier runs: {len(CLASS) - 1}" in grade(tmp_path / "late", used, *options)
    after = snapshot(used)
    changed = {str(path) for path in before if after[path] != before[path]}
    lists = {"results.json", "grades.csv", "index.html", ".students.jsonl"}
    assert changed == lists | {"feedback/wrong.html", ".adjusted.json"}
    assert "feedback/late~2.html" in (used / "index.html").read_text("utf-8")
    marks = {name: row["score"] for name, row in table(used).items() if row != rows.get(name)}
    assert marks == {"late": "3.5", "wrong": "3.5"}
    assert all(row in document(used)["results"] for row in results if row["student"] != "wrong")


@pytest.mark.parametrize(
    ("files", "extra", "cause"),
    [
        ({"new/regression.py": ""}, (), "other questions, points or seed"),
        ({"new/hw.py": RIGHT}, ("--seed", 1), "other questions, points or seed"),
        ({"right/report.pdf": ""}, ("--seed", 1), "a mark of right for pareto_review"),
    ],
)
def test_a_run_that_would_lose_marks_is_refused(used, tmp_path, plan, files, extra, cause):
    before, source = snapshot(used), write_tree(tmp_path / "class", files)
    options = ("--plan", plan, *extra) if extra else ("--exercise", "regression")
    assert cause in grade(source, used, *options, status=2)
    assert snapshot(used) == before


def test_an_output_folder_inside_the_class_is_no_student(tmp_path, plan):
    write_tree(tmp_path, {"a/hw.py": RIGHT})
    for version in ("v1", "v2"):
        grade(tmp_path, tmp_path / "out" / version, "--plan", plan)
        assert list(table(tmp_path / "out" / version)) == ["a"]
    assert "nor a student's" in grade(tmp_path, tmp_path / "a", status=2)


def test_blackboards_last_attempt_counts_for_each_exercise(tmp_path):
    files = {
        "HW_1_20231234_attempt_2026-10-01-10-00-00_first.py": RIGHT,
        "HW_1_20231234_attempt_2026-10-01-10-00-00_regression.py": "def slope(x, y): return 0",
        "HW_1_20231234_attempt_2026-10-02-09-00-00_second.py": WRONG,
        "HW_1_20231235_attempt_2026-10-01-10-00-00_pareto_review.py": FISHER,
    }
    grade(write_tree(tmp_path, {"c.zip": zipped(files)}) / "c.zip", tmp_path / "out")
    rows = table(tmp_path / "out")
    assert {name: row["notes"] for name, row in rows.items()} == {
        "20231234": "resubmitted",
        "20231235": "missing",
    }
    assert rows["20231234"]["pareto_review.unbiased"] == "0"


def test_an_exercise_that_only_the_last_student_answers_is_graded_for_everyone(tmp_path):
    files = {f"class/{number:02}/pareto_review.py": STUB for number in range(14)}
    write_tree(
        tmp_path, files | {"class/13/regression.py": "", "class/00/pareto_review.py": FISHER}
    )
    assert "were kept" not in grade(tmp_path / "class", tmp_path / "out", "--jobs", 2)
    first = table(tmp_path / "out")["00"]
    assert (first["pareto_review"], first["regression"], first["notes"]) == ("1", "0", "missing")
    assert len(list((tmp_path / "out/.marks").iterdir())) == 15
