"""Maximum likelihood."""

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.checks.cases import samples_of
from grader.checks.equality import equals
from grader.checks.optimum import Landscape, Massif, Maximum, Summit, on_samples, optimiser
from grader.checks.pointwise import Pointwise, Truth
from grader.checks.protocol import Check
from grader.checks.roles import Estimator, Summary
from grader.language import Text
from grader.models.estimation import landmarks
from grader.models.model import Model
from grader.models.samples import Samples
from grader.numerics.search import Heights

__all__ = ["likelihood", "plateau"]


def _landscape(samples: Samples) -> Landscape:
    heights, line = samples.log_likelihood, samples.model.line
    return Landscape(samples.cases(), heights, line, landmarks(samples.data))


def _massif(samples: Samples) -> Massif:
    model, setting = samples.model, samples.setting
    return Massif(
        samples.cases(),
        lambda theta, rows: model.log_likelihood(model.at(setting, theta), samples.data[rows]),
        model.space,
        setting["theta"],
        samples["ml"],
    )


def likelihood(model: Model) -> Check:
    def judge(rng: Generator) -> Pointwise:
        drawn = samples_of(model, rng)
        if np.ndim(model.theta(drawn[0].setting)):
            return on_samples(drawn, _massif, Summit)
        return on_samples(drawn, _landscape, Maximum)

    claim = Text(
        "a value of θ that maximises the likelihood, if there is one",
        "une valeur de θ qui maximise la vraisemblance, s'il en existe",
    )
    return optimiser(model, claim, judge).playing(Estimator())


def plateau(model: Model) -> Check:
    """The least and the greatest maximiser of the likelihood."""

    def truth(log_likelihood: Heights, data: Array) -> Truth:
        ends = Landscape((), log_likelihood, model.line, landmarks(data)).plateau()
        return Truth(ends, np.ptp(data) / 10)

    claim = Text(
        "the two ends of the set of maximisers", "les deux extrémités de l'ensemble des maximiseurs"
    )
    return equals(model, truth, claim).playing(Summary())
