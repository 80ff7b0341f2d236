"""An instructor's own chain, mixture and credible interval, and the spherical rule's data sets."""

import numpy as np
import pytest
from scipy import special, stats
from verdicts import verdict

from grader.authoring import (
    IID,
    POSITIVE,
    REALS,
    Bayes,
    Between,
    Exponential,
    Gamma,
    Inputs,
    Interval,
    LogDensity,
    Normal,
    keeps_law,
    posterior,
)
from grader.models import estimation, rules


@pytest.fixture(scope="module")
def normal_chain():
    check = keeps_law(Inputs(mu=Between(-3, 3)), lambda mu: stats.norm(mu), moves=0.5, calls=3000)
    return check.prepare(np.random.default_rng(0))


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (lambda x, z: 0.8 * x + 0.6 * z, ""),
        (lambda x, z: -x, ""),
        (lambda x, z: 0.8 * x + 0.6 * z + 0.1, "upwards"),
        (lambda x, z: x + 0.3 * z, "spread"),
        (lambda x, z: -x if z > 0.5 else x, "It moves on"),
    ],
)
def test_any_step_that_keeps_the_law_and_moves_passes(normal_chain, step, complaint):
    def answer(case):
        noise = np.random.default_rng(case["#seed"]).normal()
        return np.asarray(case["mu"] + step(case["x"] - case["mu"], noise))

    found = normal_chain.judge([answer(case) for case in normal_chain.cases])
    assert found.passed == (not complaint)
    assert complaint in found.reason


def test_a_step_must_stay_in_the_support():
    check = keeps_law(Inputs(), lambda: Exponential(1), moves=0.2, calls=500)
    assert "density is zero" in verdict(check, lambda x: x - 0.1).reason


def test_the_highest_peak_of_a_mixture_is_found_far_from_the_true_parameter():
    def mixed(w, a, b):
        return LogDensity(
            lambda x: np.logaddexp(
                np.log1p(-w) + Normal(a, 1).logpdf(x), np.log(w) + Normal(b, 1).logpdf(x)
            )
        )

    space = {"w": Interval(0, 1, closed=False), "a": REALS, "b": REALS}
    model = IID(mixed, space, w=0.5, a=0.0, b=5.0, n=21)
    [setting] = model.settings(np.random.default_rng(0), 1)
    group = special.ndtri(np.linspace(0.1, 0.9, 10))
    [found] = estimation.ml(model, setting, np.array([[*group, *group + 5, 25]]))
    assert sorted(found[1:]) == pytest.approx([2.5, 25])


def test_the_shortest_interval_of_a_falling_density_starts_at_the_edge():
    model = IID(lambda theta: Exponential(theta), POSITIVE, theta=Between(0.5, 2), n=1)
    prior = LogDensity(lambda theta: -np.log(theta) - theta, POSITIVE)
    check = posterior.shortest(Bayes(model, prior), 0.9)
    assert verdict(check, lambda x: [0, np.log(10) / (1 + x[0])]).passed
    assert not verdict(check, lambda x: Gamma(1, 1 + x[0]).quantile(np.array([0.05, 0.95]))).passed


def test_the_spherical_rule_has_positive_weights_and_no_constant_sample():
    model = IID(lambda theta: Normal(theta, 1))
    rule = rules.spherical(model, {"theta": 0.0, "n": 8}, np.random.default_rng(0))
    assert (rule.weights > 0).all()
    inverse = rule.mean(1 / rule.samples["x"].var(axis=1))
    assert abs(float(inverse) - 8 / 5) < inverse.error < 1
