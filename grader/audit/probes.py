"""Putting known answers to an exercise's checks: right ones, named mistakes, and slight errors."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

import numpy as np

from grader.bank.signatures import Function
from grader.bank.solutions import Solutions
from grader.calls import Answer, Arguments, Failure
from grader.results.conformity import conform
from grader.results.examination import Examination
from grader.results.result import Result
from grader.running.live import LiveFunctions

ROUNDING = 1e-4  # right to this much must pass
SLIGHT = 0.01  # off by this much must fail, unless the check declares otherwise

Origin = Literal["reference", "other", "rounded", "mistake", "perturbed"]


@dataclass(frozen=True)
class Probe:
    """One known answer, and how it was marked."""

    origin: Origin
    name: str
    result: Result
    raised: bool = False
    resolution: float = 0.0  # of the reference's verdict

    @property
    def is_right(self) -> bool:
        return self.origin in ("reference", "other", "rounded")

    @property
    def as_expected(self) -> bool:
        if self.is_right:
            return self.result.status == "pass"
        # A mistake that merely crashes would say nothing about the check.
        return self.result.status in ("fail", "error") and not self.raised


@dataclass(frozen=True)
class Recorded:
    """A `Callee` that gives a reply obtained earlier."""

    reply: list[Answer] | Failure

    def select(self, function: str, parameters: Sequence[str], version: int) -> bool:
        return version == 0

    def obstacle(self, function: str, asked: Collection[str] = ()) -> None:
        return None

    def call(
        self, function: str, calls: Sequence[Arguments], seconds: float = inf
    ) -> list[Answer] | Failure:
        return self.reply

    def editor(self, function: str) -> None:
        return None


def put_off(answers: Sequence[Answer], error: float) -> list[Answer]:
    """Answers made wrong by a relative error; by an absolute one if they are all zero or None."""
    if any(answer is not None and np.any(answer) for answer in answers):
        return scaled(answers, error)
    return [np.asarray(error if answer is None else answer + error) for answer in answers]


def scaled(answers: Sequence[Answer], error: float) -> list[Answer]:
    return [None if answer is None else np.asarray(answer * (1 + error)) for answer in answers]


def probe(
    examination: Examination, function: Function, solutions: Solutions, *, wrong_too: bool = True
) -> Iterator[Probe]:
    prepared = examination.prepared(function)

    def marked(origin: Origin, name: str, reply: list[Answer] | Failure) -> Probe:
        result, _ = examination.judge(function, Recorded(reply), "")
        return Probe(origin, name, result, isinstance(reply, Failure))

    if isinstance(prepared, Failure):
        yield marked("reference", "the reference", prepared)
        return

    def reply_of(answer: Callable[..., object]) -> list[Answer] | Failure:
        return LiveFunctions({function.name: answer}).call(function.name, prepared.calls)

    reference = reply_of(solutions.reference[function.name])
    answers = reference if isinstance(reference, Failure) else conform(reference, prepared)
    own = marked("reference", "the reference", reference)
    if own.as_expected and not isinstance(answers, Failure):
        own = replace(own, resolution=1.05 * prepared.judge(answers).resolution)
    yield own
    for right in solutions.right:
        if right.function == function.name:
            yield marked("other", right.name, reply_of(right.answer))
    if not wrong_too:
        return
    for wrong in solutions.wrong:
        if wrong.function == function.name:
            yield marked("mistake", wrong.name, reply_of(wrong.answer))
    detects = prepared.check.detects
    if detects is None or isinstance(reference, Failure):
        return
    detects = max(detects, own.resolution)
    for sign in (1, -1):
        name = f"the reference off by {sign * ROUNDING:+.2%}"
        yield marked("rounded", name, scaled(reference, sign * ROUNDING))
        for error in sorted({detects, max(detects, SLIGHT)}):
            name = f"the reference off by {sign * error:+.1%}"
            yield marked("perturbed", name, put_off(reference, sign * error))
