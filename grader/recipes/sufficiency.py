"""Sufficiency, from the likelihood alone.

Two samples are twins when their likelihoods are proportional. A statistic is sufficient if it
confuses only twins, and minimal if it also confuses all of them. Any relabelling of it is as good.
It is tried on a lattice, where many samples share a sum, a maximum or a median; around a sample,
where it must move whenever the likelihood's shape does; and along a path, where it must neither
stall nor turn back.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, islice, product
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr, ndtri

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import TOLERANCE, Case, Check, Example, Measure, Trial, Verdict
from grader.checks.roles import Estimator, Summary
from grader.checks.value_text import show
from grader.language import Text, tr
from grader.models.data_law import DataLaw
from grader.models.model import Model, Statistic
from grader.models.samples import Samples
from grader.numerics.search import crossing

__all__ = ["conditional_law", "conditional_mean", "statistic"]

_PROBES = 24
_LATTICE = 260
_ROUNDING = 1e-6
# In probability. A small nudge suits a curved relabelling, and a large one an optimiser's noise.
_NUDGES = (2e-3, 2e-2)
# In standard deviations. The short path finds a rounding, and the long one a cap or a fold.
_PATHS = (np.linspace(-0.504, -0.496, 9), np.linspace(-2, 2, 25))
_STILL = 1e-13
_OUTSIDE = 0.02  # the share of a direction that may lie outside a span, for finite differences
_RARE = 1e-5  # rarer values of a statistic feel the samples that a sum leaves out

_PAIRS = Text("pairs of samples at fault", "paires d'échantillons en défaut")
_NOT_SUFFICIENT = Text(
    "It is not sufficient: it confuses samples that say different things about θ.",
    "Elle n'est pas suffisante : elle confond des échantillons qui ne disent pas la même "
    "chose de θ.",
)
_NOT_MINIMAL = Text(
    "It is not minimal: it tells apart samples that say the same about θ.",
    "Elle n'est pas minimale : elle sépare des échantillons qui disent la même chose de θ.",
)

Fault = tuple[Text, int, str]  # the complaint, the sample that shows it, and a remark


def likelihood_shapes(law: DataLaw, x: Array, rng: Generator) -> Array:
    """Each sample's log-likelihood at many values of θ, less the first: twins get equal rows."""
    model = law.model
    heights = [model.log_likelihood(at, x) for at in model.elsewhere(law.setting, rng, _PROBES)]
    shapes = np.column_stack([law.log_density(x), *heights])
    if np.ndim(law["theta"]) or not law.support_moves:
        return np.asarray(np.maximum(shapes - shapes[:, :1], -1e9))
    # The support moves with θ: a likelihood is then known by its two ends, and its shape between.
    samples, line = Samples(model, law.setting, x), model.line
    inside = samples["ml"]

    def possible(theta: Array) -> Any:
        return np.isfinite(samples.log_likelihood(theta))

    low = crossing(lambda t: (t > inside) | possible(t), line, (len(x),))
    high = crossing(lambda t: (t > inside) & ~possible(t), line, (len(x),))
    centre = line.to_line(law["theta"])
    ends = np.clip(line.to_line([low, high]), centre - 20, centre + 20)
    between = samples.log_likelihood(line.from_line(np.linspace(ends[0], ends[1], 7)[1:-1].T))
    return np.column_stack([*ends, np.nan_to_num(between - between[:, :1])])


def _alike(answers: Sequence[Answer], tolerance: float, floor: float) -> Any:
    """Which pairs of answers agree. Answers of different lengths never do."""
    flat = [np.ravel(np.asarray(answer, float)) for answer in answers]
    sizes = np.array([len(one) for one in flat])
    alike = np.equal.outer(sizes, sizes)
    for column in np.array([np.resize(one, min(sizes.max(), 16)) for one in flat]).T:
        scale = np.maximum(np.abs(column), floor * np.median(np.abs(column)))
        alike &= np.abs(column[:, None] - column) <= tolerance * np.maximum.outer(scale, scale)
    return alike


