"""Blackboard and Brightspace hand over every attempt. For each exercise, the last one counts."""

from dataclasses import replace

from grader.classroom.attribution import Attribution
from grader.classroom.reports import Note
from grader.language import tr


def last_attempts(attribution: Attribution) -> Attribution:
    """An exercise that a later attempt leaves out keeps its earlier file."""
    attempts = attribution.student.attempts
    if not attempts:
        return attribution
    readable, notes = {}, list(attribution.notes)
    for exercise_id, uploads in attribution.readable.items():
        last = max((upload.parts[0] for upload in uploads), key=attempts.index)
        readable[exercise_id] = [upload for upload in uploads if upload.parts[0] == last]
        if older := ", ".join(upload.name for upload in uploads if upload.parts[0] != last):
            newer = ", ".join(upload.name for upload in readable[exercise_id])
            text = tr(f"{newer} replaces {older}.", f"{newer} remplace {older}.")
            notes.append(Note("resubmitted", text))
    return replace(attribution, readable=readable, notes=tuple(notes))
