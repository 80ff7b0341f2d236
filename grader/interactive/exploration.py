"""`from grader import explore`: the law, the variance and the risk of any estimator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from grader.checks.roles import Estimator
from grader.display.rendering import render
from grader.errors import NumericalError, UnusableInputError
from grader.interactive.cells import interruptible
from grader.interactive.checking import bank_here, check_seed, language_here
from grader.language import speaking, tr
from grader.models.data_law import DataLaw
from grader.models.model import Model
from grader.pictures.estimators import caution
from grader.pictures.explore_arguments import by_position, check_values, named_check
from grader.pictures.exploring import Contender, Explorer
from grader.pictures.gallery import with_density_prior
from grader.pictures.plot import named_values, number, with_error
from grader.pictures.plot_geometry import Drawing
from grader.pictures.study import Run, Study


@dataclass(frozen=True, repr=False)
class Exploration:
    """Simulated figures. Shows itself as a table with plots in a notebook, else as text."""

    setting: Mapping[str, Any]
    bias: float
    variance: float
    mse: float
    crb: float | None  # for an unbiased estimator; None where the model gives no bound
    lang: str
    _runs: Mapping[str, Run] = field(compare=False)
    _drawings: Callable[[], Sequence[Drawing | str]] = field(compare=False)

    def _rows(self) -> list[list[str]]:
        labels = (tr("bias", "biais"), "variance", tr("mean squared error", "risque quadratique"))
        rows = [
            [name, *map(with_error, (run.bias, run.variance, run.risk))]
            for name, run in self._runs.items()
        ]
        if self.crb is not None:
            rows.append([tr("Cramér-Rao bound", "borne de Cramér-Rao"), "", number(self.crb), ""])
        return [["", *labels], *rows]

    def _note(self) -> str:
        margin = tr("simulated, ± 2 standard errors", "par simulation, ± 2 erreurs types")
        parts = named_values(self.setting), margin, caution(self._runs.values())
        return " · ".join(filter(None, parts))

    def __repr__(self) -> str:
        with speaking(self.lang):
            rows = self._rows()
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
            return "\n".join([*lines, self._note()])

    def _repr_html_(self) -> str:
        with speaking(self.lang), np.errstate(all="ignore"), interruptible():
            context = {"rows": self._rows(), "note": self._note(), "drawings": self._drawings()}
            return render("exploration.html.j2", **context)


def explore(
    estimator: Callable[..., object],
    model: str | Model,
    *,
    rival: Callable[..., object] | None = None,
    target: Callable[..., Any] | None = None,
    seed: int = 0,
    lang: str | None = None,
    bank: str | PathLike[str] | None = None,
    **values: ArrayLike,
) -> Exploration:
    """Simulate an estimator of one number: its bias, variance and risk, and plots of them.

    `model` is "exercise", "exercise.function", or one built with `grader.authoring`. `values`
    fix theta, n or any other of its names. The estimator and the `rival` receive the sample `x`
    and the other values that they name. `target` is what they estimate, as a function of theta.
    """
    lang = language_here(lang)
    with speaking(lang), np.errstate(all="ignore"), interruptible():
        _check_arguments(estimator, rival, target, seed)
        found: object = model
        estimation = Estimator()
        if isinstance(model, str):
            check = named_check(bank_here(bank), model, _name(estimator))
            found = check.model
            estimation = check.role if isinstance(check.role, Estimator) else estimation
        if target:
            estimation = Estimator(target, at=estimation.at)
        study = _study(found, estimation, values, seed)
        bayes = with_density_prior(study.model, study.setting())
        yours = _contender(_name(estimator), estimator, study)
        theirs = None
        if rival:
            theirs = _contender(
                "rival" if _name(rival) == yours.name else _name(rival), rival, study
            )
        try:
            explorer = Explorer(study, None if target else bayes, yours, theirs)
        except (NumericalError, ValueError, ArithmeticError) as error:
            place = named_values(study.setting())
            raise UnusableInputError(
                tr(
                    f"The model cannot be simulated with {place} ({error}).",
                    f"Le modèle ne peut pas être simulé pour {place} ({error}).",
                )
            ) from error
        run, bound = explorer.runs[yours.name], explorer.scene.bound
        bias, variance, mse = (float(one.value) for one in (run.bias, run.variance, run.risk))
    drawings = cache(lambda: list(explorer.drawings()))
    return Exploration(study.setting(), bias, variance, mse, bound, lang, explorer.runs, drawings)


def _check_arguments(estimator: object, rival: object, target: object, seed: object) -> None:
    given = [estimator, *(one for one in (rival, target) if one is not None)]
    if not all(map(callable, given)):
        raise UnusableInputError(
            tr(
                "The estimator, the rival and the target are functions, not called: "
                "explore(f, model), not explore(f(x), model).",
                "L'estimateur, rival et target sont des fonctions, à passer sans les appeler : "
                "explore(f, modèle), et non explore(f(x), modèle).",
            )
        )
    check_seed(seed)


def _aim(target: Callable[..., Any], law: DataLaw) -> Any:
    try:
        return np.asarray(law.value(target)) + 0.0
    except Exception as error:
        raise UnusableInputError(
            tr(
                "The target takes theta and returns a number, as in ",
                "La fonction target reçoit theta et renvoie un nombre, comme ",
            )
            + "target=lambda theta: 1 / theta."
        ) from error


def _study(model: object, estimation: Estimator, values: Mapping[str, Any], seed: int) -> Study:
    if not isinstance(model, Model):
        raise UnusableInputError(
            tr(
                'The model is a name such as "pareto_review", or an IID or a Bayes from '
                "grader.authoring.",
                'Le modèle est un nom tel que "pareto_review", ou un IID ou un Bayes de '
                "grader.authoring.",
            )
        )
    check_values(model, list(dict.fromkeys([*estimation.at, *model.ranges, "theta"])), values)
    fixed = {name: np.asarray(value) if np.ndim(value) else value for name, value in values.items()}
    study = Study(model, replace(estimation, at={**estimation.at, **fixed}), seed)
    setting = study.setting()
    if "theta" not in setting and not estimation.at:
        raise UnusableInputError(
            tr("Give theta a value, as in theta=2.", "Donnez une valeur à theta, comme theta=2.")
        )
    if np.ndim(_aim(estimation.target, DataLaw(model, setting, np.random.default_rng(0)))):
        raise UnusableInputError(
            tr(
                "Choose one number to estimate, as in target=lambda theta: theta[0].",
                "Choisissez un seul nombre à estimer, comme target=lambda theta: theta[0].",
            )
        )
    return study


def _contender(name: str, function: Callable[..., object], study: Study) -> Contender:
    names = (*study.model.parts(study.setting()), *dict(study.model.summaries), *study.setting())
    offered = [one for one in dict.fromkeys(names) if one not in study.model.hidden]
    return Contender(name, *by_position(function, offered))


def _name(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else tr("estimator", "estimateur")
