"""Standard topics, written as an instructor would: each takes a right answer and refuses a slip."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from verdicts import verdict

from grader.authoring import (
    IID,
    ML,
    MMSE,
    POSITIVE,
    REALS,
    Bayes,
    Between,
    Censored,
    Draws,
    Finite,
    Gamma,
    Gaussian,
    Independent,
    Integers,
    InverseGamma,
    LogDensity,
    Normal,
    OneOf,
    Poisson,
    Sequential,
    covers,
    distribution,
    dominates,
    information,
    maximum,
    moments,
    posterior,
    risk,
    sufficiency,
    textbook,
    unbiased,
)

# Nothing is declared unknown here: a risk does not need it.
plain = IID(lambda mu, sigma: stats.norm(mu, sigma), mu=Between(-5, 5), sigma=Between(0.2, 4))
normal = IID(
    lambda mu, v: Normal(mu, v),
    {"mu": REALS, "v": POSITIVE},
    mu=Between(-3, 3),
    v=Between(0.5, 3),
    n=Integers(4, 9),
)
gamma = IID(
    lambda a, b: Gamma(a, b),
    {"a": POSITIVE, "b": POSITIVE},
    a=Between(0.8, 4),
    b=Between(0.5, 3),
    n=Integers(5, 12),
)
shape = IID(lambda theta: Gamma(theta, 1), POSITIVE, theta=Between(0.5, 6), n=Integers(2, 4))
two_counts = Independent(
    POSITIVE,
    x=Draws(lambda theta: Poisson(theta), "n"),
    y=Draws(lambda theta: Poisson(2 * theta), "m"),
    theta=Between(0.5, 2),
    n=Integers(1, 4),
    m=Integers(1, 3),
)
cut_off = IID(
    lambda theta, c: Censored(stats.expon(scale=1 / theta), at=c),
    POSITIVE,
    theta=Between(0.5, 3),
    c=Between(0.3, 2),
)
markov = Sequential(
    lambda: Normal(0, 1),
    lambda previous, theta: Normal(theta * previous, 1),
    theta=Between(-0.9, 0.9),
)
means = Gaussian(lambda n: np.zeros(n), lambda: 1.0, n=Integers(6, 10))
coin = textbook.bernoulli.where(n=Integers(20, 40)).summarised(k=lambda x: x.sum(axis=1))
three_coins = Bayes(textbook.bernoulli, Finite([0.2, 0.5, 0.9], [0.5, 0.3, 0.2]))
conjugate = Bayes(normal, {"v": InverseGamma(3, 2), "mu": lambda v: Normal(1, v / 2)})
level = Bayes(textbook.normal_mean.where(sigma2=2.0), Normal(0, 1))
mixture = IID(
    lambda a, b: LogDensity(
        lambda x: np.logaddexp(
            Normal(a, 1).logpdf(x) + np.log(0.3), Normal(b, 1).logpdf(x) + np.log(0.7)
        ),
        sampler=lambda rng, size: rng.normal(np.where(rng.random(size) < 0.3, a, b)),
    ),
    {"a": REALS, "b": REALS},
    a=Between(-2, -1),
    b=Between(1, 2),
    n=Integers(8, 12),
)


def james_stein(x, n):
    return x * (1 - (n - 2) / (x**2).sum(axis=1, keepdims=True))


def gamma_ml(x):
    a = optimize.brentq(
        lambda a: np.log(a / x.mean()) - special.digamma(a) + np.log(x).mean(), 1e-3, 1e4
    )
    return a, a / x.mean()


def mixture_ml(x):
    def cost(t):
        return -np.log(
            0.3 * np.exp(-((x - t[0]) ** 2) / 2) + 0.7 * np.exp(-((x - t[1]) ** 2) / 2)
        ).sum()

    starts = [(x.min(), x.mean()), (x.max(), x.mean()), (x.min(), x.max()), (x.max(), x.min())]
    return min((optimize.minimize(cost, one) for one in starts), key=lambda found: found.fun).x


def weights(x):
    values = np.array([0.2, 0.5, 0.9])
    return values, [0.5, 0.3, 0.2] * values ** x.sum() * (1 - values) ** (len(x) - x.sum())


def exact_interval(k, n):
    low = special.betaincinv(k, n - k + 1, 0.025) if k else 0
    return low, special.betaincinv(k + 1, n - k, 0.975) if k < n else 1


TOPICS = {
    "bias of the ML variance": (
        risk.bias(plain, lambda x: x.var(axis=1), target=lambda sigma: sigma**2),
        lambda sigma, n: -(sigma**2) / n,
        lambda sigma, n: -1.002 * sigma**2 / n,
    ),
    "mean of the standard deviation": (
        distribution.mean(normal, lambda x: x.std(axis=1, ddof=1), "E(S)"),
        lambda v, n: np.sqrt(v / (n - 1)) * stats.chi.mean(n - 1),
        lambda v, n: 1.01 * np.sqrt(v / (n - 1)) * stats.chi.mean(n - 1),
    ),
    "power of a t test": (
        distribution.mean(
            normal.where(mu=Between(0.2, 1)),
            lambda x, n: x.mean(axis=1) / x.std(axis=1, ddof=1) * n**0.5 > 2,
            "power",
        ),
        lambda mu, v, n: stats.nct.sf(2, n - 1, mu * (n / v) ** 0.5),
        lambda mu, v, n: stats.norm.sf(2 - mu * (n / v) ** 0.5),
    ),
    "James-Stein risk": (
        risk.mse(means, james_stein, lambda n: np.zeros(n)),
        lambda: 2,
        lambda: 2.2,
    ),
    "risk of an ML estimate with no closed form": (
        risk.bias(
            IID(
                lambda theta: stats.beta(theta, 1),
                POSITIVE,
                theta=Between(0.5, 3),
                n=Integers(6, 9),
            ),
            ML,
        ),
        lambda theta, n: theta / (n - 1),
        lambda theta, n: theta / n,
    ),
    "Fisher matrix": (
        information.fisher(gamma),
        lambda a, b, n: n * np.array([[special.polygamma(1, a), -1 / b], [-1 / b, a / b**2]]),
        lambda a, b, n: n * np.array([[special.polygamma(1, a), 1 / b], [1 / b, a / b**2]]),
    ),
    "nuisance parameter": (
        information.crb(gamma, "a"),
        lambda a, n: a / n / (a * special.polygamma(1, a) - 1),
        lambda a, n: 1 / n / special.polygamma(1, a),
    ),
    "vector ML": (
        maximum.likelihood(gamma),
        gamma_ml,
        lambda x: (x.mean() ** 2 / x.var(), x.mean() / x.var()),
    ),
    "mixture ML": (maximum.likelihood(mixture), mixture_ml, lambda x: np.quantile(x, [0.15, 0.65])),
    "moments": (
        moments.match(normal.tamed(), lambda x: (x, x**2)),
        lambda x: (x.mean(), x.var()),
        lambda x: (x.mean(), x.var(ddof=1)),
    ),
    "two samples": (
        information.efficient(two_counts),
        lambda x, y: (x.sum() + y.sum()) / (len(x) + 2 * len(y)),
        lambda x, y: (x.mean() + y.mean() / 2) / 2,
    ),
    "censoring": (
        information.fisher(cut_off),
        lambda theta, c, n: -n * np.expm1(-theta * c) / theta**2,
        lambda theta, n: n / theta**2,
    ),
    "autoregression": (
        maximum.likelihood(markov),
        lambda x: x[1:] @ x[:-1] / (x[:-1] @ x[:-1]),
        lambda x: x[1:] @ x[:-1] / (x @ x),
    ),
    "discrete prior, mean": (
        posterior.mean(three_coins),
        lambda x: np.average(weights(x)[0], weights=weights(x)[1]),
        lambda x: x.mean(),
    ),
    "discrete prior, mode": (
        posterior.mode(three_coins),
        lambda x: weights(x)[0][weights(x)[1].argmax()],
        lambda: 0.2,
    ),
    "vector prior": (
        posterior.mean(conjugate, of="mu"),
        lambda x, n: (x.sum() + 2) / (n + 2),
        lambda x, n: (x.sum() + 1) / (n + 1),
    ),
    "Bayes risk of a sample": (risk.bayes(level, MMSE), lambda n: 2 / (n + 2), lambda n: 2 / n),
    "Bayes risk of counts": (
        risk.bayes(Bayes(textbook.bernoulli, stats.beta(0.5, 0.5)), lambda x: x.mean(axis=1)),
        lambda n: 1 / (8 * n),
        lambda n: 1 / (6 * n),
    ),
    "proportion": (
        covers(coin, "theta", level=0.95, width=lambda n: 2.3 / n**0.5),
        exact_interval,
        lambda k, n: k / n + np.array([-1.96, 1.96]) * np.sqrt(k * (n - k) / n**3),
    ),
    "unbiased vector": (
        unbiased(normal, within=2),
        lambda x: (x.mean(), x.var(ddof=1)),
        lambda x: (x.mean(), x.var()),
    ),
    "sufficient off the lattice": (
        sufficiency.statistic(shape, size=1),
        lambda x: [np.float32(x.prod())],
        lambda x: [(np.log(x) - x).sum()],
    ),
    "minimal, with a moving support": (
        sufficiency.statistic(textbook.uniform, minimal=True),
        lambda x: -1 / x.max(),
        lambda x: (x.min(), x.max()),
    ),
    "minimal, and not rounded": (
        sufficiency.statistic(normal.where(n=OneOf(3, 4)), minimal=True),
        lambda x: (x.std(), x.mean()),
        lambda x: np.round([x.mean(), x.var()], 2),
    ),
}


@pytest.mark.parametrize("topic", TOPICS)
def test_a_topic_takes_the_right_answer_and_refuses_a_slip(topic):
    check, right, wrong = TOPICS[topic]
    trial = check.prepare(np.random.default_rng(0))
    said = verdict(trial, right)
    assert said.passed, said
    assert not verdict(trial, wrong).passed


def test_a_simulated_truth_says_that_it_is_coarser():
    check, right, _ = TOPICS["power of a t test"]
    trial = check.prepare(np.random.default_rng(0))
    said = verdict(trial, right)
    assert not trial.exact
    assert 0.002 < said.resolution < 0.03
    assert said.measure.bound > 0.001
    assert not verdict(trial, lambda mu, v, n: right(mu, v, n) * (1 + said.resolution)).passed


def test_a_quantile_is_worded_in_full():
    assert "97.5%" in str(posterior.quantile(level, 0.975).claim)


@pytest.mark.parametrize(
    "model",
    [
        textbook.bernoulli.where(n=OneOf(2, 5)),
        textbook.normal_mean.where(n=5),
        textbook.exponential_mean.where(n=5),
    ],
    ids=["sum", "spherical rule", "simulation"],
)
def test_unbiased_needs_both_the_mean_and_a_small_variance(model):
    trial = unbiased(model, within=1.5).prepare(np.random.default_rng(0))
    said = verdict(trial, lambda x: x.mean())
    assert said.passed
    assert said.resolution < 0.05
    assert "biased" in verdict(trial, lambda x: x.mean() * (1 + 1.05 * said.resolution)).reason
    assert "noisy" in verdict(trial, lambda x: x[0]).reason


@pytest.mark.parametrize("seed", range(5))
def test_wild_answers_do_not_buy_a_wide_bound(seed):
    noise, check = np.random.default_rng(seed), unbiased(textbook.normal_mean, within=2)
    assert not verdict(check, lambda x: x.mean() + noise.standard_cauchy(), seed).passed


def test_dominance_needs_no_loss_and_some_gain():
    at = [{"theta": theta} for theta in (0.05, 0.5, 0.95)]
    check = dominates(textbook.bernoulli.where(n=OneOf(2, 5)), lambda x: x[:, 0], at=at)
    assert verdict(check, lambda x: x.mean()).passed
    assert "never better" in verdict(check, lambda x: x[-1]).reason
    assert "worse than the rival" in verdict(check, lambda: 0.5).reason
