from functools import partial

import numpy as np
import pytest
from plots import with_images_inlined
from scipy import stats

from grader import explore
from grader.authoring import IID, POSITIVE, Bayes
from grader.errors import UnusableInputError
from grader.numerics.estimate import Estimate
from grader.pictures.plot import with_error

NORMAL = IID(lambda theta: stats.norm(theta, 2))
WAITS = IID(lambda theta: stats.expon(scale=theta), POSITIVE)
UNIFORM = IID(lambda theta: stats.uniform(0, theta), POSITIVE)


@pytest.mark.parametrize(
    ("estimator", "model", "target", "bias", "variance", "crb"),
    [
        (np.mean, NORMAL, None, 0, 4 / 10, 4 / 10),
        (lambda x: x[0], NORMAL, None, 0, 4, 4 / 10),
        (lambda x, n: x.sum() / (n + 1), WAITS, None, -3 / 11, 90 / 121, 9 / 10),
        (lambda x: 1 / x.mean(), WAITS, lambda theta: 1 / theta, 1 / 27, 100 / 5832, 1 / 90),
        (max, UNIFORM, None, -3 / 11, 90 / 1452, None),
    ],
)
def test_figures_agree_with_known_values(estimator, model, target, bias, variance, crb):
    found = explore(estimator, model, target=target, theta=3, n=10)
    # Four standard errors of 600 independent samples, for a kurtosis up to 9.
    assert found.bias == pytest.approx(bias, abs=4 * np.sqrt(variance / 600))
    assert found.variance == pytest.approx(variance, rel=4 * np.sqrt(8 / 600))
    assert found.mse == pytest.approx(found.variance + found.bias**2)
    assert found.crb == (crb and pytest.approx(crb, rel=1e-3))


@pytest.mark.parametrize(("estimator", "variance"), [(np.mean, 1 / 5), (np.median, 0.2868)])
def test_the_stated_margins_cover_the_truth(estimator, variance):
    """The variance of the median of five is from the tables of normal order statistics."""
    model, covered = "ml_estimators.normal_mean_ml", []
    for seed in range(20):
        (run,) = explore(estimator, model, n=5, sigma2=1, seed=seed)._runs.values()
        covered.append(abs(run.bias.value) < run.bias.error)
        covered.append(abs(run.variance.value - variance) < run.variance.error)
    assert sum(covered) >= 34  # 38 expected; fewer has probability 0.003


def test_plots_wait_for_a_display_and_include_the_rival_and_the_prior():
    calls = []

    def counted(x):
        calls.append(x)
        return np.median(x)

    found = explore(counted, Bayes(NORMAL, lambda: stats.norm(0, 1)), rival=np.mean, theta=1, n=5)
    made = len(calls)
    assert [line.split()[0] for line in repr(found).splitlines()[1:3]] == ["counted", "mean"]
    assert len(calls) == made
    page = with_images_inlined(found._repr_html_())
    for title in ("Sampling distribution of", "Variance of", "Risk of", "Prior, posterior and"):
        assert f"<title>{title} counted" in page
    assert ">mean</text>" in page


def test_a_variance_that_does_not_exist_comes_with_a_caution():
    cauchy = IID(lambda theta: stats.cauchy(theta))
    assert "or infinite" in repr(explore(np.mean, cauchy, theta=0, n=15))
    assert "or infinite" not in repr(explore(np.median, cauchy, theta=0, n=15))


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [(3.7, 0.031, "3.70 ± 0.03"), (-0.002, 0.0097, "0.00 ± 0.01"), (1843, 260, "1800 ± 300")],
)
def test_a_figure_stops_at_the_first_digit_of_its_error(value, error, text):
    assert with_error(Estimate(value, error)) == text


def test_a_model_of_fixed_size_says_why_it_lacks_a_plot():
    page = explore(np.mean, "no_optimal_estimator.score")._repr_html_()
    assert "Sampling distribution of mean" in page
    assert "does not reach the values of n or θ" in page


def test_a_setting_that_holds_a_function_is_shown():
    assert "n = " in repr(explore(np.mean, "dominated_models.iid_log_density"))


