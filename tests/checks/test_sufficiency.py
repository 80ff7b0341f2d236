"""Statistics that no lattice tells from sufficient ones, and relabellings that must pass."""

import numpy as np
import pytest
from scipy import optimize, special
from verdicts import verdict

from grader.authoring import (
    IID,
    POSITIVE,
    UNIT,
    Between,
    Binomial,
    Gamma,
    Integers,
    Normal,
    sufficiency,
)

shape = IID(lambda theta: Gamma(theta, rate=1), POSITIVE, theta=Between(0.5, 8), n=Integers(2, 6))


@pytest.fixture(scope="module")
def trial():
    return sufficiency.statistic(shape, size=1).prepare(np.random.default_rng(0))


def logs(x):
    return np.log(x).sum()


def searched(x):
    mean = np.log(x).mean()
    return optimize.fmin(lambda t: special.gammaln(abs(t[0])) - abs(t[0]) * mean, 1, disp=False)[0]


@pytest.mark.parametrize(
    "statistic", [logs, lambda x: np.float32(x.prod()), lambda x: 1 / (logs(x) - 0.1), searched]
)
def test_a_relabelling_passes_though_it_is_curved_or_noisy(trial, statistic):
    assert verdict(trial, statistic).passed


@pytest.mark.parametrize(
    "statistic",
    [
        lambda x: np.sqrt(x).sum(),
        lambda x: logs(x) - x.sum() / np.pi,
        lambda x: round(logs(x), 2),
        lambda x: min(logs(x), 9),
        lambda x: abs(logs(x) - 1.1),
    ],
)
def test_another_sum_a_rounding_a_cap_and_a_fold_are_refused(trial, statistic):
    assert "not sufficient" in verdict(trial, statistic).reason


@pytest.mark.parametrize("power", [-1, 3])
def test_a_relabelling_may_be_singular_at_the_very_sample_that_is_nudged(trial, power):
    centre = logs(trial.cases[-10]["x"]) + 1e-4
    assert verdict(trial, lambda x: (logs(x) - centre) ** power).passed


def test_sufficient_and_minimal_are_told_apart():
    # Along a path the likelihood's own shape turns back here, and so may the statistic.
    spread = IID(lambda theta: Normal(0, theta), POSITIVE, theta=Between(0.5, 3), n=Integers(2, 5))
    enough, least = (sufficiency.statistic(spread, minimal=one) for one in (False, True))
    assert verdict(least, lambda x: x @ x).passed
    assert verdict(enough, lambda x: np.sort(x)).passed
    assert "not minimal" in verdict(least, lambda x: np.sort(x)).reason


def test_binomial_counts_given_their_sum_are_hypergeometric():
    model = IID(lambda theta: Binomial(3, theta), UNIT, theta=Between(0.2, 0.8), n=Integers(2, 3))
    check = sufficiency.conditional_law(model, lambda x: x.sum(axis=1))

    def share(x, t):
        return special.comb(3, x).prod() / special.comb(3 * len(x), t)

    assert verdict(check, lambda x, t: (x.sum() == t) * share(x, t)).passed
    assert not verdict(check, lambda x, t: (x.sum() >= t) * share(x, t)).passed
    assert not verdict(check, lambda x, t: (x.sum() <= t) * share(x, t)).passed
