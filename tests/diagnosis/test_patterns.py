"""What is said of wrong answers from their values alone, and what is not."""

import math

import numpy as np
import pytest
from scipy import optimize, special

from grader.checks.protocol import Measure, Verdict
from grader.language import speaking
from grader.results.phrasing import measures

SEEDS = [1, 2]


def rate(x, u):
    return len(x) / np.log(x / u).sum()


def first_cauchy_root(x):
    def slope(t):
        return sum((one - t) / (1 + (one - t) ** 2) for one in x)

    grid = np.arange(x.min() - 1, x.max() + 1, 0.02)
    past = grid[np.argmax(slope(grid) < 0)]
    return optimize.brentq(slope, past - 0.02, past)


def solver_error(value):
    """Up to 1% either way, and the same each time."""
    return 0.01 * math.sin(1e6 * value)


# The question, the answer, and words of the diagnosis in English and in French.
FINDINGS = {
    "constant factor": (
        "pareto_review.ml",
        lambda x, u: 2 * rate(x, u),
        "times a constant",
        "fois une constante",
    ),
    "factor in n": (
        "ml_estimators.exponential_rate_ml",
        lambda x: (len(x) - 1) / x.sum(),
        "depends on n alone",
        "ne dépend que de n",
    ),
    "sign": ("pareto_review.ml_bias", lambda theta, n: theta / (1 - n), "opposite", "l'opposé"),
    "reciprocal": ("pareto_review.ml", lambda x, u: 1 / rate(x, u), "reciprocal", "l'inverse"),
    "rounded": (
        "pareto_review.ml",
        lambda x, u: round(rate(x, u), 1),
        "too coarse: its answers are all multiples of 0.1",
        "trop grossière",
    ),
    "another question": (
        "efficient_estimators.exponential_mean_score",
        lambda x, theta: len(x) / theta - x.sum(),
        "what exponential_rate_score asks for",
        "ce que demande exponential_rate_score",
    ),
    "a missing case": (
        "dominated_models.bernoulli_density",
        lambda k, theta: theta**k * (1 - theta) ** (1 - k),
        "only where the right value is 0",
        "là où la bonne valeur est 0",
    ),
    "a region": (
        "pareto_review.fisher",
        lambda theta, n: n / theta**2 + n % 2 * math.sin(theta + n),
        "where n is odd",
        "n est impair",
    ),
    "a trait of a matrix": (
        "stationary_law.stationary_law",
        lambda P: np.linalg.matrix_power(P, 10**5).mean(axis=0),
        "P has a periodic class",
        "P a une classe périodique",
    ),
    "a special case": (
        "rule_of_succession.next_run",
        lambda k, n, m: (k + 1) / (n + m + 1),
        "special case where k = n or m = 1",
        "cas particulier où k = n ou m = 1",
    ),
    "a term left out": (
        "reparametrization.square_variance",
        lambda theta, n, sigma2: 4 * theta**2 * sigma2 / n + sigma2 / n,
        "a term that does not involve theta",
        "ne fait pas intervenir theta",
    ),
    "an approximation": (
        "pareto_review.ml",
        lambda x, u: rate(x, u) * (1 + solver_error(rate(x, u) + u)),
        "Look for an approximation",
        "Cherchez une approximation",
    ),
    "ignored data": (
        "sufficiency.gamma_sufficient",
        lambda x: 1.0,
        "never looks at the values of x",
        "aucun compte des valeurs de x",
    ),
    "an ignored argument": (
        "pareto_review.ml_mse",
        lambda theta, n: theta**2 + theta,
        "It ignores n:",
        "Elle ignore n :",
    ),
    "an argument that a maximiser needs": (
        "m_and_z_estimators.huber_estimate",
        lambda x, c: x.mean(),
        "It ignores c:",
        "Elle ignore c :",
    ),
    "a bound": (
        "method_of_moments.bounded_moments",
        lambda x: max(x.mean(), 0),
        "past a bound",
        "franchir une borne",
    ),
    "a constant": ("pareto_review.fisher", lambda theta, n: 1, "same value", "même valeur"),
    "too strict": (
        "markov_classes.communicates",
        lambda P: P * P.T > 0,
        "say no where",
        "dire non là",
    ),
    "too lax": (
        "markov_classes.communicates",
        lambda P: np.linalg.matrix_power(np.eye(len(P)) + P, len(P)) > 0,
        "say yes where",
        "dire oui là",
    ),
    "incomplete": (
        "m_and_z_estimators.cauchy_roots",
        lambda x: [first_cauchy_root(x)],
        "misses some",
        "il en manque",
    ),
}

