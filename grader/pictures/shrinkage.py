"""The risk of an estimator of a vector, over its rival's, as the vector moves away from 0."""

from functools import cache

import numpy as np

from grader.arrays import Array
from grader.checks.roles import Estimator
from grader.language import tr
from grader.models.inputs import Setting, by_name
from grader.models.model import Model
from grader.models.samples import Samples
from grader.numerics.interval import REALS
from grader.pictures.caller import Caller, Cases
from grader.pictures.plot import Axis, Plot, Series, number

_DISTANCES = np.array([0, 0.4, 0.8, 1.2, 1.7, 2.3, 3, 4, 5])  # in the rival's typical errors


def applies(model: Model, role: Estimator, case: Setting) -> bool:
    return bool(role.rival) and model.space == REALS and np.ndim(case.get("theta", 0)) == 1


class RelativeRisk:
    """Along the first axis, on samples that come in opposite pairs and are the same all along."""

    def __init__(self, model: Model, role: Estimator, case: Setting) -> None:
        assert role.rival
        self._model, self._target, self._rival = model, role.target, role.rival
        self._setting = {name: case[name] for name in (*model.ranges, "theta")}
        self._scenes = cache(self._drawn)

    def _losses(self, samples: Samples, estimates: Array) -> Array:
        squares = (estimates - by_name(self._target, samples.setting)) ** 2
        return np.asarray(squares.reshape(2, len(squares) // 2, -1).sum(axis=2).mean(axis=0))

    def _drawn(self, count: int) -> list[tuple[float, Samples, Cases, Array]]:
        model, axis = self._model, np.eye(len(self._setting["theta"]))[0]
        half = np.random.default_rng(0).random((count // 2, model.size(self._setting)))

        def scene(distance: float) -> tuple[float, Samples, Cases, Array]:
            at = model.at(self._setting, distance * axis)
            samples = Samples(model, at, model.transform(at, np.vstack([half, 1 - half])))
            theirs = self._losses(samples, samples.evaluate(self._rival))
            return distance, samples, Cases(samples.cases()), theirs

        return [scene(one) for one in _DISTANCES * np.sqrt(scene(0)[3].mean())]

    def plot(self, ask: Caller, count: int) -> Plot:
        points = []
        for distance, samples, cases, theirs in self._scenes(count):
            size = np.size(by_name(self._target, samples.setting))
            yours = self._losses(samples, ask(cases, size))
            ratio = yours.mean() / theirs.mean()
            error = np.std(yours - ratio * theirs) / np.sqrt(len(yours)) / theirs.mean()
            points.append((distance, ratio, 2 * error))
        distances, ratios, margins = np.array(points).T
        first, top, size = number(ratios[0], 2), number(ratios.max()), len(self._setting["theta"])
        return Plot(
            tr(f"Risk of {ask.name}", f"Risque de {ask.name}"),
            tr(
                f"θ on the first of {size} axes; bars: ± 2 standard errors",
                f"θ sur le premier des {size} axes ; barres : ± 2 erreurs types",
            ),
            tr(
                f"It is {first} times the rival's at 0, and at most {top} times.",
                f"Il vaut {first} fois celui du rival en 0, et au plus {top} fois.",
            ),
            Axis(tr("distance of θ from 0", "distance de θ à 0")),
            Axis(tr("relative risk", "risque relatif"), ends=(0, 1.15 * max(1, ratios.max()))),
            [
                Series(
                    tr("your risk", "votre risque"),
                    "yours",
                    "joined dots",
                    distances,
                    ratios,
                    margins,
                ),
                Series(
                    tr("the rival's", "celui du rival"), "model", "line", distances[[0, -1]], [1, 1]
                ),
            ],
        )
