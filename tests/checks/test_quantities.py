"""What the models work out numerically, against values from tables and scipy.stats."""

import numpy as np
import pytest
from scipy import special, stats

from grader.authoring import (
    IID,
    ML,
    POSITIVE,
    UNIT,
    Bayes,
    Beta,
    Binomial,
    Cauchy,
    DataLaw,
    Estimate,
    Exponential,
    Gamma,
    Gaussian,
    InverseGamma,
    LogDensity,
    Normal,
    Pareto,
    Poisson,
    Rayleigh,
    Uniform,
    derivative,
    limit,
    matrices,
    textbook,
)
from grader.errors import NumericalError
from grader.models import rules
from grader.models.expectation import rule_for
from grader.models.inputs import Between, Integers
from grader.models.orbits import orbits
from grader.models.posteriors import posterior

BERNOULLI, POISSON, UNIFORM = textbook.bernoulli, textbook.poisson, textbook.uniform
EXPONENTIAL = textbook.exponential_rate
NORMAL_MEAN = IID(lambda theta: Normal(theta, 2.0))
NORMAL_VARIANCE = IID(lambda theta: Normal(1.5, theta), POSITIVE)
GAMMA_SHAPE = IID(lambda theta: Gamma(theta, 1.0), POSITIVE)


def law(model, seed=0, **setting):
    return DataLaw(model, setting, np.random.default_rng(seed))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Binomial(7, 0.3), stats.binom(7, 0.3)),
        (Poisson(2.5), stats.poisson(2.5)),
        (Normal(1, 4), stats.norm(1, 2)),
        (Uniform(-1, 3), stats.uniform(-1, 4)),
        (Gamma(0.7, 2), stats.gamma(0.7, scale=0.5)),
        (Exponential(3), stats.expon(scale=1 / 3)),
        (InverseGamma(3, 2), stats.invgamma(3, scale=2)),
        (Beta(0.6, 3), stats.beta(0.6, 3)),
        (Pareto(2.5, 2), stats.pareto(2.5, scale=2)),
        (Rayleigh(4), stats.rayleigh(scale=2)),
        (Cauchy(1, 2), stats.cauchy(1, 2)),
        (LogDensity(stats.logistic.logpdf), stats.logistic()),
    ],
)
def test_laws_agree_with_scipy(ours, theirs):
    levels = np.linspace(0.01, 0.99, 23)
    points = np.append(theirs.ppf(levels), [-7, 0.4, 11])
    log_density = getattr(theirs, "logpmf", None) or theirs.logpdf
    np.testing.assert_allclose(ours.logpdf(points), log_density(points), atol=1e-12)
    np.testing.assert_allclose(ours.quantile(levels), theirs.ppf(levels), atol=1e-6)
    np.testing.assert_allclose(ours.cdf(points), theirs.cdf(points), atol=1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_every_seed_reaches_the_edges_of_a_range(seed):
    rng = np.random.default_rng(seed)
    values = np.array(Between(-0.3, 20).draw(rng, 8))
    assert values.min() < 0
    assert ((values > 0) & (values < 1)).any()
    assert values.max() > 19.5
    sizes = Integers(3, 400).draw(rng, 8)
    assert {3, 400} <= set(sizes)
    assert {size % 2 for size in sizes} == {0, 1}


@pytest.mark.parametrize(
    ("model", "theta", "one"),
    [
        (BERNOULLI, 0.3, 1 / 0.21),
        (POISSON, 2.5, 0.4),
        (NORMAL_MEAN, -1.0, 0.5),
        (NORMAL_VARIANCE, 2.0, 1 / 8),
        (EXPONENTIAL, 4.0, 1 / 16),
        (GAMMA_SHAPE, 1.0, np.pi**2 / 6),
        (IID(lambda theta: Beta(1, theta), POSITIVE), 0.3, 1 / 0.09),  # a pole at 1
    ],
)
def test_fisher_information(model, theta, one):
    assert float(law(model, theta=theta, n=5).information) == pytest.approx(5 * one, rel=1e-6)


def test_a_moving_support_is_irregular_declared_or_not():
    shifted = IID(lambda theta: LogDensity(lambda x: np.where(x > theta, theta - x, -np.inf)))
    assert law(UNIFORM, theta=2.0, n=5).information is None
    assert law(shifted, theta=2.0, n=5).information is None


@pytest.mark.parametrize(
    ("model", "estimator", "theta", "n", "mean", "variance"),
    [
        (BERNOULLI, ML, 0.3, 300, 0.3, 0.0007),
        (POISSON, ML, 2.4, 12, 2.4, 0.2),
        (NORMAL_VARIANCE, ML, 3.0, 2, 3, 9),
        (EXPONENTIAL, ML, 2.0, 3, 3, 9),
        (UNIFORM, ML, 3.0, 2, 2, 0.5),
        (GAMMA_SHAPE, lambda x: x.mean(axis=1), 0.7, 9, 0.7, 0.7 / 9),
        (NORMAL_MEAN, lambda x: x.var(axis=1, ddof=1), 1.0, 12, 2, 8 / 11),
        # The fourth central moment of this law is 9.
        (EXPONENTIAL, lambda x: x.var(axis=1, ddof=1), 1.0, 5, 1, (9 - 2 / 4) / 5),
    ],
)
def test_exact_moments(model, estimator, theta, n, mean, variance):
    here = law(model, theta=theta, n=n)
    found = here.mean(estimator), here.variance(estimator)
    assert [float(one) for one in found] == pytest.approx([mean, variance], rel=1e-5)
    assert all(one.exact and not np.any(one.error) for one in found)


@pytest.mark.parametrize(
    ("model", "statistic"),
    [(EXPONENTIAL, ML), (IID(lambda theta: Cauchy(theta)), lambda x: x[:, 0] - x[:, 1])],
)
def test_an_infinite_variance_is_an_error_not_a_number(model, statistic):
    with pytest.raises(NumericalError):
        law(model, theta=2.0, n=2).variance(statistic)


@pytest.mark.parametrize("n", [2, 3, 13])
def test_samples_are_never_merged_by_a_chance_agreement(n):
    for seed in range(20):
        found = law(BERNOULLI, seed, theta=0.3, n=n).mean(lambda x: x[:, 0])
        assert float(found) == pytest.approx(0.3)


def test_a_discrete_statistic_that_is_not_sufficient_is_summed_in_full():
    found = law(POISSON, theta=1.5, n=3).probability(lambda x: x.max(axis=1) <= 2)
    assert float(found) == pytest.approx(stats.poisson.cdf(2, 1.5) ** 3, rel=1e-10)


@pytest.mark.parametrize(
    ("model", "statistic", "mean", "coarsest"),
    [
        (EXPONENTIAL, lambda x: x.min(axis=1), 1 / 10, 2e-3),
        # A function of the radius, a rare event, a kink far in a tail, and a heavy tail.
        (NORMAL_MEAN, lambda x: np.hypot.reduce(x - 2, axis=1), 2**0.5 * stats.chi.mean(5), 2e-3),
        (NORMAL_MEAN, lambda x: (x > 6).all(axis=1), stats.norm.sf(8**0.5) ** 5, np.inf),
        (NORMAL_MEAN, lambda x: np.maximum(x[:, 0], -2), 2.00097802, 2e-3),
        (NORMAL_MEAN, lambda x: 1 / ((x - 2) ** 2).sum(axis=1), 1 / 6, 0.2),
    ],
)
def test_simulated_means_stay_within_their_bound(model, statistic, mean, coarsest):
    for seed in range(3):
        found = law(model, seed, theta=2.0, n=5).mean(statistic)
        assert not found.exact
        assert abs(float(found) - mean) < found.error < coarsest * mean


def test_a_shape_parameter_is_not_taken_for_a_scale():
    assert orbits(GAMMA_SHAPE, {"theta": 2.0, "n": 3}, np.random.default_rng(0)) is None


def test_quantiles_of_an_estimator():
    levels = np.array([0.1, 0.5, 0.95])
    exact = law(EXPONENTIAL, theta=2.0, n=4).quantile(ML, levels)
    np.testing.assert_allclose(exact.value, stats.invgamma.ppf(levels, 4, scale=8), rtol=1e-6)
    simulated = law(GAMMA_SHAPE, theta=2.0, n=4).quantile(lambda x: x.sum(axis=1), levels)
    assert (np.abs(simulated.value - stats.gamma.ppf(levels, 8)) < simulated.error).all()


def test_the_linear_gaussian_model():
    rng = np.random.default_rng(0)
    H, C = matrices.design(rng, 5, 2), matrices.covariance(rng, 5)
    here = law(
        Gaussian(lambda H, theta: H @ theta, lambda C: C),
        theta=np.array([1.0, -2.0]),
        n=5,
        H=H,
        C=C,
    )
    information = H.T @ np.linalg.solve(C, H)
    np.testing.assert_allclose(here.information.value, information, rtol=1e-7)
    np.testing.assert_allclose(here.variance(ML).value, np.linalg.inv(information), rtol=1e-5)


@pytest.mark.parametrize(
    ("model", "prior", "x", "known"),
    [
        (POISSON, Gamma(0.2, 3), [0, 0], stats.gamma(0.2, scale=0.2)),
        (POISSON, Gamma(2, 1), [900] * 999, stats.gamma(899102, scale=1e-3)),
        (BERNOULLI, Beta(0.5, 0.5), [1, 1, 1], stats.beta(3.5, 0.5)),
        (BERNOULLI, Beta(1, 0.2), [1], stats.beta(2, 0.2)),
        (NORMAL_VARIANCE, InverseGamma(0.7, 1), [3.5], stats.invgamma(1.2, scale=3)),
        (NORMAL_MEAN, Uniform(-1, 1), [9, 9], stats.truncnorm(-10, -8, loc=9)),
        (UNIFORM, Pareto(2, 1), [0.5, 3], stats.pareto(4, scale=3)),
    ],
    ids=["pole", "peaked", "two poles", "steep pole", "heavy tail", "truncated", "cliff"],
)
def test_posteriors(model, prior, x, known):
    found = posterior(Bayes(model, prior), {"n": len(x)}, np.array([x], dtype=float))
    assert found.expect(lambda theta: theta)[0] == pytest.approx(known.mean(), rel=1e-5)
    assert found.quantile(0.3)[0] == pytest.approx(known.ppf(0.3), rel=1e-5)


@pytest.mark.parametrize(
    ("model", "prior", "x"),
    [
        (NORMAL_VARIANCE, InverseGamma(0.4, 1), [3.5]),
        (POISSON, LogDensity(lambda theta: -np.log(theta), POSITIVE), [0]),
        (BERNOULLI, LogDensity(lambda theta: -np.log1p(-theta), UNIT), [1]),
    ],
    ids=["no mean", "improper at 0", "improper at 1"],
)
def test_a_posterior_out_of_reach_is_an_error(model, prior, x):
    with pytest.raises(NumericalError):
        posterior(Bayes(model, prior), {"n": 1}, np.array([x], float)).expect(lambda theta: theta)


def test_derivatives_and_limits_report_their_convergence():
    smooth, kinked = (derivative(f, 1.0) for f in (np.exp, lambda t: abs(t - 1.00002)))
    assert abs(float(smooth) - np.e) < smooth.error < 1e-8
    assert kinked.error > 0.1
    euler = limit(lambda h: (1 + h) ** (1 / h), [0.08, 0.04, 0.02, 0.01])
    assert abs(float(euler) - np.e) < euler.error < 1e-4


def test_arithmetic_carries_errors_along():
    a, b = Estimate(np.array(4.0), 0.02), Estimate(np.array(2.0), 0.01, exact=False)
    found = 1 - np.array([1.0, 2.0]) * a / b
    assert found.value.tolist() == [-1, -3]
    assert found.error == pytest.approx([0.02, 0.04], rel=0.01)
    assert not found.exact


def test_the_rule_for_a_sufficient_statistic_follows_a_heavy_tail():
    model = EXPONENTIAL.summarised(t=lambda x: x.sum(axis=1))
    rule = rule_for(model, {"theta": 2.0, "n": 3}, np.random.default_rng(0), None)
    assert float(rule.mean(1 / rule.samples["t"])) == pytest.approx(1)


def test_the_rule_for_a_statistic_that_is_not_sufficient_is_simulated():
    model = EXPONENTIAL.summarised(t=lambda x: x[:, 0])
    rule = rule_for(model, {"theta": 2.0, "n": 3}, np.random.default_rng(0), None)
    found = rule.mean(rule.samples["t"])
    assert abs(float(found) - 0.5) < found.error


def test_the_spherical_rule_is_exact_on_a_linear_estimator_and_keeps_its_level_on_others():
    """At 5%, since the level in use is too small to observe; at that one, it never misses."""
    misses, largest = 0, 2**0.5 * 1.162964  # of five normal values, from tables
    for seed in range(300):
        rule = rules.spherical(NORMAL_MEAN, {"theta": 0.0, "n": 5}, np.random.default_rng(seed))
        x = rule.samples["x"]
        assert float(rule.mean(x.mean(axis=1) ** 2)) == pytest.approx(2 / 5)
        means = (rule.weights * x.max(axis=1).reshape(rule.weights.shape)).sum(axis=1)
        misses += abs(means.mean() - largest) > special.stdtrit(len(means) - 1, 0.975) * stats.sem(
            means
        )
        found = rule.mean(x.max(axis=1))
        assert abs(float(found) - largest) < found.error
    assert stats.binomtest(misses, 300, 0.05).pvalue > 1e-3
