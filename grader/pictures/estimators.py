"""An estimator's sampling distribution, its variance and its risk."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from grader.arrays import Array
from grader.language import Text, tr
from grader.numerics.estimate import Estimate
from grader.pictures.caller import Caller
from grader.pictures.plot import (
    Axis,
    Plot,
    Role,
    Series,
    named_values,
    number,
    spans_decades,
    with_error,
)
from grader.pictures.study import Run, Scene, Study

_ML = Text("maximum likelihood (numerical)", "maximum de vraisemblance (numérique)")
_RIVAL = Text("the rival's risk", "risque du concurrent")
_MOST_ATOMS = 30
_RISK = Text("mean squared error", "erreur quadratique moyenne")
_SIZE = Text("sample size n", "taille n de l'échantillon")
_BARS = Text("bars: ± 2 standard errors", "barres : ± 2 erreurs types")


def run_on(scene: Scene, ask: Caller) -> Run:
    return scene.run(ask(scene.cases))


def caution(runs: Iterable[Run]) -> str:
    if not any(run.erratic for run in runs):
        return ""
    return tr(
        "rare extreme estimates dominate: the variance may be far larger, or infinite",
        "de rares valeurs extrêmes dominent : la variance peut être plus grande, voire infinie",
    )


def distribution(name: str, run: Run, study: Study) -> Plot:
    setting, mean = run.draw.batch.setting, run.mean
    centres, heights, discrete = _histogram(run.values, run.draw.weights)
    room = np.diff(centres).min() if len(centres) > 1 else abs(centres[0] - run.aim) / 4
    is_theta = np.array_equal(run.aim, setting.get("theta", ()))
    aim = f"{'θ' if is_theta else tr('target', 'cible')} = {number(run.aim)}"
    average = with_error(mean)
    deviation = number(np.sqrt(run.variance.value))
    height = tr("probability", "probabilité") if discrete else tr("density", "densité")
    return Plot(
        tr(f"Sampling distribution of {name}", f"Loi de l'estimateur {name}"),
        _joined(named_values(setting, *study.unmentioned), caution([run])),
        tr(
            f"Its mean is {average} and its standard deviation {deviation}, for {aim}.",
            f"Sa moyenne vaut {average} et son écart type {deviation}, pour {aim}.",
        ),
        Axis(
            tr("estimate", "estimation"),
            ends=(min(centres[0], run.aim) - room, max(centres[-1], run.aim) + room),
        ),
        Axis(height, ends=(0, 1.08 * heights.max())),
        [
            Series(tr("your estimates", "vos estimations"), "yours", "bars", centres, heights),
            Series(
                tr("their mean: ", "leur moyenne : ") + average, "yours", "vertical", mean.value
            ),
            Series(aim, "model", "vertical", run.aim),
        ],
    )


def _histogram(values: Array, weights: Array) -> tuple[Array, Array, bool]:
    """Centres, heights, and whether these are probabilities. The far tails are left out."""
    order = np.argsort(values)
    values, weights = values[order], weights[order]
    below = weights.cumsum() - weights / 2
    low, lower, upper, high = np.interp([0.005, 0.25, 0.75, 0.995], below, values)
    if reach := 4 * (upper - lower):
        low, high = max(low, lower - reach), min(high, upper + reach)
    atoms, groups = np.unique([float(f"{value:.6g}") for value in values], return_inverse=True)
    if len(atoms) <= _MOST_ATOMS or len(atoms) <= len(values) / 4:
        masses = np.bincount(groups, weights)
        kept = masses >= masses.max() / 200
        return atoms[kept], masses[kept], True
    edges = np.linspace(low, high, int(2 * np.cbrt(len(values))) + 3)
    masses = np.diff(np.interp(edges, values, below))
    return (edges[1:] + edges[:-1]) / 2, masses / np.diff(edges), False


def variance_against_bound(
    study: Study, ask: Caller, count: int, sizes: Sequence[int]
) -> Plot | None:
    """A model that is not regular has no bound."""
    if len(sizes) < 3 or np.ndim(study.setting().get("theta", ())):
        return None
    name, scenes = ask.name, [study.scene(count, n=size) for size in sizes]
    runs = [run_on(scene, ask) for scene in scenes]
    variances = [run.variance for run in runs]
    variance = _measured(tr("your variance", "votre variance"), "yours", sizes, variances)
    series = [variance]
    risks = np.array([run.risk.value for run in runs])
    if (risks > 1.05 * variance.y).any():
        label = tr("with the squared bias added", "augmentée du carré du biais")
        series.append(Series(label, "yours too", "line", sizes, risks))
    finding = tr(
        f"At n = {sizes[-1]} the variance is {number(variance.y[-1])}",
        f"Pour n = {sizes[-1]}, la variance vaut {number(variance.y[-1])}",
    )
    remarks = []
    bounds = [scene.bound for scene in scenes if scene.bound]
    if len(bounds) == len(runs):
        label = tr("Cramér-Rao bound, if unbiased", "borne de Cramér-Rao, en l'absence de biais")
        series.append(Series(label, "model", "line", sizes, bounds))
        finding += tr(" and the Cramér-Rao bound ", " et la borne de Cramér-Rao ")
        finding += number(bounds[-1])
    else:
        remarks.append(tr("no Cramér-Rao bound here", "pas de borne de Cramér-Rao ici"))
    return Plot(
        tr(f"Variance of {name} as n grows", f"Variance de {name} quand n croît"),
        _note(study, "n", *remarks, caution(runs)),
        f"{finding}.",
        _size_axis(sizes),
        Axis("variance", log=all(np.min(one.y) > 1e-20 * risks.max() for one in series)),
        series,
    )


def risk_against_rival(study: Study, ask: Caller, count: int, rival: Caller | None = None) -> Plot:
    """Along θ, or along n in a model without one. The rival meets the same samples."""
    along = "n" if np.ndim(study.setting().get("theta", ())) else "theta"
    places: Sequence[float] = study.thetas() if along == "theta" else study.sizes()
    name, scenes = ask.name, [study.scene(count, **{along: place}) for place in places]
    runs = [run_on(scene, ask) for scene in scenes]
    theirs = [(run_on(scene, rival) if rival else scene.rival).risk for scene in scenes]
    series = [
        _measured(
            name if rival else tr("your risk", "votre risque"),
            "yours",
            places,
            [r.risk for r in runs],
        )
    ]
    if all(np.isfinite(risk.value) for risk in theirs):  # maximum likelihood may not exist
        label = rival.name if rival else str(_RIVAL if study.estimation.rival else _ML)
        series.append(replace(_measured(label, "model", places, theirs), shape="line"))
    listed = (f"{one.label}{tr(':', ' :')} {', '.join(map(number, one.y))}." for one in series)
    risks = np.concatenate([one.y for one in series])
    log = spans_decades(risks, 30 if along == "theta" else 1)
    return Plot(
        tr(f"Risk of {name}", f"Risque de {name}"),
        _note(study, along, caution(runs)),
        f"{along.replace('theta', 'θ')} = {', '.join(map(number, places))} — {' '.join(listed)}",
        Axis("θ") if along == "theta" else _size_axis(places),
        Axis(str(_RISK), log, None if log else (0, 1.15 * risks.max())),
        series,
    )


def _note(study: Study, along: str, *remarks: str) -> str:
    values = named_values(study.setting(), along, *study.unmentioned)
    return _joined(values, str(_BARS).replace(" ", "\xa0"), *remarks)


def _joined(*remarks: str) -> str:
    return tr("; ", " ; ").join(filter(None, remarks))


def _size_axis(sizes: Sequence[float]) -> Axis:
    apart = np.diff(np.log(sizes)).min() > np.log(sizes[-1] / sizes[0]) / 8
    return Axis(str(_SIZE), log=True, ticks=sizes if apart else ())


def _measured(label: str, role: Role, places: Sequence[float], found: Sequence[Estimate]) -> Series:
    values, errors = np.array([(one.value, one.error) for one in found]).T
    return Series(label, role, "joined dots", places, values, errors)
