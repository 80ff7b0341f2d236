"""The three steps of a check: prepare inputs and truth, call the function, judge its answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.roles import Role
from grader.language import Words

# The most that a right answer may risk on one function.
FALSE_FAILURE = 1e-9

# Between the 0.01% that must pass and the 0.2% that must fail.
TOLERANCE = 1e-3
DETECTS = 2e-3

# Named values, such as theta, n and x. A function receives those that its signature names.
Case = Mapping[str, Any]
SEED = "#seed"  # of the `rng` of a case, where its judge must know it


@dataclass(frozen=True)
class Measure:
    """A measured statistic, and the tolerance bound that it must not exceed."""

    name: Words
    value: float
    bound: float
    percent: bool = False


@dataclass(frozen=True)
class Example:
    """The one case that shows a failure, and what is wrong with the answer to it."""

    case: int
    remark: str = ""


@dataclass(frozen=True)
class Verdict:
    passed: bool
    measure: Measure | None = None
    reason: str = ""
    example: Example | None = None
    statistic: Measure | None = None  # what the measure means in statistics, such as excess risk
    resolution: float = 0.0  # where simulation makes it coarser, the relative error that must fail


@dataclass(frozen=True)
class Trial:
    """A check made ready for one seed. A whole class meets the same trial.

    `judge` gets one answer a case, in order, of the stated shape and free of NaN. It sees `None`
    only if the stub's annotation allows it, and an infinity only if `finite` is false.
    """

    cases: Sequence[Case]
    judge: Callable[[Sequence[Answer]], Verdict]
    shapes: Sequence[tuple[int, ...] | None] | None = None  # default: scalars; None in it: any
    finite: bool = True
    exact: bool = True  # whether FALSE_FAILURE is a proven bound rather than an approximate one


@dataclass(frozen=True)
class Check:
    """A property that a function must have under a model."""

    kind: str  # the judge, under whose name calibration reports it
    claim: Words  # completes "Checked: the function returns ..."
    prepare: Callable[[Generator], Trial]
    # The relative error that is always rejected; None where a multiple of an answer is an answer.
    detects: float | None
    model: Any = field(default=None, compare=False)
    role: Role | None = field(default=None, compare=False)
    withheld: frozenset[str] = frozenset()

    @property
    def hidden(self) -> frozenset[str]:
        """What the function must not receive."""
        blind = self.role is not None and self.role.sees_data_only
        return self.withheld | {
            "data",
            "law",
            *(getattr(self.model, "hidden", ()) if blind else ()),
        }

    def detecting(self, error: float | None) -> "Check":
        """Declare a coarser resolution, or with None that a rescaled answer may still be right."""
        return replace(self, detects=error)

    def hiding(self, *names: str) -> "Check":
        """Refuse a signature that takes one of these values, which would give the answer away."""
        return replace(self, withheld=self.withheld | set(names))

    def claiming(self, claim: Words) -> "Check":
        """Word otherwise what a verdict says was checked."""
        return replace(self, claim=claim)

    def playing(self, role: Role) -> "Check":
        return replace(self, role=role)


def clearest(cases: Sequence[Case], errors: Array) -> int:
    """The smallest input among those that show the failure plainly."""
    plain = (errors > TOLERANCE) & (errors >= min(errors.max() / 2, 20 * TOLERANCE))
    sizes = [
        sum(value.size for value in case.values() if isinstance(value, np.ndarray))
        + np.max(case.get("n", 0))
        for case in cases
    ]
    return int(np.argmin(np.where(plain, sizes, np.inf)))
