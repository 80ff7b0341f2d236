"""The gate of the built-in bank: what `rectoverso validate` checks, an exercise a test."""

import pytest

from grader.audit.bank_files import stray_files
from grader.audit.validation import validate
from grader.bank.catalogue import Bank
from grader.content import EXERCISES

SOLUTIONS = EXERCISES.parent / "solutions"


@pytest.mark.parametrize("exercise", list(Bank()), ids=lambda exercise: exercise.id)
def test_exercise_passes_validation(exercise):
    audit = validate(exercise, SOLUTIONS)
    assert not audit.faults, "\n".join(audit.faults)
    assert not audit.gaps, "\n".join(audit.gaps)
    assert audit.accepted > 0
    assert audit.rejected > 0


def test_no_file_is_stray():
    assert list(stray_files(EXERCISES, SOLUTIONS)) == []
