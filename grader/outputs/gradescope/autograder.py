"""Grading one submission in Gradescope's container, within its time and memory."""

import json
import sys
import time
import traceback
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader.bank.assignment import Assignment, Selection
from grader.bank.catalogue import Bank
from grader.classroom.attribution import Attribution, attribute
from grader.classroom.roster import read_student
from grader.classroom.uploads import Upload
from grader.classroom.which_file_counts import Marks, settle, unmarked
from grader.files import write_whole
from grader.language import speaking, tr
from grader.outputs.gradescope import results_json
from grader.outputs.gradescope.zip_contents import EXERCISES, GRADING_SECONDS, PLAN, SETTINGS
from grader.results.assessment import Assessment, derived_seed
from grader.results.result import Result
from grader.running.limits import MIB, Limits
from grader.running.linux import landlock
from grader.running.workers import Workers

# What 768 MB leave beside the grader and the libraries.
_LIMITS = Limits(memory=300 * MIB)
# A container may get half a processor, and limits count CPU time.
_CLOCK_SECONDS_A_CPU_SECOND = 3


def run(root: Path, seconds: float = GRADING_SECONDS) -> None:
    """Write results.json again after each file, so that being killed loses little."""
    deadline = time.monotonic() + seconds
    settings = json.loads((root / "source" / SETTINGS).read_bytes())
    with speaking(settings["language"]):
        try:
            for document in _documents(root, settings["seed"], deadline):
                write_whole(root / "results" / "results.json", json.dumps(document))
        except Exception as error:
            traceback.print_exc()  # only instructors see it
            document = results_json.failure_document(f"{type(error).__name__}: {error}")
            write_whole(root / "results" / "results.json", json.dumps(document))


def _documents(root: Path, seed: int, deadline: float) -> Iterator[dict[str, Any]]:
    bank = Bank([root / "source" / EXERCISES])
    plan = Assignment.from_file(bank, root / "source" / PLAN)
    assignment = plan.automatic()
    hidden = [root / "source", root / "results", root / "submission"]
    with (
        TemporaryDirectory(prefix="rectoverso-") as scratch,
        Workers(True, hidden, limits=_LIMITS, other_user=True) as workers,
    ):
        student = read_student(root / "submission", Path(scratch))
        attribution = attribute(student, bank, plan.ids)
        if not landlock.version():
            # Code can then leave its inputs in /tmp, so they must be of no use to other code.
            work = (one.fingerprint for files in attribution.readable.values() for one in files)
            seed = derived_seed(seed, *sorted(work))
        for marks in _rounds(attribution, assignment, seed, workers, deadline):
            told = {file: [replace(one, incident="") for one in marks[file]] for file in marks}
            yield results_json.document(settle(attribution, plan, told), plan)
        for incident in {one.incident for file in marks for one in marks[file]} - {""}:
            print(incident, file=sys.stderr)  # only instructors see it


def _rounds(
    attribution: Attribution, assignment: Assignment, seed: int, workers: Workers, deadline: float
) -> Iterator[Marks]:
    """Each function gets an equal share of the time left; those that it cuts short try again.

    So endless loops cannot take the time of the functions that come after them.
    """
    files = {
        upload: selection
        for selection in assignment
        for upload in attribution.readable.get(selection.exercise.id, ())
    }

    def assessment(upload: Upload) -> Assessment:
        """Made anew each time: the trials of a whole bank would not fit in memory."""
        workers.forget_calls()
        return Assessment(files[upload].exercise, seed, files[upload].functions)

    marks = {upload: _not_reached(selection) for upload, selection in files.items()}
    pending = {upload: list(range(len(marks[upload]))) for upload in files}
    yield marks
    allowed = 0.0
    while count := sum(map(len, pending.values())):
        share = (deadline - time.monotonic()) / (count * _CLOCK_SECONDS_A_CPU_SECOND)
        if share <= allowed:
            break
        allowed = min(share, _LIMITS.longest_function_seconds)
        workers.limits = replace(_LIMITS, longest_function_seconds=allowed)
        for upload, indices in pending.items():
            for index, result in _mark(upload, assessment(upload), indices, workers):
                marks[upload][index] = result
                if time.monotonic() > deadline:
                    yield marks
                    return
            indices[:] = [index for index in indices if _cut_short(marks[upload][index], allowed)]
            yield marks
    for upload, results in marks.items():
        for index, result in _explain(upload, assessment(upload), results, workers, deadline):
            results[index] = result
        yield marks


def _mark(
    upload: Upload, assessment: Assessment, indices: list[int], workers: Workers
) -> Iterator[tuple[int, Result]]:
    with workers.load(upload.read()) as callee:
        for index in indices:
            name = assessment.functions[index].name
            yield index, assessment.marks(callee, upload.origin, [name])[0]


def _explain(
    upload: Upload, assessment: Assessment, marks: list[Result], workers: Workers, deadline: float
) -> Iterator[tuple[int, Result]]:
    """With the time that the marks have left, so that no mark can suffer from it."""
    submission = upload.read()
    with workers.load(submission) as callee:
        # Lost marks first, and among them those that cannot take long.
        for index, mark in sorted(enumerate(marks), key=lambda m: (m[1].score > 0, m[1].crashed)):
            if mark.file and time.monotonic() < deadline:
                yield index, assessment.explained([mark], callee, submission.digest)[0]


def _cut_short(result: Result, allowed: float) -> bool:
    return result.crashed and allowed < _LIMITS.for_calls(result.calls)


def _not_reached(selection: Selection) -> list[Result]:
    reason = tr(
        "Grading ran out of time or memory before this function. Remove endless loops and long "
        "computations, then submit again.",
        "Le temps ou la mémoire a manqué avant cette fonction. Retirez les boucles sans fin et les "
        "longs calculs, puis soumettez de nouveau.",
    )
    return unmarked(selection.exercise, selection.functions, "error", reason)
