"""A function's check, made ready for one seed and bound to the function's signature."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np

from grader.bank.arguments import arguments
from grader.bank.exercise import Exercise
from grader.bank.hidden_reference import judged
from grader.bank.signatures import Function
from grader.calls import Answer, Arguments
from grader.checks.protocol import SEED, Case, Check, Example, Trial, Verdict
from grader.checks.reference import KIND
from grader.checks.value_text import is_long
from grader.errors import AuthoringError

_P = ParamSpec("_P")
_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Prepared:
    """Calls, cases, shapes and answers are all in the order of the calls, which is shuffled."""

    function: Function
    check: Check
    trial: Trial
    order: Sequence[int]  # the trial's case behind each call
    cases: Sequence[Case]
    calls: Sequence[Arguments]
    shapes: Sequence[tuple[int, ...] | None]
    kept: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def judge(self, answers: Sequence[Answer]) -> Verdict:
        call_of = np.argsort(self.order)
        with np.errstate(all="ignore"):
            verdict = self.trial.judge([answers[call] for call in call_of])
        if verdict.example is None:
            return verdict
        call = int(call_of[verdict.example.case])
        return replace(verdict, example=Example(call, verdict.example.remark))


def kept_with_trial(
    function: Callable[Concatenate[Prepared, _P], _T],
) -> Callable[Concatenate[Prepared, _P], _T]:
    """A cache that a class shares. Unlike `functools.cache`, it does not keep the trial alive."""

    def cached(prepared: Prepared, /, *arguments: _P.args, **named: _P.kwargs) -> _T:
        if (key := (function, arguments, *named.items())) not in prepared.kept:
            prepared.kept[key] = function(prepared, *arguments, **named)
        return cast(_T, prepared.kept[key])

    return cached


def prepare(exercise: Exercise, function: Function, seed: int) -> Prepared:
    check = exercise.checks[function.name]
    # Hashed, so that one function's data tell nothing about the seed or another function's data.
    digest = hashlib.sha256(f"{seed}/{exercise.id}/{function.name}".encode()).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    path = exercise.folder / "exercise.py"
    try:
        with np.errstate(all="ignore"):
            trial = check.prepare(rng)
            _check_offer(check, trial, function)
            if check.kind == KIND:
                trial = judged(trial, exercise, function)
    except AuthoringError as error:
        raise AuthoringError(f"{path}: in the check of {function.name}: {error}") from error
    # Mixed parameter values leave nothing to gain by remembering earlier calls.
    order = rng.permutation(len(trial.cases)).tolist()
    # The first call that breaks is the example, so those too long to paste come last.
    order.sort(key=lambda index: is_long(map(trial.cases[index].get, function.parameters)))
    cases = [trial.cases[index] for index in order]
    if "rng" in function.parameters:
        # Seeded by draws, so that the generators do not carry the grader's own seed.
        seeds = rng.integers(2**63, size=len(cases))
        cases = [
            {**case, "rng": np.random.default_rng(case.get(SEED, drawn))}
            for case, drawn in zip(cases, seeds, strict=True)
        ]
    calls = [arguments(case, function.parameters, function.whole) for case in cases]
    shapes = [() if trial.shapes is None else trial.shapes[index] for index in order]
    return Prepared(function, check, trial, order, cases, calls, shapes)


def _check_offer(check: Check, trial: Trial, function: Function) -> None:
    offered = {name for name in (*trial.cases[0], "rng") if name.isidentifier()} - check.hidden
    for name in set(function.parameters) - offered:
        raise AuthoringError(
            f"{function.name} cannot receive {name}. "
            f"Name its arguments among {', '.join(sorted(offered))}."
        )
