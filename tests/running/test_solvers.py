"""Which answers count as found by a general-purpose solver."""

import numpy as np
import pytest
from scipy import integrate, optimize

from grader.bank.catalogue import Bank
from grader.bank.solutions import Solutions
from grader.calls import Formula
from grader.content import EXERCISES
from grader.results.closed_forms import solved_numerically
from grader.running.calling import call_each

HEADER = """
import functools
import numpy as np
from scipy import integrate, optimize, special, stats
from scipy.optimize import minimize_scalar as search

def best(x):
    return search(lambda t: ((x - t) ** 2).sum()).x

@functools.cache
def constant():
    return integrate.quad(np.exp, 0, 1)[0]

def f(x):
"""
CALLS = [(np.array([1.0, 2.5, 3.0 + k]),) for k in range(5)]


def solver(body):
    names = {"__name__": "submission"}
    exec(f"{HEADER}    {body}", names)
    return call_each(names, "f", CALLS).solver.rpartition(".")[2]


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("return best(x)", "minimize_scalar"),
        ("return round(best(x), 4)", "minimize_scalar"),
        ("t = best(x); assert abs(t - x.mean()) < 1e-5; return t", "minimize_scalar"),
        ("return best(x) if x[2] == 4 else x.mean()", "minimize_scalar"),
        ("return constant() * x[0]", "quad"),
        ("return np.vectorize(integrate.quad)(np.exp, 0, x)[0]", "quad"),
        ("return optimize.minimize(lambda t: ((x - t) ** 2).sum(), [0]).x", "minimize"),
        ("return optimize.root_scalar(lambda t: t - x[2], bracket=(0, 9)).root", "root_scalar"),
        ("return optimize.shgo(lambda t: (t[0] - x[2]) ** 2, [(0, 9)]).x", "shgo"),
        ("return optimize.brute(lambda t: (t[0] - x[2]) ** 2, [(0, 9)])", "brute"),
        ("return np.trapezoid(np.linspace(0, x[2], 999))", "trapezoid"),
        ("return stats.expon(scale=x[2]).expect(lambda t: t**2)", "expect"),
        ("return stats.cauchy.fit(x, fscale=1)[0]", "fit"),
    ],
)
def test_a_solver_is_seen_however_it_is_reached(body, name):
    assert solver(body) == name


@pytest.mark.parametrize(
    "body",
    [
        "return x.mean()",
        "return x.mean() if len(x) else best(x)",
        "assert np.isclose(best(x), x.mean()); return x.mean()",
        "print(best(x)); return x.mean()",
        "return special.gammaincinv(x[2], 0.5)",
        "return stats.foldnorm.ppf(0.3, x[2])",  # finds a root
        "return stats.kstwobign.mean() * x[2]",  # integrates
        "return stats.gamma.fit(x, floc=0)[0]",
        "return stats.norm.fit(x)[0]",
        "return np.trapezoid(x)",
        "return np.linalg.lstsq(np.ones((3, 1)), x)[0]",
    ],
)
def test_a_closed_form_is_never_taken_for_one(body):
    assert solver(body) == ""


def test_an_argument_that_integrates_is_not_the_students_doing():
    given = Formula("cdf", lambda t: integrate.quad(np.exp, 0, t)[0])
    assert call_each({"f": lambda cdf: cdf(1.0)}, "f", [(given,)]).solver == ""


def test_the_libraries_are_left_as_they_were():
    code = optimize.minimize_scalar.__code__
    solver("return best(x)")
    assert optimize.minimize_scalar.__code__ is code


def test_the_bank_lists_every_function_whose_reference_searches():
    found = set()
    for exercise in Bank():
        names = solved_numerically(exercise, Solutions(EXERCISES.parent / "solutions", exercise.id))
        listed = set(exercise.about.numerical or ())
        assert names <= listed <= {one.name for one in exercise.functions}, exercise.id
        found |= names
    assert "cauchy_ml" in found
