"""The public API on models that `grader` knows nothing of: right answers pass, 1% errors fail."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from verdicts import verdict

from grader.authoring import (
    IID,
    NON_NEGATIVE,
    POSITIVE,
    REALS,
    UNIT,
    Bayes,
    Between,
    Integers,
    Interval,
    LogDensity,
    LogMass,
    information,
    maximum,
    posterior,
    risk,
)
from grader.errors import NumericalError
from grader.models.inputs import by_name


def holds(check, formula):
    trial = check.prepare(np.random.default_rng(0))
    answers = [by_name(formula, case) for case in trial.cases]
    passed = [
        trial.judge([None if one is None else np.asarray(one * factor) for one in answers]).passed
        for factor in (0.99, 1.0, 1.01)
    ]
    return passed == [False, True, False]


def none_is_efficient(model):
    check = information.efficient(model)
    return verdict(check, lambda: None).passed and not verdict(check, lambda x: x.mean()).passed


def positive(law):
    return IID(law, POSITIVE, theta=Between(0.7, 4), k=Between(0.8, 3))


def sample_mean(x):
    return x.mean(axis=1)


geometric = IID(lambda theta: stats.geom(theta), UNIT, theta=Between(0.15, 0.8))
cauchy = IID(lambda theta: stats.cauchy(theta), REALS, theta=Between(-3, 3), n=Integers(3, 9))


def test_geometric():
    assert holds(maximum.likelihood(geometric), lambda x: 1 / x.mean())
    assert holds(information.fisher(geometric), lambda theta, n: n / theta**2 / (1 - theta))
    assert holds(risk.variance(geometric, sample_mean), lambda theta, n: (1 - theta) / theta**2 / n)
    assert none_is_efficient(geometric)
    by_its_mean = IID(lambda theta: stats.geom(1 / theta), Interval(1, np.inf), theta=Between(2, 6))
    assert holds(information.efficient(by_its_mean), lambda x: x.mean())


def kinked(mean):
    """|x − 1/x| is exponential with that mean. The density has a kink that is not its peak."""

    def law(theta):
        def log_density(x):
            return np.log((1 + 1 / x**2) / (2 * mean(theta))) - np.abs(x - 1 / x) / mean(theta)

        def sampler(rng, size):
            return np.exp(np.arcsinh(rng.laplace(0, mean(theta), size) / 2))

        return LogDensity(log_density, POSITIVE, sampler)

    # Near this theta, quadrature gives the information to five digits only.
    return IID(law, POSITIVE, theta=lambda rng: rng.choice([0.5, 1.2, 2.3717647058823528]))


def test_efficiency_does_not_need_an_accurate_information():
    check = information.efficient(kinked(lambda theta: 3 * theta))
    assert holds(check, lambda x: np.abs(x - 1 / x).mean() / 3)


@pytest.mark.parametrize("bend", [1e-2, 1e-4, 2e-5])
def test_nearly_efficient_is_not_efficient(bend):
    check = information.efficient(kinked(lambda theta: 3 * theta + bend * theta**2))
    assert verdict(check, lambda: None).passed
    assert not verdict(check, lambda x: np.abs(x - 1 / x).mean() / 3).passed


def test_weibull_shape():
    def ml(x):
        return optimize.brentq(lambda k: len(x) / k + np.log(x) @ (1 - x**k), 1e-3, 500)

    model = positive(lambda theta: stats.weibull_min(theta))
    constant = (1 - np.euler_gamma) ** 2 + np.pi**2 / 6
    assert holds(maximum.likelihood(model), ml)
    assert holds(information.fisher(model), lambda theta, n: n * constant / theta**2)
    assert none_is_efficient(model)


def test_cauchy_location():
    def ml(x):
        def cost(theta):
            return np.log1p((x - theta) ** 2).sum()

        dips = (optimize.minimize_scalar(cost, bracket=(one, one + 1e-3)) for one in x)
        return min(dips, key=lambda dip: dip.fun).x

    assert holds(maximum.likelihood(cauchy), ml)
    assert not verdict(maximum.likelihood(cauchy), lambda x: np.median(x)).passed
    # Stated in stats.stackexchange.com/questions/145017.
    assert holds(information.fisher(cauchy), lambda n: n / 2)
    assert none_is_efficient(cauchy)


def test_a_power_tail_has_a_median_and_no_mean():
    flat = Bayes(cauchy.where(n=1), LogDensity(np.zeros_like))
    assert holds(posterior.quantile(flat, 0.75), lambda x: x[0] + 1)
    with pytest.raises(NumericalError, match="infinite"):
        verdict(posterior.mean(flat), lambda x: x[0])


def test_logistic_regression():
    def fisher(theta, z):
        return z.T * (special.expit(z @ theta) * special.expit(-z @ theta)) @ z

    def score(theta, x, z):
        return z.T @ (x - special.expit(z @ theta))

    model = IID(
        lambda theta, z: stats.bernoulli(special.expit(z @ theta)),
        theta=lambda rng: rng.uniform(-1, 1, 2),
        n=Integers(40, 60),
        z=lambda rng, n: np.column_stack([np.ones(n), rng.normal(size=n)]),
    )
    assert holds(information.score(model), score)
    assert holds(information.fisher(model), fisher)
    assert holds(maximum.likelihood(model), lambda x, z: optimize.root(score, [0, 0], (x, z)).x)


def beta(a, b):
    return stats.beta(a, b)


def gamma(a, b):
    return stats.gamma(a, scale=1 / b)


def inverse_gamma(a, b):
    return stats.invgamma(a, scale=b)


# Rows of Wikipedia's table of conjugate distributions, as published by the package `conjugate`:
# github.com/williambdean/conjugate, conjugate/models.py (commits 85e263a and, under the owner
# wd60622, 0025d71). Each key is the name of the row there; k is the known parameter.
CONJUGATE = {
    "geometric_beta": (geometric, beta, lambda x, n, a, b: (a + n, b + x.sum() - n)),
    "negative_binomial_beta": (
        IID(lambda theta, k: stats.nbinom(k, theta), UNIT, theta=Between(0.2, 0.8), k=3),
        beta,
        lambda x, n, a, b, k: (a + k * n, b + x.sum()),
    ),
    "gamma_known_shape": (
        positive(lambda theta, k: stats.gamma(k, scale=1 / theta)),
        gamma,
        lambda x, n, a, b, k: (a + n * k, b + x.sum()),
    ),
    "inverse_gamma_known_rate": (
        positive(lambda theta, k: stats.invgamma(k, scale=theta)),
        gamma,
        lambda x, n, a, b, k: (a + n * k, b + (1 / x).sum()),
    ),
    "normal_known_mean": (
        positive(lambda theta, k: stats.norm(k, theta**0.5)),
        inverse_gamma,
        lambda x, n, a, b, k: (a + n / 2, b + ((x - k) ** 2).sum() / 2),
    ),
    "weibull_inverse_gamma_known_shape": (
        positive(lambda theta, k: stats.weibull_min(k, scale=theta ** (1 / k))),
        inverse_gamma,
        lambda x, n, a, b, k: (a + n, b + (x**k).sum()),
    ),
}


@pytest.mark.parametrize("row", CONJUGATE)
def test_published_conjugate_posteriors(row):
    model, family, update = CONJUGATE[row]
    bayes = Bayes(model.where(k=model.ranges.get("k")), family, a=Between(1, 4), b=Between(1, 4))

    def published(x, n, a, b, k):
        return family(*by_name(update, {"x": x, "n": n, "a": a, "b": b, "k": k}))

    assert holds(posterior.mean(bayes), lambda x, n, a, b, k: published(x, n, a, b, k).mean())
    assert holds(
        posterior.density(bayes), lambda theta, x, n, a, b, k: published(x, n, a, b, k).pdf(theta)
    )


def test_scipys_new_kind_is_a_law_and_a_prior():
    model = IID(lambda theta: 2 * stats.Normal() + theta, theta=Between(-2, 2))
    assert holds(information.fisher(model), lambda n: n / 4)
    assert holds(posterior.mean(Bayes(model, stats.Normal())), lambda x, n: x.sum() / (n + 4))


def test_a_discrete_law_may_be_unbounded_below():
    model = positive(lambda theta: stats.skellam(theta, 1)).where(n=2)
    assert holds(risk.variance(model, sample_mean), lambda theta: (theta + 1) / 2)


def test_a_log_density_alone_is_a_model():
    model = positive(lambda theta: LogDensity(lambda x: np.log(theta * x ** (theta - 1)), UNIT))
    assert holds(maximum.likelihood(model), lambda x: -1 / np.log(x).mean())
    (law, _), levels = next(model.laws({"theta": 2.0, "n": 1})), np.linspace(0.001, 0.999, 1000)
    assert law.quantile(levels) == pytest.approx(levels**0.5, rel=1e-4)


def test_a_sampler_with_log_probabilities_is_a_model():
    def poisson(theta):
        return LogMass(
            lambda x: special.xlogy(x, theta) - theta - special.gammaln(x + 1),
            sampler=lambda rng, size: rng.poisson(theta, size),
        )

    model = IID(poisson, NON_NEGATIVE, theta=Between(0.5, 4))
    drawn = model.sample({"theta": 2, "n": 3}, np.random.default_rng(0), 5)
    assert (drawn == np.random.default_rng(0).poisson(2, (5, 3))).all()
    assert holds(information.efficient(model), lambda x: x.mean())
    assert holds(risk.mse(model, sample_mean), lambda theta, n: theta / n)
