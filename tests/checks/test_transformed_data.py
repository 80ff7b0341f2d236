"""Risks stay exact where the data are a transformation that floats hold badly in the far tails."""

import numpy as np
import pytest

from grader.authoring import IID, ML, POSITIVE, Between, Integers, Interval, LogDensity, risk


def bounded_power(theta):
    rate = 5 / np.sqrt(theta)
    return LogDensity(
        lambda x: np.log(rate) - rate * np.log(4) + (rate - 1) * np.log(x),
        Interval(0, 4, closed=False),
        inverse_cdf=lambda level: 4 * level ** (1 / rate),
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_bias_is_judged_to_the_promised_accuracy(seed):
    model = IID(bounded_power, POSITIVE, theta=Between(0.24, 4.17), n=Integers(8, 20))
    trial = risk.bias(model, ML).prepare(np.random.default_rng(seed))
    right = np.array([case["theta"] / case["n"] for case in trial.cases])
    assert trial.judge(list(right)).passed
    assert [truth.error for truth in trial.judge.truths] == [0] * len(right)
    assert not trial.judge(list(1.002 * right)).passed
