"""Finding a small edit of the student's code that the check accepts, on fresh inputs too."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from grader.bank.prepared import Prepared
from grader.calls import Answer, Editor, Proposal, Search
from grader.checks.conditions import CaseByCase
from grader.checks.pointwise import Pointwise, Unordered
from grader.checks.protocol import TOLERANCE

# Work is counted in estimated microseconds, so that a regrade finds the same repairs.
_FOR_ALL, _FOR_ONE_VALUE, _FOR_MANY_VALUES = 500_000, 120_000, 500_000
_JUDGING, _JUDGING_ONE = 2000, 3  # the work of sending and judging a trial, and each of its answers
_SIFTING = 400  # the same, for one answer alone
_SECONDS = 0.8  # of CPU, for all: a stop for what the counts misjudge
_LEAST_SECONDS = 0.35  # however long a student has already waited
# An edit that only just passes has moved a wrong answer, not mended it.
_CLOSE = TOLERANCE / 5
_SLOW_SECONDS = 0.2
# Where a check takes any cautious answer, other sorts of edit often pass by accident.
_PLAIN_SLIPS = {"spread", "divisor", "function", "sign", "minus", "transpose", "extra step"}
_PLAIN_SLIPS |= {"power", "factor", "constant factor", "reciprocal", "upside down"}
_PLAIN_SLIPS |= {"extra term", "extra entry"}

# Whether the check passes some answers, in whatever shapes they came.
Accepts = Callable[[Prepared, Sequence[Answer]], bool]


def is_judged_by_call(prepared: Prepared) -> bool:
    return isinstance(prepared.trial.judge, Pointwise | CaseByCase)


def is_right(prepared: Prepared, call: int, answer: Answer) -> bool:
    """Of an answer in its shape, where each is judged alone."""
    judge, case = prepared.trial.judge, prepared.order[call]
    if isinstance(judge, CaseByCase):
        return judge.accepts(case, answer)
    return isinstance(judge, Pointwise) and judge.error(case, answer) <= TOLERANCE


class Budget:
    """For the failing functions of one file. Each has an equal share of the work that is left."""

    def __init__(self, functions: int, waited: float = 0.0) -> None:
        self.functions, self.work = functions, float(_FOR_ALL)
        self.elsewhere = 0.0  # seconds, in other processes
        self._start = time.thread_time() - min(waited, _SECONDS - _LEAST_SECONDS)

    @property
    def seconds(self) -> float:
        """Those that are left."""
        return _SECONDS - (time.thread_time() - self._start) - self.elsewhere

    @property
    def is_spent(self) -> bool:
        return self.seconds <= 0

    def share(self) -> float:
        return self.work / max(self.functions, 1)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """For a call of the student's own function, which a worker meters only if it is slow."""
        start, computed = time.monotonic(), time.thread_time()
        yield
        waited = time.monotonic() - start - (time.thread_time() - computed)
        self.elsewhere += waited if waited > _SLOW_SECONDS else 0


@dataclass
class Repairer:
    editor: Editor
    prepared: Prepared
    fresh: Callable[[int], Prepared | None]  # the k-th trial that the search has not seen
    accepts: Accepts
    budget: Budget
    _allowed: float = field(init=False)

    def repair(
        self, wrong: Sequence[int], trusted: Collection[str]
    ) -> tuple[Proposal | None, Proposal | None]:
        """A repair, or else a trace. `wrong` are calls; `trusted`, functions that pass."""
        is_pointwise = isinstance(self.prepared.trial.judge, Pointwise)
        most = _FOR_ONE_VALUE if is_pointwise else _FOR_MANY_VALUES
        self._allowed = min(self.budget.share(), most)
        search = self._search(wrong, trusted)
        with self._metered():
            found = self.editor.propose(self.prepared.calls, search)
        self._spend(found.work)
        trials = [0, 1] if not is_pointwise else [1, 2, 3] if self._is_rare(wrong) else [1]
        is_lax = self.prepared.check.detects is None and not is_pointwise
        is_promising = self._sieve(wrong[:1], found.cost)
        for index, proposal in enumerate(found.proposals):
            if self._allowed <= 0 and not is_pointwise:
                break
            if is_lax and not _PLAIN_SLIPS.issuperset(proposal.sorts):
                continue
            if is_promising(index) and all(self._passes(index, k, found.cost) for k in trials):
                return proposal, None
        return None, found.trace

    def _sieve(self, wrong: Sequence[int], cost: float) -> Callable[[int], bool]:
        """Whether a proposal mends one wrong call, which is far quicker to tell than a verdict."""
        prepared = self.prepared
        if not (wrong and isinstance(prepared.trial.judge, CaseByCase)):
            return lambda _: True
        calls, shape = [prepared.calls[wrong[0]]], prepared.shapes[wrong[0]]

        def is_mended(index: int) -> bool:
            if self.budget.is_spent:
                return False
            self._spend(_SIFTING + cost)
            with self._metered():
                [answer] = self.editor.answers(index, calls, self.budget.seconds)
            try:
                shaped = answer if answer is None or shape is None else answer.reshape(shape)
                return is_right(prepared, wrong[0], shaped)
            except Exception:
                return False  # a condition need not make sense of what a verdict would refuse

        return is_mended

    def _is_rare(self, wrong: Sequence[int]) -> bool:
        """Then an edit may get round those few calls, and one more trial may not show it."""
        return 4 * len(wrong) < len(self.prepared.calls)

    @contextmanager
    def _metered(self) -> Iterator[None]:
        before = self.editor.spent
        yield
        self.budget.elsewhere += self.editor.spent - before

    def _search(self, wrong: Sequence[int], trusted: Collection[str]) -> Search:
        prepared, judge = self.prepared, self.prepared.trial.judge
        others = sorted(set(range(len(prepared.calls))) - set(wrong))
        calls = [*wrong[:6], *others[:2], *wrong[6:], *others[2:]]
        right, most = [], 3 if self._is_rare(wrong) else 1
        if isinstance(judge, Pointwise):
            for case in (prepared.order[call] for call in calls):
                slack = _CLOSE * judge.scales[case] + judge.truths[case].error
                right.append((judge.values[case], np.asarray(slack)))
        else:
            calls = [*wrong[:2], *others[: 6 if is_judged_by_call(prepared) else 3]]
            each = _JUDGING + _JUDGING_ONE * len(prepared.calls)
            most = 1 + int(self._allowed / (_SIFTING if is_judged_by_call(prepared) else each))
        shapes = (prepared.shapes[call] for call in calls)
        sizes = [None if shape is None else int(np.prod(shape)) for shape in shapes]
        work = self._allowed if right else self._allowed / 5
        return Search(
            calls,
            right,
            isinstance(judge, Unordered),
            sizes,
            sorted(trusted),
            most,
            work,
            self.budget.seconds,
            wrong if is_judged_by_call(prepared) else (),
        )

    def _passes(self, index: int, number: int, cost: float) -> bool:
        if self.budget.is_spent:
            return False
        with self._metered():
            if (trial := self.fresh(number) if number else self.prepared) is None:
                return False
            self._spend(_JUDGING + len(trial.calls) * (cost / 2 + _JUDGING_ONE))
            return self.accepts(trial, self.editor.answers(index, trial.calls, self.budget.seconds))

    def _spend(self, work: float) -> None:
        self._allowed -= work
        self.budget.work -= work