def test_a_students_words_stay_text():
    def picky(x):
        if len(x) > 10:
            raise ValueError("<img src=a>")
        return x.mean()

    page = explore(picky, NORMAL, theta=1, n=5, lang="fr")._repr_html_()
    assert "Un tracé est omis" in page
    assert "&lt;img src=a&gt;" in page
    picky.__name__ = "</text><img>"
    page += explore(picky, NORMAL, theta=1, n=5)._repr_html_()
    odd = IID(lambda theta: stats.norm(theta), **{"<img>": 1})
    named = explore(np.mean, odd, theta=1, n=5)._repr_html_()
    assert "&lt;img&gt;\xa0=\xa01" in with_images_inlined(named)
    assert "<img" not in with_images_inlined(page + named)


@pytest.mark.parametrize(
    ("estimator", "model", "values", "words"),
    [
        (1.5, "pareto_review", {}, "are functions, not called"),
        (np.mean, "pareto_reveiw", {}, "Did you mean pareto_review"),
        (np.mean, "ml_estimators", {}, '"ml_estimators.poisson_ml"'),
        (np.mean, "stationary_law", {}, "no model of a sample"),
        (np.mean, stats.norm(), {}, "The model is a name"),
        (np.mean, NORMAL, {"n": 5}, "Give theta a value"),
        (np.mean, "pareto_review", {"thetta": 2}, "Did you mean theta"),
        (np.mean, "pareto_review", {"theta": -1}, "strictly between 0 and inf"),
        (np.mean, "pareto_review", {"theta": "2"}, "finite number"),
        (np.mean, "pareto_review", {"n": 2.5}, "whole number from 1"),
        (np.mean, "pareto_review", {"u": -1}, "cannot be simulated"),
        (np.mean, "pareto_review", {"seed": -1}, "The seed"),
        (np.mean, "pareto_review", {"target": lambda t: t}, "The target takes theta"),
        (np.mean, "pareto_review", {"target": lambda theta: None}, "The target takes theta"),
        (np.mean, "pareto_review", {"theta": [1, 2]}, "Choose one number"),
        (np.mean, "pareto_review", {"u": [1, 2]}, "cannot be simulated"),
        (lambda x, theta: theta, "pareto_review", {}, "cannot receive theta"),
        (lambda x, v: v, "pareto_review", {}, "The model has no v"),
        (np.sort, "pareto_review", {}, "one finite number"),
        (lambda x: x[99], "pareto_review", {}, "IndexError"),
    ],
)
def test_bad_input_is_explained(estimator, model, values, words):
    with pytest.raises(UnusableInputError, match=words):
        explore(estimator, model, **values)


@pytest.mark.parametrize(
    "estimator",
    [
        lambda x, c=1, u=1.0: c * len(x) / np.log(x / u).sum(),
        lambda sample, *, u: len(sample) / np.log(sample / u).sum(),
        lambda u, c=1, x=None, /: c * len(x) / np.log(x / u).sum(),
        partial(lambda x, n, u: n / np.log(x / u).sum(), n=8),
    ],
)
def test_the_models_values_are_passed_wherever_they_are_named(estimator):
    plain = explore(lambda x, u: len(x) / np.log(x / u).sum(), "pareto_review", n=8)
    assert explore(estimator, "pareto_review", n=8).bias == plain.bias


def test_a_librarys_own_options_are_left_alone():
    model = IID(lambda theta, axis: stats.norm(theta, axis), axis=3)
    assert abs(explore(np.mean, model, theta=1, n=50).bias) < 0.1


@pytest.mark.parametrize(
    ("law", "theta"), [(stats.bernoulli, 0.3), (stats.bernoulli, 0.98), (stats.poisson, 0.2)]
)
def test_the_risk_is_plotted_where_an_undeclared_space_allows(law, theta):
    page = explore(np.mean, IID(lambda theta: law(theta)), theta=theta, n=9)._repr_html_()
    assert "<title>Risk of mean" in with_images_inlined(page)
    assert "left out" not in page
