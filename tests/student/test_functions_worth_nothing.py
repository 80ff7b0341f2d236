"""A function worth 0 points may have been added after a stub was handed out."""

import csv
import json
import subprocess
import sys

import pytest

from grader import check


@pytest.fixture
def bank(bank):
    for path in bank.glob("exercises/*/exercise.py"):
        path.write_text(path.read_text().replace("points=2", "points=0"))
    return bank


def test_check_and_progress_pass_over_it_when_it_is_absent(run, work, answer):
    answer("toy_first.py", centre="x.mean()")
    answer("toy_second.py", centre="x.mean()")
    output = run("check", work).output
    assert "exercises 2/2, functions 2/2" in output
    assert "extent" not in output
    rows = json.loads(run("check", work, "--json").stdout)["results"]
    assert [row["status"] for row in rows] == ["pass", "pass"]


def test_it_counts_once_it_is_in_the_file(run, work, answer):
    answer("toy_first.py", centre="x.mean()", extent="x.max()")
    answer("toy_first_old.py", centre="x.mean()")
    answer("toy_second.py", centre="x.mean()")
    assert "exercises 1/2, functions 2/3" in run("check", work, status=1).output


def test_an_absent_function_that_has_points_still_counts(run, work, answer):
    answer("toy_first.py", extent="x.max() - x.min()")
    run("check", work / "toy_first.py", status=1)


def test_a_report_passes_without_it(bank):
    names = {"check": check, "bank": bank, "centre": lambda x: x.mean()}
    assert eval("check('toy_first', bank=bank)", names).passed
    names["extent"] = lambda x: x.max()
    assert not eval("check('toy_first', bank=bank)", names).passed


def test_pytest_skips_it(work, answer):
    answer("toy_first.py", centre="x.mean()")
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "toy_first.py"]
    done = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8")
    assert done.returncode == 0
    assert "1 passed, 1 skipped" in done.stdout


def test_grade_raises_no_flag_and_a_plan_can_give_it_points(run, bank, tmp_path):
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada/toy_first.py").write_text("def centre(x): return x.mean()")
    plans = {
        "": ("1", "1", ""),
        "questions = ['extent']": ("0", "0", ""),
        "points = { extent = 2 }": ("1", "3", ""),
    }
    for index, (plan, expected) in enumerate(plans.items()):
        (tmp_path / "plan.toml").write_text(f"written = false\n[toy_first]\n{plan}")
        run("grade", "class", "--out", f"marks{index}", "--bank", bank, "--plan", "plan.toml")
        with (tmp_path / f"marks{index}/grades.csv").open(encoding="utf-8-sig") as file:
            [row] = csv.DictReader(file)
        assert (row["score"], row["points"], row["notes"]) == expected
