"""A two-exercise bank that needs no SciPy, and a way to run commands in a scratch folder."""

import pytest
from browsers import program
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from grader.cli import main

EXERCISE = """
import numpy as np

from grader.arrays import Sample
from grader.bank.exercise import question
from grader.checks.protocol import Check, Example, Measure, Trial, Verdict
from grader.language import Text, tr


def agrees_with(statistic):
    def prepare(rng):
        cases = [{"x": rng.normal(size=3)} for _ in range(5)]

        def judge(answers):
            gap = max(abs(a - statistic(case["x"])) for a, case in zip(answers, cases))
            measure = Measure(Text("largest gap", "plus grand écart"), float(gap), 0.001)
            if gap <= 0.001:
                return Verdict(True, measure)
            return Verdict(False, measure, tr("It is off.", "Elle s'écarte."), Example(0))

        return Trial(cases, judge)

    return Check("toy", Text("a statistic", "une statistique"), prepare, 0.01)


@question(1, agrees_with(np.mean))
def centre(x: Sample) -> float: ...


@question(2, agrees_with(np.ptp), points=2)
def EXTENT(x: Sample) -> float: ...
"""

ENGLISH = r'''
# Toy $\theta$

Observe $X_1, \dots, X_n$.

## Question 1
Estimate the centre.
### `centre`
The mean $\frac1n \sum_i x_i$, in "quotes", """triple quotes""" and `a\backslash`, "end"
### Hint
Add them up.
### Hint
Then divide.

## Question 2
Estimate the extent.
### `EXTENT`
The range of the sample.
### Written answer
Say why it is biased.
'''

FRENCH = r"""
# Jouet $\theta$

On observe $X_1, \dots, X_n$.

## Question 1
Estimez le centre.
### `centre`
La moyenne.
### Indication
Additionnez.
### Indication
Puis divisez.

## Question 2
Estimez l'étendue.
### `EXTENT`
L'étendue de l'échantillon.
### Réponse rédigée
Dites pourquoi elle est biaisée.
"""


@pytest.fixture
def bank(tmp_path):
    for name, extent in (("toy_first", "extent"), ("toy_second", "breadth")):
        folder = tmp_path / "bank" / "exercises" / name
        folder.mkdir(parents=True)
        texts = {"exercise.py": EXERCISE, "en.md": ENGLISH, "fr.md": FRENCH}
        for file, text in (texts | {"about.toml": "questions = 2"}).items():
            (folder / file).write_text(text.replace("EXTENT", extent), encoding="utf-8")
    return tmp_path / "bank"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def work(run, bank, tmp_path):
    """A folder as `start` leaves it."""
    run("start", "work", "--bank", bank, "--no-builtin")
    return tmp_path / "work"


@pytest.fixture
def answer(work):
    """Write a file of the folder, with one `return` expression for each function."""

    def write(file, preamble="", **functions):
        bodies = (f"def {name}(x):\n    return {value}\n" for name, value in functions.items())
        (work / file).write_text("\n".join([preamble, *bodies]), encoding="utf-8")

    return write


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))
