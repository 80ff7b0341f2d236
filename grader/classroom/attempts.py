"""Blackboard and Brightspace hand over every attempt. For each exercise, the last one counts."""

from collections.abc import Sequence
from dataclasses import replace

from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.classroom.attribution import Attribution
from grader.classroom.reports import Note
from grader.classroom.uploads import Upload
from grader.language import tr


def last_attempts(attribution: Attribution, bank: Bank) -> Attribution:
    """An exercise that a later attempt leaves out, or leaves untouched, keeps its earlier file."""
    attempts = attribution.student.attempts
    if not attempts:
        return attribution
    readable, replaced, notes = {}, {}, list(attribution.notes)
    for exercise_id, uploads in attribution.readable.items():
        rank = {upload: attempts.index(upload.parts[0]) for upload in uploads}
        begun = [upload for upload in uploads if _is_begun(upload, bank[exercise_id])]
        last = max(rank[upload] for upload in begun or uploads)
        # A later file with no function may still hold a written answer.
        readable[exercise_id] = [upload for upload in uploads if rank[upload] >= last]
        replaced[exercise_id] = [upload for upload in uploads if rank[upload] < last]
        counted = _names([upload for upload in uploads if rank[upload] == last])
        if older := _names(replaced[exercise_id]):
            text = tr(f"{counted} replaces {older}.", f"{counted} remplace {older}.")
            notes.append(Note("resubmitted", text))
        if blank := _names([upload for upload in uploads if rank[upload] > last]):
            text = tr(
                f"No function is written in {blank}, so {counted} counts.",
                f"Aucune fonction n'est écrite dans {blank} : c'est {counted} qui compte.",
            )
            notes.append(Note("resubmitted", text))
    return replace(attribution, readable=readable, replaced=replaced, notes=tuple(notes))


def _is_begun(upload: Upload, exercise: Exercise) -> bool:
    obstacles = map(upload.read().obstacle, (function.name for function in exercise.functions))
    return any(not one or one.kind not in ("untouched", "absent") for one in obstacles)


def _names(uploads: Sequence[Upload]) -> str:
    return ", ".join(upload.name for upload in uploads)
