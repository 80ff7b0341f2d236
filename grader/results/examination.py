"""Marking submissions to one exercise under one seed."""

import hashlib
import secrets
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from grader.bank.exercise import Exercise
from grader.bank.prepared import Prepared, prepare
from grader.bank.signatures import Function
from grader.calls import Answer, Answers, Callee, Failure
from grader.errors import AuthoringError
from grader.language import current_language, tr
from grader.results import phrasing
from grader.results.conformity import conform
from grader.results.explaining import Attempt, Explainer
from grader.results.result import Result

# A mark without its diagnosis, and the answers behind it.
Judged = tuple[Result, Attempt | None]
# Among the versions of one function: each may have used up its whole time.
_MOST_CRASHES = 2
_MOST_VERDICTS = 2000


def fresh_seed() -> int:
    """A short seed for practice, which a student can type again."""
    return secrets.randbelow(10**6)


def secret_seed() -> int:
    """A seed for marks: too large to search for, and still exact in any JSON reader."""
    return secrets.randbits(53)


class Examination:
    """Prepares each function's data and truth once, for any number of submissions.

    `solutions` serves only to explain failures: no mark depends on it.
    """

    def __init__(
        self,
        exercise: Exercise,
        seed: int,
        functions: Iterable[Function] | None = None,
        solutions: Path | None = None,
    ) -> None:
        self.exercise = exercise
        self.seed = seed
        self.functions = exercise.functions if functions is None else tuple(functions)
        self._prepared: dict[str, Prepared | Failure] = {}
        self._verdicts: dict[tuple[str, str, bytes], Result] = {}
        self._explainer = Explainer(exercise, seed, self.prepared, solutions)

    def prepared(self, function: Function) -> Prepared | Failure:
        if function.name not in self._prepared:
            try:
                self._prepared[function.name] = prepare(self.exercise, function, self.seed)
            except AuthoringError:
                raise
            except Exception as error:
                self._prepared[function.name] = our_fault(error)
        return self._prepared[function.name]

    def mark(
        self, callee: Callee, file: str, only: Collection[str] = (), *, awaited: bool = False
    ) -> list[Result]:
        """Of every function, or of those named. Marks are settled before any further call.

        If a student is waiting, the time taken to judge comes out of that for diagnoses.
        """
        start = time.thread_time()
        judged = self.judge_all(callee, file, only)
        waited = time.thread_time() - start if awaited else 0.0
        return self._explainer.explained(judged, callee, waited)

    def judge_all(self, callee: Callee, file: str, only: Collection[str] = ()) -> list[Judged]:
        functions = [one for one in self.functions if not only or one.name in only]
        # All before the first call, which has to wait for the worker to import its libraries.
        for function in functions:
            if function.name not in self._prepared and not callee.obstacle(function.name):
                self.prepared(function)
        return [self.judge(function, callee, file) for function in functions]

    def explained(self, judged: Iterable[Judged], callee: Callee) -> list[Result]:
        return self._explainer.explained(list(judged), callee)

    def judge(self, function: Function, callee: Callee, file: str) -> Judged:
        """The first version that passes, else the first of all. The callee stays aimed at it."""
        tried: list[Judged] = []
        while callee.select(function.name, function.parameters, len(tried)):
            tried.append(self._judge_version(function, callee, file))
            if tried[-1][0].status in ("pass", "grader_error"):
                return tried[-1]
            if sum(result.crashed for result, _ in tried) == _MOST_CRASHES:
                break
        callee.select(function.name, function.parameters, 0)
        return tried[0]

    def _judge_version(self, function: Function, callee: Callee, file: str) -> Judged:
        blank = Result(
            file, self.exercise.id, function.question, function.name, "todo", function.points
        )
        asked = [one.name for one in self.exercise.functions]
        prepared = callee.obstacle(function.name, asked) or self.prepared(function)
        if isinstance(prepared, Failure):
            return _failed(blank, prepared), None
        blank = replace(blank, calls=len(prepared.calls))
        reply = callee.call(function.name, prepared.calls)
        if isinstance(reply, Failure):
            return _failed(blank, reply, prepared), None
        result = self._judged_once(blank, prepared, reply)
        if result.status == "fail":
            result = replace(result, likeness=_likeness(reply))
        elif result.status == "pass" and isinstance(reply, Answers) and reply.solver:
            if function.closed_form:
                reason = no_closed_form(reply.solver)
                return replace(blank, status="fail", reason=reason, solver=reply.solver), None
            result = replace(result, solver=reply.solver)
        return result, Attempt(prepared, reply)

    def _judged_once(self, blank: Result, prepared: Prepared, reply: Sequence[Answer]) -> Result:
        """Classmates who wrote a formula the same way get the same answers, to the last bit."""
        digest = hashlib.sha256(repr([getattr(one, "shape", None) for one in reply]).encode())
        for answer in reply:
            digest.update(b"" if answer is None else answer.tobytes())
        key = blank.function, current_language(), digest.digest()
        if key in self._verdicts:
            return replace(self._verdicts[key], file=blank.file)
        result = _judged(blank, prepared, reply)
        if result.status != "grader_error" and len(self._verdicts) < _MOST_VERDICTS:
            self._verdicts[key] = result
        return result


def no_closed_form(solver: str) -> str:
    return tr(
        f"The values are right, but they come from {solver}, and this assignment asks for a closed "
        "form. Work the formula out: special functions and scipy.stats distributions are allowed.",
        f"Les valeurs sont justes, mais elles viennent de {solver}, et ce devoir demande une "
        "formule explicite. Menez le calcul : les fonctions spéciales et les lois de scipy.stats "
        "sont permises.",
    )


def _likeness(reply: Sequence[Answer]) -> str:
    """Nothing for a constant, which anyone may return."""
    numbers = np.concatenate([np.ravel(np.nan if one is None else one) for one in reply])
    with np.errstate(all="ignore"):
        rounded = numbers.astype(np.float32) + np.float32(0)
    varied = rounded.size and rounded.tobytes() != rounded[:1].tobytes() * rounded.size
    return hashlib.sha256(rounded.tobytes()).hexdigest()[:16] if varied else ""


def _judged(blank: Result, prepared: Prepared, reply: Sequence[Answer]) -> Result:
    answers = conform(reply, prepared)
    if isinstance(answers, Failure):
        return _failed(blank, answers, prepared)
    try:
        verdict = prepared.judge(answers)
    except Exception as error:
        return _failed(blank, our_fault(error))
    return replace(
        blank,
        status="pass" if verdict.passed else "fail",
        claim=str(prepared.check.claim),
        setting=phrasing.setting(prepared),
        measure=phrasing.measures(verdict),
        reason=verdict.reason,
        example=phrasing.example(prepared, verdict.example, answers),
    )


def _failed(blank: Result, failure: Failure, prepared: Prepared | None = None) -> Result:
    example = ""
    if prepared and failure.call is not None:
        example = phrasing.call(prepared, failure.call)
    return replace(
        blank,
        status=failure.status,
        reason=failure.reason,
        example=example,
        crashed=failure.crashed,
        blocked=failure.blocked,
        absent=failure.absent,
    )


def our_fault(error: Exception) -> Failure:
    cause = f"{type(error).__name__}: {error}"
    return Failure(
        "grader_error",
        tr(
            f"The grader failed, so this says nothing about your answer ({cause}).",
            f"Le correcteur a échoué : cela ne dit rien de votre réponse ({cause}).",
        ),
    )
