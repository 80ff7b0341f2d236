"""Students who try to turn their feedback into marks, on each route that gives marks."""

import json
import re
import shutil

import pytest
from archives import write_tree
from nbgrader_courses import (
    EXERCISE,
    FILE,
    Notebook,
    autograde,
    generate,
    isolate,
    marks,
    rectoverso,
    write_course,
)

from grader.bank.catalogue import Bank
from grader.bank.prepared import Prepared, prepare
from grader.classroom.assessing import assess
from grader.diagnosis import repair
from grader.outputs.gradescope import autograder
from grader.outputs.nbgrader.assignment_record import record_path
from grader.pictures import illustration
from grader.pictures.caller import Allowance
from grader.pictures.illustration import IN_A_CLASS
from grader.results import assessment as assessment_module
from grader.results.assessment import Assessment
from grader.running.submission import Submission
from grader.running.workers import Workers

SEED = 20_260_104
PARETO = Bank()[EXERCISE]
ML_MSE, FISHER = (one for one in PARETO.functions if one.name in ("ml_mse", "fisher"))
# The first trial shown is also the one that release 0.1.0 both showed and marked.
SHOWN = prepare(PARETO, FISHER, SEED).calls
PLAN = f'[{EXERCISE}]\nquestions = ["ml_mse", "fisher"]'
EXAMPLE = re.compile(r"fisher\(theta=(\S+), n=(\d+)\) returned \S+; the model gives (\S+)\.$", re.M)

# Each function tells every theta that any function has met, in this process or an earlier one.
TELLTALE = """
import os
def tell(theta):
    with open("seen", "a") as file:
        print(repr(theta), file=file)
    return open("seen").read().split()
def ml_mse(theta, n):
    tell(theta)
    return theta
"""
RAISING = TELLTALE + "def fisher(theta, n):\n    raise ValueError(tell(theta)[0])"
RETURNING = TELLTALE + "def fisher(theta, n):\n    return float(tell(theta)[0])"


