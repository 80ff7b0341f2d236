"""Means over both the prior and the data, such as a Bayes risk.

Where the data are one number, the joint law is a table, on finer and wider grids until the mean
stops moving. Otherwise it is simulated.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.errors import NumericalError
from grader.models import rules
from grader.models.independent import Independent
from grader.models.inputs import Setting, by_name, parameters
from grader.models.laws import DiscreteLaw
from grader.models.model import Model, Statistic
from grader.models.posteriors import support
from grader.models.samples import Samples
from grader.numerics.derivatives import gradient
from grader.numerics.estimate import Estimate, as_estimate, pooled
from grader.numerics.quadrature import unless_inaccurate
from grader.numerics.search import climb, defined, last_above

_ACCURACY = 1e-5
# Points a grid, and how far below its peak the log-prior is followed.
_GRIDS = ((64, 36.0), (96, 40.0), (144, 44.0), (216, 48.0), (324, 52.0), (486, 56.0), (729, 60.0))
_TAIL = 1e-13


def expect(
    model: Model, setting: Setting, statistic: Statistic, rng: Generator, spread: float
) -> Estimate:
    """The statistic gets the parameters of each sample, and its `score` is the joint one."""
    if isinstance(model, Independent) and model.size(setting) == len(model.unknowns) == 1:
        with unless_inaccurate():
            return _by_table(model, setting, statistic, spread)
    names = list(model.priors or ())
    most = 2**10 if {"mmse", "posterior", "ml"} & set(parameters(statistic)) else 2**16
    points = rules.sobol_points(rng, len(names) + model.size(setting), most)
    uniforms, drawn = np.concatenate(points), dict(setting)
    for index, name in enumerate(names):
        drawn[name] = model.prior(drawn, name).quantile(uniforms[:, index : index + 1])
    theta = np.hstack([drawn[name] for name in model.unknowns]).squeeze()
    data = model.transform(model.at(setting, theta[:, None]), uniforms[:, len(names) :])
    values = _evaluate(statistic, Samples(model, setting, data), theta)
    return pooled(values.reshape(*points.shape[:2], *values.shape[1:]).mean(axis=1))


def _evaluate(statistic: Statistic, samples: Samples, theta: Array) -> Array:
    model, setting = samples.model, samples.setting
    names = [name for name in parameters(statistic) if name != "score" and name in samples]
    values = {name: samples[name] for name in names}
    values |= {name: model.at(setting, theta)[name] for name in model.hidden}
    if "score" in parameters(statistic):
        over = support(model, setting)
        room = np.minimum(theta - over.low, over.high - theta).clip(max=1)

        def log_joint(shift: float) -> Any:
            at = theta + shift * room
            given = model.log_likelihood(model.at(setting, at[:, None]), samples.data)
            return model.prior(setting).logpdf(at) + given

        values["score"] = gradient(log_joint, 0) / room
    return np.asarray(by_name(statistic, {**setting, **values}), dtype=float)


def _by_table(
    model: Independent, setting: Setting, statistic: Statistic, spread: float
) -> Estimate:
    previous: Array | float = np.nan
    for count, theta, prior in _prior_grids(model, setting):
        law, _ = next(model.laws(model.at(setting, theta)))
        if isinstance(law, DiscreteLaw):
            x, likelihood = law.table()
        else:
            ends = law.quantile(np.array([[_TAIL], [1 - _TAIL]]))
            x = np.linspace(ends.min(), ends.max(), count)
            likelihood = np.exp(law.logpdf(x[:, None])) * (x[1] - x[0])
        mass = likelihood * prior
        if abs(mass.sum() - 1) > _ACCURACY:
            continue
        outcome, column = np.nonzero(mass > 1e-300)
        mmse = (mass @ theta)[outcome] / mass.sum(axis=1)[outcome]
        samples = Samples(model, setting, x[outcome, None], {"mmse": mmse})
        found = np.tensordot(mass[outcome, column], _evaluate(statistic, samples, theta[column]), 1)
        if (np.abs(found - previous) <= _ACCURACY * np.maximum(np.abs(found), spread)).all():
            return as_estimate(found)
        previous = found
    raise NumericalError("the integral over the joint law did not converge")


def _prior_grids(model: Model, setting: Setting) -> Iterator[tuple[int, Array, Array]]:
    """Trapezoids on the stretched line, which converge geometrically on a smooth density."""
    prior, over = model.prior(setting), support(model, setting)
    if isinstance(prior, DiscreteLaw):
        values, masses = prior.table()
        yield from ((count, values, masses[:, 0]) for count, _ in _GRIDS)
        return

    def height(z: Array) -> Array:
        return defined(prior.logpdf(over.from_line(z)) + over.log_slope(z))

    peak, top = climb(height, over, np.empty((1, 0)), rounds=3)
    for count, depth in _GRIDS:
        low, high = (
            last_above(height, top - depth, peak, end)[1][0] for end in (-over.reach, over.reach)
        )
        if max(-low, high) >= over.reach:
            raise NumericalError("the prior does not vanish within the range of floats")
        z = np.linspace(low, high, count)
        theta, weights = over.from_line(z), np.exp(height(z) - top)
        # Floats cannot tell the last points from the end of a bounded support.
        inside = np.minimum(theta - over.low, over.high - theta) > 1e-10 * np.abs(theta)
        yield count, theta[inside], weights[inside] / weights.sum()
