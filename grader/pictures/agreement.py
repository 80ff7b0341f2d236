"""A function's values against the model's, on the calls that were marked."""

from collections.abc import Sequence

import numpy as np

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.pointwise import Pointwise
from grader.checks.protocol import TOLERANCE
from grader.language import tr
from grader.pictures.plot import Axis, Plot, Series, number, spans_decades

_MOST_POINTS = 60  # of each kind
_FEWEST_VALUES = 3  # fewer, as for a yes or a no, make no picture


def agreement(name: str, judge: Pointwise, answers: Sequence[Answer]) -> Plot | None:
    """Inputs are not shown, so the plot is no graph of the formula."""
    rows = []
    for case, (answer, value) in enumerate(zip(answers, judge.values, strict=True)):
        if answer is not None and value is not None and answer.shape == value.shape:
            wrong = np.abs(answer - value) > TOLERANCE * judge.scales[case]
            if judge.error(case, answer) <= TOLERANCE:
                wrong, value = np.zeros_like(wrong), answer  # there may be several right answers
            rows.append(np.column_stack([value.ravel(), answer.ravel(), wrong.ravel()]))
    points = np.concatenate([np.empty((0, 3)), *rows])
    points = points[np.isfinite(points).all(axis=1)]
    right, wrong = (points[points[:, 2] == kind, :2] for kind in (0, 1))
    # Values that differ only by the model's own rounding count as one.
    grain = TOLERANCE * min(scale.min(initial=np.inf) for scale in judge.scales)
    if not len(wrong) or len(np.unique((points[:, 0] / grain).round())) < _FEWEST_VALUES:
        return None
    ends = np.array([points[:, 0].min(), points[:, 0].max()])
    series = [Series(tr("equality", "égalité"), "model", "line", ends, ends)]
    if len(right):
        series.append(Series(tr("agrees", "en accord"), "model", "dots", *_thinned(right).T))
    series.append(Series(tr("disagrees", "en désaccord"), "yours", "crosses", *_thinned(wrong).T))
    log = spans_decades(points[:, :2], 30)
    placed = np.log(points[:, :2]) if log else points[:, :2]
    if np.abs(np.diff(placed)).max() < np.ptp(placed) / 40:
        return None  # the crosses would sit on the line, and the answer would look right
    above, theirs, yours = int((wrong[:, 1] > wrong[:, 0]).sum()), *map(number, wrong[0])
    return Plot(
        tr(f"{name} against the model", f"{name} face au modèle"),
        tr(
            f"{len(wrong)} of {len(points)} values disagree",
            f"{len(wrong)} valeurs sur {len(points)} en désaccord",
        ),
        tr(
            f"Too high: {above}. Too low: {len(wrong) - above}. One is {yours} for {theirs}.",
            f"Trop grandes : {above}. Trop petites : {len(wrong) - above}. "
            f"L'une vaut {yours} au lieu de {theirs}.",
        ),
        Axis(tr("the model's value", "valeur du modèle"), log),
        Axis(tr("your value", "votre valeur"), log),
        series,
    )


def _thinned(points: Array) -> Array:
    return points[:: len(points) // _MOST_POINTS + 1]
