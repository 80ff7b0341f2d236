"""A function's answers beside the right values, where each call has one right value."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.bank.prepared import Prepared
from grader.calls import Answer
from grader.checks.pointwise import Pointwise, Unordered

# How closely a stated relation holds: a fiftieth of the checks' tolerance.
_MATCH = 2e-5
_TRUTH_PRECISION = 5e-6
# Fewer distinct values could fit a relation by chance.
ENOUGH = 4

Pair = tuple[Array, Array]


class Comparison:
    """Everything is in the order of the calls."""

    def __init__(self, trials: Sequence[tuple[Prepared, Sequence[Answer]]]) -> None:
        self.parameters = trials[0][0].function.parameters
        self.cases = [case for prepared, _ in trials for case in prepared.cases]
        self.answers = [answer for _, answers in trials for answer in answers]
        if isinstance(trials[0][0].trial.judge, Unordered):
            self.answers = [one if one is None else np.sort(one, axis=None) for one in self.answers]
        judged = [
            (judge, case)
            for prepared, _ in trials
            if isinstance(judge := prepared.trial.judge, Pointwise)
            for case in prepared.order
        ]
        self.truths = [judge.truths[case] for judge, case in judged]
        # Where several values are right, as on a flat peak, an answer that is one of them stands.
        self.values = [
            answer if judge.error(case, answer) <= _MATCH else judge.values[case]
            for (judge, case), answer in zip(judged, self.answers, strict=True)
        ]
        self._slacks = [
            _TRUTH_PRECISION * judge.scales[case] + judge.truths[case].error
            for judge, case in judged
        ]

    def without_limits(self) -> "Comparison":
        """Less the calls rightly answered by None or an infinity, which no arithmetic can use."""
        kept = [
            call
            for call, value in enumerate(self.values)
            if call in self.wrong or (value is not None and np.isfinite(value).all())
        ]
        rest = object.__new__(Comparison)
        rest.parameters = self.parameters
        for name in ("cases", "answers", "truths", "values", "_slacks"):
            setattr(rest, name, [getattr(self, name)[call] for call in kept])
        return rest

    @cached_property
    def wrong(self) -> list[int]:
        calls = enumerate(zip(self.answers, self.values, self._slacks, strict=True))
        return [call for call, compared in calls if not close(*compared)]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether both sides are finite arrays of one shape, on every call."""
        return all(
            answer is not None
            and value is not None
            and answer.shape == value.shape
            and np.isfinite([answer, value]).all()
            for answer, value in zip(self.answers, self.values, strict=True)
        )

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each answer with its right value; nothing unless the comparison is numeric."""
        pairs = zip(self.answers, self.values, strict=True)
        return [(np.asarray(a), np.asarray(b)) for a, b in pairs] if self.is_numeric else []

    @cached_property
    def given(self) -> Array:
        return np.concatenate([np.ravel(answer) for answer, _ in self.pairs] or [np.empty(0)])

    @cached_property
    def right(self) -> Array:
        return np.concatenate([np.ravel(value) for _, value in self.pairs] or [np.empty(0)])

    @cached_property
    def is_varied(self) -> bool:
        fewest = min(distinct(self.given), distinct(self.right))
        return fewest >= ENOUGH and self.has_varied_values

    @cached_property
    def has_varied_values(self) -> bool:
        pairs = zip(self.values, self._slacks, strict=True)
        return not all(
            close(self.values[0], one, slack + np.max(self._slacks[0])) for one, slack in pairs
        )

    def follows(self, relation: Callable[[Any, int], Any]) -> bool:
        """Whether each answer is `relation(right value, call)`, within the value's own error."""
        for call in (*self.wrong[:1], *range(len(self.answers))):
            value = self.values[call]
            expected = relation(value, call)
            slack = np.abs(relation(value + self._slacks[call], call) - expected)
            # Where the relation magnifies that error, any answer would fit.
            slack = np.fmin(slack, 0.01 * np.abs(expected) + self._slacks[call])
            if not close(self.answers[call], expected, slack):
                return False
        return True

    def pairs_differing_in(self, name: str) -> list[tuple[Pair, Pair]]:
        """Calls that differ in this argument alone."""
        firsts: dict[object, tuple[Any, Pair]] = {}
        found = []
        for case, pair in zip(self.cases, self.pairs, strict=False):
            others = (np.asarray(case[one]).tobytes() for one in self.parameters if one != name)
            value, first = firsts.setdefault((np.shape(case[name]), *others), (case[name], pair))
            if first[1].shape == pair[1].shape and not np.array_equal(value, case[name]):
                found.append((first, pair))
        return found

    def is_zero(self, call: int) -> bool:
        value = self.values[call]
        return value is not None and bool((np.abs(value) <= self._slacks[call]).all())

    def is_right_in(self, part: Callable[[Array], Any]) -> bool:
        return all(
            close(part(answer), part(value), np.max(slack))
            for (answer, value), slack in zip(self.pairs, self._slacks, strict=True)
        )


def distinct(values: Array) -> int:
    return len(np.unique(values.astype(np.float16 if np.abs(values).max(initial=0) < 1e4 else "f")))


def close(answer: Any, value: Any, slack: Any = 1e-12) -> bool:
    if answer is None or value is None:
        return answer is value
    if np.shape(answer) != np.shape(value):
        return False
    near = (np.abs(answer - value) <= _MATCH * np.abs(value) + slack) & np.isfinite(value)
    return bool((near | (answer == value)).all())