def _table(answers: Sequence[Answer]) -> Array | None:
    """A row for each answer, if they all have one length."""
    if any(one is None for one in answers):
        return None
    rows = [np.ravel(np.asarray(one, float)) for one in answers]
    return np.array(rows) if len(set(map(len, rows))) == 1 else None


def _confused(one: int, other: Array) -> Fault:
    remark = tr(
        f"x={show(other)} gives the same, yet its likelihood is not proportional",
        f"x={show(other)} donne la même valeur, sans vraisemblance proportionnelle",
    )
    return _NOT_SUFFICIENT, one, remark


class _Lattice:
    def __init__(self, law: DataLaw, values: Array, rng: Generator) -> None:
        n = law.model.size(law.setting)
        chosen = np.array(list(islice(combinations_with_replacement(values, n), _LATTICE + 1)))
        if len(chosen) > _LATTICE:
            chosen = rng.choice(values, (_LATTICE, n))
        once = rng.permuted(chosen[(np.ptp(chosen, axis=1) > 0) | (n == 1)], axis=1)
        self.x = np.vstack([once, np.roll(once[::6], 1, axis=1)]).astype(float)
        shapes = likelihood_shapes(law, self.x, rng)
        self._gaps = np.array([np.abs(shapes - shape).max(axis=1) for shape in shapes])

    def fault(self, answers: Sequence[Answer], minimal: bool) -> Fault | None:
        if not minimal:
            pairs = np.argwhere((self._gaps > TOLERANCE) & _alike(answers, _ROUNDING, _ROUNDING))
            return _confused(pairs[0, 0], self.x[pairs[0, 1]]) if len(pairs) else None
        pairs = np.argwhere((self._gaps < _ROUNDING / 100) & ~_alike(answers, TOLERANCE, 1))
        if not len(pairs):
            return None
        sample, answer = show(self.x[pairs[0, 1]]), show(answers[pairs[0, 1]])
        remark = tr(
            f"x={sample} has a proportional likelihood, yet gives {answer}",
            f"x={sample} a une vraisemblance proportionnelle, mais donne {answer}",
        )
        return _NOT_MINIMAL, pairs[0, 0], remark


def _span(values: Array, weakest: float, each: bool = True) -> Array:
    """Orthonormal rows: the directions of x along which the values move, from up and down moves."""
    up, down = np.split(values, 2)
    slopes = (up - down).T[np.abs(up - down).max(axis=0) > 1e-11 * np.abs(values).max(axis=0)]
    if each:  # the entries of an answer may be in any units
        slopes = slopes / np.abs(slopes).max(axis=1, keepdims=True)
    _, strengths, rows = np.linalg.svd(slopes, full_matrices=False)
    return np.asarray(rows[strengths > weakest * strengths.max(initial=0)])


def _unmatched(given: Array, shapes: Array, minimal: bool) -> Array | None:
    """A direction that moves the shape and not the answer; if `minimal`, the other way round."""
    # A weak direction is poorly measured: it may be offered, and is never demanded.
    if minimal:
        needed, offered = _span(given, 0.05), _span(shapes, 1e-7, each=False)
    else:
        needed, offered = _span(shapes, 1e-3, each=False), _span(given, 1e-7)
    left = needed - needed @ offered.T @ offered
    if np.abs(left).max(initial=0) <= _OUTSIDE:
        return None
    return np.asarray(left[np.abs(left).max(axis=1).argmax()])


def _is_singular(given: Array) -> bool:
    """Whether a relabelling has a pole or a flat point here, where differences give no slope."""
    up, down, far_up, far_down = np.split(given[1:] - given[0], 4)
    fine, coarse, bend = (
        np.abs(one).max(axis=0) for one in (up - down, far_up - far_down, far_up + far_down)
    )
    steepens = coarse / _NUDGES[1] > 1.5 * fine / _NUDGES[0]
    moves = fine > 1e-11 * np.abs(given[0])
    return bool((moves & (steepens | (bend > coarse / 2))).any())


