"""From the marks of a student's files to the student's marks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.bank.assignment import Assignment, Selection
from grader.bank.exercise import Exercise
from grader.bank.signatures import Function
from grader.classroom.attribution import Attribution
from grader.classroom.file_names import version
from grader.classroom.reports import Kind, Note, StudentReport
from grader.classroom.uploads import Upload
from grader.language import tr
from grader.results.result import Result, Status

# The results of each file, one for each function that the assignment asks of its exercise.
Marks = Mapping[Upload, Sequence[Result]]


@dataclass(frozen=True)
class Settled:
    results: Sequence[Result]
    files: Sequence[Upload] = ()
    notes: Sequence[Note] = ()


def settle(attribution: Attribution, assignment: Assignment, marks: Marks) -> StudentReport:
    student = attribution.student
    results, files, notes = [], {}, list(attribution.notes)
    if student.late:
        notes.append(Note("late", tr("Handed in late.", "Rendu en retard.")))
    for selection in assignment:
        settled = _settle(attribution, selection, marks)
        results += [replace(result, student=student.name) for result in settled.results]
        files[selection.exercise.id] = tuple(upload.name for upload in settled.files)
        notes += [*settled.notes, *incidents(settled.results)]
        if settled.files and selection.functions:
            notes += nothing_ran(settled)
    used = {n for one in assignment.ids for u in attribution.readable.get(one, ()) for n in u.uses}
    for exercise_id in sorted(attribution.readable.keys() - files.keys()):
        names = _names([one for one in attribution.readable[exercise_id] if one.name not in used])
        text = tr(
            f"{names}: {exercise_id} is not part of this assignment.",
            f"{names} : {exercise_id} ne fait pas partie de ce devoir.",
        )
        notes += [Note("unused", text)] if names else []
    return StudentReport(student.name, tuple(results), tuple(notes), files, student.identity)


def unmarked(
    exercise: Exercise, functions: Iterable[Function], status: Status, reason: str, file: str = ""
) -> list[Result]:
    """The same outcome for every function, where none was called."""
    return [
        Result(file, exercise.id, one.question, one.name, status, one.points, reason=reason)
        for one in functions
    ]


def _settle(attribution: Attribution, selection: Selection, marks: Marks) -> Settled:
    exercise, functions, exercise_id = (
        selection.exercise,
        selection.functions,
        selection.exercise.id,
    )
    if uploads := attribution.readable.get(exercise_id):
        return choose(uploads, exercise_id, marks) if functions else Settled([], uploads[:1])
    if exercise_id in attribution.unreadable:
        upload, reason = attribution.unreadable[exercise_id]
        return Settled(unmarked(exercise, functions, "error", reason, upload.origin))
    reason = tr(
        f"No file was found for {exercise_id}.", f"Aucun fichier trouvé pour {exercise_id}."
    )
    return Settled(unmarked(exercise, functions, "todo", reason), notes=[Note("missing", reason)])


def choose(uploads: Sequence[Upload], exercise_id: str, marks: Marks) -> Settled:
    """A later version replaces an earlier one. Between unrelated files, doubt helps the student."""
    uploads = sorted(uploads, key=lambda one: version(one.parts)[1], reverse=True)
    attempts = [one for one in uploads if any(r.status != "todo" for r in marks[one])]
    latest: dict[tuple[str, ...], Upload] = {}
    notes = []
    for upload in attempts or uploads[:1]:
        newer = latest.setdefault(version(upload.parts)[0], upload)
        if version(newer.parts)[1] > version(upload.parts)[1]:
            text = tr(
                f"{newer.name} replaces {upload.name}.", f"{newer.name} remplace {upload.name}."
            )
            notes.append(Note("resubmitted", text))
        elif newer is not upload:
            latest[(*upload.parts, upload.digest)] = upload
    rivals = sorted(
        latest.values(), key=lambda one: (-sum(map(_hoped_for, marks[one])), -len(one.uses))
    )
    # Work may be split between files: what the best one leaves undone comes from the next.
    sources = [
        next((one for one in rivals if marks[one][index].status != "todo"), rivals[0])
        for index in range(len(marks[rivals[0]]))
    ]
    used = list(dict.fromkeys(sources))
    if len(used) > 1 or not all(_is_same_work(rivals[0], one, marks) for one in rivals[1:]):
        text = tr(
            f"Several files answer {exercise_id}: {_names(rivals)}. "
            f"The marks are those of {_names(used)}.",
            f"Plusieurs fichiers répondent à {exercise_id} : {_names(rivals)}. "
            f"Les notes sont celles de {_names(used)}.",
        )
        notes.append(Note("ambiguous", text))
    results = [replace(marks[one][index], file=one.origin) for index, one in enumerate(sources)]
    return Settled(results, used, notes)


def _is_same_work(best: Upload, other: Upload, marks: Marks) -> bool:
    """As are a notebook and the module from which it imports its answers."""
    pairs = zip(marks[best], marks[other], strict=True)
    agree = all(theirs.status in ("todo", ours.status) for ours, theirs in pairs)
    return agree and (other.name in best.uses or best.name in other.uses)


def _hoped_for(result: Result) -> float:
    """A grader error must not make a file lose to another, where it would go unseen."""
    return result.points if result.status == "grader_error" else result.score


def nothing_ran(settled: Settled) -> list[Note]:
    """A file in which no function gave an answer may be the wrong file, or a damaged one."""
    results = [one for one in settled.results if not one.excused]
    if not results or any(one.status not in ("todo", "error") for one in results):
        return []
    first = next((one for one in results if one.status == "error"), results[0])
    names = _names(settled.files)
    text = tr(
        f"No function of {names} gave an answer. {first.function}: {first.reason}",
        f"Aucune fonction de {names} n'a donné de réponse. {first.function} : {first.reason}",
    )
    return [Note("nothing ran", text)]


def incidents(results: Sequence[Result]) -> list[Note]:
    return [
        Note(
            _kind(result),
            f"{result.exercise}, {result.function}{tr(':', ' :')} "
            f"{result.incident or result.reason}",
        )
        for result in results
        if result.status == "grader_error" or result.crashed or result.blocked
    ]


def _kind(result: Result) -> Kind:
    if result.status == "grader_error":
        return "grader error"
    return "crashed" if result.crashed else "blocked"


def _names(uploads: Sequence[Upload]) -> str:
    return ", ".join(upload.name for upload in uploads)
