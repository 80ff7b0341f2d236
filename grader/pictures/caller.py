"""Calls of a student's function that serve only its plots, and the time that they may take."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from grader.arrays import Array
from grader.bank.arguments import arguments
from grader.calls import Arguments, Failure, MeteredCallee
from grader.checks.protocol import Case
from grader.language import tr

# How many samples make a histogram, and each point of a curve.
FINE, COARSE = (600, 240), (96, 40)
_MOST_POINTS = 12  # in all the curves of one function
_GRACE_SECONDS = 0.25  # calls that have begun are stopped no sooner


class NoPlotError(Exception):
    """The function gives nothing to plot. The message is for the student."""

    def __init__(self, name: str, reason: str, arguments: Case) -> None:
        super().__init__(reason)
        self.name, self.arguments = name, arguments


class Cases(list[Case]):
    """Each student gets the very same list of calls, so that it is pickled only once."""

    def __init__(self, cases: Iterable[Case]) -> None:
        super().__init__(cases)
        self._calls: dict[tuple[str, ...], list[Arguments]] = {}

    def calls(self, names: tuple[str, ...], whole: Collection[str]) -> list[Arguments]:
        if names not in self._calls:
            self._calls[names] = [arguments(case, names, whole) for case in self]
        return self._calls[names]


@dataclass
class Allowance:
    """Shared by all the plots of one report."""

    seconds: float


@dataclass
class Caller:
    callee: MeteredCallee
    name: str
    parameters: tuple[str, ...]
    allowance: Allowance
    pace: float = 0.0  # seconds a call, as last seen
    whole: Collection[str] = ()  # the parameters that are annotated `int`

    def counts(self) -> tuple[int, int]:
        return FINE if self._affords(FINE[0] + _MOST_POINTS * FINE[1]) else COARSE

    def _affords(self, calls: int) -> bool:
        return calls * self.pace < self.allowance.seconds

    def __call__(self, inputs: Cases, size: int = 1) -> Array:
        """One finite number a case, or a row of several."""
        calls = inputs.calls(self.parameters, self.whole)
        limit = max(self.allowance.seconds, _GRACE_SECONDS)
        slow = tr("It is too slow to plot.", "Elle est trop lente pour un tracé.")
        if not self._affords(len(calls)):
            raise NoPlotError(self.name, slow, {})
        reply = self.callee.call(self.name, calls, limit)
        self.allowance.seconds -= self.callee.spent
        if isinstance(reply, Failure):
            if reply.crashed or self.callee.spent >= limit:
                self.allowance.seconds = 0
                raise NoPlotError(self.name, slow, {})
            raise self._fault(reply.reason, calls[reply.call or 0])
        self.pace = self.callee.spent / len(calls)
        missing = np.full(size, np.nan)
        rows = np.array([missing if a is None or a.size != size else a.ravel() for a in reply])
        if not (finite := np.isfinite(rows).all(axis=1)).all():
            reason = tr("It must return one finite number.", "Elle doit renvoyer un nombre fini.")
            raise self._fault(reason, calls[finite.argmin()])
        return rows if size > 1 else rows[:, 0]

    def _fault(self, reason: str, call: Arguments) -> NoPlotError:
        return NoPlotError(self.name, reason, dict(zip(self.parameters, call, strict=True)))
