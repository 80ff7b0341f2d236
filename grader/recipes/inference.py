"""Any confidence interval, and any test, that keeps its level and is of use.

The options are those of `on_average`. Levels are numbers, or functions of named values.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.checks.averages import Average, on_average
from grader.checks.protocol import Check
from grader.checks.roles import ConfidenceInterval, HypothesisTest
from grader.errors import AuthoringError
from grader.language import Text
from grader.models.data_law import DataLaw
from grader.models.inputs import as_function, by_name, combined, parameters
from grader.models.model import Model, Statistic
from grader.models.samples import Samples
from grader.models.strata import Guide, Simulations
from grader.numerics.interval import REALS
from grader.numerics.search import crossing
from grader.recipes.risk import Aim

_ANSWER = as_function("answer")
_SIDE = "#alternative"
_CALLS_A_TAIL, _CALLS_FOR_POWER = 500, 300  # in one setting
_TOTAL: Statistic = lambda data: data.sum(axis=1)  # noqa: E731


def _inverted_width(model: Model, pivot: Statistic, name: str, level: Any) -> Statistic:
    """The width of the set of values at which the pivot lies between its equal-tailed quantiles."""

    def width(law: DataLaw, data: Array, simulations: Simulations) -> Array:
        tail = (1 - law.value(as_function(level))) / 2
        # A simulated quantile is taken at the outer end of its error, in the student's favour.
        marks = simulations.quantiles(law, np.array([tail, 1 - tail])).diagonal()
        samples, over = Samples(model, law.setting, data), model.unknowns.get(name, REALS)
        named = {one: samples[one] for one in parameters(pivot)}

        def at(values: Any) -> Array:
            return np.asarray(by_name(pivot, {**named, name: values}))

        sign = np.sign(np.median(at(over.shifted(law[name], 0.1)) - at(law[name])))
        low, high = (
            crossing(lambda t, mark=mark: sign * (at(t) - mark) > 0, over, (len(data),))  # type: ignore[misc]
            for mark in marks
        )
        return np.abs(high - low)

    return width


def covers(
    model: Model,
    target: Aim,
    *,
    level: Any,
    width: Any,
    pivot: Statistic | None = None,
    guide: Statistic = _TOTAL,
    **options: Any,
) -> Check:
    """An interval (low, high) that holds the target with probability `level` at least.

    Its mean width is at most `width`. With a `pivot`, which names the target and is monotone in it,
    `width` is a multiple of the mean width of the pivot's exact equal-tailed interval.
    """
    aim, confidence = as_function(target), as_function(level)
    if pivot and not isinstance(target, str):
        raise AuthoringError('With a pivot, name the parameter: covers(model, "mu", ...).')
    misses = Average(
        combined(lambda ends, aim: (aim < ends[:, 0]) | (ends[:, 1] < aim), _ANSWER, aim),
        Text("probability of a miss", "probabilité de manquer le paramètre"),
        Text("it misses the true value too often", "il manque trop souvent la vraie valeur"),
        at_most=combined(lambda level: 1 - level, confidence),
        percent=True,
    )
    wide = Average(
        lambda answer: np.maximum(answer[:, 1] - answer[:, 0], 0),
        Text("mean width over the exact one", "largeur moyenne rapportée à la largeur exacte")
        if pivot
        else Text("mean width", "largeur moyenne"),
        Text(
            "it is safe, but too wide to be of use", "il est sûr, mais trop large pour être utile"
        ),
        at_most=width,
        per=_inverted_width(model, pivot, str(target), level) if pivot else None,
        cut=16,
    )
    claim = Text(
        "an interval that keeps its confidence level and is not needlessly wide",
        "un intervalle qui tient son niveau de confiance sans être inutilement large",
    )
    plan = Guide(pivot or guide, rare=misses.at_most, calls=2 * _CALLS_A_TAIL)
    check = on_average(model, claim, misses, wide, shape=lambda: (2,), guide=plan, **options)
    return check.playing(ConfidenceInterval(aim, confidence, plan)).hiding(*parameters(aim))


def rejects(
    model: Model,
    *,
    level: Any,
    null: Mapping[str, Any] | Sequence[Mapping[str, Any]],
    alternatives: Sequence[Mapping[str, Any]],
    power: Any,
    statistic: Statistic | None = None,
    guide: Statistic = _TOTAL,
    nuisance: Statistic | None = None,
    nuisance_where: Any = True,
    at: Sequence[Mapping[str, Any]] = ({},),
    **options: Any,
) -> Check:
    """A test, true where it rejects, of that level at `null` and that power at the alternatives.

    With a `statistic`, `power` is a share of the power of the test that rejects where it is large.
    `nuisance` is a second statistic on which wrong tests depend. It sharpens the level's estimate,
    for eight times the calls, in the settings that meet `nuisance_where`.
    """
    nulls = [null] if isinstance(null, Mapping) else list(null)

    def rival(law: DataLaw, data: Array, simulations: Simulations) -> Array:
        assert statistic
        changes = {name: law.value(as_function(one)) for name, one in nulls[0].items()}
        kept = np.array([1 - law.value(as_function(level))])
        critical = simulations.quantiles(law.at(**changes, **{_SIDE: 0}), kept)[1]
        return np.asarray(Samples(model, law.setting, data).evaluate(statistic) > critical)

    rejection: Callable[..., Any] = lambda answer: np.clip(answer, 0, 1)  # noqa: E731
    too_often = Average(
        rejection,
        Text("probability of rejecting", "probabilité de rejet"),
        Text(
            "it rejects a true null hypothesis too often",
            "il rejette trop souvent une hypothèse nulle vraie",
        ),
        at_most=level,
        where=combined(np.logical_not, as_function(_SIDE)),
        percent=True,
    )
    too_seldom = Average(
        rejection,
        Text("power over the standard test's", "puissance rapportée à celle du test usuel")
        if statistic
        else Text("power", "puissance"),
        Text(
            "it keeps its level, but lacks power", "il tient son niveau, mais manque de puissance"
        ),
        at_least=power,
        per=rival if statistic else None,
        where=as_function(_SIDE),
        percent=True,
    )
    sides = [
        {**one, _SIDE: side} for side, some in enumerate((nulls, alternatives)) for one in some
    ]
    side, at_null = as_function(_SIDE), _CALLS_A_TAIL * (1 if statistic else 2)
    plan = Guide(
        statistic or guide,
        rare=combined(lambda side, level: 1.0 if side else level, side, as_function(level)),
        calls=combined(lambda side: _CALLS_FOR_POWER if side else at_null, side),
        both_tails=statistic is None,
        second=nuisance,
        second_where=combined(
            lambda side, here: here and not side, side, as_function(nuisance_where)
        ),
    )
    everywhere = [{**values, **one} for values in at for one in sides]
    claim = Text(
        "the decision of a test that keeps its level and has the stated power",
        "la décision d'un test qui tient son niveau et a la puissance demandée",
    )
    check = on_average(model, claim, too_often, too_seldom, at=everywhere, guide=plan, **options)
    role = HypothesisTest(as_function(level), nulls[0], tuple(alternatives), statistic, plan)
    return check.playing(role).hiding(*(name for one in sides for name in one))
