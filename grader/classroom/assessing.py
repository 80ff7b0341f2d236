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
) -> dict[Key, list[Result]]:
    """Two workers, which share neither memory nor files: one is marked, the other is quoted."""
    with workers.load(submission) as callee:
        marks = {key: one.marks(callee, file) for key, one in assessments.items()}
    work = submission.digest
    with workers.load(submission) as callee:
        illustrator = Illustrator(callee, effort)
        results = {
            key: one.explained(marks[key], illustrator, work) for key, one in assessments.items()
        }
        return {
            key: _illustrated(results[key], illustrator, one) for key, one in assessments.items()
        }


def _illustrated(
    results: list[Result], illustrator: Illustrator, assessment: Assessment
) -> list[Result]:
    """Plots are of the first trial shown, so they suit only the verdicts that come from it."""
    suited = [result for result in results if result.setting and not result.further]
    drawn = {one.function: one for one in illustrator.illustrated(assessment.shown, suited)}
    return [drawn.get(result.function, result) for result in results]
