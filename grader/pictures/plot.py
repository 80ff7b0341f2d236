"""What a plot shows, in the units of its data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from grader.models.inputs import Setting
from grader.numerics.estimate import Estimate

Shape = Literal["line", "dots", "crosses", "joined dots", "bars", "vertical"]
# Each role has its own colour and dashes, the same in every plot.
Role = Literal["yours", "yours too", "model", "model too", "other"]


@dataclass(frozen=True)
class Series:
    label: str
    role: Role
    shape: Shape
    x: Any
    y: Any = ()
    margin: Any = None  # half the length of each point's error bar


@dataclass(frozen=True)
class Axis:
    label: str
    log: bool = False
    ends: tuple[float, float] | None = None  # by default, those of the data
    ticks: Sequence[float] = ()  # by default, round numbers


@dataclass(frozen=True)
class Plot:
    title: str
    note: str
    finding: str  # what the eye would see, for those who cannot look
    x: Axis
    y: Axis
    series: Sequence[Series]


def number(value: Any, digits: int = 3) -> str:
    return f"{float(f'{value:.{digits}g}') + 0.0:g}"


def with_error(found: Estimate) -> str:
    """Down to the first digit of the error."""
    value, error = float(found.value), float(f"{found.error:.1g}")
    if not 1e-6 <= error < 1e6:
        return f"{number(value)} ± {number(error)}"
    places = -int(np.floor(np.log10(error)))
    return " ± ".join(f"{round(v, places) + 0.0:.{max(places, 0)}f}" for v in (value, error))


def named_values(setting: Setting, *but: str) -> str:
    numbers = {name: v for name, v in setting.items() if name not in but and _is_number(v)}
    return ", ".join(
        f"{'θ' if name == 'theta' else name} = {number(value, 5)}"
        for name, value in sorted(numbers.items(), key=lambda item: item[0] != "theta")
    )


def _is_number(value: Any) -> bool:
    return np.ndim(value) == 0 and np.asarray(value).dtype.kind in "biuf"


def spans_decades(values: Any, ratio: float) -> bool:
    """Whether a logarithmic axis is possible, and worth having."""
    return bool(np.min(values) > 0 and np.max(values) >= ratio * np.min(values))
