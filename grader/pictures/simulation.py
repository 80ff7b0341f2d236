"""The law of an estimator, from as few calls as possible.

Samples cost little and calls cost much. So a large pool is sorted by its score, which a sensible
estimator follows closely, and one sample of each stratum stands for the others.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr, ndtri

from grader.arrays import Array
from grader.errors import NumericalError
from grader.models.data_law import DataLaw
from grader.models.estimation import ml
from grader.models.inputs import Setting
from grader.models.model import Model
from grader.models.samples import Samples
from grader.numerics.estimate import Estimate

_POOL = 8192
_MOST_NUMBERS = 2**21
_TAILS = 1.5  # strata are finer in the tails, where a variance is made


@dataclass(frozen=True)
class Draw:
    """Weighted samples under one setting, in the order of their strata."""

    batch: Samples
    weights: Array
    pool: int
    information: float | None

    def mean(self, values: Array) -> Estimate:
        """With two standard errors. Neighbouring strata tell the noise within each."""
        mean = self.weights @ values
        within = (self.weights[1:] * self.weights[:-1]) @ np.diff(values) ** 2 / 2
        return Estimate(mean, 2 * np.sqrt(within + self.weights @ (values - mean) ** 2 / self.pool))


def draw(model: Model, setting: Setting, count: int, rng: Generator) -> Draw:
    """About `count` samples, or fewer if they are very long."""
    scalar = np.ndim(setting.get("theta", ())) == 0
    law = DataLaw(model, setting, rng)
    information = law.information if scalar else None
    pool = min(_POOL, _MOST_NUMBERS // model.size(setting))
    if information is None:
        pool //= 4
    x = model.sample(setting, rng, pool)
    if not np.isfinite(x).all():
        raise NumericalError("the model's samples are not finite")
    if information is not None:
        x = x[np.argsort(model.score(setting, x))]
    elif scalar:
        x = x[np.argsort(ml(model, setting, x))]
    if pool <= 2 * count:
        edges = np.arange(pool + 1)
    else:
        edges = np.unique(pool * ndtr(_TAILS * ndtri(np.linspace(0, 1, count + 1))) // 1)
    chosen = rng.integers(edges[:-1], edges[1:])
    known = None if information is None else float(information)
    return Draw(Samples(model, setting, x[chosen]), np.diff(edges) / pool, pool, known)
