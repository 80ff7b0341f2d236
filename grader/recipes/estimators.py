"""Any estimator that has a stated property. The options are those of `on_average`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import eq
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.checks.averages import Average, on_average
from grader.checks.protocol import TOLERANCE, Check
from grader.checks.roles import THETA, Estimator
from grader.language import Text
from grader.models.data_law import DataLaw
from grader.models.inputs import as_function, by_name, combined, parameters
from grader.models.model import Model, Statistic
from grader.recipes.risk import Aim, regular_bound

_CUT = 16
_ANSWER = as_function("answer")

_MEAN = Text("mean", "moyenne")
_BIASED = Text("it is biased", "elle est biaisée")
_RISK = Text("mean squared error", "erreur quadratique moyenne")
_NOISY = Text("it is too noisy", "elle est trop dispersée")
_RATIO = Text("risk over the rival's", "risque rapporté à celui du rival")


def squared_error(estimator: Statistic, target: Aim) -> Statistic:
    def distance(estimates: Array, aim: Any) -> Array:
        return np.asarray(((estimates - aim) ** 2).reshape(len(estimates), -1).sum(axis=1))

    return combined(distance, estimator, as_function(target))


def _shaped_like(target: Aim) -> Callable[..., Any]:
    return combined(np.shape, as_function(target))


def unbiased(
    model: Model,
    target: Aim = THETA,
    *,
    within: float | None = None,
    variance: Any = None,
    **options: Any,
) -> Check:
    """Its variance is `within` a multiple of the Cramér-Rao bound, or else at most `variance`.

    Give neither only where it sees just a complete statistic, so that one function is unbiased.
    """
    aim = as_function(target)
    claim = Text("an unbiased estimate", "une estimation sans biais")
    if within is not None:
        claim = Text(
            f"{claim.en} whose variance is at most {within:g} times the Cramér-Rao bound",
            f"{claim.fr}, de variance au plus {within:g} fois la borne de Cramér-Rao",
        )

        def variance(law: DataLaw) -> Any:
            return within * regular_bound(law, target).through(lambda V: np.atleast_2d(V).trace())

    elif variance is not None:
        claim = Text(
            f"{claim.en} whose variance keeps the stated bound",
            f"{claim.fr}, dont la variance respecte la borne indiquée",
        )

    def along(values: Any) -> Any:
        """A vector is biased if a mixture of its entries, in no simple ratio, is."""
        size = np.shape(values)[-1]
        return values @ (np.sqrt(np.arange(size) + 2) * (-1) ** np.arange(size))

    def mixed(values: Any, aim: Any) -> Any:
        return along(values) if np.ndim(aim) else values

    def floor(law: DataLaw) -> float:
        """For a target near zero. It comes from the model, so that noise cannot raise it."""
        others = (
            model.settings(np.random.default_rng(0), 8)
            if set(model.ranges) >= set(parameters(aim))
            else [law.setting]
        )
        return (
            float(np.abs([np.max(np.abs(by_name(aim, one))) for one in others]).max() / 20) or 1.0
        )

    centre = combined(mixed, aim, aim)
    averages = [Average(combined(mixed, _ANSWER, aim), _MEAN, _BIASED, centre, centre, scale=floor)]
    if variance is not None:
        error = squared_error(_ANSWER, target)
        averages.append(Average(error, _RISK, _NOISY, at_most=variance, cut=_CUT))
    check = on_average(model, claim, *averages, shape=_shaped_like(target), **options)
    return check.playing(Estimator(aim))


def dominates(
    model: Model,
    rival: Statistic,
    target: Aim = THETA,
    *,
    for_each: Mapping[str, Sequence[Any]] | None = None,
    **options: Any,
) -> Check:
    """Its mean squared error never exceeds the rival's, and is lower somewhere.

    With `for_each={"n": [2, 3]}` it must be lower somewhere at each of those values.
    """
    yours, theirs = squared_error(_ANSWER, target), squared_error(rival, target)
    worse = Text("it can do worse than the rival", "elle peut faire moins bien que le rival")
    same = Text(
        "it is never worse than the rival, but never better either",
        "elle ne fait jamais moins bien que le rival, mais jamais mieux non plus",
    )
    gain = Average(yours, _RATIO, same, at_most=1 - 2 * TOLERANCE, per=theirs, somewhere=True)
    averages = [Average(yours, _RATIO, worse, at_most=1, per=theirs, cut=_CUT), gain]
    for name, values in (for_each or {}).items():
        for value in values:
            tie = Text(f"with {name} = {value}, {same.en}", f"pour {name} = {value}, {same.fr}")
            there = combined(partial(eq, value), as_function(name))
            averages.append(replace(gain, complaint=tie, where=there))
    claim = Text(
        "an estimate whose risk never exceeds the rival's, and is lower somewhere",
        "une estimation de risque jamais supérieur à celui du rival, et parfois inférieur",
    )
    at = options.get("at", [{}])
    check = on_average(model, claim, *averages, shape=_shaped_like(target), **options)
    return check.playing(Estimator(as_function(target), rival, at[len(at) // 2]))
