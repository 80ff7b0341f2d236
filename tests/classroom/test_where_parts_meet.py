"""Attempts, own modules, written answers, plans and gradebooks, used together."""

import csv
import json
from pathlib import Path

import pytest
from archives import write_tree, zipped
from click.testing import CliRunner

from grader.cli import main

PLAN = """
[pareto_review]
questions = ["fisher", "written_6"]
[poll]
questions = ["written_6"]
"""
GOOD, BAD = (f"def information(theta, n):\n    return n / theta**{power}\n" for power in (2, 1))
FROM_MODULE = "from mine import information; return information(theta, n)"


def run(command, status=0):
    result = CliRunner().invoke(main, command.split())
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


@pytest.fixture(autouse=True)
def _week(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path, {"plan.toml": PLAN}))
    run("start week --plan plan.toml")


def work(body="raise NotImplementedError", proof="", exercise="pareto_review"):
    stub = Path(f"week/{exercise}.py").read_text(encoding="utf-8")
    stub = stub.replace("    raise NotImplementedError", f"    {body}")
    return stub.replace('written_6 = r"""\n', f'written_6 = r"""\n{proof}')


def marks():
    rows = json.loads(Path("out/results.json").read_bytes())["results"]
    return {row["student"]: row["score"] for row in rows}


def test_a_later_attempt_changes_only_what_it_holds():
    right = "return n / theta**2"
    attempts = {
        "stub": [{"a.py": work(right, "First proof.")}, {"a.py": work()}],
        "proof": [{"a.py": work(right, "Withdrawn.")}, {"a.py": work(proof="Second proof.")}],
        "module": [{"a.py": work(FROM_MODULE), "mine.py": BAD}, {"mine.py": GOOD}],
        "script": [{"a.py": work("return 0"), "mine.py": GOOD}, {"a.py": work(FROM_MODULE)}],
        "worse": [{"a.py": work(right)}, {"a.py": work("return 0")}],
        "renamed": [{"a.py": work(right), "b.py": work(proof="On the poll.", exercise="poll")}],
    }
    files = {
        f"HW_{student}_attempt_2026-10-0{day}-10-00-00_{name}": text
        for student, held in attempts.items()
        for day, attempt in enumerate(held, 1)
        for name, text in attempt.items()
    }
    Path("class.zip").write_bytes(zipped(files))
    run("grade class.zip --out out --plan plan.toml")
    assert marks() == dict.fromkeys(attempts, 1) | {"worse": 0}
    page = Path("out/written.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("First proof.", "Second proof.", "On the poll."))
    assert "Withdrawn." not in page and page.count("This one is from") == 1
    assert "mine.py" not in Path("out/feedback/module.html").read_text(encoding="utf-8")


def test_a_regrade_keeps_the_plan_and_gives_no_zero_to_those_without_work():
    Path("class.zip").write_bytes(zipped({"teamred_17_901_a.py": work("return n / theta**2")}))
    book = "Student,ID,Section,HW (4)\nPoints Possible,,,30\nAnn A,17,,\nBob B,18,,\n"
    Path("book.csv").write_text(book)
    Path("out").mkdir()
    typed = "student\titem\tscore\tcomment\r\n17\tpoll.written_6\t1\r\n18\tpoll.written_6\t\tIll"
    Path("out/adjustments.csv").write_text(typed, encoding="utf-16")
    output = run("grade class.zip --out out --plan plan.toml --gradebook book.csv")
    assert "teamred (Ann A)" in output and "no mark: Bob B." in output
    offered = Path("out/adjustments.csv").read_text(encoding="utf-16")
    assert offered.endswith("teamred_17\tpareto_review.written_6\t\t\n")
    Path("out/adjustments.csv").write_text(offered.removesuffix("\t\n") + "0,5", encoding="utf-16")
    run("grade class.zip --out out")
    with Path("out/upload/book.csv").open() as upload:
        assert [row[-1] for row in csv.reader(upload)][2:] == ["25", ""]
    assert list(marks()) == ["teamred_17"]


def test_check_says_that_an_exercise_has_only_written_answers():
    assert "only for written answers" in run("check week/poll.py")


def test_a_plan_is_read_however_it_was_saved_and_refused_in_french():
    for encoding in ("utf-16", "cp1252"):
        Path("plan.toml").write_text("# Corrigé\n[poll]\nquestions = [9]", encoding=encoding)
        assert "9 ne figure pas parmi" in run("start w --plan plan.toml --lang fr", status=2)
