"""Formulas for the bias, variance and risk of a stated estimator, held against its actual law."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import Check
from grader.checks.roles import THETA, Estimator, Target
from grader.errors import AuthoringError
from grader.language import Text, Words
from grader.models.data_law import DataLaw, covariance, deviations
from grader.models.inputs import as_function, combined, parameters, then
from grader.models.model import Model, Statistic
from grader.models.samples import Samples
from grader.numerics.estimate import Estimate
from grader.numerics.quadrature import DivergenceError
from grader.recipes.rivals import BOUND

__all__ = ["bayes", "bias", "efficiency", "mse", "unbiased_affine", "unbiased_multiple", "variance"]

_MEAN = Text("the estimator's mean", "la moyenne de l'estimateur")
_RAW = Text("the mean of the estimator's square", "la moyenne du carré de l'estimateur")
_MSE = Text("the mean squared error", "l'erreur quadratique moyenne")
_VARIANCE = Text("the estimator's variance alone", "la seule variance de l'estimateur")
_DEVIATION = Text("the estimator's standard deviation", "l'écart type de l'estimateur")
_UPSIDE_DOWN = Text("the error over the bound", "l'erreur divisée par la borne")
_SQUARED_BIAS = Text("the squared bias alone", "le seul carré du biais")
_OVER_VARIANCE = Text("the bound over the variance alone", "la borne divisée par la seule variance")
_UNCORRECTED = Text("the uncorrected estimate", "l'estimation non corrigée")

Aim = Target | str


def _errors(law: DataLaw, estimator: Statistic, target: Aim) -> tuple[Estimate, Estimate]:
    """The mean error, and the mean of its square."""
    return law.moments(estimator, law.value(as_function(target)))


def _trace(matrix: Estimate) -> Estimate:
    return matrix.through(lambda values: np.atleast_2d(values).trace())


def _bound(law: DataLaw, target: Aim) -> dict[Words, Any]:
    return {BOUND: lambda: law.bound(as_function(target))} if "theta" in law.setting else {}


def bias(model: Model, estimator: Statistic, target: Aim = THETA) -> Check:
    def truth(law: DataLaw) -> Truth:
        aim = law.value(as_function(target))
        try:
            mean, square = _errors(law, estimator, target)
        except DivergenceError:  # a bias needs no variance
            mean = law.mean(estimator) - aim
            square = mean.through(lambda values: np.multiply.outer(values, values))
        return Truth(mean, deviations(square.value) / 100, rivals={_MEAN: mean + aim})

    claim = Text("the estimator's mean error", "l'erreur moyenne de l'estimateur")
    return equals(model, truth, claim)


def variance(model: Model, estimator: Statistic, target: Aim = THETA) -> Check:
    """For a vector, the covariance matrix."""

    def truth(law: DataLaw) -> Truth:
        spread, aim = law.variance(estimator), as_function(target)
        rivals: dict[Words, Any] = {_RAW: lambda: law.moments(estimator)[1]}
        known = set(parameters(aim)) <= set(law.setting)
        if known and np.shape(law.value(aim)) * 2 == spread.value.shape:
            rivals[_MSE] = lambda: _errors(law, estimator, target)[1]
            rivals |= _bound(law, target)
        rivals[_DEVIATION] = lambda: deviations(spread.value)
        return Truth(spread, rivals=rivals)

    return equals(model, truth, Text("the estimator's variance", "la variance de l'estimateur"))


def mse(model: Model, estimator: Statistic, target: Aim = THETA) -> Check:
    def truth(law: DataLaw) -> Truth:
        aim = law.value(as_function(target))
        rivals: dict[Words, Any] = {
            _VARIANCE: lambda: _trace(law.variance(estimator)),
            _SQUARED_BIAS: lambda: np.sum((law.mean(estimator).value - aim) ** 2),
            **_bound(law, target),
        }
        squares = then(
            estimator, lambda values: ((values - aim) ** 2).reshape(len(values), -1).sum(1)
        )
        return Truth(law.mean(squares), rivals=rivals)

    claim = Text(
        "the estimator's mean squared error", "l'erreur quadratique moyenne de l'estimateur"
    )
    return equals(model, truth, claim)


def regular_bound(law: DataLaw, target: Aim) -> Estimate:
    if (bound := law.bound(as_function(target))) is None:
        raise AuthoringError("A Cramér-Rao bound needs a regular model: ask for another quantity.")
    return bound


def efficiency(model: Model, estimator: Statistic, target: Aim = THETA) -> Check:
    """The Cramér-Rao bound over the mean squared error, for a scalar target."""

    def truth(law: DataLaw) -> Truth:
        bound, (mean, square) = regular_bound(law, target), _errors(law, estimator, target)
        rivals: dict[Words, Any] = {
            _OVER_VARIANCE: bound / covariance(mean, square),
            _UPSIDE_DOWN: square / bound,
        }
        return Truth(bound / square, rivals=rivals)

    claim = Text(
        "the Cramér-Rao bound over the estimator's mean squared error",
        "la borne de Cramér-Rao divisée par l'erreur quadratique moyenne de l'estimateur",
    )
    return equals(model, truth, claim, settings=16)  # it often depends on n alone


def _corrected(
    model: Model, estimator: Statistic, claim: Words, line: Callable[[DataLaw], tuple[Any, Any]]
) -> Check:
    def truth(law: DataLaw, data: Array) -> Truth:
        slope, offset = line(law)
        estimates = Samples(model, law.setting, data).evaluate(estimator)
        corrected = (estimates - offset) / slope
        return Truth(corrected, np.std(corrected.value) / 10, rivals={_UNCORRECTED: estimates})

    return equals(model, truth, claim).playing(Estimator())


def unbiased_multiple(model: Model, estimator: Statistic) -> Check:
    """The estimator times the constant, which may depend on n, that removes its bias."""
    claim = Text(
        "the multiple of the estimator whose mean is θ",
        "le multiple de l'estimateur dont la moyenne vaut θ",
    )
    return _corrected(model, estimator, claim, lambda law: (law.mean(estimator) / law["theta"], 0))


def unbiased_affine(model: Model, estimator: Statistic) -> Check:
    """The same with a constant added too. The estimator's mean must be affine in theta."""

    def line(law: DataLaw) -> tuple[Estimate, Estimate]:
        theta, other = law["theta"], float(model.line.shifted(law["theta"], 0.5))
        here, there = law.mean(estimator), law.at(theta=other).mean(estimator)
        slope = (there - here) / (other - theta)
        return slope, here - slope * theta

    claim = Text(
        "the affine function of the estimator whose mean is θ",
        "la fonction affine de l'estimateur dont la moyenne vaut θ",
    )
    return _corrected(model, estimator, claim, line)


def bayes(model: Model, estimator: Statistic) -> Check:
    """The squared error of an estimator of a scalar theta, averaged over the prior too."""
    claim = Text(
        "the estimator's squared error, averaged over the prior and the data",
        "l'erreur quadratique de l'estimateur, moyennée sur l'a priori et sur les données",
    )
    loss = combined(lambda guess, theta: (guess - theta) ** 2, estimator, THETA)
    return equals(model, lambda law: law.bayes_mean(loss), claim).hiding(*model.hidden)
