"""The answer equals a quantity that the model gives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from types import GeneratorType
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.checks.cases import PLAIN_CASES, checked, samples_of
from grader.checks.conditions import Condition
from grader.checks.pointwise import Lazy, Pointwise, Truth, Unordered
from grader.checks.protocol import DETECTS, Case, Check, Trial
from grader.errors import AuthoringError
from grader.language import Words
from grader.models.data_law import DataLaw
from grader.models.inputs import Inputs, by_name, parameters
from grader.models.model import Model
from grader.models.samples import SETTINGS, Samples, reads_data
from grader.numerics.estimate import Estimate

Solved = Iterator[tuple[Case, Truth]]


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, Estimate) else value


def _truth(found: Any) -> Truth:
    truth = found if isinstance(found, Truth) else Truth(found)
    if isinstance(one := truth.value, Estimate):
        truth = replace(truth, value=one.value, error=truth.error + one.error, exact=one.exact)
    rivals = {name: cache(one) if callable(one) else one for name, one in truth.rivals.items()}
    return replace(truth, spread=_plain(truth.spread), rivals=Lazy(rivals, _plain))


def _row(values: Any, row: int) -> Any:
    """NaN stands for None."""
    if values is None or np.isnan(value := np.asarray(values)[row]).any():
        return None
    return value


def each_sample(samples: Samples, found: Any) -> Solved:
    """Share a truth out among the samples, for each of which it has an entry."""
    truth = _truth(found)
    shape = (len(samples.data),) if truth.value is None else np.shape(truth.value)
    if shape[:1] != (len(samples.data),):
        raise AuthoringError(
            "A truth that names the data gets one sample in each row, and gives a value for each: "
            "write x.mean(axis=1), not x.mean()."
        )
    spreads, errors = (np.broadcast_to(one, shape) for one in (truth.spread, truth.error))
    for row, case in enumerate(samples.cases()):
        given = {name: values[row] for name, values in truth.given.items()}
        rivals = Lazy(truth.rivals, partial(_row, row=row))
        one = Truth(_row(truth.value, row), spreads[row], errors[row], rivals, exact=truth.exact)
        yield {**case, **given}, one


def _solve(inputs: Inputs, truth: Callable[..., Any], rng: Generator, count: int | None) -> Solved:
    is_model = isinstance(checked(inputs), Model)
    if isinstance(inputs, Model) and reads_data(inputs, inputs.settings(rng, 1)[0], truth):
        for samples in samples_of(inputs, rng, count):
            yield from each_sample(samples, by_name(truth, samples))
        return
    costly = is_model and "law" in parameters(truth)
    for setting in inputs.settings(rng, count or (SETTINGS if costly else PLAIN_CASES)):
        yield from _solve_setting(inputs, truth, rng, setting)


def _solve_setting(
    inputs: Inputs, truth: Callable[..., Any], rng: Generator, setting: Case
) -> Solved:
    law = {"law": DataLaw(inputs, setting, rng)} if isinstance(inputs, Model) else {}
    found = by_name(truth, {"rng": rng, **law, **setting})
    for one in map(_truth, found if isinstance(found, GeneratorType) else [found]):
        yield {**setting, **one.given}, one


def _solve_again(inputs: Inputs, truth: Callable[..., Any], case: Case) -> tuple[Case, Truth]:
    """The first truth of a case's setting, on the case's own data."""
    rng = np.random.default_rng(0)
    setting = {name: case[name] for name in inputs.settings(rng, 1)[0]}
    if isinstance(inputs, Model) and reads_data(inputs, setting, truth):
        samples = Samples(inputs, setting, case["data"][None])
        samples.known["law"] = DataLaw(inputs, setting, rng)
        return next(each_sample(samples, by_name(truth, samples)))
    return next(_solve_setting(inputs, truth, rng, setting))


def equals(
    inputs: Inputs,
    truth: Callable[..., Any],
    claim: Words,
    *conditions: Condition,
    settings: int | None = None,
    excess: Words | None = None,
    any_order: bool = False,
) -> Check:
    """`truth` works the answer out from a definition, and must never be the formula asked for.

    It names inputs and `rng`; under a model also `law`, or else data, as a statistic does. It gives
    a value, an `Estimate`, None or a `Truth`, and may yield several truths for one setting.
    """

    def prepare(rng: Generator) -> Trial:
        judge = Unordered if any_order else Pointwise
        again = partial(_solve_again, inputs, truth)
        return judge(_solve(inputs, truth, rng, settings), excess, conditions, again).trial()

    return Check("equals", claim, prepare, DETECTS, inputs)
