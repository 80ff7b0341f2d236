from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from grader.display.mathematics import problems
from grader.invention.exercise_files import exercise_files
from grader.invention.formulas import PI, evaluate, exp, latex, log, logarithm, sqrt
from grader.invention.problems import exam_problems, practice_problems
from grader.invention.questions import LEVELS
from grader.invention.symbols import THETA, X
from grader.invention.transformations import TRANSFORMATIONS

TEXTS = ("en.md", "fr.md")


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        (THETA * exp(-THETA * log(X / 2)) / X, r"\frac{2^{\theta} \theta}{x^{\theta + 1}}"),
        (
            sqrt(4 * THETA / PI) * exp(-THETA * X**2),
            r"2\sqrt{\frac{\theta}{\pi}} \, e^{-\theta x^2}",
        ),
        (X * (THETA + 1) * 2 * X, r"2(\theta + 1) x^2"),
        (2 / sqrt(2 * PI), r"\sqrt{\frac{2}{\pi}}"),
        ((4 * X / THETA) ** Fraction(1, 3), r"\left(\frac{4x}{\theta}\right)^{1/3}"),
        (log(X) * exp(-X), r"\log(x) \, e^{-x}"),
        (-THETA + 1, r"1 - \theta"),
    ],
)
def test_formulas_are_set_as_a_person_would(formula, shown):
    assert latex(formula) == shown


def test_each_transformation_agrees_with_its_inverse_and_its_slope():
    y, step = np.array([0.3, 1.1, 2.4]), 1e-6
    for one in (one for rows in TRANSFORMATIONS.values() for row in rows for one in row):
        x = evaluate(one.x, y=y)
        slope = (evaluate(one.y, x=x + step) - evaluate(one.y, x=x - step)) / (2 * step)
        assert evaluate(one.y, x=x) == pytest.approx(y)
        assert slope == pytest.approx(
            evaluate(one.slope, x=x) * (1 if one.increasing else -1), 1e-5
        )


@pytest.mark.parametrize("level", LEVELS)
def test_statements_render_and_show_the_density_that_is_checked(level):
    for number, problem in enumerate(islice(practice_problems(0, (), level), 100)):
        model, theta = problem.model, problem.model.thetas[5]
        assert number > 5 or not problems("".join(map(exercise_files(problem).get, TEXTS)))
        phi = evaluate(model.parametrisation.phi, theta=theta)
        y = evaluate(model.quantile, phi=phi, level=0.7) if model.quantile else 1.0
        point = {"theta": theta, "x": evaluate(model.transformation.x, y=y)}
        density = evaluate(model.density, **point)
        assert np.log(density) == pytest.approx(evaluate(logarithm(model.density), **point))


def test_models_differ_and_span_the_families():
    models = [problem.model for problem in islice(practice_problems(0, ["likelihood"], 3), 200)]
    assert len({(latex(one.density), one.support.condition(X)) for one in models}) == 200
    assert len({one.family.name for one in models}) >= 12


@pytest.mark.parametrize("topics", [(), ("bias",), ("likelihood", "bayes")])
def test_an_exam_asks_everyone_the_same_at_the_same_level(topics):
    drawn = list(islice(exam_problems(0, topics, 2), 10))
    assert len({one.functions for one in drawn}) == 1
    assert {one.model.transformation.level for one in drawn} == {2}
    assert not topics or {one.topic for one in drawn[0].functions} == set(topics)
