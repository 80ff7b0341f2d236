"""An interval's coverage, a test's power and a detector's operating characteristic."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import default_rng

from grader.arrays import Array
from grader.checks.averages import shared_calls
from grader.checks.protocol import Case
from grader.checks.roles import ConfidenceInterval, HypothesisTest, Roc
from grader.language import tr
from grader.models.data_law import DataLaw
from grader.models.expectation import rule_for
from grader.models.inputs import as_function, by_name, parameters
from grader.models.model import Model
from grader.models.strata import DEVIATIONS, Guide, Simulations
from grader.pictures.caller import Caller, Cases
from grader.pictures.plot import Axis, Plot, Series, named_values, number

_POINTS, _EXACT_POINTS = 9, 120
_RARE = 0.2  # a picture needs a far smaller simulation than a mark


class _Sweep:
    """Data sets at each value of one named input, on which probabilities are summed."""

    def __init__(
        self, law: DataLaw, name: str, values: Array, guide: Guide, calls: int, takes_rng: bool
    ) -> None:
        self._name, self.values, self._held = name, values, law.setting
        self.settings = [law.at(**{name: float(value)}).setting for value in values]
        rng, light = default_rng(0), replace(guide, rare=_RARE, calls=calls, second=None)
        self.simulations = Simulations(law.model, light, rng)
        self.rules = [rule_for(law.model, one, rng, self.simulations) for one in self.settings]
        cases, self._indices = shared_calls(law.model, self.rules)
        if takes_rng:
            cases = [{**case, "rng": default_rng(seed)} for seed, case in enumerate(cases)]
        self._cases = Cases(cases)

    def answers(self, ask: Caller, size: int = 1) -> list[Array]:
        found = ask(self._cases, size)
        return [found[calls] for calls in self._indices]

    def series(self, label: str, events: Sequence[Array]) -> Series:
        means = [rule.mean(event) for rule, event in zip(self.rules, events, strict=True)]
        heights = np.array([float(mean) for mean in means])
        if all(rule.exact for rule in self.rules):
            return Series(label, "yours", "line", self.values, heights)
        margins = np.array([2 * mean.error / DEVIATIONS for mean in means])
        return Series(label, "yours", "joined dots", self.values, heights, margins)

    @property
    def symbol(self) -> str:
        return "θ" if self._name == "theta" else self._name

    @property
    def note(self) -> str:
        shown = {name: one for name, one in self._held.items() if name.isidentifier()}
        held = named_values(shown, self._name, "theta")
        if all(rule.exact for rule in self.rules):
            return held
        return held + tr("; bars: ± 2 standard errors", " ; barres : ± 2 erreurs types")


def _plainest(model: Model, cases: Sequence[Case], risk: Any) -> DataLaw:
    """The setting that shows a fault best: a large risk, then a small sample."""
    case = min(cases, key=lambda one: (-by_name(risk, one), model.size(one)))
    data = {*model.parts(case), *dict(model.summaries)}
    return DataLaw(model, {k: one for k, one in case.items() if k not in data}, default_rng(0))


class Coverage:
    def __init__(self, model: Model, role: ConfidenceInterval, cases: Sequence[Case]) -> None:
        law = _plainest(model, cases, role.guide.rare)
        # A check's extreme scales would dwarf the range that is plotted.
        self._role, self._law = role, law.at(**model.elsewhere(law.setting, default_rng(0), 1)[0])
        self._sweeps: dict[int, _Sweep] = {}

    def _sweep(self, ask: Caller, calls: int) -> _Sweep | None:
        law, model = self._law, self._law.model
        names = [name for name in parameters(self._role.target) if name in model.unknowns]
        if not names or np.ndim(law[names[0]]):
            return None
        if calls not in self._sweeps:
            drawn = [one[names[0]] for one in model.elsewhere(law.setting, default_rng(0), 32)]
            count = _EXACT_POINTS if law.is_discrete else _POINTS
            values = np.linspace(min(drawn), max(drawn), count)
            takes_rng = "rng" in ask.parameters
            self._sweeps[calls] = _Sweep(law, names[0], values, self._role.guide, calls, takes_rng)
        return self._sweeps[calls]

    def plot(self, ask: Caller, calls: int) -> Plot | None:
        if (sweep := self._sweep(ask, calls)) is None or not np.ptp(sweep.values):
            return None
        aims = (by_name(self._role.target, one) for one in sweep.settings)
        pairs = zip(sweep.answers(ask, 2), aims, strict=True)
        holds = [(ends[:, 0] <= aim) & (aim <= ends[:, 1]) for ends, aim in pairs]
        yours = sweep.series(tr("your interval", "votre intervalle"), holds)
        level = float(self._law.value(self._role.level))
        low, high = number(yours.y.min()), number(yours.y.max())
        floor = min(yours.y.min(), level)
        return Plot(
            tr(f"Coverage of {ask.name}", f"Probabilité de couverture de {ask.name}"),
            sweep.note,
            tr(
                f"Its coverage runs from {low} to {high}, for a level of {number(level)}.",
                f"Sa couverture va de {low} à {high}, pour un niveau de {number(level)}.",
            ),
            Axis(sweep.symbol),
            Axis(tr("coverage", "couverture"), ends=(max(floor - (1 - floor) / 2, 0), 1)),
            [yours, _level(sweep, level)],
        )


def _level(sweep: _Sweep, level: float) -> Series:
    label = tr("stated level: ", "niveau demandé : ") + number(level)
    return Series(label, "model", "line", sweep.values[[0, -1]], [level, level])


class Power:
    def __init__(self, model: Model, role: HypothesisTest, cases: Sequence[Case]) -> None:
        self._role, self._sweeps = role, dict[int, _Sweep]()
        law = _plainest(model, cases, role.level)
        self._law = law.at(**{k: law.value(as_function(one)) for k, one in role.null.items()})

    @cached_property
    def _moves(self) -> dict[str, list[float]]:
        """How far the alternatives lie from the null hypothesis, in each input that they change."""
        law, moves = self._law, dict[str, list[float]]()
        for changes in self._role.alternatives:
            for name, source in changes.items():
                drawn = law.model.where(**{name: source}).redrawn(
                    name, [law.setting], default_rng(0)
                )
                if not np.ndim(drawn[0][name]) and (move := drawn[0][name] - law[name]):
                    moves.setdefault(name, []).append(move)
        return moves

    def _values(self, name: str) -> Array:
        """The null value among others, out to twice the alternatives where the model allows."""
        null, space = self._law[name], self._law.model.unknowns[name]
        sides = [np.zeros(1)]
        for move in (min(0, *self._moves[name]), max(0, *self._moves[name])):
            reach = 2 * move if space.low < null + 2 * move < space.high else move
            sides.append(np.linspace(0, reach, _POINTS // 2 + 2))
        return np.asarray(null + np.unique(np.concatenate(sides)))

    def plot(self, ask: Caller, calls: int) -> Plot | None:
        law, role = self._law, self._role
        if len(self._moves) != 1 or (name := next(iter(self._moves))) not in law.model.unknowns:
            return None
        if calls not in self._sweeps:
            takes_rng = "rng" in ask.parameters
            self._sweeps[calls] = _Sweep(
                law, name, self._values(name), role.guide, calls, takes_rng
            )
        sweep, level = self._sweeps[calls], float(law.value(role.level))
        rejections = [one.clip(0, 1) for one in sweep.answers(ask)]
        yours = sweep.series(tr("your test", "votre test"), rejections)
        size = number(yours.y[np.abs(sweep.values - law[name]).argmin()], 2)
        return Plot(
            tr(f"Power of {ask.name}", f"Puissance de {ask.name}"),
            sweep.note,
            tr(
                f"It rejects with probability {size} under H₀, "
                f"and up to {number(yours.y.max(), 2)}.",
                f"Il rejette avec la probabilité {size} sous H₀, "
                f"et jusqu'à {number(yours.y.max(), 2)}.",
            ),
            Axis(sweep.symbol),
            Axis(tr("probability of rejecting", "probabilité de rejet"), ends=(0, 1)),
            [yours, *self._standard(sweep, level), _level(sweep, level)],
        )

    def _standard(self, sweep: _Sweep, level: float) -> list[Series]:
        if (statistic := self._role.statistic) is None:
            return []
        critical = sweep.simulations.quantiles(self._law, np.array([1 - level])).mean()
        powers = [
            float(one.mean(one.samples.evaluate(statistic) > critical)) for one in sweep.rules
        ]
        label = tr("the standard test", "le test usuel")
        return [Series(label, "model too", "line", sweep.values, powers)]


def roc(ask: Caller, role: Roc, case: Case, truth: float) -> Plot:
    """At the other inputs of one case, whose true point is marked."""
    alarms = np.sin(np.linspace(0.03, np.pi / 2 - 0.03, 40)) ** 2
    detections = ask(Cases({**case, role.false_alarm: float(one)} for one in alarms))
    area = number(np.trapezoid([0, *detections, 1], [0, *alarms, 1]), 2)
    model = tr("the model's value", "valeur du modèle")
    return Plot(
        tr(f"ROC curve of {ask.name}", f"Courbe ROC de {ask.name}"),
        named_values({name: case[name] for name in ask.parameters}, role.false_alarm),
        tr(f"The area under it is {area}.", f"L'aire sous la courbe vaut {area}."),
        Axis(tr("probability of a false alarm", "probabilité de fausse alarme"), ends=(0, 1)),
        Axis(tr("probability of detection", "probabilité de détection"), ends=(0, 1)),
        [
            Series(tr("your curve", "votre courbe"), "yours", "line", alarms, detections),
            Series(model, "model", "dots", [case[role.false_alarm]], [truth]),
            Series(tr("guessing", "décision au hasard"), "other", "line", [0, 1], [0, 1]),
        ],
    )
