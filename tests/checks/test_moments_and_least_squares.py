"""The recipes for moments, least squares and affine estimators, beyond the bank's own models."""

import numpy as np
import pytest
from verdicts import verdict

from grader.authoring import (
    IID,
    POSITIVE,
    Between,
    Gaussian,
    Integers,
    Poisson,
    affine,
    least_squares,
    moments,
)
from grader.errors import NumericalError


def test_moments_are_matched_in_a_discrete_model():
    counts = IID(lambda theta: Poisson(theta), POSITIVE, theta=Between(2, 6), n=Integers(4, 9))
    model = counts.including(lambda rng, theta, n: 1 + rng.poisson(theta, n), only=True)
    check = moments.match(model, lambda x: x**2)
    assert verdict(check, lambda x: np.sqrt(0.25 + np.mean(x**2)) - 0.5).passed
    assert not verdict(check, lambda x: x.mean()).passed


@pytest.mark.parametrize(
    "cost", [lambda t: t @ t + t[0] ** 4, lambda t: t[0] ** 2, lambda t: -t @ t]
)
def test_a_cost_without_a_vertex_is_a_grader_error(cost):
    with pytest.raises(NumericalError):
        least_squares.lowest(cost, np.ones(2))


def test_a_clipped_lmmse_is_refused_though_ordinary_samples_stay_inside():
    pair = Gaussian(lambda: 0.0, lambda: np.array([[1, 0.5], [0.5, 1]]), n=2)
    check = affine.estimate(pair.summarised(target=lambda x: x[:, 0], x=lambda x: x[:, 1:]))
    assert verdict(check, lambda x: x[0] / 2).passed
    assert not verdict(check, lambda x: np.clip(x[0] / 2, -3, 3)).passed
