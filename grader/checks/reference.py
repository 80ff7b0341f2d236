"""Where there is no model to judge by: the answer matches the instructor's hidden reference."""

from collections.abc import Sequence

from numpy.random import Generator

from grader.calls import Answer
from grader.checks.cases import cases_of
from grader.checks.protocol import DETECTS, Check, Trial, Verdict
from grader.errors import AuthoringError
from grader.language import Text, Words
from grader.models.inputs import Inputs

KIND = "reference"

_CLAIM = Text("what the statement asks for", "ce que demande l'énoncé")


def _unjudged(_: Sequence[Answer]) -> Verdict:
    raise AuthoringError("This check is judged only as part of an exercise, with its reference.")


def matches_reference(inputs: Inputs, claim: Words = _CLAIM) -> Check:
    """It only draws the inputs: `bank.hidden_reference` supplies their true values."""

    def prepare(rng: Generator) -> Trial:
        return Trial(cases_of(inputs, rng), _unjudged)

    return Check(KIND, claim, prepare, DETECTS, inputs)