# Answers that resemble a slip which they do not make, and words that must not be said of them.
LOOKALIKES = {
    "a solver that is sometimes off": (
        "pareto_review.ml",
        lambda x, u: rate(x, u) * (1 + solver_error(rate(x, u)) * (len(x) > 3) * (x[1] > x[2])),
        "only",
    ),
    "a right value of 0 throughout is no special case": (
        "ml_estimators.exponential_mean_bias",
        lambda theta, n: theta / n,
        "case",
    ),
    "a count is not a rounding": (
        "poll.critical_count",
        lambda n, alpha: math.ceil((n + 1 + special.ndtri(1 - alpha) * n**0.5) / 2),
        "coarse",
    ),
    "an error that fades has no threshold": (
        "frequentist_vs_bayesian.all_heads_mmse",
        lambda n: 0.75 * (n + 1) / (n + 2),
        "only",
    ),
    "arguments are not compared": (
        "consistency.tail_bound",
        lambda bias, variance, epsilon: min(1, (abs(bias) + variance) / epsilon**2),
        "epsilon >",
    ),
    "a needless argument": (
        "efficient_estimators.normal_mean_efficient",
        lambda x, sigma2: x[0],
        "sigma2",
    ),
    "an argument that a maximiser does not need": (
        "ml_estimators.normal_mean_ml",
        lambda x, sigma2: x[0],
        "sigma2",
    ),
    "zeros are read": ("gibbs_sampling.sweeps_converge", lambda table: table.all(), "ignores"),
    "the truth has no k either": (
        "rule_of_succession.count_probability",
        lambda k, n: 1 / (n + 2),
        "ignores",
    ),
    "the truth diverges at 0": (
        "ml_normality.exponential_factor",
        lambda x, theta: len(x) * x.mean() ** 2,
        "always 0",
    ),
    "an argument that the check derives has no symmetry": (
        "wiener_hopf.lmmse_weights",
        lambda C, r: r / np.diag(C),
        "as it is",
    ),
    "a chain that never moves": (
        "markov_classes.communicates",
        lambda P: P * P.T > 0,
        "right when",
    ),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FINDINGS)
def test_a_slip_is_named_in_either_language(mark, name, seed):
    question, answer, english, french = FINDINGS[name]
    assert english in mark(question, answer, seed).diagnosis
    with speaking("fr"):
        assert french in mark(question, answer, seed).diagnosis


@pytest.mark.parametrize("seed", [*SEEDS, 4])
@pytest.mark.parametrize("name", LOOKALIKES)
def test_a_coincidence_is_not_reported(mark, name, seed):
    question, answer, words = LOOKALIKES[name]
    result = mark(question, answer, seed)
    assert result.status == "fail"
    assert words not in result.diagnosis


def test_a_guess_is_not_completed_into_the_formula(mark):
    diagnosis = mark("frequentist_review.best_divisor", lambda n: n).diagnosis
    assert diagnosis == "On every call it returns the right value plus a constant."


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        (
            "dominated_models.iid_log_density",
            lambda x, log_p: np.log(np.prod([np.exp(log_p(one)) for one in x])),
            "underflows",
        ),
        ("ml_existence.chi2_ml", lambda x: np.inf, "return None"),
    ],
)
def test_an_infinity_comes_with_its_likely_cause(mark, question, answer, words):
    assert words in mark(question, answer).reason


@pytest.mark.parametrize(
    ("share", "shown"),
    [(3e-8, "< 0.0001%"), (3.35e-6, "= 0.000335%"), (721.4, "= 72100%"), (1e40, "> 100000%")],
)
def test_a_relative_error_has_no_exponent(share, shown):
    verdict = Verdict(False, Measure("error", share, 1e-3, percent=True))
    assert measures(verdict) == f"error {shown} (tolerance 0.1%)"
