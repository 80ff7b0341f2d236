"""The method of moments, for a sample `x`.

`features` acts on each entry of `x`, may name other values, and gives an array or a tuple of them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.checks.equality import equals
from grader.checks.pointwise import Truth
from grader.checks.protocol import Check
from grader.checks.roles import Estimator
from grader.language import Text, Words
from grader.models.data_law import DataLaw, deviations
from grader.models.estimation import ml
from grader.models.independent import IID
from grader.models.inputs import by_name
from grader.numerics.derivatives import gradient
from grader.numerics.newton import root

__all__ = ["covariance", "limit_variance", "match", "of_model"]

Features = Callable[..., Any]

_ML = Text("the maximum-likelihood estimate", "l'estimation du maximum de vraisemblance")
_SAMPLE_MOMENT = Text("the sample's moment itself", "le moment empirique lui-même")
_OF_ML = Text(
    "the limit variance of maximum likelihood", "la variance limite du maximum de vraisemblance"
)
_OF_MOMENTS = Text(
    "the limit variance of the sample's moments", "la variance limite des moments empiriques"
)


def _stacked(law: DataLaw, features: Features, x: Array) -> Array:
    values = by_name(features, {**law.setting, "x": x})
    return np.stack(values if isinstance(values, tuple) else [values], axis=-1)


def _means(law: DataLaw, features: Features, points: Array) -> Array:
    """At many values of the parameter, whose entries lie along the last axis, in one quadrature."""
    model, rows = law.model, points.reshape(-1, points.shape[-1])
    assert isinstance(model, IID)
    laws, _ = next(model.laws(model.at(law.setting, rows if rows.shape[1] > 1 else rows[:, 0])))
    return laws.expect(lambda x: _stacked(law, features, x)).reshape(*points.shape[:-1], -1)


def _of_features(law: DataLaw, features: Features) -> Array:
    """Their covariance matrix, for one observation."""
    return law.at(n=1).variance(lambda x: _stacked(law, features, x[:, 0])).value


def covariance(law: DataLaw, features: Features) -> Array:
    """Of √n times the error of the moment estimator, in the limit: the delta method."""
    theta = np.atleast_1d(law["theta"])
    slopes = gradient(lambda at: _means(law, features, at), theta, law.model.space, 1e-4)
    sensitivity = np.linalg.inv(slopes)
    return np.asarray(sensitivity @ _of_features(law, features) @ sensitivity.T).squeeze()


def of_model(model: IID, features: Features) -> Check:
    def truth(law: DataLaw) -> Array:
        return _means(law, features, np.atleast_1d(law["theta"])).squeeze()

    claim = Text("the moments of one observation", "les moments d'une observation")
    return equals(model, truth, claim).hiding("n")


def match(model: IID, features: Features) -> Check:
    """Every sample must have a match, and one that is well conditioned: see `tamed`."""

    def truth(law: DataLaw, x: Array) -> Truth:
        observed = _stacked(law, features, x).mean(axis=1)
        start = np.tile(law["theta"], (len(x), 1))
        points = root(lambda at: _means(law, features, at) - observed, start, model.space)
        spread = deviations(covariance(law, features) / x.shape[1]) / 10
        rivals: dict[Words, Any] = {_ML: lambda: ml(model, law.setting, x)}
        if not np.ndim(law["theta"]):
            rivals[_SAMPLE_MOMENT] = observed[:, 0]
        return Truth(points.reshape(len(x), *np.shape(law["theta"])), spread, rivals=rivals)

    claim = Text(
        "the parameter under which the model has the sample's moments",
        "le paramètre pour lequel le modèle a les moments de l'échantillon",
    )
    return equals(model, truth, claim).playing(Estimator())


def limit_variance(model: IID, features: Features) -> Check:
    """For several parameters, the covariance matrix."""

    def truth(law: DataLaw) -> Truth:
        rivals: dict[Words, Any] = {
            _OF_ML: lambda: law.at(n=1).bound(),
            _OF_MOMENTS: lambda: _of_features(law, features).squeeze(),
        }
        return Truth(covariance(law, features), rivals=rivals)

    claim = Text(
        "the variance of the normal limit of √n times the moment estimator's error",
        "la variance de la limite normale de √n fois l'erreur de l'estimateur des moments",
    )
    return equals(model, truth, claim).hiding("n")
