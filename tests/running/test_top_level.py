"""Whatever surrounds a function, it is graded."""

import pytest

from grader.language import speaking
from grader.running.limits import Limits
from grader.running.submission import Submission
from grader.running.workers import Workers

GOOD = "def f(x):\n    return x.mean()\n"
MEANS = [2, 6]


@pytest.mark.parametrize(
    "noise",
    [
        "1 / 0",
        "name = input('Your name? ')",
        "while True:\n  try:\n    n = int(input())\n    break\n  except Exception: pass",
        "data = open('data.csv').read()",
        "import sys; sys.exit(1)",
        "exit()",
        "import os; os._exit(0)",
        "import ctypes; ctypes.string_at(0)",
        "breakpoint()",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
        "from numpy import *\nsum = len = float = stats = 3",
        "import warnings; warnings.simplefilter('error'); title = '\\sigma'",
        "from grader import check, Report\ncheck(f)\ncheck('pareto_review', seed=1).results",
        "if __name__ == '__main__':\n    def f(x): return 0",
        "def g(x)\n    return 1",
        "def g(x):\n    return (1 +",
        "def g(x):\n    '''Never closed.\n    return 1",
        "def g(x):\n    # to do",
        "def g(x):\n\ty = 1\n        return y",
        "@missing\ndef g(x): return 1",
        "print 'hello'",
        "L'estimateur est sans biais, n'est-ce pas ?",
        "<<<<<<< HEAD",
        "y = 1\0",
        "y = " + "-" * 20000 + "1",
        "y = " + "1+" * 20000 + "1",
        "return 3",
        "%matplotlib inline\n!pip install it's\n%pip install seaborn",
        "files = !ls\nf?",
    ],
    ids=lambda noise: noise[:30],
)
def test_noise_around_a_function_costs_nothing(run, noise):
    documented = 'def f(x):\n    """The mean."""\n    return x.mean()\n'
    assert run(f"{noise}\n{documented}{noise}\n") == MEANS


@pytest.mark.parametrize(
    "cells",
    [
        [f"%%time\n{GOOD}"],
        [f"\n%%capture out\n%%timeit -n 1\n{GOOD}"],
        ["%time k = 1", "def f(x): return k * x.mean()"],
        ["k = %time 1", "def f(x): return k * x.mean()"],
        ["def f(x):\n    %time m = x.mean()\n    !echo hi\n    return m"],
        [GOOD, "%%bash\ndef f(x): return 0"],
        ["def f(x): return 0", GOOD],
        [GOOD, "def f(x):\n    raise NotImplementedError"],
        ["def f(x:", GOOD],
        ["def f(x: Sample) -> Missing:\n    return x.mean()"],
        ["import no_such_library, numpy as np\nf = lambda x: np.mean(x)"],
        ["from statistics import fmean as f"],
        ["exec('def f(x): return x.mean()')"],
        ["from __future__ import annotations\n" + GOOD],
        ["from dataclasses import *\n@dataclass\nclass A: v: float\nf = lambda x: A(x.mean()).v"],
        ["def f(échantillon, θ=1):\n    return θ * échantillon.mean()"],
        ["def f(x):\n    '''\nMean\n'''\n    return x.mean(\n)\noops oops"],
    ],
)
def test_notebooks_as_students_leave_them(run, cells):
    assert run(*cells) == MEANS


def test_a_cell_that_is_indented_as_a_whole_runs_as_in_jupyter(workers, calls):
    with workers.load(Submission.from_cells(["\n def f(x):\n     return 1"], "work")) as callee:
        assert callee.call("f", calls) == [1, 1]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["k = 1", "\ndef f(x):\n    return x +\n"], "Cell 2, line 3, `return x +`: Syntax error"),
        (["%%time\n!ls\ndef f(x):\n    return x[9]"], "Cell 1, line 4, `return x[9]`"),
        ([GOOD, "def f(x)\n    return 1"], "Cell 2, line 1"),
        (["def f(x):\n    m = 1\nreturn m"], "line 3, `return m`: Syntax error"),
        (["def f(x):\n    m = 1\nk = 2\n    return m"], "unexpected indent"),
        ([GOOD, "@missing\ndef f(x): return 1"], "`@missing`: NameError"),
        (["def f(x, n): return 1"], "1 argument(s), but its parameters are (x, n)"),
        (["f = 3"], "type int, not a function"),
        (["def g(): raise NotImplementedError\ndef f(x): return g()"], "g still raises"),
        (["def f(x):\n    !echo hi\n    print(1)"], "never returns"),
    ],
)
def test_errors_name_their_place(run, cells, words):
    failure = run(*cells)
    assert failure.status == "error"
    assert words in failure.reason


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ("k = 1 / 0", "`k = 1 / 0`: ZeroDivisionError"),
        ("text = open('data.csv').read()\nk = len(text)", "FileNotFoundError"),
        ("from scipy.integrate import simps as k", "another version"),
        ("from no_such_library import *", "module no_such_library"),
        ("k = float(input())", "keyboard"),
        ("def k(:\n    pass", "Syntax error"),
    ],
)
def test_a_missing_name_is_traced_to_its_root_cause(run, setup, words):
    reason = run(setup, "def f(x): return k").reason
    assert "name 'k' is not defined" in reason
    assert words in reason.partition("top-level code that failed. Cell 1")[2]


def test_a_no_break_space_is_a_space(run):
    cell = "import\u00a0numpy as np\ndef f(x)\u202f:\n\u00a0   return np.mean(x)"
    assert run(cell) == MEANS


def test_an_absent_function_is_to_do_with_a_near_name(run):
    cell = "def Poisson_MSE(x): return 1"
    failure = run(cell, function="poisson_mmse", asked=["poisson_mmse"])
    assert failure.status == "todo"
    assert "You define Poisson_MSE. Did you mean poisson_mmse?" in failure.reason
    sibling = run(cell, function="poisson_mmse", asked=["poisson_mmse", "Poisson_MSE"])
    assert sibling.reason == "There is no function named poisson_mmse."
    assert run("from math import *").status == "todo"
    beside_its_stub = f"def poisson_mmse(x): raise NotImplementedError\n{cell}"
    assert (
        "Did you mean"
        in run(beside_its_stub, function="poisson_mmse", asked=["poisson_mmse"]).reason
    )


def test_messages_follow_the_language_of_the_caller(run):
    with speaking("fr"):
        assert run("def f(x): return 'a'").reason.startswith("Elle a renvoyé le texte")


def test_a_function_that_uses_over_half_of_its_time_is_warned_of(calls):
    slow = "import time\ndef g(x):\n  end = time.process_time() + 0.35\n"
    slow += "  while time.process_time() < end: pass\n  return 1"
    work = Submission.from_cells([GOOD, slow], "work")
    with (
        Workers(False, limits=Limits(function_seconds=1)) as workers,
        workers.load(work) as session,
    ):
        assert (session.call("f", calls), session.call("g", calls)) == (MEANS, [1, 1])
        assert not session.warning("f")
        assert "of the 1.0 s allowed" in session.warning("g")
