"""What a plain Monte Carlo test detects with 100,000 calls, beside our checks on the same answers.

    python benchmarks/monte_carlo.py

The plain test averages over simulated data sets and compares the mean with its expected value, at
our own false-failure level. It is tuned in its favour: the smallest n, the most telling of several
settings, the better of the answer and its square, an expected value known exactly, and normal
tails taken on trust. What it detects is the relative error that it rejects 99 times in 100.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import ndtri

from benchmarks.calibration import SOLUTIONS, smallest_detected
from grader.arrays import Array
from grader.bank.arguments import arguments
from grader.bank.catalogue import Bank
from grader.bank.prepared import Prepared, prepare
from grader.bank.solutions import Solutions
from grader.checks.protocol import FALSE_FAILURE
from grader.models.inputs import Setting
from grader.models.model import Model
from grader.models.samples import Samples
from grader.results.examination import secret_seed

CALLS = 100_000
_PILOT = 500

Draws = Callable[[Generator], Array]

# Functions of the data: the plain test calls them on every data set.
ON_DATA = (
    "efficient_estimators.normal_variance_efficient",
    "efficient_estimators.poisson_score",
    "ml_estimators.exponential_mean_ml",
    "mmse_map_ml.poisson_mmse",
    "absolute_error.exponential_median",
    "rule_of_succession.next_run",
    "moment_asymptotics.exponential_moments",
    "pareto_review.unbiased",
    "poll.joint_density",
    "deconvolution.colored_estimator",
)


def _slopes(slope: Callable[..., Any], rng: Generator) -> Array:
    x = np.arange(1.0, 5)
    return np.array([slope(x, y) for y in rng.normal(2 * x + 1, np.sqrt(0.1), (CALLS, 4))])


def _sweeps(sweep: Callable[..., Any], rng: Generator) -> Array:
    return np.array([sweep(0.0, y, 0.9, rng) for y in rng.normal(size=CALLS)])


# Functions with no pointwise truth: the plain test calls them in the setting given here.
ON_CALLS = {"regression.slope": _slopes, "gibbs_sampling.sweep": _sweeps}

# Formulas: the plain test simulates a variable whose mean the formula claims to be.
ON_FORMULAS: dict[str, Draws] = {
    "efficient_estimators.poisson_fisher": lambda rng: (rng.poisson(12, CALLS) / 6 - 2) ** 2,
    "biased_or_not.shrunk_mse": lambda rng: (rng.chisquare(2, CALLS) / 4 - 1) ** 2,
    "pareto_review.ml_cdf": lambda rng: np.asarray(3 / rng.gamma(3, size=CALLS) <= 2.7, float),
    "ml_estimators.poisson_limit_variance": lambda rng: (rng.poisson(6, CALLS) - 6.0) ** 2,
    "normal_prior.min_mse": lambda rng: (rng.normal(size=(CALLS, 2)) @ [0.5, -0.5]) ** 2,
    "kl_divergence.poisson_kl": lambda rng: rng.poisson(6, CALLS) * np.log(6) - 5,
    "return_times.mean_return_time": lambda rng: rng.geometric(1 / 2, CALLS).astype(float),
}


def detected(values: Array, power: int = 1) -> float:
    """The relative error in each value that shifts the mean of their power far enough."""
    errors = -ndtri(FALSE_FAILURE / 2) - ndtri(0.01)
    powers = values.reshape(len(values), -1) ** power
    spread = (powers.std(axis=0) / np.abs(powers.mean(axis=0))).min()
    return float(errors * spread / np.sqrt(CALLS) / power)


def on_answers(values: Array) -> float:
    return min(detected(values, 1), detected(values, 2))


def on_data(prepared: Prepared, function: Callable[..., Any], rng: Generator) -> float:
    model: Model = prepared.check.model

    def answers(setting: Setting, count: int) -> Array:
        cases = Samples(model, setting, model.sample(setting, rng, count)).cases()
        names, whole = prepared.function.parameters, prepared.function.whole
        return np.array([function(*arguments(case, names, whole)) for case in cases])

    settings = model.settings(rng, 24)
    least = min(setting["n"] for setting in settings if setting["n"] >= 2)
    small = [setting for setting in settings if 2 <= setting["n"] <= least + 2]
    best = min(small, key=lambda setting: on_answers(answers(setting, _PILOT)))
    return on_answers(answers(best, CALLS))


def rows(seed: int) -> Iterator[str]:
    rng = np.random.default_rng(seed)
    for name in (*ON_DATA, *ON_FORMULAS, *ON_CALLS):
        exercise_id, function_name = name.split(".")
        exercise, solutions = Bank()[exercise_id], Solutions(SOLUTIONS, exercise_id)
        function = next(one for one in exercise.functions if one.name == function_name)
        prepared = prepare(exercise, function, seed)
        reference = solutions.reference[function_name]
        if name in ON_DATA:
            plain = on_data(prepared, reference, rng)
        elif name in ON_CALLS:
            plain = on_answers(ON_CALLS[name](reference, rng))
        else:
            plain = detected(ON_FORMULAS[name](rng))
        calls, ours = len(prepared.calls), smallest_detected(prepared, solutions)
        yield (
            f"| {prepared.check.kind} | `{name}` | {calls:,} | {100 * ours:g}% "
            f"| {100 * plain:.2g}% | {CALLS / calls:,.0f}× |"
        )


if __name__ == "__main__":
    print("| Kind | Function | Our calls | We detect | Plain test detects | Fewer calls |")
    print("|---|---|--:|--:|--:|--:|")
    for row in rows(secret_seed()):
        print(row, flush=True)
