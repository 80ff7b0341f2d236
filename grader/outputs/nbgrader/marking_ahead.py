"""nbgrader takes students one by one. Their papers are examined ahead of it, on every core."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from grader.classroom.jobs import in_jobs

Key = TypeVar("Key")
Outcome = TypeVar("Outcome")


class Ahead(Generic[Key, Outcome]):
    """`expected` is only a forecast: what it lacks, or fails to give, is done when asked for."""

    def __init__(self, task: Callable[[Key], Outcome], expected: Sequence[Key]) -> None:
        self._task = task
        self._coming = set(expected)
        self._outcomes = in_jobs(task, expected, None)
        self._pairs = zip(expected, self._outcomes, strict=True)

    def take(self, wanted: Key) -> Outcome:
        with suppress(Exception):  # a dead job, or a fault that the task is about to raise again
            while wanted in self._coming:
                key, outcome = next(self._pairs)
                self._coming.remove(key)
                if key == wanted:
                    return outcome
        return self._task(wanted)

    def close(self) -> None:
        if not self._coming:
            next(self._outcomes, None)  # so that the jobs end in peace
        self._outcomes.close()
