"""Marking one function of the bank, with no solutions at hand."""

from functools import cache, partial

import pytest

from grader.bank.catalogue import Bank
from grader.results.examination import Examination
from grader.running.live import LiveFunctions


@pytest.fixture(scope="package")
def examination():
    bank = Bank()

    @cache
    def examination(question, seed):
        exercise_id, name = question.split(".")
        exercise = bank[exercise_id]
        return Examination(exercise, seed, [one for one in exercise.functions if one.name == name])

    return examination


@pytest.fixture
def mark(examination):
    def mark(question, answer, seed=1):
        # A partial has no text to edit, which leaves only what the answers show.
        callee = LiveFunctions({question.split(".")[1]: partial(answer)})
        [result] = examination(question, seed).mark(callee, "")
        return result

    return mark
