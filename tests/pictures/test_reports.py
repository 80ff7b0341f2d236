"""The plots of `check`: which ones, when, and at no cost to the marks."""

import os
import re
import time
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from plots import with_images_inlined
from scipy.special import ndtr, ndtri

from grader import check
from grader.bank.catalogue import Bank
from grader.bank.solutions import Solutions
from grader.cli import main
from grader.content import EXERCISES
from grader.interactive import checking
from grader.pictures import illustration
from grader.pictures.illustration import IN_A_NOTEBOOK, Illustrator
from grader.results.examination import Examination
from grader.running.live import LiveFunctions

SOLUTIONS = EXERCISES.parent / "solutions"


def checked(name, answer=None, exercise="pareto_review", **options):
    answer = answer or Solutions(SOLUTIONS, exercise).reference[name]
    answer.__name__ = name
    return check(answer, exercise=exercise, seed=1, **options)


def plots(report):
    """The texts of each plot, its title first. Each must be well formed."""
    html = re.sub("<style>.*?</style>", "", with_images_inlined(report._repr_html_()))
    found = re.findall("<svg.*?</svg>", html, re.DOTALL)
    texts = (ElementTree.fromstring(one).itertext() for one in found)
    return [[text.replace("\xa0", " ") for text in one if text.strip()] for one in texts]


def uncorrected(x, u):
    return len(x) / np.log(x / u).sum()


def test_an_estimator_gets_its_law_and_its_variance_against_the_bound():
    law, variance = plots(checked("unbiased", lambda x, u: uncorrected(x, u)))
    assert law[0] == "Sampling distribution of unbiased"
    n, mean, theta = map(float, re.search(r"n = (\d+).* is (\S+) ±.* = (\S+)\.", law[1]).groups())
    assert mean == pytest.approx(theta * n / (n - 1), rel=0.02)
    assert f"θ = {theta}" in law
    assert "with the squared bias added" in variance
    n, bound = map(float, re.search(r"At n = (\d+).*bound (\S+)\.", variance[1]).groups())
    assert bound == pytest.approx(theta**2 / n, rel=0.01)


def test_an_irregular_model_gets_no_bound():
    _, variance = plots(checked("uniform_ml", exercise="ml_estimators"))
    assert "no Cramér-Rao bound here" in variance[1]
    assert "Cramér-Rao bound, if unbiased" not in variance


def test_an_estimator_that_must_dominate_gets_its_risk_against_the_rival():
    risk, _ = plots(checked("beats_mean", exercise="admissibility"))
    yours, theirs = (
        np.array(listed.split(", "), float)
        for listed in re.findall(r"risk: (.*?)\.(?: |$)", risk[1])
    )
    assert (yours <= theirs).all()
    assert yours[0] == pytest.approx(theirs[0] / 2, rel=0.1)  # half is clipped at the boundary


def test_a_wrong_bayes_estimate_is_marked_beside_the_models():
    def mode(x, u, alpha, lam):
        return (alpha + len(x) - 1) / (lam + np.log(x / u).sum())

    report = checked("mmse", mode)
    posterior, _ = plots(report)
    assert {"prior", "posterior"} <= set(posterior)
    marked = [float(text.split(": ")[1]) for text in posterior[-2:]]
    example = re.search(r"returned (\S+); the model gives (\S+)\.", report.results[0].example)
    assert marked == pytest.approx(list(map(float, example.groups())), rel=1e-3)


def test_a_formula_is_plotted_only_where_it_visibly_disagrees():
    assert not plots(checked("fisher"))
    slight = checked("fisher", lambda theta, n: 1.01 * n / theta**2)
    assert not plots(slight)  # no eye could tell its points from the line
    assert "!rectoverso hint pareto_review 5" in slight._repr_html_()
    (agreement,) = plots(checked("fisher", lambda theta, n: 1 / theta**2, lang="fr"))
    assert agreement[0] == "fisher face au modèle"
    assert "Trop grandes : 0." in agreement[1]


def test_a_report_calls_for_its_plots_only_when_first_displayed():
    calls = []
    report = checked("unbiased", lambda x, u: calls.append(x) or uncorrected(x, u))
    marking = len(calls)
    assert (bool(report), report.score, "fail" in repr(report)) == (False, 0, True)
    assert len(calls) == marking
    shown, plotting = report._repr_html_(), len(calls)
    assert plotting > marking + 500
    assert (report._repr_html_(), len(calls)) == (shown, plotting)


