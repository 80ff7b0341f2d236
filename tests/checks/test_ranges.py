"""Each seed reaches what a range promises."""

import numpy as np
import pytest

from grader.authoring import Between, OneOf, distribution, information, posterior, textbook
from grader.bank.catalogue import Bank
from grader.models.samples import draw

pytestmark = pytest.mark.parametrize("seed", range(10))


@pytest.fixture
def rng(seed):
    return np.random.default_rng(seed)


def test_single_values_mix_with_ranges(rng):
    zero, *others = sorted(OneOf(0.0, *7 * [Between(1, 2)]).draw(rng, 8))
    assert zero == 0
    assert len(set(others)) == 7
    assert others[0] < 1.03 < 1.97 < others[-1]


def test_a_probability_comes_as_near_to_one_as_to_zero(rng):
    values = Between(0.001, 0.999).draw(rng, 8)
    assert max(min(values), 1 - max(values)) < 0.0015


def test_a_formula_meets_one_observation_at_the_greatest_scale(rng):
    cases = information.crb(textbook.poisson).prepare(rng).cases
    assert max(cases, key=lambda case: case["theta"])["n"] == 1


def test_preferred_samples_come_first_and_no_setting_is_lost(rng):
    model = textbook.normal_mean.where(theta=OneOf(1.0, -50.0), sigma2=1.0, n=1)
    drawn = draw(model.preferring(lambda x: x[:, 0] > 0.5), rng)
    assert [len(one.data) for one in drawn] == [4] * 8
    assert all((one.data > 0.5).all() for one in drawn if one["theta"] > 0)


def test_a_distribution_function_is_tried_in_both_tails_and_at_its_edge(rng):
    check = distribution.cdf(textbook.uniform.where(n=1), lambda x: x[:, 0], edge="theta")
    shares = {case["t"] / case["theta"] for case in check.prepare(rng).cases}
    assert 1 in shares
    assert min(shares) < 0.003 < 0.997 < max(shares - {1})


def test_a_posterior_density_is_tried_near_its_peak(rng):
    model = Bank()["normal_prior"].checks["posterior_density"].model
    assert max(posterior.density(model).prepare(rng).judge.values) > 1.1
