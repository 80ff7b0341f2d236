import json
import shutil
from itertools import islice
from pathlib import Path

import pytest

from grader.bank.solutions import Solutions
from grader.content import EXERCISES
from grader.invention.bank_writing import bank_files, banked
from grader.invention.problems import practice_problems
from grader.invention.solver import load_solver

SOLUTIONS = EXERCISES.parent / "solutions"


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_student_gets_a_problem_to_check_and_no_solution(run, monkeypatch):
    run("invent", "alone", "--seed", 3, "--lang", "fr")
    run("invent", "solved", "--seed", 3, "--lang", "fr", "--solutions", SOLUTIONS)
    public = {name: text for name, text in contents("solved").items() if "solutions" not in name}
    assert contents("alone") == public
    [stub] = Path("alone").glob("*.py")
    rows = json.loads(run("check", "alone", "--json", status=1).stdout)["results"]
    assert {row["status"] for row in rows} == {"todo"}
    shutil.copy(Path("solved/solutions", stub.name), stub)
    run("check", "alone")

    run("site", "pages", "--bank", "solved", "--no-builtin", "--worked")
    assert "log-likelihood" in Path(f"pages/solutions/{stub.stem}.html").read_text("utf-8")
    monkeypatch.chdir("alone")
    assert "vraisemblance" in run("hint", stub.stem, 1).stdout


def test_inventing_again_adds_a_problem_and_keeps_the_work(run):
    run("invent", "work", "--seed", 0)
    [stub] = Path("work").glob("*.py")
    stub.write_text("# mine")
    run("invent", "work", "--seed", 0)
    run("invent", "work")
    assert stub.read_text() == "# mine"
    assert len(list(Path("work").glob("*.py"))) == 2


@pytest.mark.parametrize(
    ("role", "level"),
    [("rate", 3), ("centre", 2), ("ceiling", 2), ("shift", 3), ("frequency", 2), ("other", 3)],
)
def test_sympy_and_the_checks_agree(role, level, tmp_path):
    problem = next(one for one in practice_problems(0, (), level) if one.model.family.role == role)
    faults = []
    written = list(
        banked([problem], tmp_path, load_solver(SOLUTIONS), lambda _, f: faults.extend(f))
    )
    assert not faults
    derivations = Solutions(tmp_path / "solutions", written[0].id).derivations()
    assert list(derivations) == list(range(1, written[0].about.questions + 1))


def test_a_hard_problem_is_not_a_short_one():
    problems = islice(practice_problems(110954, (), 3), 20)
    assert min(len(one.functions) for one in problems) >= 6


def test_a_problem_that_fails_validation_is_not_written(tmp_path):
    problem = next(practice_problems(0, ["likelihood"], 1))

    def mistaken(problem, solutions):
        files = bank_files(problem, load_solver(SOLUTIONS))
        return {
            solutions.reference_file: files[solutions.reference_file].replace("float(", "(1 + ")
        }

    refused = []
    assert not list(banked([problem], tmp_path, mistaken, lambda _, faults: refused.extend(faults)))
    assert "refuses the reference" in refused[0]
    assert not contents(tmp_path)


def test_unusable_calls_say_why(run):
    Path("names.txt").write_text("Ann")
    assert "not both" in run("invent", "a", "--count", 2, "--roster", "names.txt", status=2).output
    assert "--solutions" in run("invent", "a", "--solutions", ".", status=2).output
    Path("course").mkdir()
    Path("course/rectoverso.toml").write_text('bank = "elsewhere"')
    assert "another bank" in run("invent", "course", status=2).output
    assert not Path("a").exists()