class _Neighbourhood:
    """A sample, then for each size of nudge the same with each value nudged up, then down."""

    def __init__(self, law: DataLaw, levels: Array, rng: Generator) -> None:
        axes = np.eye(len(levels))
        moves = np.vstack([0 * levels, *(way * size * axes for size in _NUDGES for way in (1, -1))])
        self.x = law.model.transform(law.setting, levels + moves)
        self._shapes = likelihood_shapes(law, self.x, rng)

    def fault(self, answers: Sequence[Answer], minimal: bool) -> Fault | None:
        if (given := _table(answers)) is None or _is_singular(given):
            return None
        by_size = (np.split(values[1:], len(_NUDGES)) for values in (given, self._shapes))
        fine, coarse = (_unmatched(a, b, minimal) for a, b in zip(*by_size, strict=True))
        if fine is None or coarse is None:
            return None
        way = fine * np.diag(self.x[1 : len(fine) + 1] - self.x[0])
        along = show(np.round(way / np.abs(way).max(), 2))
        if minimal:
            remark = tr(
                f"moving x a little along {along} changes it, but not the likelihood's shape",
                f"un petit pas de x selon {along} la change, sans déformer la vraisemblance",
            )
            return _NOT_MINIMAL, 0, remark
        remark = tr(
            f"moving x a little along {along} reshapes the likelihood, but leaves this value",
            f"un petit pas de x selon {along} déforme la vraisemblance sans changer cette valeur",
        )
        return _NOT_SUFFICIENT, 0, remark


class _Path:
    """Samples whose values all rise together."""

    def __init__(self, law: DataLaw, levels: Array, shifts: Array, rng: Generator) -> None:
        self.x = law.model.transform(law.setting, ndtr(ndtri(levels) + shifts[:, None]))
        steps = np.diff(likelihood_shapes(law, self.x, rng), axis=0)
        self._reshaped = np.abs(steps).max(axis=1) > TOLERANCE / 10
        self._has_no_twins = ((steps > _ROUNDING).all(0) | (steps < -_ROUNDING).all(0)).any()

    def fault(self, answers: Sequence[Answer], minimal: bool) -> Fault | None:
        if minimal or (given := _table(answers)) is None:
            return None
        moves = np.abs(np.diff(given, axis=0)) > _STILL * np.abs(given[1:])
        stalls = np.flatnonzero(self._reshaped & ~moves.any(axis=1))
        if len(stalls) > 1:
            return _confused(stalls[0], self.x[stalls[0] + 1])
        if self._has_no_twins and moves.any(axis=0).sum() == 1:
            return self._fold(given[:, moves.any(axis=0).argmax()])
        return None

    def _fold(self, values: Array) -> Fault | None:
        """A value that is passed on the way up and on the way down. A jump passes none."""
        signs = np.sign(np.diff(values))
        steady = 1 + np.flatnonzero((signs[:-2] == signs[1:-1]) & (signs[1:-1] == signs[2:]))
        for one, other in product(steady, steady):
            low, high = sorted(values[other : other + 2])
            if signs[one] == -signs[other] and low < values[one] < high:
                start, end = show(self.x[other]), show(self.x[other + 1])
                remark = tr(
                    f"it passes through this value again between x={start} and x={end}, where "
                    "the likelihood has another shape",
                    f"elle repasse par cette valeur entre x={start} et x={end}, où la "
                    "vraisemblance a une autre forme",
                )
                return _NOT_SUFFICIENT, int(one), remark
        return None


def _off_the_lattice(law: DataLaw, rng: Generator) -> list[_Neighbourhood | _Path]:
    if law.is_discrete:
        return []
    n = law.model.size(law.setting)
    ranks = np.append(rng.permutation(n - 1), n - 1)  # the last value counts, even for a maximum
    levels = 0.1 + 0.8 * (ranks + rng.uniform(0.2, 0.8, n)) / n
    return [*(_Path(law, levels, one, rng) for one in _PATHS), _Neighbourhood(law, levels, rng)]


