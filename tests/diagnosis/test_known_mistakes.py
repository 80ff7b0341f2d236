"""With a solutions folder at hand, a failure may be recognised as a named mistake."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from archives import write_tree
from click.testing import CliRunner

from grader.bank.catalogue import Bank
from grader.cli import main
from grader.content import EXERCISES
from grader.language import speaking
from grader.results.examination import Examination
from grader.results.result import Result
from grader.running.live import LiveFunctions

SOLUTIONS = EXERCISES.parent / "solutions"
PARETO = Bank()["pareto_review"]
FISHER = [function for function in PARETO.functions if function.name == "fisher"]
HEADER = "from grader.bank.solutions import Wrong\n"


def examination(solutions):
    return Examination(PARETO, 1, FISHER, solutions)


def mark(examined, fisher):
    return examined.mark(LiveFunctions({"fisher": fisher}), "")[0]


def one_observation(theta, n):
    return np.float32(theta) ** -2


def test_a_mistake_written_another_way_gets_its_explanation_in_either_language():
    examined = examination(SOLUTIONS)
    result = mark(examined, one_observation)
    assert result.mistake == "one_observation"
    assert "information in one observation" in result.diagnosis
    with speaking("fr"):
        assert "d'une seule observation" in mark(examined, one_observation).diagnosis


@pytest.mark.parametrize(
    "fisher",
    [
        lambda theta, n: n / theta**2,
        lambda theta, n: 1.001 / theta**2,
        lambda theta, n: 1 / theta**2 if n > 3 else 7,
    ],
)
def test_other_answers_are_not_named(fisher):
    assert mark(examination(SOLUTIONS), fisher).mistake == ""


@pytest.mark.parametrize(
    "variants",
    [
        None,
        "WRONG = [",
        "raise SystemExit(1)",
        "WRONG = 3",
        "WRONG = [3]",
        HEADER + "WRONG = [Wrong('fisher', 'a', lambda theta, n: 1 / 0, 'A.')]",
        HEADER + "WRONG = [Wrong('fisher', 'a', None, 'A.')]",
        HEADER + "WRONG = [Wrong('fisher', 'right', lambda theta, n: n / theta**2, 'A.')]",
    ],
)
def test_a_broken_or_missing_file_changes_nothing(tmp_path, variants):
    if variants:
        write_tree(tmp_path, {"variants/pareto_review.py": variants})
    with_it, without = examination(tmp_path), examination(None)
    for fisher in (one_observation, lambda theta, n: n / theta**2):
        assert mark(with_it, fisher) == mark(without, fisher)


def test_mistakes_run_once_for_a_class_and_only_after_a_failure(tmp_path):
    log = tmp_path / "log"
    variants = f"""{HEADER}
def logged(theta, n):
    with open({str(log)!r}, "a") as file:
        file.write(".")
    return theta**-2
WRONG = [Wrong("fisher", "logged", logged, "A.")]
"""
    examined = examination(write_tree(tmp_path, {"variants/pareto_review.py": variants}))
    assert mark(examined, lambda theta, n: n / theta**2).status == "pass"
    assert not log.exists()
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: mark(examined, one_observation), range(8)))
    assert {result.mistake for result in results} == {"logged"}
    assert len(log.read_text()) == results[0].calls


def test_the_class_page_counts_the_mistakes_that_students_made(tmp_path):
    bodies = {"a": "theta**-2", "b": "1 / theta / theta", "c": "n / theta**2", "d": "n / theta"}
    files = {
        f"class/student_{name}/pareto_review.py": f"def fisher(theta, n): return {body}"
        for name, body in bodies.items()
    }
    write_tree(tmp_path, {**files, "plan.toml": '[pareto_review]\nquestions = ["fisher"]'})
    out, plan = tmp_path / "out", tmp_path / "plan.toml"
    arguments = ["grade", tmp_path / "class", "--out", out, "--plan", plan]
    run = CliRunner().invoke(main, [*map(str, arguments), "--solutions", str(SOLUTIONS)])
    assert run.exit_code == 0, run.output
    page = (out / "index.html").read_text("utf-8")
    assert re.findall(r">(\d)</td><td>[^<]*(one observation)", page) == [("2", "one observation")]
    assert "information in one observation" in (out / "feedback/student_b.html").read_text("utf-8")


def test_a_grader_error_has_no_score_in_json():
    rows = [Result("", "e", 1, "f", status, 2).row() for status in ("grader_error", "fail", "pass")]
    assert json.dumps([row["score"] for row in rows]) == "[null, 0.0, 2]"
