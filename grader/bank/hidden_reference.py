"""True values for `matches_reference`: the reference for marks, stored examples for practice."""

import json
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from grader.bank.arguments import arguments
from grader.bank.exercise import EXAMPLES, Exercise
from grader.bank.signatures import Function
from grader.bank.solutions import Solutions
from grader.checks.pointwise import Pointwise, Truth
from grader.checks.protocol import Case, Trial
from grader.checks.reference import KIND
from grader.errors import AuthoringError
from grader.files import replacing


def referenced(exercise: Exercise) -> list[Function]:
    return [one for one in exercise.functions if exercise.checks[one.name].kind == KIND]


def reference_file(exercise: Exercise, solutions: Path | None) -> Path | None:
    """None if the exercise needs none. By default it is in the bank's own solutions folder."""
    if not referenced(exercise):
        return None
    path = Solutions(
        solutions or exercise.folder.parents[1] / "solutions", exercise.id
    ).reference_file
    if not path.is_file():
        raise AuthoringError(
            f"{path} is missing. {exercise.id} is marked against that reference, since students "
            "have its stored examples: give --solutions."
        )
    return path


def for_marks(exercise: Exercise, solutions: Path | None) -> Exercise:
    path = reference_file(exercise, solutions)
    return replace(exercise, references=path.parent) if path else exercise


def _solved(exercise: Exercise, function: Function, cases: Sequence[Case]) -> Iterator[Any]:
    assert exercise.references
    solutions = Solutions(exercise.references, exercise.id)
    for case in cases:
        given = deepcopy(arguments(case, function.parameters, function.whole))
        value = solutions.reference[function.name](*given)
        yield None if value is None else np.asarray(value)


def judged(trial: Trial, exercise: Exercise, function: Function) -> Trial:
    if exercise.references:
        values = map(Truth, _solved(exercise, function, trial.cases))
        return Pointwise(zip(trial.cases, values, strict=True)).trial()
    try:
        stored = json.loads((exercise.folder / EXAMPLES).read_bytes())[function.name]
        solved = [
            ({name: _revived(given[name]) for name in function.parameters}, Truth(value))
            for given, value in stored
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise AuthoringError(
            f"{EXAMPLES} has no usable examples for it. `rectoverso validate` writes that file, "
            "which is handed out with the exercise."
        ) from error
    return Pointwise(solved).trial()


def _revived(value: Any) -> Any:
    return np.array(value["array"], value["type"]) if isinstance(value, dict) else value


def _stored(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        raise AuthoringError("matches_reference takes only numbers and arrays as arguments.")
    return {"array": value.tolist(), "type": value.dtype.name}


def store_examples(exercise: Exercise) -> None:
    """Always the same inputs, so that the file changes only with the exercise."""
    examples = {}
    for function in referenced(exercise):
        cases = exercise.checks[function.name].prepare(np.random.default_rng(0)).cases
        names = function.parameters
        given = (
            dict(zip(names, arguments(one, names, function.whole), strict=True)) for one in cases
        )
        values = (
            one if one is None else one.tolist() for one in _solved(exercise, function, cases)
        )
        examples[function.name] = list(zip(given, values, strict=True))
    if examples:
        text = json.dumps(examples, default=_stored)
        with replacing(exercise.folder / EXAMPLES) as draft:
            draft.write_text(text, encoding="utf-8")
