"""The affine estimator of least mean squared error, of the summary `target` from the data `x`.

Only means and covariances matter, so a `Gaussian` model stands for any law that has them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.checks.conditions import Condition
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import Check
from grader.language import Text, Words
from grader.models.data_law import DataLaw, covariance
from grader.models.model import Model
from grader.recipes.least_squares import lowest

__all__ = ["estimate", "least_mse", "mse", "weights"]

_STRETCH = 10  # takes a sample far out, where a clipped estimator stops being affine

_UNCORRELATED = Text(
    "the weights that would suit uncorrelated observations",
    "les poids qui conviendraient à des observations décorrélées",
)
_SAMPLE_MEAN = Text("the sample mean", "la moyenne empirique")
_NO_INTERCEPT = Text(
    "the estimate that would suit centred variables",
    "l'estimation qui conviendrait à des variables centrées",
)
_BLIND = Text("the variance before any observation", "la variance avant toute observation")
_EXPLAINED = Text(
    "the variance that the observations explain", "la variance expliquée par les observations"
)


@dataclass(frozen=True)
class _Moments:
    """Of the observations, then the targets."""

    mean: Array
    covariance: Array
    shape: tuple[int, ...]  # of the weights: a row for each target, if there are several

    def errors(self, weights: Array) -> Array:
        """The coefficients of each target's error, on the observations and the targets."""
        rows = np.atleast_2d(weights)
        return np.hstack([-rows, np.eye(len(rows))])

    def mse(self, weights: Array) -> Array:
        return np.asarray(self.errors(weights) @ self.covariance @ self.errors(weights).T)

    def best(self) -> Array:
        size = self.shape[-1]
        count = len(self.mean) - size
        found = lowest(lambda a: np.diag(self.mse(np.tile(a, (count, 1)))), np.zeros(size))
        return found.point.reshape(self.shape)

    def correlations(self, weights: Array) -> Array:
        size, spreads = self.shape[-1], np.sqrt(np.diag(self.covariance))
        products = (self.errors(weights) @ self.covariance)[:, :size]
        return np.asarray(np.abs(products) / np.outer(spreads[size:], spreads[:size]))


def _moments(law: DataLaw) -> _Moments:
    shapes = []

    def both(x: Array, target: Array) -> Array:
        shapes.append((*target.shape[1:], x.shape[1]))
        return np.column_stack([x, target])

    mean, square = law.moments(both)
    return _Moments(mean.value, covariance(mean, square).value, shapes[0])


def weights(model: Model) -> Check:
    def truth(law: DataLaw) -> Truth:
        moments = _moments(law)
        size = moments.shape[-1]
        cross = moments.covariance[size:, :size].reshape(moments.shape)
        rivals: dict[Words, Any] = {_UNCORRELATED: cross / np.diag(moments.covariance)[:size]}
        return Truth(moments.best(), rivals=rivals, given={"moments": moments})

    orthogonal = Condition(
        lambda answer, moments: moments.correlations(answer),
        Text(
            "these weights leave an error that is still correlated with an observation",
            "ces poids laissent une erreur encore corrélée à une observation",
        ),
    )
    claim = Text(
        "the weights whose error is uncorrelated with every observation",
        "les poids dont l'erreur est décorrélée de chaque observation",
    )
    return equals(model, truth, claim, orthogonal, settings=12)


def estimate(model: Model) -> Check:
    """Of a scalar target."""

    def truth(law: DataLaw, x: Array, rng: Generator) -> Truth:
        moments = _moments(law)
        best, centre = moments.best(), moments.mean[:-1]
        far = centre + (x - centre) * rng.permutation([_STRETCH, *[1] * (len(x) - 1)])[:, None]
        spread = np.sqrt(moments.mse(best).item()) / 4
        rivals: dict[Words, Any] = {_SAMPLE_MEAN: far.mean(axis=1), _NO_INTERCEPT: far @ best}
        value = moments.mean[-1] + (far - centre) @ best
        return Truth(value, spread, rivals=rivals, given={"x": far})

    claim = Text(
        "the affine function of x whose error is centred and uncorrelated with every observation",
        "la fonction affine de x dont l'erreur est centrée et décorrélée de chaque observation",
    )
    return equals(model, truth, claim).hiding("target")


def least_mse(law: DataLaw) -> Array:
    moments = _moments(law)
    return moments.mse(moments.best()).squeeze()


def mse(model: Model) -> Check:
    """For several targets, the covariance matrix of the errors."""

    def truth(law: DataLaw) -> Truth:
        moments = _moments(law)
        least, blind = (
            moments.mse(one).squeeze() for one in (moments.best(), np.zeros(moments.shape))
        )
        return Truth(least, rivals={_BLIND: blind, _EXPLAINED: blind - least})

    claim = Text(
        "the second moment of the best affine estimator's error",
        "le moment d'ordre 2 de l'erreur du meilleur estimateur affine",
    )
    return equals(model, truth, claim, settings=12)
