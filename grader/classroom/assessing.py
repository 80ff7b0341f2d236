"""One submission's marks, verdicts and plots, for `grade` and nbgrader alike."""

from collections.abc import Mapping
from typing import TypeVar

from grader.pictures.illustration import Effort, Illustrator
from grader.results.assessment import Assessment
from grader.results.result import Result
from grader.running.submission import Submission
from grader.running.workers import Workers

Key = TypeVar("Key")


def assess(
    submission: Submission,
    file: str,
    assessments: Mapping[Key, Assessment],
    workers: Workers,
    effort: Effort,
    *,
    detailed: bool = False,
) -> dict[Key, list[Result]]:
    """Two workers, which share neither memory nor files: one is marked, the other is quoted.

    A pass needs no second worker, unless it is to be `detailed` with its measure and a plot.
    """
    with workers.load(submission) as callee:
        marks = {key: one.marks(callee, file) for key, one in assessments.items()}
    with workers.load(submission) as callee:
        illustrator, verdicts = Illustrator(callee, effort), {}
        for key, one in assessments.items():
            wanted = [mark for mark in marks[key] if detailed or mark.status != "pass"]
            verdicts[key] = one.explained(wanted, illustrator, submission.digest)
        for key, one in assessments.items():
            drawn = _illustrated(verdicts[key], illustrator, one)
            marks[key] = _updated(marks[key], _updated(verdicts[key], drawn))
    return marks


def _illustrated(
    results: list[Result], illustrator: Illustrator, assessment: Assessment
) -> list[Result]:
    """Plots are of the first trial shown, so they suit only the verdicts that come from it."""
    suited = [result for result in results if result.setting and not result.further]
    return illustrator.illustrated(assessment.shown, suited) if suited else []


def _updated(results: list[Result], newer: list[Result]) -> list[Result]:
    by_function = {result.function: result for result in newer}
    return [by_function.get(result.function, result) for result in results]
