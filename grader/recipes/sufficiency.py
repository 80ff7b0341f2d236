"""Sufficiency, from the likelihood alone.

Two samples are twins when their likelihoods are proportional. A statistic is sufficient if it
confuses only twins, and minimal if it also confuses all of them. Any relabelling of it is as good.
It is tried on a lattice, where many samples share a sum, a maximum or a median; and off it, where
it must move whenever the likelihood's shape does.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.display import show
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import TOLERANCE, Case, Check, Example, Measure, Trial, Verdict
from grader.checks.roles import Estimator, Summary
from grader.language import Text, tr
from grader.models.data_law import DataLaw
from grader.models.inputs import by_name
from grader.models.model import Model, Statistic
from grader.models.samples import Samples
from grader.numerics.search import crossing

__all__ = ["conditional_law", "conditional_mean", "statistic"]

_PROBES = 24
_LATTICE = 260
_ROUNDING = 1e-6
_NUDGE = 2e-3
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


@dataclass(frozen=True)
class _Lattice:
    x: Array
    gaps: Array  # between the shapes of each two samples

    def fault(self, answers: Sequence[Answer], minimal: bool) -> tuple[Text, int, str] | None:
        if minimal:
            faults = (self.gaps < _ROUNDING / 100) & ~_alike(answers, TOLERANCE, 1)
        else:
            faults = (self.gaps > TOLERANCE) & _alike(answers, _ROUNDING, _ROUNDING)
        for one, other in np.argwhere(faults)[:1]:
            sample, answer = show(self.x[other]), show(answers[other])
            if minimal:
                return (
                    _NOT_MINIMAL,
                    one,
                    tr(
                        f"x={sample} has a proportional likelihood, yet gives {answer}",
                        f"x={sample} a une vraisemblance proportionnelle, mais donne {answer}",
                    ),
                )
            return (
                _NOT_SUFFICIENT,
                one,
                tr(
                    f"x={sample} gives the same, yet its likelihood is not proportional",
                    f"x={sample} donne la même valeur, sans vraisemblance proportionnelle",
                ),
            )
        return None


@dataclass(frozen=True)
class _Neighbourhood:
    """A sample, then the same with each value nudged up, then down."""

    x: Array
    shapes: Array

    def _span(self, values: Array, weakest: float, each: bool = True) -> Array:
        """Orthonormal rows: the directions of x along which the values move."""
        up, down = np.split(values[1:], 2)
        slopes = (up - down).T[np.abs(up - down).max(axis=0) > 1e-11 * np.abs(values).max(axis=0)]
        if each:  # the entries of an answer may be in any units
            slopes = slopes / np.linalg.norm(slopes, axis=1, keepdims=True)
        _, strengths, rows = np.linalg.svd(slopes, full_matrices=False)
        return np.asarray(rows[strengths > weakest * strengths.max(initial=0)])

    def fault(self, answers: Sequence[Answer], minimal: bool) -> tuple[Text, int, str] | None:
        if len({np.size(one) for one in answers}) > 1 or any(one is None for one in answers):  # type: ignore[arg-type]
            return None
        given = np.array([np.ravel(one) for one in answers])  # type: ignore[arg-type]
        # A weak direction is poorly measured: it may be offered, and is never demanded.
        if minimal:
            needed, offered = self._span(given, 0.05), self._span(self.shapes, 1e-7, each=False)
        else:
            needed, offered = self._span(self.shapes, 1e-3, each=False), self._span(given, 1e-7)
        left = needed - needed @ offered.T @ offered
        if np.abs(left).max(initial=0) <= _OUTSIDE:
            return None
        way = left[np.abs(left).max(axis=1).argmax()] * np.diag(
            self.x[1 : len(left.T) + 1] - self.x[0]
        )
        along = show(np.round(way / np.abs(way).max(), 2))
        if minimal:
            return (
                _NOT_MINIMAL,
                0,
                tr(
                    f"moving x a little along {along} changes it, but not the likelihood's shape",
                    f"un petit pas de x selon {along} la change, sans déformer la vraisemblance",
                ),
            )
        return (
            _NOT_SUFFICIENT,
            0,
            tr(
                f"moving x a little along {along} reshapes the likelihood, but leaves this value",
                f"un petit pas de x selon {along} déforme la vraisemblance, sans la changer, elle",
            ),
        )


def _lattice(law: DataLaw, values: Array, rng: Generator) -> _Lattice:
    n = law.model.size(law.setting)
    chosen = np.array(list(islice(combinations_with_replacement(values, n), _LATTICE + 1)), float)
    if len(chosen) > _LATTICE:
        chosen = rng.choice(values, (_LATTICE, n))
    once = rng.permuted(chosen[(np.ptp(chosen, axis=1) > 0) | (n == 1)], axis=1)
    x = np.vstack([once, np.roll(once[::6], 1, axis=1)])
    shapes = likelihood_shapes(law, x, rng)
    gaps = np.array([np.abs(shapes - shape).max(axis=1) for shape in shapes])
    return _Lattice(x, gaps)


def _neighbourhood(law: DataLaw, rng: Generator) -> _Neighbourhood:
    n = law.model.size(law.setting)
    levels = 0.1 + 0.8 * (rng.permutation(n) + rng.uniform(0.2, 0.8, n)) / n
    moves = np.vstack([np.zeros(n), np.eye(n), -np.eye(n)]) * _NUDGE
    x = law.model.transform(law.setting, levels + moves)
    return _Neighbourhood(x, likelihood_shapes(law, x, rng))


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
        cases: list[Case] = []
        tests: list[tuple[int, _Lattice | _Neighbourhood]] = []
        for index, setting in enumerate(model.settings(rng, 6)):
            law = DataLaw(model, setting, rng)
            found: list[_Lattice | _Neighbourhood] = []
            if index < 3:
                steps = by_name(values, setting) if values else _usual_values(law)
                found.append(_lattice(law, steps, rng))
            if not law.is_discrete:
                found.append(_neighbourhood(law, rng))
            for test in found:
                tests.append((len(cases), test))
                cases += Samples(model, setting, test.x).cases()
        tests.sort(key=lambda one: isinstance(one[1], _Neighbourhood))

        def judge(answers: Sequence[Answer]) -> Verdict:
            for too in (False, True)[: 1 + minimal]:
                for start, test in tests:
                    if fault := test.fault(answers[start : start + len(test.x)], too):
                        example = Example(start + int(fault[1]), fault[2])
                        return Verdict(False, reason=str(fault[0]), example=example)
            return Verdict(True, Measure(_PAIRS, 0, 0))

        return Trial(cases, judge, [None if size is None else (size,)] * len(cases))

    claim = Text("a sufficient statistic", "une statistique suffisante")
    if minimal:
        claim = Text("a minimal sufficient statistic", "une statistique suffisante minimale")
    return Check("sufficiency", claim, prepare, None, model, Summary())


def conditional_law(model: Model, statistic: Statistic) -> Check:
    """P(X = x | T = t) in a discrete model, where t is the statistic of x and where it is not."""

    def truth(law: DataLaw, rng: Generator) -> Iterator[Truth]:
        samples, weights = law.every_sample()
        values = samples.evaluate(statistic)
        rows = rng.choice(len(weights), 4, p=weights / weights.sum())
        other = rng.choice(values[values != values[rows[0]]])
        for row, t in zip(rows, [other, *values[rows[1:]]], strict=True):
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
