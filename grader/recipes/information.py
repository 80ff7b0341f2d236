"""Score, Fisher information, Cramér-Rao bound and efficiency, from the log-likelihood alone.

In a model that is not regular, none of them exists and the right answer is None.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.checks.equality import equals
from grader.checks.pointwise import Pointwise, Truth
from grader.checks.protocol import TOLERANCE, Check, Trial
from grader.checks.roles import THETA, Estimator, Target
from grader.language import Text, Words
from grader.models.data_law import DataLaw, deviations, inverse
from grader.models.estimation import ml
from grader.models.independent import IID
from grader.models.inputs import as_function
from grader.models.model import Model
from grader.numerics.derivatives import derivative
from grader.numerics.estimate import Estimate
from grader.recipes.rivals import BOUND, ML_ESTIMATE, SAMPLE_MEAN

__all__ = ["crb", "efficient", "fisher", "limit_variance", "score"]

_UNMOVED = 1e-6  # what numerical derivatives leave of a quantity that is free of theta
_SPARE = 16  # samples beyond those that a fit to the scores could use up

_FISHER = Text("the Fisher information", "l'information de Fisher")
_FISHER_OF_ONE = Text(
    "the Fisher information of one observation", "l'information de Fisher d'une seule observation"
)
_BOUND_OF_ONE = Text("the bound for one observation", "la borne pour une seule observation")
_BOUND_FOR_THETA = Text("the bound for θ itself", "la borne pour θ lui-même")
_LOG_LIKELIHOOD = Text("the log-likelihood itself", "la log-vraisemblance elle-même")


def _neighbours(law: DataLaw, but: Text) -> dict[Words, Any]:
    """The information and its inverse, of the sample and of one observation."""
    information = law.information
    if information is None:
        return {}
    found: dict[Words, Any] = {_FISHER: information, BOUND: lambda: information.through(inverse)}
    if "n" in law.setting and isinstance(law.model, IID):
        found[_FISHER_OF_ONE] = lambda: information / law["n"]
        found[_BOUND_OF_ONE] = lambda: information.through(inverse) * law["n"]
    return {name: one for name, one in found.items() if name != but}


def _score(law: DataLaw, data: Array) -> Estimate:
    theta = law.model.theta(law.setting)
    return derivative(lambda at: law.at(theta=at).log_density(data), theta, law.model.space)


def score(model: Model) -> Check:
    def truth(law: DataLaw, data: Array) -> Truth | None:
        if law.information is None:
            return None
        rivals: dict[Words, Any] = {_LOG_LIKELIHOOD: lambda: law.log_density(data)}
        return Truth(_score(law, data), deviations(law.information.value), rivals=rivals)

    claim = Text(
        "the derivative in θ of the log-likelihood", "la dérivée en θ de la log-vraisemblance"
    )
    return equals(model, truth, claim)


def fisher(model: Model) -> Check:
    claim = Text(
        "the variance of the whole sample's score", "la variance du score de tout l'échantillon"
    )
    return equals(
        model, lambda law: Truth(law.information, rivals=_neighbours(law, _FISHER)), claim
    )


def crb(model: Model, target: Target | str = THETA) -> Check:
    def truth(law: DataLaw) -> Truth:
        rivals: dict[Words, Any]
        rivals = _neighbours(law, BOUND) if target is THETA else {_BOUND_FOR_THETA: law.bound}
        return Truth(law.bound(as_function(target)), rivals=rivals)

    return equals(model, truth, BOUND)


def limit_variance(model: Model) -> Check:
    """Of the ML estimator of a regular model, and of Bayes estimators under a smooth prior."""

    def truth(law: DataLaw, n: int) -> Truth:
        variance = law.information and n * law.information.through(inverse)
        return Truth(variance, rivals=_neighbours(law, _BOUND_OF_ONE))

    claim = Text(
        "the variance of the normal limit of √n (θ̂ − θ)",
        "la variance de la limite normale de √n (θ̂ − θ)",
    )
    return equals(model, truth, claim).hiding("n")


def _corrected(law: DataLaw, scores: Array) -> Estimate:
    assert law.information is not None
    return law.information.through(lambda J: law["theta"] + np.dot(scores, inverse(J)))


def _spread(law: DataLaw) -> Array:
    assert law.information is not None
    return deviations(inverse(law.information.value))


def _moves_with_theta(laws: Sequence[DataLaw], data: Array) -> bool:
    """Whether θ + S/J differs between the first law and the others.

    Across a kink, quadrature gives J to a few digits only. An error in J moves θ + S/J by a
    multiple of S, so only what such multiples leave unexplained is held to full accuracy.
    """
    scores = [law.model.score(law.setting, data) for law in laws]
    here, *others = map(_corrected, laws, scores)

    def stacked(blocks: Iterable[Any]) -> Array:
        rows = (np.broadcast_to(one, here.value.shape).reshape(len(data), -1) for one in blocks)
        return np.vstack(list(rows))

    differences = [there - here for there in others]
    gaps = stacked(one.value for one in differences)
    errors = stacked(one.error for one in differences)
    sizes = stacked(np.abs(here.value) + _spread(laws[0]) for _ in others)
    steps = stacked(np.abs(here.value - law["theta"]) for law in laws[1:])
    if (np.abs(gaps) > TOLERANCE * (sizes + steps) + errors).any():
        return True
    own = [stacked(one * (one is other) for other in scores[1:]) for one in scores[1:]]
    multiples = np.hstack([stacked(scores[0] for _ in others), *own])
    kept = np.isfinite(gaps).all(axis=1)
    left = gaps[kept] - multiples[kept] @ np.linalg.lstsq(multiples[kept], gaps[kept], None)[0]
    return bool((np.abs(left) > (_UNMOVED * sizes + errors)[kept]).any())


def efficient(model: Model) -> Check:
    """An efficient estimator is θ + S/J, and exists only if that does not move with θ."""

    def truth(law: DataLaw, data: Array, rng: Generator) -> Truth | None:
        laws = [law, *(law.at(**setting) for setting in model.elsewhere(law.setting, rng, 2))]
        if any(one.information is None for one in laws):
            return None
        more = model.sample(law.setting, rng.spawn(1)[0], _SPARE + 4 * np.size(law["theta"]))
        if _moves_with_theta(laws, np.concatenate([data, more])):
            return None
        rivals: dict[Words, Any] = {
            SAMPLE_MEAN: lambda: data.mean(axis=1),
            ML_ESTIMATE: lambda: ml(model, law.setting, data),
        }
        return Truth(_corrected(law, model.score(law.setting, data)), _spread(law), rivals=rivals)

    claim = Text(
        "an unbiased estimate whose variance is the Cramér-Rao bound, if there is one",
        "une estimation sans biais dont la variance est la borne de Cramér-Rao, s'il en existe",
    )
    excess = Text("variance in excess of the CRB, over the CRB", "excès de variance sur la CRB")
    check = equals(model, truth, claim, excess=excess)
    return replace(check, prepare=lambda rng: _all_or_none(check.prepare(rng)), role=Estimator())


def _all_or_none(trial: Trial) -> Trial:
    """An estimator that is efficient on a part of the space only is not efficient."""
    assert isinstance(trial.judge, Pointwise)
    if all(value is not None for value in trial.judge.values):
        return trial
    return Pointwise((case, Truth(None)) for case in trial.cases).trial()
