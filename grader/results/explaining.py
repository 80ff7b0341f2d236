"""Adding the cause to a failure: a named mistake if one fits, else what the answers prove."""

import logging
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from grader.bank.exercise import Exercise
from grader.bank.prepared import Prepared
from grader.bank.signatures import Function
from grader.bank.solutions import Solutions
from grader.calls import Answer, Callee, Failure
from grader.checks.pointwise import Pointwise
from grader.diagnosis.comparison import Comparison
from grader.diagnosis.finding import Finding
from grader.diagnosis.patterns import pattern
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

    def explained(self, result: Result, attempt: Attempt | None, callee: Callee) -> Result:
        """If an explanation breaks, the mark stands without it."""
        if attempt is None or result.status not in ("fail", "error"):
            return result
        try:
            if self._known and (mistake := self._known.like(attempt.prepared, attempt.reply)):
                opening = tr("It behaves like a known mistake.", "Elle imite une erreur connue.")
                diagnosis = f"{opening} {mistake.explanation}"
                return replace(result, diagnosis=diagnosis, mistake=mistake.name)
            if finding := self.finding(attempt, callee):
                return replace(result, diagnosis=finding.text, diagnosis_kind=finding.kind)
        except Exception:
            _log.exception("The diagnosis of %s.%s failed.", result.exercise, result.function)
        return result

    def finding(self, attempt: Attempt, callee: Callee) -> Finding | None:
        """What a failing function's answers prove, with no solutions at hand."""
        prepared, judge = attempt.prepared, attempt.prepared.trial.judge
        answers = conform(attempt.reply, prepared)
        if isinstance(answers, Failure) or not isinstance(judge, Pointwise):
            return None
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            return pattern(Comparison(prepared, judge, answers))
