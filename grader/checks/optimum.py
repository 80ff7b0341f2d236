"""Optimisers. Any point as good as the best is right; None is right where none is best."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.cases import cases_of, samples_of
from grader.checks.pointwise import Lazy, Pointwise, Truth
from grader.checks.protocol import DETECTS, TOLERANCE, Case, Check, Trial
from grader.errors import NumericalError
from grader.language import Words
from grader.models.estimation import landmarks, summits
from grader.models.inputs import Inputs, by_name, then
from grader.models.model import Model
from grader.models.samples import Samples
from grader.numerics.interval import REALS, Interval, Space
from grader.numerics.newton import ascend
from grader.numerics.search import TIGHT, Heights, Peak, defined, last_above, maximise

_LEVEL = 1e-10  # heights this close, relatively, are equal but for rounding
_SHORT_OF_AN_END = 3e-5  # a bounded optimiser stops about 1e-5 before it
_OFFSETS = np.linspace(-TOLERANCE, TOLERANCE, 21)


@dataclass(frozen=True)
class Landscape:
    """One function to maximise for each of some cases."""

    cases: Sequence[Case]
    height: Heights
    over: Interval
    landmarks: Array
    rivals: Mapping[Words, Callable[[], Array]] = field(default_factory=dict)

    def peak(self) -> Peak:
        return maximise(self.height, self.over, self.landmarks)

    def extent(self, peak: Peak, drop: Array | float, zooms: int) -> Array:
        """The two outermost points of each function that are within `drop` of its peak."""
        start, over = self.over.to_line(peak.location), self.over

        def height(z: Array) -> Array:
            return defined(self.height(over.from_line(z)))

        ends = [
            last_above(height, peak.height - drop, start, end, zooms)[0]
            for end in (-over.reach, over.reach)
        ]
        return over.from_line(np.column_stack(ends))

    def plateau(self) -> Array:
        """The least and the greatest maximiser of each function."""
        peak = self.peak()
        return self.extent(peak, _rounding(peak.height), TIGHT)


def _rounding(heights: Array) -> Array:
    return np.asarray(_LEVEL * (1 + np.abs(heights)))


class Maximum(Pointwise):
    """Compares locations first, and heights where the locations differ."""

    def __init__(self, landscapes: Iterable[Landscape]) -> None:
        solved: list[tuple[Case, Truth]] = []
        self._origins: list[tuple[Landscape, Peak, int]] = []
        for landscape in landscapes:
            peak = landscape.peak()
            # A log-likelihood falls by 1/2 at about one standard error on each side.
            spreads = np.ptp(landscape.extent(peak, 0.5, zooms=3), axis=1) / 2
            spreads = np.minimum(spreads, 1 + np.abs(peak.location))
            at_an_end = np.isin(peak.location, [landscape.over.low, landscape.over.high])
            spreads = np.maximum(spreads, at_an_end * _SHORT_OF_AN_END / TOLERANCE)
            for row, case in enumerate(landscape.cases):
                location = peak.location[row] if peak.attained[row] else None
                rivals = Lazy(landscape.rivals, itemgetter(row))
                solved.append((case, Truth(location, spreads[row], rivals=rivals)))
                self._origins.append((landscape, peak, row))
        super().__init__(solved)

    def error(self, case: int, answer: Answer) -> float:
        error = super().error(case, answer)
        if error <= TOLERANCE or answer is None or self.values[case] is None:
            return error
        _, peak, row = self._origins[case]
        heights = self.heights_near(case, answer)
        level = heights >= (peak.height - _rounding(peak.height))[row]
        if heights.max() > peak.height[row] + 1e4 * _rounding(peak.height)[row]:
            # It beats the model's own search: it is right if it stands at a peak of its own.
            return 0.0 if 0 < heights.argmax() < len(heights) - 1 else error
        return float(np.abs(_OFFSETS[level]).min(initial=error))

    def heights_near(self, case: int, answer: Array) -> Array:
        """At evenly spaced points within the tolerance of an answer."""
        landscape, _, row = self._origins[case]
        near = answer + _OFFSETS * np.maximum(np.abs(answer), self.truths[case].spread)
        heights: Array = defined(landscape.height(np.tile(near, (len(landscape.cases), 1))))[row]
        heights[(near < landscape.over.low) | (near > landscape.over.high)] = -np.inf
        return heights


@dataclass(frozen=True)
class Massif:
    """One smooth function of a vector for each of some cases: `height(point, rows)`."""

    cases: Sequence[Case]
    height: Callable[[Array, Any], Any]
    over: Space
    start: Array
    peaks: Array | None = None  # where a better search than that from `start` has found them

    def level(self, row: int, point: Array) -> float:
        return float(np.ravel(self.height(point, slice(row, row + 1)))[0])


class Summit(Pointwise):
    """An answer away from the summit that was found is right if it is at another, no lower."""

    def __init__(self, massifs: Iterable[Massif]) -> None:
        solved: list[tuple[Case, Truth]] = []
        self._origins: list[tuple[Callable[[Array], float], Space]] = []
        for one in massifs:
            points = one.peaks
            if points is None:
                points = summits(one.height, len(one.cases), one.start, one.over)
            solved += zip(one.cases, map(Truth, points), strict=True)
            self._origins += [(partial(one.level, row), one.over) for row in range(len(points))]
        super().__init__(solved)

    def error(self, case: int, answer: Answer) -> float:
        error = super().error(case, answer)
        if error <= TOLERANCE or answer is None:
            return error
        height, over = self._origins[case]
        top = height(self.truths[case].value)
        if (over.low < answer).all() and height(answer) > top - TOLERANCE * (1 + abs(top)):
            with suppress(NumericalError):
                own = ascend(height, answer, over)
                if height(own) >= top - 1e-8 * (1 + abs(top)):
                    scales = np.maximum(np.abs(own), np.abs(own).max() / 10)
                    return min(error, float((np.abs(answer - own) / scales).max()))
        return error


class Choice(Pointwise):
    """Among finitely many values. `heights` has a row for each case."""

    def __init__(self, tables: Iterable[tuple[Case, Array, Array]]) -> None:
        cases, choices, heights = zip(*tables, strict=True)
        pairs = zip(choices, heights, strict=True)
        self._best = [values[row >= row.max() - _rounding(row.max())] for values, row in pairs]
        super().__init__(zip(cases, (Truth(best[0]) for best in self._best), strict=True))

    def error(self, case: int, answer: Answer) -> float:
        tied = answer is not None and np.isclose(answer, self._best[case], TOLERANCE, 1e-9).any()
        return 0.0 if tied else super().error(case, answer)


def on_samples(
    drawn: Sequence[Samples], ground: Callable[[Samples], Any], judge: Callable[[Any], Pointwise]
) -> Pointwise:
    """The judge of each one's `ground`, able to solve a case again once its setting is changed."""

    def solve(case: Case) -> tuple[Case, Truth]:
        setting = {name: case[name] for name in drawn[0].setting}
        again = judge([ground(Samples(drawn[0].model, setting, case["data"][None]))])
        return again.cases[0], again.truths[0]

    found = judge([ground(one) for one in drawn])
    found.solve = solve
    return found