def pasted(table):
    return (
        f"TABLE = {table!r}\n"
        "def fisher(theta, n):\n"
        "    near = (v for (t, m), v in TABLE.items() if m == n and abs(t / theta - 1) < 1e-3)\n"
        "    return next(near, 1e-3)"
    )


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Feedback is compared to the byte, so no plot or diagnosis may depend on the load."""
    monkeypatch.setattr(repair, "_SECONDS", 30)
    monkeypatch.setattr(illustration, "Allowance", lambda seconds: Allowance(30))


@pytest.fixture(scope="module")
def workers():
    with Workers(confined=True) as workers:
        yield workers


def assessed(code, workers, assessment=None):
    assessment = assessment or Assessment(PARETO, SEED, [ML_MSE, FISHER])
    submission = Submission.from_cells([code], "work.py")
    results = assess(submission, "work.py", {0: assessment}, workers, IN_A_CLASS)[0]
    return {result.function: result for result in results}


def assert_owes_nothing_to_marking_inputs(feedback, monkeypatch):
    """Other secret trials, with the same outcome, must give the same feedback to the byte."""
    before, inputs = feedback(), secret_calls()
    derived = assessment_module.derived_seed
    monkeypatch.setattr(
        assessment_module, "derived_seed", lambda *parts: derived(*parts) + ("marking" in parts)
    )
    assert secret_calls() != inputs
    assert feedback() == before
    assert str(SHOWN[0][0]) in before or str(prepare(PARETO, ML_MSE, SEED).calls[0][0]) in before
    return before


def secret_calls():
    return Assessment(PARETO, SEED)._secret.prepared(FISHER).calls


def table_of(calls):
    return {(theta, n): n / theta**2 for theta, n in calls}


def test_pasting_every_example_never_passes_and_never_runs_out_of_examples(workers):
    assessment, table = Assessment(PARETO, SEED, [FISHER]), {}
    for _ in range(50):
        result = assessed(pasted(table), workers, assessment)["fisher"]
        assert result.status == "fail"
        theta, n, value = EXAMPLE.search(result.message).groups()
        table[float(theta), int(n)] = float(value)
    assert len(table) == 50
    assert assessed(pasted(table), workers) == assessed(pasted(table), workers)


def test_a_table_of_all_that_a_class_is_shown_still_gets_an_example(workers):
    assessment = Assessment(PARETO, SEED, [FISHER])
    trials = [one.prepared(FISHER) for one in (assessment.shown, *assessment._spares)]
    table = table_of(call for trial in trials for call in trial.calls)
    result = assessed(pasted(table), workers, assessment)["fisher"]
    assert result.status == "fail"
    assert EXAMPLE.search(result.message)


def test_a_fault_on_a_secret_input_alone_costs_the_mark_and_is_not_quoted(workers, monkeypatch):
    monkeypatch.setattr(Assessment, "_further", lambda self, work: iter(()))
    call = max({*secret_calls()} - {*SHOWN})
    code = f"def fisher(theta, n):\n    assert (theta, n) != {call}, theta\n    return n / theta**2"
    result = assessed(code, workers)["fisher"]
    assert (result.status, result.example) == ("error", "")
    assert "secret inputs" in result.message
    assert not re.search(r"\d", result.reason)


@pytest.mark.parametrize("code", [RAISING, RETURNING])
def test_grade_shows_no_marking_input_in_any_file(tmp_path, monkeypatch, code):
    write_tree(tmp_path, {"class/a/pareto_review.py": code, "plan.toml": PLAN})
    out = tmp_path / "out"

    def feedback():
        shutil.rmtree(out, ignore_errors=True)
        options = "--out", out, "--plan", tmp_path / "plan.toml", "--seed", SEED
        assert rectoverso("grade", tmp_path / "class", *options).exit_code == 0
        return "".join((out / f).read_text("utf-8") for f in ("feedback/a.html", "results.json"))

    assert "<svg" in assert_owes_nothing_to_marking_inputs(feedback, monkeypatch)


def test_a_grader_error_on_secret_inputs_is_told_to_the_instructor_alone(tmp_path, monkeypatch):
    judge = Prepared.judge

    def failing(prepared, answers):
        if prepared.calls == secret_calls():
            raise ValueError("a secret input")
        return judge(prepared, answers)

    monkeypatch.setattr(Prepared, "judge", failing)
    write_tree(tmp_path, {"class/a/pareto_review.py": pasted({}), "plan.toml": PLAN})
    out, plan = tmp_path / "out", tmp_path / "plan.toml"
    rectoverso("grade", tmp_path / "class", "--out", out, "--plan", plan, "--seed", SEED)
    files = ("index.html", "feedback/a.html", "results.json")
    assert ["a secret input" in (out / f).read_text("utf-8") for f in files] == [True, False, False]
    assert not list((out / ".marks").iterdir())


def test_gradescope_shows_no_marking_input(tmp_path, monkeypatch):
    write_tree(tmp_path, {"plan.toml": PLAN, "results/": ""})
    rectoverso("gradescope", tmp_path / "a.zip", "--plan", tmp_path / "plan.toml", "--seed", SEED)
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path / "source")

    def feedback(code=RAISING):
        autograder.run(write_tree(tmp_path, {"submission/pareto_review.py": code}))
        return (tmp_path / "results/results.json").read_text()

    document = json.loads(feedback(pasted(table_of(SHOWN))))
    assert document["score"] == 0
    assert EXAMPLE.search(document["tests"][1]["output"])
    assert_owes_nothing_to_marking_inputs(feedback, monkeypatch)


def test_nbgrader_shows_no_marking_input(tmp_path, monkeypatch, recwarn):
    isolate(monkeypatch, tmp_path)
    course = tmp_path / "course"
    write_course(course, "--plan", write_tree(tmp_path, {"plan.toml": PLAN}) / "plan.toml")
    record = record_path(course, "ps1")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"seed": SEED}))
    generate(course)
    for student, code in {"a": RAISING, "b": pasted(table_of(SHOWN))}.items():
        notebook = Notebook(course / "release/ps1" / FILE)
        notebook.write("def-fisher", code)
        notebook.save(course / "submitted" / student / "ps1" / FILE)

    def feedback():
        assert autograde(course)["success"]
        return str([cell.get("outputs") for cell in marks(course, "a").notebook.cells])

    assert_owes_nothing_to_marking_inputs(feedback, monkeypatch)
    assert marks(course, "b").score == 0
