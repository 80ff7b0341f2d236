"""Which exercise each of a student's files answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.bank.catalogue import Bank
from grader.bank.exercise import FILES
from grader.classroom.file_names import code_name, version
from grader.classroom.reports import Note
from grader.classroom.roster import Student
from grader.classroom.uploads import Upload, as_written
from grader.errors import AuthoringError, UnusableInputError
from grader.language import tr
from grader.running.matching import Asked, AskedByBank, match
from grader.running.submission import Submission

MAX_FILES_AN_EXERCISE = 10


@dataclass(frozen=True)
class Attribution:
    student: Student
    readable: dict[str, list[Upload]]  # by exercise, the latest first
    unreadable: dict[str, tuple[Upload, str]]  # by exercise, where a name tells it, with the cause
    notes: tuple[Note, ...]
    evident: frozenset[str]  # the exercises that no chance likeness of names can explain
    replaced: dict[str, list[Upload]] = field(default_factory=dict)  # by a later attempt


def attribute(student: Student, bank: Bank, expected: Sequence[str] = ()) -> Attribution:
    return attribute_among(student, AskedByBank(bank), expected)


def attribute_among(student: Student, asked: Asked, expected: Sequence[str] = ()) -> Attribution:
    """Exercises share names of functions. In doubt, a file answers one of the `expected`."""
    evident = set()
    readable: dict[str, list[Upload]] = defaultdict(list)
    unreadable: dict[str, tuple[Upload, str]] = {}
    notes = []
    latest_first = sorted(_own_work(student), key=lambda one: version(one.parts)[1], reverse=True)
    outcomes = [_exercise_of(upload, asked, expected) for upload in latest_first]
    start = int(bool(student.attempts))  # a module serves every attempt
    used = {tuple(name.split("/")[start:]) for upload, _ in outcomes for name in upload.uses}
    for upload, outcome in outcomes:
        match outcome:
            case Note("unused") if used & {upload.parts[start:], as_written(upload.parts)[start:]}:
                pass
            case Note() as note:
                notes.append(note)
                name = code_name(version(upload.parts)[0][-1])
                if note.kind == "unreadable" and name and name.stem in asked:
                    unreadable.setdefault(name.stem, (upload, note.text))
            case (exercise_id, is_evident):
                if is_evident:
                    evident.add(exercise_id)
                if not any(_is_copy(upload, other) for other in readable[exercise_id]):
                    readable[exercise_id].append(upload)
    for exercise_id, uploads in readable.items():
        if surplus := ", ".join(upload.name for upload in uploads[MAX_FILES_AN_EXERCISE:]):
            del uploads[MAX_FILES_AN_EXERCISE:]
            text = tr(
                f"Too many files answer {exercise_id}. Not graded: {surplus}.",
                f"Trop de fichiers répondent à {exercise_id}. Non corrigés : {surplus}.",
            )
            notes.append(Note("ambiguous", text))
    evident.update(unreadable)
    return Attribution(student, dict(readable), unreadable, tuple(notes), frozenset(evident))


def _own_work(student: Student) -> list[Upload]:
    """A handout or an nbgrader assignment may hold a bank, which comes back with the work."""
    folders = defaultdict(set)
    for upload in student.uploads:
        folders[upload.parts[:-1]].add(upload.parts[-1])
    return [
        upload
        for upload in student.uploads
        if upload.parts[-1] not in FILES
        or not {"about.toml", "exercise.py"} <= folders[upload.parts[:-1]]
    ]


def _exercise_of(
    upload: Upload, asked: Asked, expected: Sequence[str]
) -> tuple[Upload, tuple[str, bool] | Note]:
    """The upload with what reading it has told, and its exercise if it has one."""
    if upload.fault:
        return upload, Note("unreadable", _about(upload, upload.fault))
    if upload.copy is None:
        reason = tr(
            "Only .py, .ipynb and .zip files are read, with the data that they name.",
            "Seuls les fichiers .py, .ipynb et .zip sont lus, avec les données qu'ils nomment.",
        )
        return upload, Note("unused", _about(upload, reason))
    try:
        submission = upload.read()
    except UnusableInputError as error:
        return upload, Note("unreadable", _about(upload, str(error)))
    except Exception as error:  # a file that defeats our reader must not stop the class
        return upload, Note("unreadable", _about(upload, f"{type(error).__name__}: {error}"))
    uses = frozenset("/".join((*upload.parts[:-1], name)) for name in submission.siblings.files)
    upload = replace(upload, fingerprint=submission.digest, uses=uses)
    try:
        exercise_id = _match(submission, asked, expected)
    except AuthoringError:
        raise
    except UnusableInputError as error:
        return upload, Note("ambiguous", _about(upload, str(error)))
    if exercise_id is None:
        reason = tr(
            "Neither its name nor its functions are those of an exercise.",
            "Ni son nom ni ses fonctions ne sont ceux d'un exercice.",
        )
        return upload, Note("unused", _about(upload, reason))
    return upload, (exercise_id, _is_evident(submission, exercise_id, asked))


def _match(work: Submission, asked: Asked, expected: Sequence[str]) -> str | None:
    likely = {exercise_id: asked[exercise_id] for exercise_id in expected}
    try:
        found = match(work, asked)
    except UnusableInputError:
        if found := match(work, likely):
            return found
        raise
    if found and found not in expected and not _is_evident(work, found, asked):
        return match(work, likely) or found
    return found


def _is_evident(work: Submission, exercise_id: str, asked: Asked) -> bool:
    defined = work.attempted.intersection(asked[exercise_id])
    return exercise_id in Path(work.name).stem.lower() or 2 * len(defined) > len(asked[exercise_id])


def _is_copy(upload: Upload, other: Upload) -> bool:
    return (upload.digest, upload.fingerprint) == (other.digest, other.fingerprint)


def _about(upload: Upload, sentence: str) -> str:
    """The sentence, under the student's own name for the file rather than that of our copy."""
    if upload.copy and sentence.startswith(upload.copy.name):
        return upload.name + sentence.removeprefix(upload.copy.name)
    return f"{upload.name}{tr(':', ' :')} {sentence}"