def optimiser(model: Inputs, claim: Words, judge: Callable[[Generator], Pointwise]) -> Check:
    def prepare(rng: Generator) -> Trial:
        return judge(rng).trial()

    return Check("optimises", claim, prepare, DETECTS, model)


def maximises(
    inputs: Inputs,
    criterion: Callable[..., Any],
    claim: Words,
    *,
    over: Interval | None = None,
    near: Callable[..., Any] | None = None,
    start: Callable[..., Any] | None = None,
) -> Check:
    """Any `t` in `over`, by default the model's interval, at which the criterion is highest.

    The criterion gets a column of candidates `t`, under a model beside one sample in each row, and
    gives a value for each row. It may have kinks and peaks at the data, or else at what `near`
    gives. With `start`, a function of named values, `t` is one vector and the criterion smooth.
    """
    space = over or (inputs.space if isinstance(inputs, Model) else REALS)

    def of_samples(samples: Samples) -> Landscape | Massif:
        def at(t: Array, data: Array) -> Array:
            return Samples(samples.model, {**samples.setting, "t": t}, data).evaluate(criterion)

        data, cases = samples.data, samples.cases()
        if start:
            origin = np.asarray(by_name(start, samples.setting), dtype=float)
            return Massif(cases, lambda t, rows: at(t, data[rows]), space, origin)

        def height(t: Array) -> Array:
            t = np.broadcast_to(t, (len(data), t.shape[1]))
            return at(t.reshape(-1, 1), np.repeat(data, t.shape[1], axis=0)).reshape(t.shape)

        marks = samples.evaluate(near).reshape(len(data), -1) if near else landmarks(data)
        return Landscape(cases, height, space if isinstance(space, Interval) else REALS, marks)

    def of_case(case: Case) -> Landscape | Massif:
        def at(t: Array, _: Any = None) -> Array:
            return np.asarray(by_name(criterion, {**case, "t": t}), dtype=float)

        if start:
            return Massif([case], at, space, np.asarray(by_name(start, case), dtype=float))
        marks = np.reshape(by_name(near, case) if near else [], (1, -1))
        return Landscape([case], lambda t: at(t.T).reshape(t.shape), over or REALS, marks)

    def judge(rng: Generator) -> Pointwise:
        best = Summit if start else Maximum
        if isinstance(inputs, Model):
            return on_samples(samples_of(inputs, rng), of_samples, best)
        grounds: list[Any] = [of_case(one) for one in cases_of(inputs, rng)]
        return best(grounds)

    return optimiser(inputs, claim, judge)


def minimises(inputs: Inputs, cost: Callable[..., Any], claim: Words, **options: Any) -> Check:
    """The same for the lowest point of a cost."""
    return maximises(inputs, then(cost, np.negative), claim, **options)
