"""Open questions: any answer passes that meets stated conditions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.calls import Answer
from grader.checks.cases import cases_of
from grader.checks.protocol import (
    DETECTS,
    TOLERANCE,
    Case,
    Check,
    Example,
    Measure,
    Trial,
    Verdict,
    clearest,
)
from grader.language import Text, Words, tr
from grader.models.inputs import Inputs, by_name
from grader.models.samples import in_rows

_CALLS = "#calls"  # of a case that stands for several
_VIOLATION = Text("largest relative violation", "plus grand manquement relatif")


@dataclass(frozen=True)
class Condition:
    """`violation` names `answer` and any inputs, and says by what fraction the condition fails.

    Zero or less is met; a Boolean condition gives True when it is violated.
    """

    violation: Callable[..., Any]
    complaint: Words  # such as "its columns are not orthogonal"
    remark: Callable[..., Words] | None = None  # on the example; it names the same values


def judge_conditions(
    cases: Sequence[Case], conditions: Sequence[Condition], answers: Sequence[Any]
) -> Verdict:
    """Conditions are tried in order, so each may rely on those before it."""
    worst = 0.0
    named = [{**case, "answer": answer} for case, answer in zip(cases, answers, strict=True)]
    for condition in conditions:
        found = [np.asarray(by_name(condition.violation, one), dtype=float) for one in named]
        violations = np.array([one.max() for one in found])
        violations[np.isnan(violations)] = np.inf
        worst = max(worst, violations.max())
        if worst <= TOLERANCE:
            continue
        wrong, count = int((violations > TOLERANCE).sum()), len(cases)
        reason = tr(
            f"In {wrong} of {count} cases, {condition.complaint}.",
            f"Dans {wrong} cas sur {count}, {condition.complaint}.",
        )
        case = clearest(cases, violations)
        remark = str(by_name(condition.remark, named[case])) if condition.remark else ""
        calls = cases[case].get(_CALLS, [case])
        call = calls[int(found[case].argmax()) if found[case].shape == (len(calls),) else 0]
        measure = Measure(_VIOLATION, worst, TOLERANCE, True) if worst != 1 else None
        return Verdict(False, measure, reason, Example(call, remark))
    return Verdict(True, Measure(_VIOLATION, worst, TOLERANCE, True))


@dataclass(frozen=True)
class CaseByCase:
    """The judge where each answer stands alone, so that a diagnosis can try one at a time."""

    cases: Sequence[Case]
    conditions: Sequence[Condition]

    def __call__(self, answers: Sequence[Answer]) -> Verdict:
        return judge_conditions(self.cases, self.conditions, answers)

    def accepts(self, case: int, answer: Answer) -> bool:
        named = {**self.cases[case], "answer": answer}
        found = (by_name(one.violation, named) for one in self.conditions)
        return all(np.max(one) <= TOLERANCE for one in found)


def satisfies(
    inputs: Inputs,
    claim: Words,
    *conditions: Condition,
    shape: Callable[..., tuple[int, ...] | None] = lambda: (),
    across: Callable[..., Mapping[str, Any]] | None = None,
    settings: int | None = None,
) -> Check:
    """The answer, whose `shape` may depend on named inputs, meets every condition.

    `across` gives several values of some inputs for each case, as `{"t": [...]}`. The function is
    called on each, and the conditions get those inputs and the answers as arrays.
    """

    def prepare(rng: Generator) -> Trial:
        cases = cases_of(inputs, rng, settings)
        if across is None:
            shapes = [by_name(shape, case) for case in cases]
            return Trial(cases, CaseByCase(cases, conditions), shapes)
        calls: list[Case] = []
        groups = []
        for case in cases:
            varied = {k: np.asarray(v) for k, v in by_name(across, {"rng": rng, **case}).items()}
            rows = in_rows(case, varied)
            groups.append({**case, **varied, _CALLS: range(len(calls), len(calls) + len(rows))})
            calls += rows

        def judge(answers: Sequence[Answer]) -> Verdict:
            stacked = [np.array([answers[i] for i in one[_CALLS]], float) for one in groups]
            return judge_conditions(groups, conditions, stacked)

        return Trial(calls, judge, [by_name(shape, call) for call in calls])

    return Check("satisfies", claim, prepare, DETECTS, inputs)