def test_the_terminal_makes_only_the_calls_that_are_marked(tmp_path):
    tally = tmp_path / "tally"
    (tmp_path / "pareto_review.py").write_text(
        f"import numpy as np\ndef ml(x, u):\n    with open({str(tally)!r}, 'a') as file:\n"
        "        file.write('.')\n    return len(x) / np.log(x / u).sum()\n"
    )
    done = CliRunner().invoke(main, ["check", os.fspath(tmp_path), "--seed", "1"])
    assert "✓ Q1 ml" in done.output
    assert tally.stat().st_size == checked("ml").results[0].calls


def endless():
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize(
    "accident", [endless, lambda: 1 / 0, lambda: np.nan, lambda: [1, 2], exit], ids=range(5)
)
def test_a_function_that_breaks_after_its_mark_loses_only_its_plots(accident, monkeypatch):
    monkeypatch.setattr(checking, "IN_A_NOTEBOOK", replace(IN_A_NOTEBOOK, seconds=0.3))
    marked = False
    report = checked("ml", lambda x, u: accident() if marked else uncorrected(x, u))
    marked = True
    assert not plots(report)
    assert "✓ pass" in report._repr_html_()


def test_a_bug_in_a_plot_is_logged_and_costs_no_mark(monkeypatch, caplog):
    monkeypatch.setattr(illustration, "lay_out", lambda plot: {}["bug"])
    assert "✓ pass" in checked("ml")._repr_html_()
    assert "KeyError: 'bug'" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    "exercise_id",
    ["pareto_review", "regression", "rao_blackwell", "jeffreys_prior", "stationary_law"],
)
def test_right_and_wrong_answers_are_plotted_with_the_same_results(exercise_id):
    solutions, examination = Solutions(SOLUTIONS, exercise_id), Examination(Bank()[exercise_id], 1)
    mistakes = {wrong.function: wrong.answer for wrong in solutions.wrong}
    effort, drawn = replace(IN_A_NOTEBOOK, functions=99, fine=False), 0
    for answers in (solutions.reference, mistakes):
        illustrator = Illustrator(LiveFunctions(answers), effort)
        results = examination.mark(illustrator, "file")
        illustrated = illustrator.illustrated(examination, results)
        assert illustrated == results == examination.mark(LiveFunctions(answers), "file")
        drawn += sum(len(result.plots) for result in illustrated)
    assert drawn


def figures(finding):
    return [float(one) for one in re.findall(r"\d+(?:\.\d+)?", finding)]


def test_an_interval_gets_its_coverage():
    def too_short(x, alpha):
        return x.mean() + ndtri([alpha / 2, 1 - alpha / 2]) * x.std(ddof=1) / np.sqrt(len(x))

    [plot] = plots(checked("mean_interval", too_short, "confidence_intervals"))
    assert plot[0] == "Coverage of mean_interval"
    assert figures(plot[1])[-3:] == pytest.approx([0.8, 0.8, 0.9], abs=0.025)


def test_a_count_gets_its_exact_coverage_and_is_given_as_an_integer():
    def all_but_a_unanimous_poll(k, n, alpha):
        return [(0, 1), (0, 0)][k // n]

    [plot] = plots(checked("proportion_interval", all_but_a_unanimous_poll, "confidence_intervals"))
    low, high, level = figures(plot[1])[-3:]
    assert (low < 0.2, high, level) == (True, 1, 0.9)


def test_a_test_gets_its_power_beside_the_standard_one():
    [plot] = plots(checked("same_mean_rejects", exercise="hypothesis_tests"))
    assert plot[0] == "Power of same_mean_rejects"
    assert figures(plot[1])[-2:] == pytest.approx([0.1, 0.97], abs=0.02)
    assert "the standard test" in plot


def test_a_detector_gets_its_curve():
    [plot] = plots(checked("roc", exercise="detection"))
    assert plot[0] == "ROC curve of roc"
    d, area = figures(plot[1])[-2:]
    assert area == pytest.approx(ndtr(d / np.sqrt(2)), abs=0.01)


def test_a_chain_gets_its_histogram():
    def wrong_shape(x, shape, rng):
        return rng.gamma(shape - 1)

    [plot] = plots(checked("metropolis_step", wrong_shape, "metropolis"))
    assert plot[0] == "States visited by metropolis_step"
    assert figures(plot[1])[-2:] == pytest.approx([np.log(2), 1.68], abs=0.1)


def test_a_shrinkage_estimator_gets_its_risk_over_the_rival():
    [plot] = plots(checked("shrunk_means", lambda x: x / 2, "james_stein"))
    assert plot[0] == "Risk of shrunk_means"
    assert figures(plot[1])[-3:] == pytest.approx([0.25, 0, 6.5], rel=0.02)
