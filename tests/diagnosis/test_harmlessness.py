"""Diagnosis changes no mark, and takes little time whatever the function does."""

from dataclasses import replace

import pytest

from grader.bank.catalogue import Bank
from grader.bank.solutions import Solutions
from grader.content import EXERCISES
from grader.results import explaining
from grader.results.examination import Examination
from grader.running.live import LiveFunctions

PARETO = Bank()["pareto_review"]
SOLUTIONS = Solutions(EXERCISES.parent / "solutions", PARETO.id)


class Counting:
    """A callee that notes how many batches it is given."""

    def __init__(self, callee):
        self._callee, self.obstacle, self.batches = callee, callee.obstacle, 0

    def select(self, *arguments):
        return self._callee.select(*arguments)

    def call(self, *arguments):
        self.batches += 1
        return self._callee.call(*arguments)


def test_a_right_answer_gets_no_diagnosis_and_no_further_call():
    callee = Counting(LiveFunctions(SOLUTIONS.reference))
    results = Examination(PARETO, 1).mark(callee, "")
    assert {(result.status, result.diagnosis) for result in results} == {("pass", "")}
    assert callee.batches == len(results)


@pytest.mark.parametrize("wrong", SOLUTIONS.wrong, ids=lambda one: f"{one.function}-{one.name}")
def test_a_diagnosis_is_all_that_is_added_to_a_result(examination, wrong):
    examined = examination(f"{PARETO.id}.{wrong.function}", 1)
    callee = LiveFunctions({wrong.function: wrong.answer})
    [(bare, _)], [explained] = examined.judge_all(callee, ""), examined.mark(callee, "")
    assert replace(explained, diagnosis="") == bare


def test_the_mark_stands_if_diagnosis_breaks(examination, monkeypatch, caplog):
    examined, callee = (
        examination("pareto_review.ml", 1),
        LiveFunctions({"ml": lambda x, u: -SOLUTIONS.reference["ml"](x, u)}),
    )
    [explained] = examined.mark(callee, "")
    assert explained.diagnosis
    monkeypatch.setattr(explaining, "diagnose", lambda failing: 1 / 0)
    assert examined.mark(callee, "") == [replace(explained, diagnosis="")]
    assert "ZeroDivisionError" in caplog.text
