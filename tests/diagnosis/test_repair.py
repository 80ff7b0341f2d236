"""The line that a slip is traced to, in a worker as in this process."""

import gc
import json
import linecache
import weakref
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader import check
from grader.bank.catalogue import Bank
from grader.cli import main
from grader.diagnosis import repair
from grader.diagnosis.slips import SLIPS, TRACES
from grader.edits import search
from grader.language import speaking
from grader.results.examination import Examination
from grader.running import forked_editing
from grader.running.live import LiveFunctions
from grader.running.submission import Submission
from grader.running.workers import Workers

IMPORTS = "import functools, math\nimport numpy as np\nfrom scipy import stats\n"
ML = "pareto_review.ml"
OFF_BY_ONE = "def ml(x, u):\n    total = np.log(x / u).sum()\n    return (len(x) - 1) / total\n"

# The question, the answer, the sort of slip, and the code that is marked.
SLIPPED = {
    "a count": (ML, OFF_BY_ONE, "off by one", ["1"]),
    "in a helper": (
        ML,
        "@functools.cache\ndef gap(t, u):\n    return math.log10(t / u)\n"
        "def ml(x, u):\n    return len(x) / sum(gap(t, u) for t in x)\n",
        "function",
        ["math.log10"],
    ),
    "parameters in another order": (
        ML,
        "def ml(u, x):\n    return np.log(x / u).sum() / len(x)\n",
        "upside down",
        ["np.log(x / u).sum() / len(x)"],
    ),
    "a lambda": (
        "pareto_review.fisher",
        "fisher = lambda theta, n: n / theta\n",
        "square or root",
        ["theta"],
    ),
    "after an accent": (
        "pareto_review.ml_bias",
        "def ml_bias(theta, n):\n    θ = theta; return θ / n - 1\n",
        "brackets",
        ["θ / n - 1"],
    ),
    "in a loop": (
        ML,
        "def ml(x, u):\n    k = total = 0\n    while k < len(x) - 1:\n"
        "        total += math.log(x[k] / u)\n        k += 1\n    return len(x) / (total or 1)\n",
        "strictness",
        ["k < len(x) - 1"],
    ),
    "a shape": (
        "wiener_hopf.lmmse_weights",
        "def lmmse_weights(C, r):\n    return np.linalg.inv(C) * r\n",
        "product",
        ["np.linalg.inv(C) * r"],
    ),
    "two places": (
        "pareto_review.ml_mse",
        "def ml_mse(theta, n):\n    return theta**3 * (n + 2) / ((n + 1) * (n - 2))\n",
        "power",
        ["3", "n + 1"],
    ),
    "an open question": (
        "regression.slope",
        "def slope(x, y):\n    return np.polyfit(y, x, 1)[0]\n",
        "order",
        ["np.polyfit(y, x, 1)"],
    ),
    "a number that no list holds": (
        "pareto_review.fisher",
        "def fisher(theta, n):\n    return n / theta**1.37\n",
        "power",
        ["1.37"],
    ),
    "a factor that no list holds": (
        "pareto_review.fisher",
        "def fisher(theta, n):\n    return math.e * n / theta**5\n",
        "factor",
        ["math.e * n / theta**5"],
    ),
    "an entry too many": (
        "sufficiency.uniform_minimal",
        "def uniform_minimal(x):\n    return x.min(), x.max()\n",
        "extra entry",
        ["x.min()"],
    ),
    "conditions on each answer": (
        "dirichlet_smoothing.mmse",
        "def mmse(counts, alpha):\n    return (counts + 1) / (counts + 1).sum()\n",
        "fixed value",
        ["1", "1"],
    ),
    "a sampler": (
        "gibbs_sampling.sweep",
        "def sweep(x, y, rho, rng):\n    s = 1 - rho**2\n    x = rng.normal(rho * y, s)\n"
        "    return x, rng.normal(rho * x, s)\n",
        "spread",
        ["s", "s"],
    ),
}


