"""An argument that moves the right value, but none of the function's answers."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from grader.bank.arguments import arguments
from grader.bank.prepared import Prepared
from grader.calls import Answer, Arguments
from grader.checks.pointwise import Pointwise, Truth
from grader.checks.protocol import TOLERANCE
from grader.diagnosis.finding import Finding
from grader.language import tr

_CASES_SOLVED, _CASES_MOVED = 5, 2


def ignored(
    prepared: Prepared,
    answers: Sequence[Answer],
    ask: Callable[[Sequence[Arguments]], Sequence[Answer] | None],
) -> Finding | None:
    def is_unmoved(name: str) -> bool:
        calls = _varied_calls(prepared, name)
        reply = ask(calls) if calls else None
        return reply is not None and all(map(_is_same, reply, [*answers, *answers]))

    names = [one for one in prepared.function.parameters if is_unmoved(one)]
    if not (names := [one for one in names if _matters(prepared, one)]):
        return None
    listed = ", ".join(names)
    text = tr(
        f"It ignores {listed}: a change there moves the right value, but none of its answers.",
        f"Elle ignore {listed} : y toucher change la bonne valeur, mais aucune de ses réponses.",
    )
    return Finding("ignored argument", text)


def _is_same(one: Answer, other: Answer) -> bool:
    if one is None or other is None:
        return one is other
    return np.array_equal(one.ravel(), other.ravel())


def _nudged(value: Any) -> Any:
    """A small step towards 0, which seldom leaves the model."""
    if isinstance(value, int | np.integer):
        return value - (value > 1)
    return 0.9 * value if isinstance(value, float) or np.asarray(value).dtype == float else value


@lru_cache(maxsize=256)  # a class shares the lists, which are then pickled once
def _varied_calls(prepared: Prepared, name: str) -> list[Arguments]:
    """Each call with this argument nudged, then with that of another call."""
    values = [case[name] for case in prepared.cases]
    if not all(isinstance(one, int | float | np.number | np.ndarray) for one in values):
        return []
    lent = [
        next(one for one in (values[at:] + values[:at])[::-1] if np.shape(one) == np.shape(own))
        for at, own in enumerate(values)
    ]
    changed = zip([*prepared.cases] * 2, [*map(_nudged, values), *lent], strict=True)
    return [arguments({**case, name: one}, prepared.function.parameters) for case, one in changed]


@lru_cache(maxsize=1024)
def _matters(prepared: Prepared, name: str) -> bool:
    """Whether the model's value changes with this argument while the others stay as they are."""
    judge, moved = prepared.trial.judge, 0
    if not isinstance(judge, Pointwise) or judge.solve is None:
        return False
    others = [one for one in prepared.function.parameters if one != name]
    for case in prepared.cases[:_CASES_SOLVED]:
        try:
            (first, old), (second, new) = map(
                judge.solve, (case, {**case, name: _nudged(case[name])})
            )
        except Exception:
            continue  # the nudge has left the model, which may fail there in any way
        is_alone = all(np.array_equal(first[one], second[one]) for one in others)
        moved += is_alone and _differ(old, new)
        if moved == _CASES_MOVED:
            return True
    return False


def _differ(old: Truth, new: Truth) -> bool:
    if old.value is None or new.value is None or np.shape(old.value) != np.shape(new.value):
        return False
    size = np.maximum(np.abs(old.value).max(), old.spread)
    gap = np.abs(np.subtract(old.value, new.value, dtype=float)) - 2 * (old.error + new.error)
    return bool(np.isfinite(gap).all() and (gap > TOLERANCE * size + 1e-6).any())
