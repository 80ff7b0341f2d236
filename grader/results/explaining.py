"""Adding the cause to a failure: a named mistake if one fits, else what can be proved."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from grader.bank.exercise import Exercise
from grader.bank.prepared import Prepared, prepare
from grader.bank.signatures import Function
from grader.bank.solutions import Solutions
from grader.calls import Answer, Callee, Failure
from grader.diagnosis.diagnose import Failing, diagnose
from grader.diagnosis.repair import Budget
from grader.errors import NumericalError
from grader.language import tr
from grader.results.conformity import conform
from grader.results.known_mistakes import KnownMistakes
from grader.results.result import Result

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Attempt:
    """A function's answers to its trial."""

    prepared: Prepared
    reply: Sequence[Answer]


class Explainer:
    """Works nothing out until an answer fails, then keeps it for the rest of the class."""

    def __init__(
        self,
        exercise: Exercise,
        seed: int,
        prepared: Callable[[Function], Prepared | Failure],
        solutions: Path | None = None,
    ) -> None:
        self._exercise, self._seed, self._prepared = exercise, seed, prepared
        self._known = KnownMistakes(Solutions(solutions, exercise.id)) if solutions else None
        self._trials: dict[tuple[str, int], Prepared | None] = {}

    def explained(
        self, judged: Sequence[tuple[Result, Attempt | None]], callee: Callee, waited: float = 0.0
    ) -> list[Result]:
        """If an explanation breaks, the mark stands without it."""
        results = [result for result, _ in judged]
        passing = [result.function for result in results if result.status == "pass"]
        failing = {
            at: attempt
            for at, (result, attempt) in enumerate(judged)
            if attempt and result.status in ("fail", "error")
        }
        budget = Budget(len(failing), waited)
        # A function that takes thousands of calls must not leave the others without time.
        for at, attempt in sorted(failing.items(), key=lambda one: len(one[1].reply) // 200):
            try:
                with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                    results[at] = self._explained(results[at], attempt, callee, passing, budget)
            except Exception:
                _log.exception("The diagnosis of %s failed.", results[at].function)
            budget.functions -= 1
        return results

    def _explained(
        self, result: Result, attempt: Attempt, callee: Callee, passing: list[str], budget: Budget
    ) -> Result:
        prepared = attempt.prepared
        if self._known and (mistake := self._known.like(prepared, attempt.reply)):
            opening = tr("It behaves like a known mistake.", "Elle imite une erreur connue.")
            diagnosis = f"{opening} {mistake.explanation}"
            return replace(result, diagnosis=diagnosis, mistake=mistake.name)
        fresh = partial(self._fresh, prepared.function)
        failing = Failing(
            prepared,
            attempt.reply,
            callee,
            fresh,
            conform,
            passing,
            self._siblings(prepared.function),
            budget,
        )
        if finding := diagnose(failing):
            return replace(
                result, diagnosis=finding.text, diagnosis_kind=finding.kind, code=finding.code
            )
        return result

    def _siblings(self, function: Function) -> Iterator[Prepared]:
        """The nearest few."""
        alike = [one for one in self._exercise.functions if one.parameters == function.parameters]
        alike.sort(key=lambda one: (one != function, abs(one.question - function.question)))
        trials = map(self._prepared, alike[1:4])
        return (trial for trial in trials if isinstance(trial, Prepared))

    def _fresh(self, function: Function, number: int) -> Prepared | None:
        """Trials of the next seeds, which give no marks."""
        if (key := (function.name, number)) not in self._trials:
            try:
                self._trials[key] = prepare(self._exercise, function, self._seed + number)
            except NumericalError:
                self._trials[key] = None
        return self._trials[key]
