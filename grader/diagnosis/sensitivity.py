"""How the answers move when one argument does, beside how the right value moves."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any

import numpy as np

from grader.bank.arguments import arguments
from grader.bank.prepared import Prepared, kept_with_trial
from grader.calls import Answer, Arguments
from grader.checks.pointwise import Pointwise, Truth
from grader.checks.protocol import Case
from grader.diagnosis.comparison import ENOUGH, Comparison, Pair, close
from grader.diagnosis.finding import Finding
from grader.diagnosis.repair import Budget
from grader.language import Text, tr

Ask = Callable[[Sequence[Arguments]], Sequence[Answer] | None]
_CASES_SOLVED = 8
_MOST_CALLS = (
    1000  # a longer trial, such as a sampler's, is too slow to run twice for each argument
)
_ERRORS: dict[Text, np.ufunc] = {
    Text("a term", "un terme"): np.subtract,
    Text("a factor", "un facteur"): np.divide,
}


class Sensitivity:
    """Statements give needless arguments on purpose, so ignoring one is no slip by itself."""

    def __init__(
        self, prepared: Prepared, answers: Sequence[Answer], ask: Ask, budget: Budget
    ) -> None:
        self._prepared, self._answers, self._ask, self._budget = prepared, answers, ask, budget
        self._names = prepared.function.parameters
        self._numbers = [one for one in self._names if isinstance(prepared.cases[0][one], Real)]
        self._tied: set[str] = set()  # the arguments that the model could not move alone
        self._pairs: dict[str, list[tuple[Pair, Pair]]] = {}

    def blind(self) -> Finding | None:
        """For an open question, where nothing tells which argument is needed, but the data are."""
        first = self._prepared.cases[0]
        names = [one for one in self._names if np.ndim(first[one])] or self._names
        if not all(map(self._is_ignored, names)):
            return None
        listed = ", ".join(names)
        text = tr(
            f"It never looks at the values of {listed}: changing them moves none of its answers.",
            f"Elle ne tient aucun compte des valeurs de {listed} : les changer ne modifie aucune "
            "de ses réponses.",
        )
        return Finding("ignored argument", text)

    def ignored(self, compared: Comparison) -> Finding | None:
        unused = [name for name in self._names if self._is_ignored(name)]
        if listed := ", ".join(one for one in unused if len(self._moving(one, compared)) > 1):
            text = tr(
                f"It ignores {listed}: a change there moves the right value, but none of its "
                "answers.",
                f"Elle ignore {listed} : y toucher change la bonne valeur, mais aucune de ses "
                "réponses.",
            )
            return Finding("ignored argument", text)
        # Where the model cannot move an argument alone, others are worked out from it or it from
        # them, which a check does not do for a needless one.
        tied = [one for one in unused if one in self._tied and not self._alone(one, compared)]
        if compared.is_varied and (listed := ", ".join(tied)):
            text = tr(
                f"None of its answers depends on {listed}. Has your derivation left that out?",
                f"Aucune de ses réponses ne dépend de {listed}. Est-ce un oubli ?",
            )
            return Finding("ignored argument", text)
        return None

    def remainder(self, compared: Comparison) -> Finding | None:
        """An error that leaves the dependence on some arguments right."""
        for what, error in _ERRORS.items() if compared.is_varied else ():
            if names := [one for one in self._names if self._is_free(error, one, compared)]:
                part = ", ".join(map(self._values_of, names))
                text = tr(
                    f"It is off by {what} that does not involve {part}.",
                    f"Elle est juste à {what} près, qui ne fait pas intervenir {part}.",
                )
                return Finding("remainder", text)
        return None

    def _is_free(self, error: np.ufunc, name: str, compared: Comparison) -> bool:
        # A nudge only rescales an array, which tells too little of how its values enter.
        is_tellable = name in self._numbers or len(compared.pairs_differing_in(name)) >= 2 * ENOUGH
        pairs = self._moving(name, compared) if is_tellable else []
        telling = sum(_differ(*one) and bool(one[0].any()) for one, _ in pairs)
        return int(telling) >= ENOUGH and all(close(error(*a), error(*b), 1e-7) for a, b in pairs)

    def _values_of(self, name: str) -> str:
        is_array = np.ndim(self._prepared.cases[0][name])
        return tr(f"the values in {name}", f"les valeurs de {name}") if is_array else name

    def _is_ignored(self, name: str) -> bool:
        if self._budget.is_spent or len(self._answers) > _MOST_CALLS:
            return False
        calls = _varied_calls(self._prepared, name)
        reply = self._ask(calls) if calls else None
        return reply is not None and all(map(_is_same, reply, [*self._answers] * 2))

    def _moving(self, name: str, compared: Comparison) -> list[tuple[Pair, Pair]]:
        return [(a, b) for a, b in self._alone(name, compared) if _differ(a[1], b[1])]

    def _alone(self, name: str, compared: Comparison) -> list[tuple[Pair, Pair]]:
        """Answers and right values on calls that differ in this argument alone."""
        if name not in self._pairs:
            found = compared.pairs_differing_in(name)
            self._pairs[name] = found if len(found) >= 2 * ENOUGH else self._nudged(name)
        return self._pairs[name]

    def _nudged(self, name: str) -> list[tuple[Pair, Pair]]:
        solved = [one for two in self._solved_twice(name) for one in two]
        whole = self._prepared.function.whole
        reply = solved and self._ask([arguments(case, self._names, whole) for case, _ in solved])
        pairs = [
            (np.ravel(np.nan if answer is None else answer), np.ravel(truth.value).astype(float))
            for answer, (_, truth) in zip(reply or (), solved, strict=False)
        ]
        return [
            (one, other)
            for one, other in zip(pairs[::2], pairs[1::2], strict=True)
            if len({part.size for part in (*one, *other)}) == 1
            and np.isfinite([*one, *other]).all()
        ]

    def _solved_twice(self, name: str) -> Iterator[list[tuple[Case, Truth]]]:
        for call in range(min(_CASES_SOLVED, len(self._answers))):
            if self._budget.is_spent or not _solver(self._prepared):
                return
            first, second = (_solved(self._prepared, call, one) for one in ("", name))
            if first and second and self._changed(first[0], second[0]) == [name]:
                self._tied.discard(name)
                if _is_precise(first[1]) and _is_precise(second[1]):
                    yield [first, second]
            elif not first:
                return
            elif call == 0:
                self._tied.add(name)
            elif call > 1 and name in self._tied:
                return

    def _changed(self, one: Case, other: Case) -> list[str]:
        return [name for name in self._names if not np.array_equal(one[name], other[name])]


def _solver(prepared: Prepared) -> Callable[[Case], tuple[Case, Truth]] | None:
    return judge.solve if isinstance(judge := prepared.trial.judge, Pointwise) else None


@kept_with_trial
def _solved(prepared: Prepared, call: int, nudged: str) -> tuple[Case, Truth] | None:
    case, solve = prepared.cases[call], _solver(prepared)
    assert solve
    try:
        return solve({**case, nudged: _nudged_within(prepared, call, nudged)} if nudged else case)
    except Exception:
        return None  # the nudge has left the model, which may fail there in any way


def _nudged_within(prepared: Prepared, call: int, name: str) -> Any:
    """Below its drawn range a truth may diverge, which takes long to find out. So go up instead."""
    values = [case[name] for case in prepared.cases]
    own, nudged = values[call], _nudged(values[call])
    if all(isinstance(one, float) for one in values) and nudged < min(values) < max(values):
        return min(own / 0.7, max(values))
    return nudged


def _is_precise(truth: Truth) -> bool:
    value = truth.value
    return value is not None and bool(np.max(truth.error) <= 1e-4 * np.abs(value).max() + 1e-7)


def _differ(one: Any, other: Any) -> bool:
    return not close(one, other, 1e-3 * np.abs(other).max(initial=0) + 1e-6)


def _is_same(one: Answer, other: Answer) -> bool:
    if one is None or other is None:
        return one is other
    return np.array_equal(one.ravel(), other.ravel())


def _nudged(value: Any) -> Any:
    """A step towards 0, which seldom leaves the model."""
    if isinstance(value, int | np.integer):
        return value - (value > 1)
    return 0.7 * value if isinstance(value, float) or np.asarray(value).dtype == float else value


@kept_with_trial  # a class shares the lists, which are then pickled once
def _varied_calls(prepared: Prepared, name: str) -> list[Arguments]:
    """Each call with this argument nudged, then with that of another call."""
    values, function = [case[name] for case in prepared.cases], prepared.function
    if not all(isinstance(one, int | float | np.number | np.ndarray) for one in values):
        return []
    lasts: dict[tuple[int, ...], Any] = {np.shape(one): one for one in values}
    lent = []
    for own in values:
        lent.append(lasts[np.shape(own)])
        lasts[np.shape(own)] = own
    changed = zip([*prepared.cases] * 2, [*map(_nudged, values), *lent], strict=True)
    return [arguments({**case, name: one}, function.parameters) for case, one in changed]
