"""The expectation engine: an exact sum, a quadrature, an orbit, a cubature, or else simulation.

Budgets count numbers rather than seconds, so that a seed gives the same truth on any machine.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.errors import NumericalError
from grader.models import rules
from grader.models.cubature import Variables
from grader.models.independent import Independent
from grader.models.inputs import Setting, as_function, combined, parameters
from grader.models.model import Model, Statistic
from grader.models.orbits import orbits
from grader.models.rules import Rule
from grader.models.samples import Samples
from grader.models.strata import Simulations
from grader.numerics.estimate import LEVEL, Estimate
from grader.numerics.quadrature import DivergenceError, unless_inaccurate

_NUMBERS = 2**21
_COSTS = {"score": 4, "ml": 16, "posterior": 400, "mmse": 400}  # in passes over the data
_CALLS = 4096  # of a student's function, in one setting
_MOST_SUMMED_CALLS = 20_000
_TAIL = 400

Method = Callable[[Model, Setting, Statistic, Generator], Array | None]


def _by_sum(model: Model, setting: Setting, statistic: Statistic, rng: Generator) -> Array | None:
    rule = rules.summed(model, setting, rng, statistic)
    return rule.mean(rule.samples.evaluate(statistic)).value if rule else None


def _by_quadrature(
    model: Model, setting: Setting, statistic: Statistic, _: Generator
) -> Array | None:
    if not isinstance(model, Independent) or model.size(setting) != 1 or _cost(statistic) > 16:
        return None
    law, _place = next(model.laws(setting))
    means = law.expect(lambda x: Samples(model, setting, x).evaluate(statistic)[:, None])
    return np.asarray(means[0])


def _by_orbit(model: Model, setting: Setting, statistic: Statistic, rng: Generator) -> Array | None:
    found = orbits(model, setting, rng)
    return found.mean(statistic) if found else None


def _by_cubature(
    model: Model, setting: Setting, statistic: Statistic, rng: Generator
) -> Array | None:
    def read(data: Array) -> Array:
        return Samples(model, setting, data).evaluate(statistic)

    variables = Variables(model, setting)
    if (degree := variables.degree(read, rng)) and (rule := variables.rule(degree)):
        mean = np.tensordot(rule[1], read(rule[0]), 1)
        return mean if np.isfinite(mean).all() else None
    return None


def _cost(statistic: Statistic) -> int:
    return max(_COSTS.get(name, 1) for name in ("", *parameters(statistic)))


def simulation(model: Model, setting: Setting, statistic: Statistic, rng: Generator) -> Rule:
    most = _NUMBERS // (_cost(statistic) * max(model.size(setting), 8))
    return rules.simulated(model, setting, rng, most)


def expect(model: Model, setting: Setting, statistic: Statistic, rng: Generator) -> Estimate:
    methods: tuple[Method, ...] = _by_sum, _by_quadrature, _by_orbit, _by_cubature
    for method in methods:
        with unless_inaccurate():
            if (exact := method(model, setting, statistic, rng)) is not None:
                return Estimate(np.asarray(exact))
    rule = simulation(model, setting, statistic, rng)
    values = rule.samples.evaluate(statistic)
    if not np.isfinite(values).all():
        raise NumericalError("the statistic is not a finite number on some samples")
    found = rule.mean(values)
    return Estimate(found.value, found.error + _unseen(values), exact=False)


def _unseen(values: Array) -> Array:
    """What may lie beyond a simulation's reach, and leave no spread: a rare event, a heavy tail."""
    sizes = np.abs(values - np.median(values[:999], axis=0))
    count = min(_TAIL, len(sizes) // 8)
    tail = np.partition(sizes, -count, axis=0)[-count:]
    rare, largest = tail[0] == 0, tail.max(axis=0)
    # Hill's estimate of 1/a, for a tail that falls like t^−a.
    heaviness = np.where(rare, 0, np.log(tail / tail[0]).mean(axis=0))
    if (heaviness > 0.85).any():
        raise DivergenceError("the mean is infinite, or its tail too heavy to follow")
    beyond = np.where(rare, np.maximum(largest, 1), (heaviness > 0.25) * largest / (1 - heaviness))
    return np.asarray(-np.log(LEVEL) * beyond / len(values))


def rule_for(
    model: Model,
    setting: Setting,
    rng: Generator,
    guided: Simulations | None,
    calls: int | None = None,
) -> Rule:
    """For a function that is known only through its answers, and costs a call a data set."""

    def side_by_side(*shown: Array) -> Array:
        return np.column_stack([one.reshape(len(one), -1) for one in shown])

    seen = combined(side_by_side, *map(as_function, dict(model.summaries) or model.parts(setting)))
    rule = rules.summed(model, setting, rng, seen)
    if rule and len(np.unique(rule.samples.evaluate(seen), axis=0)) <= _MOST_SUMMED_CALLS:
        return rule
    if guided:
        return guided.rule(setting)
    if model.summaries and (found := orbits(model, setting, rng)) and (rule := found.rule()):
        return rule
    if _is_linear_in_normal_noise(model, setting):
        return rules.spherical(model, setting, rng, calls)
    return rules.simulated(model, setting, rng, calls or _CALLS)


def _is_linear_in_normal_noise(model: Model, setting: Setting) -> bool:
    line = np.outer(np.linspace(-2, 2, 5), np.cos(np.arange(model.size(setting))))
    data = rules.from_normal(model, setting, line).data
    return bool(np.abs(np.diff(data, 2, axis=0)).max() <= 1e-9 * np.ptp(data, axis=0).max())
