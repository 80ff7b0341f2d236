"""Any estimator under a model: its figures at once, and its plots when they are shown."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from grader.checks.value_text import as_code
from grader.errors import NumericalError, UnusableInputError
from grader.language import tr
from grader.models.model import Model
from grader.pictures import estimators
from grader.pictures.caller import COARSE, Allowance, Caller, NoPlotError
from grader.pictures.failed_plots import dispensable
from grader.pictures.gallery import View
from grader.pictures.plot import Plot
from grader.pictures.plot_geometry import Drawing, lay_out
from grader.pictures.posteriors import Posterior
from grader.pictures.study import Run, Scene, Study
from grader.running.live import LiveFunctions

_SECONDS = 20.0
_SIZES = (4, 8, 16, 32, 64)


@dataclass(frozen=True)
class Contender:
    name: str
    function: Callable[..., object]
    parameters: tuple[str, ...]


class Explorer:
    def __init__(
        self, study: Study, bayes: Model | None, yours: Contender, rival: Contender | None
    ) -> None:
        self._study, self._bayes = study, bayes
        allowance = Allowance(_SECONDS)
        callers = [
            Caller(LiveFunctions({one.name: one.function}), one.name, one.parameters, allowance)
            for one in (yours, rival)
            if one
        ]
        self._ask, self._rival = callers[0], callers[1] if rival else None
        for ask in callers:
            _run(study.scene(COARSE[1]), ask)  # learns its pace
        self._count, self._each = min(ask.counts() for ask in callers)
        self.scene = study.scene(self._count)
        self.runs: Mapping[str, Run] = {ask.name: _run(self.scene, ask) for ask in callers}

    def drawings(self) -> Iterator[Drawing | str]:
        """In place of a plot that the function prevents, the reason."""
        study, ask = self._study, self._ask
        views: list[View] = [
            partial(estimators.distribution, ask.name, self.runs[ask.name], study),
            partial(estimators.variance_against_bound, study, ask, self._each, _SIZES),
            partial(estimators.risk_against_rival, study, ask, self._each, self._rival),
            self._posterior,
        ]
        left_out = tr("A plot is left out. ", "Un tracé est omis. ")
        for view in views:
            with dispensable():
                try:
                    if plot := view():
                        yield lay_out(plot)
                except NoPlotError as error:
                    yield left_out + _explained(error)
                except (UnusableInputError, NumericalError, ValueError):
                    yield left_out + tr(
                        "The model does not reach the values of n or θ that it needs. Let n vary "
                        "in the model, or give it a range of θ: theta=Between(0.1, 0.9).",
                        "Le modèle n'atteint pas les valeurs de n ou de θ nécessaires. Laissez-y "
                        "varier n, ou donnez-lui un intervalle pour θ : theta=Between(0.1, 0.9).",
                    )

    def _posterior(self) -> Plot | None:
        if self._bayes is None:
            return None
        row, name = len(self.scene.cases) // 2, self._ask.name
        posterior = Posterior(self._bayes, self.scene.cases[row])
        return posterior.with_estimates(name, self.runs[name].values[row])


def _run(scene: Scene, ask: Caller) -> Run:
    try:
        return estimators.run_on(scene, ask)
    except NoPlotError as error:
        raise UnusableInputError(_explained(error)) from None


def _explained(error: NoPlotError) -> str:
    values = ", ".join(f"{name}={as_code(value)}" for name, value in error.arguments.items())
    return f"{error.name}{f'({values})' if values else ''}{tr(':', ' :')} {error}"