def _usual_values(law: DataLaw) -> Array:
    levels = np.tile(
        [[0.02], [0.1], [0.3], [0.5], [0.7], [0.9], [0.98]], law.model.size(law.setting)
    )
    values = law.model.transform(law.setting, levels)[:, 0]
    return np.unique(values) if law.is_discrete else np.linspace(values[1], values[-2], 6)


def statistic(
    model: Model,
    *,
    minimal: bool = False,
    size: int | None = None,
    values: Callable[..., Any] | None = None,
) -> Check:
    """A sufficient statistic of `size` numbers, or of any size. `values` are the lattice's."""

    def prepare(rng: Generator) -> Trial:
        settings = sorted(model.settings(rng, 12), key=model.size)
        laws = [DataLaw(model, one, rng) for one in settings]
        tests: list[tuple[DataLaw, _Lattice | _Neighbourhood | _Path]] = [
            (law, _Lattice(law, law.value(values) if values else _usual_values(law), rng))
            for law in laws[:6:2]  # large samples seldom collide
        ]
        tests += [(law, test) for law in laws for test in _off_the_lattice(law, rng)]
        cases: list[Case] = []
        starts = []
        for law, test in tests:
            starts.append(len(cases))
            cases += Samples(model, law.setting, test.x).cases()

        def judge(answers: Sequence[Answer]) -> Verdict:
            for too in (False, True)[: 1 + minimal]:
                for start, (_, test) in zip(starts, tests, strict=True):
                    if fault := test.fault(answers[start : start + len(test.x)], too):
                        example = Example(start + int(fault[1]), fault[2])
                        return Verdict(False, reason=str(fault[0]), example=example)
            return Verdict(True, Measure(_PAIRS, 0, 0))

        shape = None if size is None else () if size == 1 else (size,)
        return Trial(cases, judge, [shape] * len(cases))

    claim = Text("a sufficient statistic", "une statistique suffisante")
    if minimal:
        claim = Text("a minimal sufficient statistic", "une statistique suffisante minimale")
    return Check("sufficiency", claim, prepare, None, model, Summary())


def conditional_law(model: Model, statistic: Statistic) -> Check:
    """P(X = x | T = t) in a discrete model, where t is the statistic of x and where it is not."""

    def truth(law: DataLaw, rng: Generator) -> Iterator[Truth]:
        samples, weights = law.every_sample()
        values = samples.evaluate(statistic)
        usual = rng.choice(len(weights), 2, p=weights / weights.sum())
        rows = [*usual, values.argmin(), values.argmax()]
        pairs = [(row, values[row]) for row in rows]
        for row, side in zip(usual, (np.less, np.greater), strict=True):
            others = np.unique(values[side(values, values[row])])
            pairs += [(row, t) for t in rng.permutation(others)[:1]]
        for row, t in pairs:
            share = weights[row] * (values[row] == t) / weights[values == t].sum()
            yield Truth(share, given={"x": samples.data[row], "t": t})

    claim = Text(
        "the probability of the sample, given the statistic",
        "la probabilité de l'échantillon sachant la statistique",
    )
    return equals(model, truth, claim).playing(Summary())


def conditional_mean(model: Model, estimator: Statistic, statistic: Statistic) -> Check:
    """E(estimator | T = t) in a discrete model: the Rao-Blackwell improvement."""

    def truth(law: DataLaw) -> Iterator[Truth]:
        samples, weights = law.every_sample()
        seen, groups = np.unique(samples.evaluate(statistic), return_inverse=True)
        masses = np.bincount(groups, weights)
        means = np.bincount(groups, weights * samples.evaluate(estimator)) / masses
        likely = np.flatnonzero(masses > _RARE)
        for row in likely[np.unique(np.linspace(0, len(likely) - 1, 5).round().astype(int))]:
            yield Truth(means[row], given={"t": seen[row]})

    claim = Text(
        "the mean of the crude estimator, given the statistic",
        "la moyenne de l'estimateur grossier sachant la statistique",
    )
    role = Estimator(lambda law: law.mean(estimator).value, estimator)
    return equals(model.summarised(t=statistic), truth, claim).playing(role)
