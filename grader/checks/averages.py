"""Properties in expectation of the student's own function: bias, risk, coverage, level, power.

The function is called on the data sets of an integration rule, in several settings.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.protocol import DETECTS, TOLERANCE, Case, Check, Measure, Trial, Verdict
from grader.checks.value_text import percent, show
from grader.errors import AuthoringError
from grader.language import Words, tr
from grader.models.data_law import DataLaw
from grader.models.expectation import rule_for
from grader.models.inputs import Setting, as_function, by_name, parameters
from grader.models.model import Model, Statistic
from grader.models.rules import Rule
from grader.models.samples import Samples, in_rows
from grader.models.strata import Guide, Simulations
from grader.numerics.estimate import Estimate, as_estimate

_SETTINGS, _EXACT_SETTINGS = 3, 8


@dataclass(frozen=True)
class Average:
    """Bounds on the mean of `of`, a statistic that names `answer`, which has a row a data set.

    A bound is a number, or a function of named values and `law`. With `per`, another statistic,
    the bounds are on the ratio of the two means, which are compared on the same data sets.
    """

    of: Statistic
    name: Words  # such as "mean squared error"
    complaint: Words  # such as "it is too noisy"
    at_least: Any = None
    at_most: Any = None
    per: Statistic | None = None
    scale: Any = 0.0  # near zero, the tolerance is relative to this instead of to the bound
    cut: float | None = None  # terms are cut at this multiple of `at_most`
    where: Callable[..., Any] | None = None  # the settings concerned; all by default
    somewhere: bool = False  # whether one of them is enough
    percent: bool = False


@dataclass(frozen=True)
class _Reading:
    value: float
    limit: float
    slack: float
    unit: float  # what errors are relative to
    side: int  # 1 for an upper limit, −1 for a lower one
    setting: Setting

    @property
    def excess(self) -> float:
        """How far beyond the limit, in units of the slack. What is undefined is furthest."""
        beyond = self.side * (self.value - self.limit) / (self.slack or 1e-300)
        return beyond if np.isfinite([self.value, self.slack]).all() else np.inf


class _Demand:
    """One average in one setting. What is free of the answers is worked out once."""

    def __init__(
        self, average: Average, rule: Rule, law: DataLaw, guided: Simulations | None
    ) -> None:
        self._average, self._rule, self._law = average, rule, law
        self._named = {"law": law, "simulations": guided}
        given = {-1: average.at_least, 1: average.at_most}
        self._limits = {
            side: as_estimate(law.value(as_function(one)))
            for side, one in given.items()
            if one is not None
        }
        self._scale = float(law.value(as_function(average.scale)))
        per = average.per
        self._per = self._terms(per, None) if per and "answer" not in parameters(per) else None
        self.exact = rule.exact and all(one.exact for one in self._limits.values())

    def _terms(self, statistic: Statistic, answers: Array | None) -> Array:
        samples = self._rule.samples
        named = ChainMap[str, Any]({"answer": answers, **self._named}, samples)  # type: ignore[arg-type]
        return np.broadcast_to(np.asarray(by_name(statistic, named), float), len(samples.data))

    def readings(self, answers: Array) -> Iterator[_Reading]:
        average, mean = self._average, self._rule.mean
        terms, per = self._terms(average.of, answers), self._per
        if per is None:
            per = self._terms(average.per or (lambda: 1.0), answers)
        unit = float(mean(per))
        if average.cut:
            # It can only lower the mean, and keeps wild answers from widening their own bound.
            ceiling = average.cut * float(self._limits[1]) * np.maximum(per, unit)
            terms = np.minimum(terms, ceiling)
        for side, limit in self._limits.items():
            gap: Estimate = mean(terms - float(limit) * per)
            size = max(abs(float(limit)), self._scale)
            slack = TOLERANCE * size + float(limit.error)
            value = np.divide(float(mean(terms)), unit)
            slack += np.divide(float(gap.error), abs(unit))
            yield _Reading(float(value), float(limit), slack, size, side, self._law.setting)


def place(setting: Setting) -> str:
    """The values of a setting that are short enough for a sentence."""
    named = len(setting) > 1 and np.ndim(setting.get("theta", 0)) > 0
    numbers = [value for value in setting.values() if np.isscalar(value)]
    named = named and not all(entry in numbers for entry in np.ravel(setting["theta"]))
    short = {
        name: value
        for name, value in setting.items()
        if name.isidentifier()
        and (isinstance(value, int | float | np.number) or (name == "theta" and named))
    }
    return ", ".join(f"{name} = {show(value)}" for name, value in short.items())


def _verdict(average: Average, readings: Sequence[_Reading]) -> Verdict:
    one = (min if average.somewhere else max)(readings, key=lambda reading: reading.excess)
    bound = one.limit + one.side * one.slack
    measure = Measure(average.name, one.value, bound, average.percent)
    pinned = average.at_least is average.at_most
    if pinned and one.unit:
        name = tr(f"{average.name}: relative error", f"{average.name} : écart relatif")
        measure = Measure(name, abs(one.value - one.limit) / one.unit, one.slack / one.unit, True)
    if one.excess <= 1:
        shares = [2 * r.slack / abs(r.limit) for r in readings if r.limit and pinned]
        return Verdict(True, measure, resolution=min(shares, default=0.0))
    value, limit = (
        percent(x) if average.percent and np.isfinite(x) else f"{x:.4g}"
        for x in (one.value, one.limit)
    )
    wanted = tr("at most ", "au plus ") if one.side > 0 else tr("at least ", "au moins ")
    wanted = "" if pinned else wanted
    complaint, at = str(average.complaint), place(one.setting)
    reason = complaint[:1].upper() + complaint[1:] + "."
    if np.isfinite(one.value) and not average.somewhere:
        reason += tr(
            f" With {at}: {average.name} = {value}, where it should be {wanted}{limit}.",
            f" Pour {at} : {average.name} = {value}, alors qu'il faut {wanted}{limit}.",
        )
    return Verdict(False, measure, reason)


def shared_calls(model: Model, rules: Sequence[Rule]) -> tuple[list[Case], list[Any]]:
    """The calls, and for each rule the call that answers each data set.

    Exact sums that differ by the parameter alone show the function the same values, once.
    """
    groups: dict[object, list[int]] = {}
    for index, rule in enumerate(rules):
        visible = [(k, v) for k, v in rule.samples.setting.items() if k not in model.hidden]
        groups.setdefault(repr(visible) if rule.exact else index, []).append(index)
    cases: list[Case] = []
    indices: list[Any] = [None] * len(rules)
    for members in groups.values():
        shown = [rules[index].samples.seen for index in members]
        seen = {name: np.concatenate([one[name] for one in shown]) for name in shown[0]}
        rows = np.column_stack([values.reshape(len(values), -1) for values in seen.values()])
        kept = inverse = np.arange(len(rows))
        if rules[members[0]].exact:
            keys = rows[:, 0] if rows.shape[1] == 1 else rows  # much faster on a single column
            _, kept, inverse = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        ends = np.cumsum([len(rules[index].samples.data) for index in members])
        for index, part in zip(members, np.split(inverse.ravel(), ends[:-1]), strict=True):
            indices[index] = len(cases) + part
        setting = rules[members[0]].samples.setting
        cases += in_rows(setting, {name: values[kept] for name, values in seen.items()})
    return cases, indices


def on_average(
    model: Model,
    claim: Words,
    *averages: Average,
    at: Sequence[Mapping[str, Any]] = ({},),
    settings: int | None = None,
    guide: Statistic | Guide | None = None,
    calls: Any = None,
    shape: Callable[..., tuple[int, ...]] = lambda: (),
    rule: Callable[..., tuple[Array, Array]] | None = None,
) -> Check:
    """Every average keeps its bounds, `at` each of some named values in each drawn setting.

    The function is shown the model's summaries if it has any, else the data. `guide` is a statistic
    that right answers follow: it only sharpens a simulation. `rule` replaces the integration rule:
    from named values it gives data sets and their weights. `calls`, a number or a function of
    named values, is about how many data sets a simulation without a guide takes in a setting.
    """

    plan = Guide(guide) if callable(guide) else guide

    def rule_at(setting: Setting, rng: Generator, guided: Simulations | None) -> Rule:
        if rule is None:
            return rule_for(model, setting, rng, guided, by_name(as_function(calls), setting))
        data, weights = by_name(rule, {"rng": rng, **setting})
        return Rule(Samples(model, setting, data), np.atleast_2d(weights))

    def rules_of(count: int, rng: Generator, guided: Simulations | None = None) -> Iterator[Rule]:
        seed = rng.integers(2**63)
        for values in at:
            for setting in model.where(**values).settings(default_rng(seed), count):
                yield rule_at(setting, rng, guided)

    def prepare(rng: Generator) -> Trial:
        count = settings or _SETTINGS
        if not settings and len(at) == 1 and not guide:
            first = next(rules_of(1, rng))
            count = _EXACT_SETTINGS if first.exact else count
        guided = Simulations(model, plan, rng) if plan else None
        rules = list(rules_of(count, rng, guided))
        cases, indices = shared_calls(model, rules)
        laws = [DataLaw(model, one.samples.setting, rng) for one in rules]
        demands = [
            [
                (_Demand(average, one, law, guided), index)
                for one, law, index in zip(rules, laws, indices, strict=True)
                if average.where is None or law.value(average.where)
            ]
            for average in averages
        ]
        if not all(demands):
            raise AuthoringError("No setting meets the `where` of an Average: add one to `at`.")

        def judge(answers: Sequence[Answer]) -> Verdict:
            verdicts = []
            for average, some in zip(averages, demands, strict=True):
                given = ((one, np.array([answers[i] for i in calls], float)) for one, calls in some)
                readings = [found for one, values in given for found in one.readings(values)]
                verdicts.append(_verdict(average, readings))
                if not verdicts[-1].passed:
                    return verdicts[-1]
            return replace(verdicts[0], statistic=verdicts[-1].measure if verdicts[1:] else None)

        exact = all(one.exact for some in demands for one, _ in some)
        return Trial(cases, judge, [by_name(shape, case) for case in cases], exact=exact)

    pinned = any(one.at_least is one.at_most and callable(one.at_most) for one in averages)
    complete = model.where(**{name: one for name, one in at[0].items() if name not in model.ranges})
    return Check("on average", claim, prepare, DETECTS if pinned else None, complete)
