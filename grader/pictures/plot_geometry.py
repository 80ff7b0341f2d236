"""From a plot's data to the positions and paths that templates/plots.html.j2 draws."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.errors import NumericalError
from grader.pictures.plot import Axis, Plot, Series, number

# Plain data, which a job can send and the ledger can keep.
Drawing = dict[str, Any]

# It fits a telephone without shrinking, and two fit side by side on a page.
WIDTH = 340
_LEFT, _RIGHT, _FRAME_HEIGHT, _LINE = 58, 328, 160, 16
_TITLE_LETTERS, _NOTE_LETTERS, _LEGEND_LETTERS = 42, 52, 47


class _Scale:
    def __init__(self, axis: Axis, values: Array, start: float, end: float) -> None:
        self._log, self._pixels = axis.log, (start, end)
        low, high = self._straight(np.array(axis.ends or (values.min(), values.max())))
        room = 0 if axis.ends else (high - low) / 16
        if high - low <= 1e-9 * abs(high):
            room = abs(high) / 10 or 1
        self._ends = (0 if low == 0 < high and not axis.log else low - room, high + room)
        ticks = axis.ticks or (_log_ticks if axis.log else _even_ticks)(*self._ends)
        self.ticks = list(zip(self(ticks), _tick_labels(ticks), strict=True))

    def _straight(self, values: Any) -> Array:
        return np.asarray(np.log10(np.maximum(values, 1e-300)) if self._log else values, float)

    def __call__(self, values: Any) -> Any:
        """In pixels. What lies outside the frame is put on its edge."""
        return np.interp(self._straight(values), self._ends, self._pixels).round(1).tolist()

    def holds(self, values: Any) -> Any:
        straight = self._straight(values)
        return ((self._ends[0] <= straight) & (straight <= self._ends[1])).tolist()


def _even_ticks(low: float, high: float) -> Sequence[float]:
    unit = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(size * unit for size in (1, 2, 5, 10, 20) if (high - low) / (size * unit) <= 5.5)
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _log_ticks(low: float, high: float) -> Sequence[float]:
    if high - low < 0.8:
        return _even_ticks(10**low, 10**high)
    leads = (1, 2, 5) if high - low < 1.9 else (1, 3) if high - low < 2.6 else (1,)
    powers = range(math.floor(low), math.floor(high) + 1, math.ceil((high - low) / 5))
    ticks = (lead * 10.0**power for power in powers for lead in leads)
    return [tick for tick in ticks if low <= math.log10(tick) <= high]


def _tick_labels(ticks: Sequence[float]) -> list[str]:
    return [number(tick, 6).replace("e+0", "e").replace("e-0", "e-") for tick in ticks]


def _paths(series: Series, across: _Scale, up: _Scale, top: int) -> dict[str, str]:
    bottom = top + _FRAME_HEIGHT
    if series.shape == "vertical":
        return {"line": f"M{across(series.x)} {top}V{bottom}" if across.holds(series.x) else ""}
    xs, ys = across(series.x), up(series.y)
    if series.shape == "bars":
        half = max(float(np.diff(xs).min(initial=24)) / 2 - 0.4, 0.6)
        spans = ((max(x - half, _LEFT), min(x + half, _RIGHT)) for x in xs)
        bars = zip(spans, ys, strict=True)
        return {"area": "".join(f"M{a:.1f} {bottom}V{y}H{b:.1f}V{bottom}z" for (a, b), y in bars)}
    # Whole pixels are coarser than a check's tolerance, so no answer can be read from a dot.
    digits = 0 if series.shape in ("dots", "crosses") else 1
    points = [f"{x:.{digits}f} {y:.{digits}f}" for x, y in zip(xs, ys, strict=True)]
    paths = {}
    if series.shape in ("line", "joined dots"):
        # A curve that leaves the frame is cut there, since along the edge it would look flat.
        inside = up.holds(series.y)
        moves = ("L" if i and (inside[i] or inside[i - 1]) else "M" for i in range(len(points)))
        paths["line"] = "".join(move + point for move, point in zip(moves, points, strict=True))
    if series.shape in ("dots", "joined dots"):
        paths["dots"] = "".join(f"M{point}h0" for point in points)
    if series.shape == "crosses":
        paths["marks"] = "".join(f"M{point}m-3-3l6 6m0-6l-6 6" for point in points)
    if series.margin is not None:
        ends = zip(xs, up(series.y - series.margin), up(series.y + series.margin), strict=True)
        paths["marks"] = "".join(f"M{x} {low}V{high}" for x, low, high in ends)
    return paths


def _symbol(series: Series, y: int) -> dict[str, str]:
    """A series in miniature, for the legend."""
    line, dot = {"line": f"M4 {y}h24"}, {"dots": f"M16 {y}h0"}
    return {
        "line": line,
        "vertical": line,
        "dots": dot,
        "joined dots": line | dot,
        "crosses": {"marks": f"M13 {y - 3}l6 6m0-6l-6 6"},
        "bars": {"area": f"M6 {y - 5}h20v10h-20z"},
    }[series.shape]


def _lines(text: str, letters: int, below: int) -> list[tuple[int, str]]:
    """Each line with its baseline. A name stays beside its value."""
    lines = textwrap.wrap(text.replace(" = ", "\xa0=\xa0"), letters)
    return [(below + _LINE * count, line) for count, line in enumerate(lines, 1)]


def lay_out(plot: Plot) -> Drawing:
    title = _lines(plot.title, _TITLE_LETTERS, 0)
    note = _lines(plot.note, _NOTE_LETTERS, title[-1][0])
    top = [*title, *note][-1][0] + 10
    bottom = top + _FRAME_HEIGHT
    xs = np.concatenate([np.ravel(one.x) for one in plot.series])
    ys = np.concatenate([np.ravel(one.y) for one in plot.series])
    if not (np.isfinite(xs).all() and np.isfinite(ys).all()):
        raise NumericalError("a value to plot is not finite")
    across, up = _Scale(plot.x, xs, _LEFT, _RIGHT), _Scale(plot.y, ys, bottom, top)
    layers, height = [], bottom + 38
    for series in plot.series:
        label = _lines(series.label, _LEGEND_LETTERS, height)
        paths = _paths(series, across, up, top)
        symbol = _symbol(series, label[0][0] - 4)
        layers.append({"role": series.role, "paths": paths, "symbol": symbol, "label": label})
        height = label[-1][0]
    return {
        "name": plot.title,
        "description": f"{plot.note}. {plot.finding}",
        "width": WIDTH,
        "height": height + 10,
        "frame": (_LEFT, _RIGHT, top, bottom),
        "title": title,
        "note": note,
        "x": {"label": plot.x.label, "ticks": across.ticks},
        "y": {"label": plot.y.label, "ticks": up.ticks},
        "layers": layers,
    }
