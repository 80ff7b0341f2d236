"""Marking many files at once, on every core."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from dataclasses import dataclass

import psutil

from grader.classroom.assessing import assess
from grader.classroom.settling import unmarked
from grader.classroom.uploads import Upload
from grader.errors import AuthoringError
from grader.language import current_language, speaking
from grader.pictures.illustration import IN_A_CLASS
from grader.results.assessment import Assessment
from grader.results.examination import our_fault
from grader.results.result import Result
from grader.running.workers import Workers


@dataclass(frozen=True)
class Task:
    upload: Upload
    exercise_id: str


@dataclass(frozen=True)
class _Marker:
    workers: Workers
    assessments: Mapping[str, Assessment]
    language: str

    def __call__(self, task: Task) -> list[Result]:
        with speaking(self.language):
            return mark_upload(task.upload, self.assessments[task.exercise_id], self.workers)


_inherited: _Marker  # in a forked process: the prepared data hold closures, and cannot be pickled


def mark_upload(upload: Upload, assessment: Assessment, workers: Workers) -> list[Result]:
    """Whatever goes wrong with one file, the others are still graded."""
    try:
        submission = upload.read()
        return assess(submission, upload.origin, {0: assessment}, workers, IN_A_CLASS)[0]
    except AuthoringError:
        raise
    except Exception as error:
        reason = our_fault(error).reason
        return unmarked(assessment.exercise, assessment.functions, "grader_error", reason)


def mark_all(
    tasks: Sequence[Task], assessments: Mapping[str, Assessment], workers: Workers, jobs: int
) -> Generator[tuple[Task, list[Result]], None, None]:
    """Results as they come. Prepare the assessments first, or each job will do so again."""
    marker = _Marker(workers, assessments, current_language())
    jobs = max(min(jobs, len(tasks)), 1)
    pool: Executor
    if sys.platform == "linux" and jobs > 1:
        # Compiling and judging hold the GIL, so threads would leave most cores idle.
        fork = multiprocessing.get_context("fork")
        pool = ProcessPoolExecutor(jobs, fork, _become_job, (marker, os.getpid()))
        futures = {pool.submit(_mark_in_job, task): task for task in tasks}
    else:
        pool = ThreadPoolExecutor(jobs)
        futures = {pool.submit(marker, task): task for task in tasks}
    try:
        for future in as_completed(futures):
            yield futures.pop(future), future.result()
    finally:
        for job in multiprocessing.active_children() if futures else ():
            job.kill()
        # After an interruption, threads end as soon as the workers are closed.
        pool.shutdown(wait=not futures, cancel_futures=True)


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def _become_job(marker: _Marker, parent: int) -> None:
    from grader.running.linux.kernel import die_with_parent

    global _inherited
    _inherited = marker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent(parent)


def _mark_in_job(task: Task) -> list[Result]:
    return _inherited(task)
