"""What a function is for. A role chooses its plots, and keeps the parameter from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from grader.models.strata import Guide

# What is estimated, as a function of named values.
Target = Callable[..., Any]

THETA: Target = lambda theta: theta  # noqa: E731


class Role:
    sees_data_only: ClassVar[bool] = True


@dataclass(frozen=True)
class Estimator(Role):
    target: Target = THETA
    rival: Callable[..., Any] | None = None  # a statistic
    at: Mapping[str, Any] = field(default_factory=dict)  # values that the ranges leave open


@dataclass(frozen=True)
class Summary(Role):
    """Any other function of the data alone."""


@dataclass(frozen=True)
class PosteriorDensity(Role):
    sees_data_only: ClassVar[bool] = False


@dataclass(frozen=True)
class ConfidenceInterval(Role):
    target: Target
    level: Callable[..., Any]
    guide: Guide


@dataclass(frozen=True)
class HypothesisTest(Role):
    level: Callable[..., Any]
    null: Mapping[str, Any]
    alternatives: tuple[Mapping[str, Any], ...]
    statistic: Callable[..., Any] | None  # of the standard test
    guide: Guide


@dataclass(frozen=True)
class Roc(Role):
    """A probability of detection, as a function of the argument named `false_alarm`."""

    false_alarm: str
    sees_data_only: ClassVar[bool] = False


@dataclass(frozen=True)
class ChainStep(Role):
    """From the state `x`, of a chain that should preserve a law."""

    sees_data_only: ClassVar[bool] = False
    law: Callable[..., Any]