@pytest.fixture(scope="module")
def in_worker(examination):
    with Workers(confined=False) as workers:

        def mark(question, *cells):
            with workers.load(Submission.from_cells([IMPORTS, *cells], "work")) as callee:
                return examination(question, 1).mark(callee, "")[0]

        yield mark


def defined(source):
    file, names = f"<answer {hash(source)}>", {}
    linecache.cache[file] = (0, None, (IMPORTS + source).splitlines(keepends=True), file)
    exec(compile(IMPORTS + source, file, "exec"), names)
    return names


def marked(result):
    return [piece for line in result.code for piece in line[2::2]]


@pytest.mark.parametrize("name", SLIPPED)
def test_a_slip_is_located_and_named(in_worker, name):
    question, source, sort, pieces = SLIPPED[name]
    result = in_worker(question, source)
    assert marked(result) == pieces
    assert str(SLIPS[sort]) in result.diagnosis


@pytest.mark.parametrize(
    ("body", "sort", "piece"),
    [
        ("np.where(u > 0, 1, np.log(-u)) + np.sin(x).sum() * np.sqrt(-u)", "NaN", "np.sqrt(-u)"),
        ("np.sin(x).sum() + np.exp(1e9 * u)", "infinity", "np.exp(1e9 * u)"),
    ],
)
def test_a_run_points_to_a_place_where_no_edit_repairs(in_worker, body, sort, piece):
    result = in_worker(ML, f"def ml(x, u):\n    return {body}\n")
    assert marked(result) == [piece]
    assert str(TRACES[sort]) in result.diagnosis


def test_the_branch_of_the_wrong_calls_is_marked(in_worker):
    source = (
        "def uniform_kl(theta, t):\n"
        "    return math.sin(t) * theta + 7 if t >= theta else math.inf\n"
    )
    result = in_worker("kl_divergence.uniform_kl", source)
    assert marked(result) == ["t >= theta"]
    assert str(TRACES["true branch"]) in result.diagnosis


def test_no_pair_of_edits_wipes_an_answer_out_to_write_another(in_worker):
    source = "def poisson_efficient(x):\n    return x.var()\n"
    assert in_worker("efficient_estimators.poisson_efficient", source).code == ()


def test_a_kernel_gets_the_same_diagnosis_in_its_language(examination, in_worker):
    with speaking("fr"):
        [result] = examination(ML, 1).mark(LiveFunctions(defined(OFF_BY_ONE)), "")
        assert result.diagnosis == in_worker(ML, OFF_BY_ONE).diagnosis
    assert "décalé de un" in result.diagnosis
    assert result.code == [["ligne 6", "return (len(x) - ", "1", ") / total"]]


def test_a_kernel_that_cannot_fork_tries_edits_itself(examination, monkeypatch):
    monkeypatch.delattr("os.fork")
    [result] = examination(ML, 1).mark(LiveFunctions(defined(OFF_BY_ONE)), "")
    assert marked(result) == ["1"]


def test_a_students_wait_shortens_the_time_for_diagnoses_but_leaves_some():
    seconds = [repair.Budget(1, waited).seconds for waited in (0, 0.2, 60)]
    assert seconds == pytest.approx([0.8, 0.6, 0.35], abs=0.05)


def test_a_trial_does_not_outlive_its_examination():
    exam = Examination(Bank()["pareto_review"], 1)
    [result] = exam.mark(LiveFunctions({"fisher": lambda theta, n: n + 0.3}), "", ["fisher"])
    assert result.diagnosis
    trials = [weakref.ref(exam.prepared(one)) for one in exam.functions if one.name == "fisher"]
    del exam
    gc.collect()
    assert [trial() for trial in trials] == [None]


def test_every_view_shows_the_line(in_worker, tmp_path):
    source = OFF_BY_ONE.replace("/ total", "/ total  # <b>")
    result = in_worker(ML, source)
    line = "  cell 2, line 3: return (len(x) - 1) / total  # <b>"
    assert f"{line}\n{' ' * line.index('1) /')}^\n" in result.message
    page = check(defined(source)["ml"], exercise="pareto_review", seed=1)._repr_html_()
    assert ">1</mark>) / total  # &lt;b&gt;" in page
    file = tmp_path / "pareto_review.py"
    file.write_text(IMPORTS + OFF_BY_ONE)
    lines = CliRunner().invoke(main, ["check", str(file)]).output.splitlines()
    at = next(at for at, one in enumerate(lines) if "return (len(x) - 1)" in one)
    assert (lines[at - 1].strip(), lines[at + 1].index("^")) == ("line 6:", lines[at].index("1"))


