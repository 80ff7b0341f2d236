"""The two pages for authors say what is true."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats
from verdicts import verdict

import grader
from grader import authoring

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "authoring.md").read_text(encoding="utf-8")


def test_the_example_validates_and_is_short(command):
    files = dict(re.findall(r"(?ms)^`(\S+)`\n\n```\w+\n(.*?)^```$", PAGE))
    assert len(files) == 5
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    assert "ok   first_success" in command("validate", "--bank", ".", "--seeds", 1)
    assert len(files["exercises/first_success/exercise.py"].splitlines()) <= 30


def snippets():
    """What the page's later examples define, where `question` keeps each check."""
    names = {**vars(authoring), "np": np, "stats": stats, "special": special}
    for code in re.findall(r"(?ms)^```python\n(.*?)^```$", PAGE.partition("## Models")[2]):
        exec(code, names)
    return names


RNG = np.random.default_rng(1)
EXAMPLES = {
    "lindley_fisher": (
        lambda theta, n: n * (2 / theta**2 - 1 / (1 + theta) ** 2),
        lambda theta, n: 2 * n / theta**2,
    ),
    "variance_bias": (lambda sigma2, n: -sigma2 / n, lambda sigma2, n: -sigma2 / (n - 1)),
    "record_chance": (lambda n: 1 / n, lambda n: 1 / (n + 1)),
    "least_deviations": (lambda x: np.quantile(x, 0.5, method="lower"), lambda x: x.mean()),
    "square_root": (lambda C: np.linalg.cholesky(C), lambda C: np.linalg.cholesky(C).T),
    "variance_estimate": (lambda x: x.var(ddof=1), lambda x: x.var()),
    "mean_interval": (
        lambda x, alpha: (
            x.mean()
            + np.array([-1, 1])
            * special.stdtrit(len(x) - 1, 1 - alpha / 2)
            * x.std(ddof=1)
            / len(x) ** 0.5
        ),
        lambda x, alpha: (
            x.mean()
            + np.array([-1, 1]) * special.ndtri(1 - alpha / 2) * x.std(ddof=1) / len(x) ** 0.5
        ),
    ),
    "draw_wait": (lambda rate: -np.log(RNG.random()) / rate, lambda rate: RNG.exponential(rate)),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_judge_of_the_page_tells_right_from_wrong(name):
    check, (right, wrong) = snippets()[name], EXAMPLES[name]
    assert verdict(check, right).passed
    assert not verdict(check, wrong).passed


def test_the_regression_of_the_page_runs():
    assert snippets()["logistic"].settings(np.random.default_rng(0), 1)[0]["z"].shape[1] == 2


def public(module):
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.ismodule(value):
            members = getattr(value, "__all__", ())
            yield from ((f"{name}.{member}", getattr(value, member)) for member in members)
        else:
            yield name, value


@pytest.mark.parametrize("module", [grader, authoring])
def test_the_api_page_lists_exactly_the_public_names_and_their_arguments(module):
    text = (DOCS / "api.md").read_text(encoding="utf-8")
    section = text.partition(f"\n## `{module.__name__}`\n")[2].partition("\n## ")[0]
    cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", section))
    listed = dict(re.findall(r"`([\w.]+)(\(.*?\))?`", cells))
    names = dict(public(module))
    assert listed.keys() == names.keys()
    for name, arguments in listed.items():
        if arguments:
            given, real = re.findall(r"\w+", arguments), inspect.signature(names[name]).parameters
            assert given == list(real)[: len(given)], name
