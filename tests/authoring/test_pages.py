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
GROUPS = ("information", "maximum", "posterior", "risk")


def test_the_example_validates_and_is_short(command):
    files = dict(re.findall(r"(?ms)^`(\S+)`\n\n```\w+\n(.*?)^```$", PAGE))
    assert len(files) == 5
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    assert "ok   first_success" in command("validate", "--bank", ".", "--seeds", 1)
    assert len(files["exercises/first_success/exercise.py"].splitlines()) <= 30


def test_the_other_models_run():
    models = []
    for code in re.findall(r"(?ms)^```python\n(.*?)^```$", PAGE.partition("## Models")[2]):
        names = {**vars(authoring), "np": np, "stats": stats, "special": special}
        exec(code, names)
        models.append(names["model"])
    lindley, logistic = models
    fisher = authoring.information.fisher(lindley)
    assert verdict(fisher, lambda theta, n: n * (2 / theta**2 - 1 / (1 + theta) ** 2)).passed
    draws = lindley.sample({"theta": 1.0, "n": 1}, np.random.default_rng(0), 10**5)
    assert draws.mean() == pytest.approx(1.5, abs=0.03)
    assert logistic.settings(np.random.default_rng(0), 1)[0]["z"].shape[1] == 2


def public(module):
    for name in module.__all__:
        value = getattr(module, name)
        if name in GROUPS:
            members = (member for member in vars(value) if not member.startswith("_"))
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
