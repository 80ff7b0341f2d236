"""Holding each answer against the model's own truth for the same input.

No sampling noise enters the comparison, so a right answer cannot fail by chance.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.conditions import Condition, judge_conditions
from grader.checks.protocol import (
    DETECTS,
    TOLERANCE,
    Case,
    Example,
    Measure,
    Trial,
    Verdict,
    clearest,
)
from grader.checks.value_text import show
from grader.errors import NumericalError
from grader.language import Text, Words, tr

_NOISE = 1e-5  # a true value below this share of its scale is shown as 0, not as 1.4e-16

_LARGEST_ERROR = Text("largest relative error", "plus grand écart relatif")
_WRONG = Text("wrong answers", "réponses fausses")


@dataclass(frozen=True)
class Truth:
    value: Any  # a number, an array, an `Estimate`, or None for "it does not exist"
    spread: Any = 0.0  # near zero, errors are relative to this instead of to the value
    error: Any = 0.0  # what an answer may be off by besides, as when it is itself simulated
    # What it gets confused with. A function of no argument is only called to explain a failure.
    rivals: Mapping[Words, Any] = field(default_factory=dict)
    given: Mapping[str, Any] = field(default_factory=dict)  # inputs that were found along with it
    exact: bool = True


class Lazy(Mapping[Words, Any]):
    def __init__(self, values: Mapping[Words, Any], read: Callable[[Any], Any]) -> None:
        self._values, self._read = values, read

    def __getitem__(self, name: Words) -> Any:
        value = self._values[name]
        return self._read(value() if callable(value) else value)

    def __iter__(self) -> Iterator[Words]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Pointwise:
    """The judge. `excess` names the mean squared error in units of the spread, to report it too.

    The distance to the truth decides; `conditions` only explain a refusal.
    """

    def __init__(
        self,
        solved: Iterable[tuple[Case, Truth]],
        excess: Words | None = None,
        conditions: Sequence[Condition] = (),
        solve: Callable[[Case], tuple[Case, Truth]] | None = None,
    ) -> None:
        self.cases, self.truths = zip(*solved, strict=True)
        self.values = [None if t.value is None else np.asarray(t.value, float) for t in self.truths]
        self.excess, self._conditions = excess, conditions
        self.solve = solve  # a case again once it is changed; no mark depends on it
        if any(value is not None and np.isnan(value).any() for value in self.values):
            raise NumericalError("the model gives NaN as a true value")

    def trial(self) -> Trial:
        shapes = [None if value is None else value.shape for value in self.values]
        finite = all(value is None or np.isfinite(value).all() for value in self.values)
        return Trial(self.cases, self, shapes, finite, all(one.exact for one in self.truths))

    @cached_property
    def scales(self) -> list[Array]:
        """What each error is relative to: the true value, with a floor for values near zero."""
        sizes = [np.abs(_finite(0.0 if value is None else value)) for value in self.values]
        largest = [size.max(initial=0) for size in sizes]
        typical = np.median([size for size in largest if size > 1e-9] or [1.0])
        return [
            np.maximum(np.maximum(size, truth.spread), max(top / 10, typical / 100))
            for size, top, truth in zip(sizes, largest, self.truths, strict=True)
        ]

    @cached_property
    def _slack(self) -> float:
        """The truth's relative uncertainty, in the case where it is least."""
        shares = [
            np.min(np.broadcast_to(truth.error, value.shape)[clear] / np.abs(value[clear]))
            for truth, value, scale in zip(self.truths, self.values, self.scales, strict=True)
            if value is not None and (clear := np.abs(_finite(value)) >= scale).any()
        ]
        return float(min(shares, default=0))

    def error(self, case: int, answer: Answer) -> float:
        """The relative error of one answer, beyond the uncertainty of the truth."""
        value = self.values[case]
        if value is None or answer is None:
            return 0.0 if value is answer else np.inf
        gap = np.where(answer == value, 0, np.abs(answer - value) - self.truths[case].error)
        return float((gap / self.scales[case]).max(initial=0))

    def __call__(self, answers: Sequence[Answer]) -> Verdict:
        errors = np.array([self.error(case, answer) for case, answer in enumerate(answers)])
        resolution = DETECTS + 2 * self._slack if self._slack > TOLERANCE / 10 else 0.0
        measure = self._measure(answers, errors)
        verdict = Verdict(True, measure, statistic=self._excess(answers), resolution=resolution)
        if errors.max() <= TOLERANCE:
            return verdict
        case = clearest(self.cases, errors)
        wrong, count = int((errors > TOLERANCE).sum()), len(errors)
        reason = judge_conditions(self.cases, self._conditions, answers).reason or tr(
            f"It disagrees with the model on {wrong} of {count} calls.",
            f"Elle contredit le modèle pour {wrong} des {count} appels.",
        )
        return replace(verdict, passed=False, reason=reason, example=Example(case, self._is(case)))

    def _is(self, case: int) -> str:
        value, error = self.values[case], np.max(self.truths[case].error)
        if value is None:
            return tr("the model admits no such value", "le modèle n'admet pas de telle valeur")
        scale = self.scales[case]
        shown = show(np.where(np.abs(value) < _NOISE * scale, 0, value))
        if self._yes_or_no:
            shown = show(value > 0)
        margin = f" ± {error:.2g}" if error > TOLERANCE * np.max(scale) else ""
        return tr("the model gives ", "le modèle donne ") + shown + margin

    @cached_property
    def _yes_or_no(self) -> bool:
        return all(np.asarray(truth.value).dtype == bool for truth in self.truths)

    def _measure(self, answers: Sequence[Answer], errors: Array) -> Measure:
        if self._yes_or_no or not np.isfinite(errors).all() or all(a is None for a in answers):
            return Measure(_WRONG, (errors > TOLERANCE).sum(), 0)
        beyond = errors.max() + (self._slack if errors.max() > 0 else 0)
        return Measure(_LARGEST_ERROR, beyond, TOLERANCE + self._slack, percent=True)

    def _excess(self, answers: Sequence[Answer]) -> Measure | None:
        if self.excess is None or any(one is None for one in (*answers, *self.values)):
            return None
        spreads = _flat(truth.spread for truth in self.truths)
        gaps = (_flat(answers) - _flat(self.values)) / spreads
        allowed = TOLERANCE * _flat(self.scales) / spreads
        return Measure(self.excess, float(np.mean(gaps**2)), float(np.mean(allowed**2)))


class Unordered(Pointwise):
    """For a list of numbers, in any order."""

    def trial(self) -> Trial:
        return replace(super().trial(), shapes=[None] * len(self.cases))

    def error(self, case: int, answer: Answer) -> float:
        if answer is None or answer.size != np.size(self.truths[case].value):
            return np.inf
        return super().error(case, np.sort(answer, axis=None))


def _flat(values: Iterable[Any]) -> Array:
    return np.concatenate([np.ravel(value) for value in values])


def _finite(value: Array | float) -> Array:
    return np.where(np.isfinite(value), value, 0)
