"""Exact means in a location or scale family, by one-dimensional quadrature.

Hold the uniform draws behind a sample fixed and let the parameter move: the sample runs along an
orbit. In a group family, the law of the sample given its orbit is a density in that parameter.
A statistic whose conditional mean is the same on every orbit has that mean outright, however
heavy its tails. By Basu's theorem, every function of a complete sufficient statistic does.
"""

from functools import cached_property

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.models import estimation
from grader.models.independent import Independent
from grader.models.inputs import Setting, parameters
from grader.models.laws import DiscreteLaw, LogDensity
from grader.models.model import Model, Statistic
from grader.models.rules import Rule, agree
from grader.models.samples import Samples
from grader.numerics.interval import REALS
from grader.numerics.quadrature import Density
from grader.numerics.search import pick

_ORBITS = 3
_NEGLIGIBLE = 1e-15
_FAR = np.geomspace(1, 1e4, 60)
_MARKS = (0.001, 0.02, 0.2, 0.5, 0.8, 0.98, 0.999)  # levels at which a statistic must be in order


class Orbits:
    """A position on an orbit is a shift of the parameter, stretched over the whole line."""

    def __init__(self, model: Model, setting: Setting, uniforms: Array) -> None:
        self._model, self._setting, self._uniforms, self._line = (
            model,
            setting,
            uniforms,
            model.line,
        )

    def _at(self, shifts: Array) -> Setting:
        theta = self._line.shifted(self._setting["theta"], shifts)
        return self._model.at(self._setting, theta[..., None])

    def _data(self, shifts: Array) -> Array:
        return self._model.transform(self._at(shifts), self._uniforms[:, None, :])

    def _log_ratio(self, shifts: Array, tried: Array) -> Array:
        x, log_likelihood = self._data(shifts), self._model.log_likelihood
        return log_likelihood(self._at(tried), x) - log_likelihood(self._at(shifts), x)

    def _drift(self, positions: Array) -> Array:
        """How far a likelihood ratio changes when the samples and the parameter move alike."""
        shifts = np.tile([0.0, *positions], (_ORBITS, 1))
        for move in (0.3, -0.3):  # a support that moves rules one of them out
            ratios = self._log_ratio(shifts, shifts + move)
            if np.isfinite(ratios[:, 0]).all():
                break
        gaps = np.abs(ratios[:, 1:] - ratios[:, :1]).max(axis=0)
        return np.asarray(gaps / (1 + np.abs(ratios[:, 0]).max()))

    def form_a_group(self) -> bool:
        return bool((self._drift(np.array([-0.6, 0.45])) < 1e-8).all())

    @cached_property
    def _law(self) -> Density:
        # Far along an orbit, floats no longer hold the data, and rounding would make false peaks.
        held = (self._drift(np.append(-_FAR, _FAR)) < 0.01).reshape(2, -1)
        low, high = (_FAR[side.argmin()] if not side.all() else np.inf for side in held)
        origin = np.zeros((_ORBITS, 1))

        def log_density(shifts: Array) -> Array:
            inside = (-low < shifts) & (shifts < high)
            return np.where(inside, self._log_ratio(shifts, origin), -np.inf)

        return Density(log_density, REALS, origin)

    @cached_property
    def _ml(self) -> Array:
        start = self._model.transform(self._setting, self._uniforms)
        return estimation.ml(self._model, self._setting, start)[:, None]

    def _evaluate(self, statistic: Statistic, shifts: Array) -> Array:
        data = self._data(shifts)
        samples = Samples(self._model, self._setting, data.reshape(shifts.size, -1))
        if "ml" in parameters(statistic):
            # The estimate moves with the orbit, so one search serves all its positions.
            samples.known["ml"] = self._line.shifted(self._ml, shifts).ravel()
        values = samples.evaluate(statistic)
        return values.reshape(*shifts.shape, *values.shape[1:])

    def mean(self, statistic: Statistic) -> Array | None:
        means = self._law.expect(lambda shifts: self._evaluate(statistic, shifts))
        shifts, weights = self._law.rule()
        size = np.tensordot(weights[0], np.abs(self._evaluate(statistic, shifts)[0]), 1)
        return means.mean(axis=0) if agree(means, size) else None

    def quantiles(self, statistic: Statistic, levels: Array) -> Array | None:
        """Of a statistic that is monotone along orbits and has the same law on each."""
        nodes, weights = self._law.rule()
        marks = [pick(nodes, (weights.cumsum(axis=1) > p).argmax(axis=1)) for p in _MARKS]
        rises = np.diff(self._evaluate(statistic, np.column_stack(marks)))
        if not rises.any() or not ((rises >= 0).all() or (rises <= 0).all()):
            return None
        shifts = [self._law.quantile(p if rises.sum() > 0 else 1 - p) for p in levels]
        values = self._evaluate(statistic, np.column_stack(shifts))
        return values.mean(axis=0) if agree(values, np.abs(rises).sum()) else None

    def rule(self) -> Rule | None:
        """The nodes of one orbit, if all that an estimator is shown is the same on the others."""
        shifts, weights = self._law.rule()
        data = self._data(shifts)
        for name in Samples(self._model, self._setting, data[0]).seen:
            seen = np.array([Samples(self._model, self._setting, one)[name] for one in data])
            squares = np.einsum("ij,ij...->i...", weights, seen**2)
            if not agree(squares, squares.max()):
                return None
        kept = weights[0] > _NEGLIGIBLE
        return Rule(Samples(self._model, self._setting, data[0, kept]), weights[:1, kept])


def orbits(model: Model, setting: Setting, rng: Generator) -> Orbits | None:
    if not isinstance(model, Independent) or np.ndim(setting.get("theta", ())):
        return None
    for law, _ in model.laws(setting):
        # Under a bare log-density, each point of an orbit would cost a quadrature of its own.
        if isinstance(law, DiscreteLaw) or (isinstance(law, LogDensity) and not law.inverse_cdf):
            return None
    # Central draws keep every position of an orbit within the precision of floats.
    uniforms = rng.uniform(0.03, 0.97, (_ORBITS, model.size(setting)))
    found = Orbits(model, setting, uniforms)
    return found if found.form_a_group() else None
