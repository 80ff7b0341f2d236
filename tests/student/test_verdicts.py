"""How a verdict reads: short for a pass, with what to do first, and an example that runs."""

import re

import numpy as np
import pytest

from grader import check
from grader.bank.catalogue import Bank
from grader.bank.prepared import prepare
from grader.bank.solutions import Solutions
from grader.checks.protocol import Measure, Verdict
from grader.checks.value_text import as_code
from grader.content import EXERCISES
from grader.display.rendering import render
from grader.display.statuses import total
from grader.display.verdict_lines import verdict_lines
from grader.results import phrasing
from grader.results.result import Result
from grader.terminal.console import command_line


def ml(x, u):
    return len(x) / np.log(x / u).sum()


def unbiased(x, u):
    return ml(x, u)


@pytest.mark.parametrize("columns", [40, 100])
def test_a_pass_takes_one_line(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    _, line, _ = repr(check(ml, exercise="pareto_review")).splitlines()
    assert line.startswith("  ✓ Q1 ml  pass")
    assert len(line) <= columns


def test_rounding_noise_is_not_quoted():
    assert phrasing.measures(Verdict(True, Measure("gap", 2e-21, 1e-6))).startswith("gap ≈ 0 (")


def test_a_failure_leads_with_what_to_do_and_its_example_runs_as_printed():
    text = repr(check(unbiased, exercise="pareto_review", seed=1))
    assert text.splitlines()[2].split()[:5] == ["To", "fix:", "Make", "it", "return"]
    call, returned = re.search(r"(?s)Example: +(.*?)\n +returned ([\d.]+)", text).groups()
    assert eval(call) == pytest.approx(float(returned), rel=1e-4)


@pytest.mark.parametrize(
    "name", ["stationary_law", "markov_transitions", "gibbs_sampling", "feature_regression"]
)
def test_a_pasted_call_gives_what_the_real_one_gave(name):
    exercise = Bank()[name]
    reference = Solutions(EXERCISES.parent / "solutions", name).reference
    for function in exercise.functions:
        prepared = prepare(exercise, function, 1)
        pasted = eval(phrasing.call(prepared, 0), {**reference, "np": np})
        if "rng" not in function.parameters:
            real = reference[function.name](*prepared.calls[0])
            assert pasted == (real if real is None else pytest.approx(real, rel=1e-3, abs=1e-9))


@pytest.mark.parametrize(
    "value", [np.array([0.0, 2.0]), np.array([1, 2]), np.array([1e8, 1e8 + 1]), -np.inf, 3.0, 3]
)
def test_an_argument_keeps_its_type_and_what_sets_its_values_apart(value):
    np.testing.assert_array_equal(eval(as_code(value)), value, strict=True)


@pytest.mark.parametrize(("lang", "words"), [("en", ("yes", "no")), ("fr", ("oui", "non"))])
def test_a_yes_or_no_answer_reads_as_one(lang, words):
    def sweeps_converge(table):
        return True

    [result] = check(sweeps_converge, lang=lang, seed=1).results
    assert re.search(rf"{words[0]} \(True\).* {words[1]} \(False\)\.$", result.example)
    assert "%" not in result.message


def test_a_page_sets_code_as_code_and_rounds_shared_points():
    result = Result("f", "e", 1, "f", "error", 1 / 3, reason="Line 2, `a < b`: no.", example="f()")
    assert [line.call for line in verdict_lines(result)] == ["", "f()"]
    assert "<code>a &lt; b</code>" in render("notebook/marks.html.j2", results=[result])
    assert total([result]) == "0/0.33"


def test_a_command_shown_in_a_notebook_runs_there(monkeypatch):
    monkeypatch.setenv("JPY_PARENT_PID", "1")
    monkeypatch.setenv("PATH", "")
    assert re.search(r"!\S*python\S* -m grader hint poll", command_line("hint", "poll"))
