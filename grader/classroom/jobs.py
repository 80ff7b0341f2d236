"""Doing the same thing for every student, on every core."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, TypeVar

import psutil

from grader.language import current_language, speaking

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_LARGEST_BATCH = 8
_inherited: Callable[[int], Any]  # in a fork: prepared trials hold closures, and cannot be pickled


def in_jobs(
    task: Callable[[Item], Outcome], items: Sequence[Item], jobs: int | None
) -> Generator[Outcome, None, None]:
    """The outcomes, in order. `task` may run in a fork, so it must return all that it learns."""
    jobs, language = min(jobs or _usable_cores(), len(items)), current_language()
    if jobs <= 1:
        yield from map(task, items)
        return

    def numbered(index: int) -> Outcome:
        with speaking(language):
            return task(items[index])

    pool: Executor = ThreadPoolExecutor(jobs)
    if sys.platform == "linux":
        # Compiling and judging hold the GIL, so threads would leave most cores idle.
        fork = multiprocessing.get_context("fork")
        pool = ProcessPoolExecutor(jobs, fork, _become_job, (numbered, os.getpid()))
    batch = min(1 + len(items) // (32 * jobs), _LARGEST_BATCH)
    run = _run_inherited if sys.platform == "linux" else numbered
    try:
        yield from pool.map(run, range(len(items)), chunksize=batch)
    except BaseException:
        for job in multiprocessing.active_children():
            job.kill()
        pool.shutdown(wait=False, cancel_futures=True)  # threads end when their workers are closed
        raise
    pool.shutdown()


def _usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def _become_job(task: Callable[[int], Any], parent: int) -> None:
    from grader.running.linux.syscalls import die_with_parent

    global _inherited
    _inherited = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent(parent)
    # Or the collector would copy the parent's pages, and walk each syntax tree many times.
    gc.freeze()
    gc.set_threshold(50_000)


def _run_inherited(index: int) -> Any:
    return _inherited(index)