def test_no_line_is_blamed_for_a_bound_that_a_nudge_would_make_pass(in_worker):
    result = in_worker(
        "poll.lower_bound", "def lower_bound(k, n, alpha):\n    return k / n - 1 / n**0.5\n"
    )
    assert (result.status, result.code) == ("fail", ())


def test_a_function_that_passes_is_not_blamed(examination):
    source = (
        "def ml(x, u):\n    return len(x) / np.log(x / u).sum()\n"
        "def unbiased(x, u):\n    return (1 - 1 / len(x)) / ml(x, u)\n"
    )
    exam = Examination(examination(ML, 1).exercise, 1)
    ml, unbiased = exam.mark(LiveFunctions(defined(source)), "", ["ml", "unbiased"])
    assert (ml.status, unbiased.status) == ("pass", "fail")
    assert [line[0] for line in unbiased.code] == ["line 7"]


def test_edits_leave_the_students_own_state_alone(examination, monkeypatch):
    monkeypatch.delattr("os.fork")
    names = defined(
        "seen = {}\ndef fisher(theta, n):\n"
        "    seen[theta, n] = n / theta\n    return seen[theta, n]\n"
    )
    [result] = examination("pareto_review.fisher", 1).mark(LiveFunctions(names), "")
    assert result.code
    assert all(value == n / theta for (theta, n), value in names["seen"].items())


def test_code_under_a_decorator_that_changes_its_answers_is_not_blamed(in_worker):
    source = (
        "def doubled(f):\n    return functools.wraps(f)(lambda x, u: 2 * f(x, u))\n"
        "@doubled\ndef ml(x, u):\n    return len(x) / np.log(x / u).sum()\n"
    )
    result = in_worker(ML, source)
    assert (result.code, "times a constant" in result.diagnosis) == ((), True)


@pytest.mark.parametrize(
    "misdeed",
    ["while True: pass", "os._exit(1)", "time.sleep(60)", "sum(range(10**11))", "np.ones(10**11)"],
)
@pytest.mark.parametrize("where", ["worker", "kernel"])
def test_an_edit_that_runs_wild_costs_no_mark(examination, in_worker, monkeypatch, where, misdeed):
    monkeypatch.setattr(repair, "_SECONDS", 0.1)
    monkeypatch.setattr(forked_editing, "_PATIENCE_SECONDS", 0.1)
    source = (
        f"import os, time\ndef ml(x, u):\n    if len(x) < 0:\n        {misdeed}\n"
        "    return np.sin(x).sum()\n"
    )
    if where == "worker":
        result = in_worker(ML, source)
    else:
        [result] = examination(ML, 1).mark(LiveFunctions(defined(source)), "")
    assert (result.status, result.crashed, result.code) == ("fail", False, ())


def test_answers_written_blind_are_diagnosed(examination):
    """A fixed sample of the benchmark's, so that a rule which stops working is noticed."""
    lines = (Path(__file__).parents[2] / "benchmarks/answers.jsonl").read_text().splitlines()
    wrong = [one for one in map(json.loads, lines) if one["label"] == "wrong"]
    wrong = [one for one in wrong if one["exercise"] in ("wiener_hopf", "kl_divergence")]
    results = [
        examination(f"{one['exercise']}.{one['function']}", 1).mark(
            LiveFunctions(defined(one["source"])), ""
        )[0]
        for one in wrong
    ]
    assert sum(bool(result.code) for result in results) >= 0.5 * len(results)


def test_every_sort_of_edit_has_its_words():
    sorts = {*search._RANK, "factor", "term", "constant term"}
    assert sorts == SLIPS.keys()
