"""`validate` on an instructor's exercise whose inputs do not tell every wrong answer."""

from dataclasses import replace
from pathlib import Path

import pytest

from grader.cli import validate as validate_command

EXERCISE = """from scipy import stats
from grader.authoring import *

model = IID(lambda theta: stats.norm(theta, 1), theta={theta}, n={n})

@question(1, {check})
def asked({parameters}) -> float: ...
"""
TEXT = "# Title\n## Question 1\nFind it.\n### `asked`\nIts value.\n### Hint\nDerive.\n"
MEAN = "maximum.likelihood(model)", "x: Sample", "def asked(x):\n    return x.mean()\n"
FISHER = "information.fisher(model)", "n: int", "def asked(n):\n    return n\n"


@pytest.fixture
def validate(command):
    def run(question, *options, theta="Between(-3, 3)", n="Integers(2, 9)", status=0):
        check, parameters, reference = question
        code = EXERCISE.format(theta=theta, n=n, check=check, parameters=parameters)
        files = {"about.toml": "questions = 1\n", "exercise.py": code, "en.md": TEXT}
        files = {f"exercises/own/{name}": text for name, text in files.items()}
        for name, text in (files | {"solutions/own.py": reference}).items():
            Path("bank", name).parent.mkdir(parents=True, exist_ok=True)
            Path("bank", name).write_text(text)
        return command("validate", "--bank", "bank", "--seeds", 1, *options, status=status)

    return run


def test_inputs_that_reach_every_region_leave_no_gap(validate):
    assert "Warning" not in validate(MEAN)


def test_a_region_that_few_seeds_reach_is_reported_with_an_input(validate):
    printed = validate(MEAN, theta="Between(1.8, 2.4)", n="1")
    assert "asked lets a wrong answer through" in printed
    assert "-> `abs(x)` (line 2 of the reference)" in printed
    assert "it is wrong for asked(x=" in printed


def test_the_long_search_tries_more_seeds(validate, monkeypatch):
    monkeypatch.setattr(validate_command, "LONG", replace(validate_command.LONG, seeds=11))
    assert "of 11 seeds" in validate(MEAN, "--long", theta="Between(1.8, 2.4)", n="1")


def test_a_function_with_few_inputs_is_reported(validate):
    assert "Warning: " in (printed := validate(FISHER))
    assert "asked has only about 8 possible inputs" in printed
    assert "Warning" not in validate(FISHER, n="Integers(2, 400)")


def test_a_gap_in_the_built_in_bank_is_a_fault(validate, monkeypatch):
    monkeypatch.setattr(validate_command, "is_builtin", lambda exercise: True)
    assert "Faults: 1." in validate(FISHER, status=1)


def test_a_check_that_cannot_be_prepared_is_not_blamed_on_the_stub(validate):
    broken = ("risk.bias(model, lambda x: x.no_such_method())", "theta: float", MEAN[2])
    printed = validate((*broken[:2], "def asked(theta):\n    return 0\n"), status=1)
    assert "no_such_method" in printed
    assert "todo" not in printed
