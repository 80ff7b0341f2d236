"""The inputs on which a function is called, from plain ranges or from a model."""

from numpy.random import Generator

from grader.checks.protocol import Case
from grader.errors import AuthoringError
from grader.models.data_law import DataLaw
from grader.models.inputs import Inputs
from grader.models.model import Model
from grader.models.samples import SETTINGS, Samples, draw

PLAIN_CASES = 32


def checked(inputs: object) -> Inputs:
    if not isinstance(inputs, Inputs):
        raise AuthoringError(
            f"A check takes a model or Inputs(...) first, and was given {type(inputs).__name__}."
        )
    return inputs


def samples_of(model: Model, rng: Generator, settings: int | None = None) -> list[Samples]:
    """Each knows the `law` that it was drawn from."""
    drawn = draw(model, rng, settings or SETTINGS)
    for samples in drawn:
        samples.known["law"] = DataLaw(model, samples.setting, rng)
    return drawn


def cases_of(inputs: Inputs, rng: Generator, settings: int | None = None) -> list[Case]:
    if not isinstance(inputs, Model):
        return checked(inputs).settings(rng, settings or PLAIN_CASES)
    drawn = samples_of(inputs, rng, settings)
    return [{"law": one["law"], **case} for one in drawn for case in one.cases()]
