"""A stratified mean holds the truth within its error, whatever the function follows."""

import numpy as np
import pytest
from scipy.special import ndtri

from grader.models.strata import Guide, Simulations
from grader.recipes import textbook

SETTING = {"theta": 0.0, "sigma2": 1.0, "n": 2}
CUT = ndtri(0.95)


@pytest.mark.parametrize(
    ("event", "second", "largest_error"),
    [
        (lambda x: x[:, 0] > CUT, None, 0.007),
        (lambda x: x[:, 1] > CUT, None, 0.15),
        (lambda x: x.sum(axis=1) > CUT * 2**0.5, lambda x: x[:, 1], 0.015),
    ],
)
def test_the_error_holds_the_truth_and_is_small_along_the_guides(event, second, largest_error):
    guide = Guide(lambda x: x[:, 0], calls=500, both_tails=False, second=second)
    for seed in range(10):
        rule = Simulations(textbook.normal_mean, guide, np.random.default_rng(seed)).rule(SETTING)
        found = rule.mean(event(rule.samples.data))
        assert abs(found.value - 0.05) < found.error < largest_error
