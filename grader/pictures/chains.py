"""The states that a student's step visits, against the law that it should preserve."""

import numpy as np

from grader.checks.roles import ChainStep
from grader.language import tr
from grader.models.inputs import Setting, by_name
from grader.models.scipy_laws import as_law
from grader.pictures.caller import Caller, Cases
from grader.pictures.plot import Axis, Plot, Series, named_values, number

_STEPS, _BARS = 12, 16  # the calls that a plot may count on make about 12 steps
_TAIL = 0.002


def histogram(ask: Caller, role: ChainStep, case: Setting, chains: int) -> Plot:
    """Chains start spread over the target, so a right step matches it even if it mixes slowly."""
    law, rng = as_law(by_name(role.law, case)), np.random.default_rng(0)
    setting = {name: value for name, value in case.items() if name.isidentifier()}
    states = [law.quantile((np.arange(chains) + 0.5) / chains)]
    for _ in range(_STEPS):
        starts = zip(states[-1], rng.spawn(chains), strict=True)
        states.append(ask(Cases({**setting, "x": x, "rng": own} for x, own in starts)))
    kept, moved = np.ravel(states[_STEPS // 3 :]), 100 * np.mean(np.diff(states, axis=0) != 0)

    low, high = law.quantile(np.array([_TAIL, 1 - _TAIL]))
    width = high - low
    low = law.support.low if low - law.support.low < width / _BARS else low
    edges, grid = np.linspace(low, high, _BARS + 1), np.linspace(low, high, 81)
    heights = np.histogram(kept, edges)[0] / (len(kept) * np.diff(edges))
    density = np.exp(law.logpdf(grid))
    yours, theirs = number(np.median(kept)), number(law.quantile(np.array([0.5]))[0])
    run = tr(
        f"{chains} chains of {_STEPS} steps, started from the target; {moved:.0f}% of steps move",
        f"{chains} chaînes de {_STEPS} pas, issues de la cible ; {moved:.0f} % des pas bougent",
    )
    return Plot(
        tr(f"States visited by {ask.name}", f"États visités par {ask.name}"),
        tr("; ", " ; ").join(filter(None, [named_values(setting, "x"), run])),
        tr(
            f"Their median is {yours}, and the target's is {theirs}.",
            f"Leur médiane vaut {yours}, et celle de la loi cible {theirs}.",
        ),
        Axis(tr("state", "état"), ends=(low - width / 50, high + width / 50)),
        Axis(tr("density", "densité"), ends=(0, 1.08 * max(heights.max(), density[1:-1].max()))),
        [
            Series(
                tr("your chains", "vos chaînes"),
                "yours",
                "bars",
                (edges[1:] + edges[:-1]) / 2,
                heights,
            ),
            Series(tr("target", "loi cible"), "model", "line", grid, density),
        ],
    )
