"""Who is in a class, and what each of them handed in."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from grader.classroom.file_entries import Entry, folder_entries, zip_entries
from grader.classroom.file_names import code_name, is_zip
from grader.classroom.identity import Identity
from grader.classroom.lms_names import Owner, is_receipt, lms_owners
from grader.classroom.out_folder import GRADES, RESULTS, SEED_FILE
from grader.classroom.uploads import (
    ClassTooLargeError,
    Unpacker,
    Upload,
    across_attempts,
    as_written,
)
from grader.errors import UnusableInputError
from grader.language import tr
from grader.printable import one_line

Parts = tuple[str, ...]

_FILES_COMPARED = 12


@dataclass(frozen=True)
class Student:
    name: str  # printable, and no classmate's
    uploads: tuple[Upload, ...]
    identity: Identity = field(default_factory=Identity)
    attempts: tuple[str, ...] = ()  # if several are dated: the folder of each, the last one last

    @property
    def late(self) -> bool:
        return self.identity.late


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    remarks: tuple[str, ...]  # for the instructor, on what belongs to no one student


def read_roster(
    source: Path,
    scratch: Path,
    skip: Path | None = None,
    documents: bool = False,
    exercises: Container[str] = (),
) -> Roster:
    """Read a folder or a zip, and copy the code in it to `scratch`.

    `skip` is no student's folder, and none of the `exercises` is a student's name.
    """
    unpacker = Unpacker(scratch, documents)
    try:
        if source.is_dir():
            entries = list(folder_entries(source, skip, trusted=True))
            return _roster(source, entries, unpacker, exercises)
        with zip_entries(source) as entries:
            return _roster(source, entries, unpacker, exercises)
    except (UnusableInputError, ClassTooLargeError, OSError) as error:
        raise UnusableInputError(f"{source}: {error}") from error


def read_student(folder: Path, scratch: Path) -> Student:
    """One student, whose files are all those in `folder`."""
    files = (entry for entry in folder_entries(folder, trusted=False) if entry.is_file)
    uploads = Unpacker(scratch).uploads((Upload(f.parts, "/".join(f.parts)), f) for f in files)
    return Student(folder.name, tuple(map(_printable, uploads)))


def _roster(
    source: Path, entries: Sequence[Entry], unpacker: Unpacker, exercises: Container[str]
) -> Roster:
    root = source.as_posix()
    entries, remarks = _without_output_folders(entries)
    while wrapper := _wrapper(source, entries, exercises):
        root = f"{root}/{wrapper}"
        entries = [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    if root != source.as_posix():
        remarks.append(tr(f"The class was read from {root}.", f"La classe a été lue dans {root}."))
    owned: dict[Identity, list[tuple[Owner, Entry]]] = defaultdict(list)
    for owner, entry in _owned(entries, remarks):
        owned[replace(owner.identity, late=False)].append((owner, entry))
    if not owned:
        raise UnusableInputError(
            tr(
                "It holds no submission. Give a folder of student folders, or the zip that Moodle, "
                "Canvas, Blackboard or Brightspace gives.",
                "Il ne contient aucun rendu. Donnez un dossier qui en contient un par étudiant, "
                "ou le zip fourni par Moodle, Canvas, Blackboard ou Brightspace.",
            )
        )
    students = [
        _student(name, owned[identity], root, unpacker) for name, identity in _names(owned).items()
    ]
    if len(students) == 1 and sum(bool(one.copy) for one in students[0].uploads) > 1:
        name = students[0].name
        remarks.append(
            tr(
                f"{name} was read as one student. If it holds a class, give it as CLASS.",
                f"{name} a été lu comme un seul étudiant. Si c'est une classe, donnez-le en CLASS.",
            )
        )
    return Roster(tuple(students), tuple(map(one_line, remarks)))


def _without_output_folders(entries: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """What earlier runs wrote inside the class, and the folders that hold nothing else."""
    held: dict[Parts, set[str]] = defaultdict(set)
    for entry in entries:
        held[entry.parts[:-1]].add(entry.parts[-1])
    written = {SEED_FILE, RESULTS, GRADES}
    outputs = [
        folder
        for folder, names in held.items()
        if folder and SEED_FILE in names and (written <= names or names <= written)
    ]
    kept = [
        entry
        for entry in entries
        if not any(all(map(str.__eq__, entry.parts, folder)) for folder in outputs)
    ]
    return kept, [
        tr(
            f"{name} is an output folder, and was not read.",
            f"{name} est un dossier de résultats : il n'a pas été lu.",
        )
        for name in map("/".join, outputs)
    ]


def _owned(entries: Sequence[Entry], remarks: list[str]) -> Iterator[tuple[Owner, Entry]]:
    receipts = {
        e.parts[0]: _start(e)[:1000] for e in entries if is_receipt(e.parts[0]) and e.is_file
    }
    files, folders = _tops(entries)
    owners = lms_owners(files, folders, receipts)
    brightspace = any(owner.identity.platform == "brightspace" for owner in owners.values())
    for entry in entries:
        top = entry.parts[0]
        if top in owners:
            yield owners[top], Entry(entry.parts) if top in receipts else entry
        elif entry.parts[1:] or not entry.is_file:
            yield Owner(Identity(name=top)), entry
        elif path := PurePosixPath(top) if is_zip(top) else code_name(top):
            yield Owner(Identity(name=path.stem), top), entry
            if folders or owners:
                remarks.append(
                    tr(
                        f"{top} is in no folder: taken as {path.stem}'s.",
                        f"{top} n'est dans aucun dossier : attribué à {path.stem}.",
                    )
                )
        elif not (brightspace and top == "index.html"):
            remarks.append(
                tr(
                    f"{top} belongs to no student, and was not read.",
                    f"{top} n'appartient à aucun étudiant : il n'a pas été lu.",
                )
            )


def _start(entry: Entry) -> str:
    with suppress(UnusableInputError):
        return next(entry.chunks(), b"").decode(errors="replace")
    return ""


def _tops(entries: Iterable[Entry]) -> tuple[set[str], set[str]]:
    """The names of the files, and of the folders."""
    files: set[str] = set()
    folders: set[str] = set()
    for entry in entries:
        (files if entry.is_file and not entry.parts[1:] else folders).add(entry.parts[0])
    return files, folders


def _wrapper(source: Path, entries: Sequence[Entry], exercises: Container[str]) -> str | None:
    """The one folder that holds the class, unless it is rather the class's only student."""
    files, folders = _tops(entries)
    if len(folders) != 1 or any(map(_is_work, files)) or lms_owners(files, folders):
        return None
    top = folders.pop()
    inside = [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    files, folders = _tops(inside)
    owners = lms_owners(files, folders).values()
    if any(owner.plausible for owner in owners) or len({one.identity.name for one in owners}) > 1:
        return top
    if _wrapper(source, inside, exercises):
        return top
    if not folders and all(_stem(name) in exercises for name in filter(_is_work, files)):
        return None
    # Unzipped, two such files are more likely one student's draft and final version.
    if _most_rivals(inside, exercises) > (1 if source.is_file() else 2):
        return top
    holders = len(folders) + sum(map(is_zip, files))
    if (top == source.stem and holders + len(files) > 1) or (source.is_file() and holders > 1):
        return top
    # One student's folders hold different files, and classmates' the same.
    work = {(entry.parts[0], entry.parts[-1]) for entry in inside if _is_work(entry.parts[-1])}
    repeats = max(Counter(name for top, name in work if top != name).values(), default=0)
    return top if repeats > 1 or (folders and top == source.stem) else None


def _most_rivals(entries: Sequence[Entry], exercises: Container[str]) -> int:
    """How many loose files define the same function, under names that may each be a student's."""
    stems = [(_stem(e.parts[0]), e) for e in entries if not e.parts[1:] and code_name(e.parts[0])]
    if any(stem in exercises for stem, _ in stems):
        return 0
    authors: dict[str, set[str]] = defaultdict(set)
    for stem, entry in stems[:_FILES_COMPARED]:
        if not any(re.match(rf"{re.escape(other)}[\W_]", stem) for other, _ in stems):  # hw, hw_v2
            for function in re.findall(r"def (\w+)\(", _start(entry)):
                authors[function].add(stem)
    return max(map(len, authors.values()), default=0)


def _stem(name: str) -> str:
    return PurePosixPath(as_written((name,))[0]).stem


def _is_work(name: str) -> bool:
    return bool(code_name(name)) or is_zip(name)


def _names(identities: Iterable[Identity]) -> dict[str, Identity]:
    """A distinct name for each, in alphabetical order."""
    names: dict[str, Identity] = {}
    for identity in sorted(
        identities, key=lambda one: (one.label.casefold(), one.label, repr(one))
    ):
        label = one_line(identity.label)
        choices = itertools.chain([label], (f"{label}~{count}" for count in itertools.count(2)))
        names[next(name for name in choices if name not in names)] = identity
    return names


def _student(
    name: str, owned: Sequence[tuple[Owner, Entry]], root: str, unpacker: Unpacker
) -> Student:
    owners = sorted((owner for owner, _ in owned), key=lambda owner: owner.time)
    dates = list(dict.fromkeys(owner.date for owner in owners))
    ordered = len(dates) > 1 and all(owner.time for owner in owners)
    folders = {
        date: f"{tr('attempt', 'tentative')} ({number})" if ordered else date
        for number, date in enumerate(dates if dates[1:] else (), 1)
    }

    def upload(owner: Owner, entry: Entry) -> Upload:
        parts = tuple(filter(None, (owner.file, *entry.parts[1:]))) or entry.parts
        attempt = (folders[owner.date],) if folders else ()
        return Upload((*attempt, *parts), "/".join((root, *entry.parts)))

    # The last attempt first, so that it is never the one past a limit.
    files = sorted((one for one in owned if one[1].is_file), key=lambda o: o[0].time, reverse=True)
    uploads = unpacker.uploads((upload(owner, entry), entry) for owner, entry in files)
    identity = replace(owners[0].identity, late=any(owner.identity.late for owner in owners))
    if identity.platform == "folder":
        uploads = _unless_a_whole_class(uploads)
    if attempts := tuple(folders.values()) if ordered else ():
        uploads = across_attempts(uploads, attempts)
    return Student(name, tuple(map(_printable, uploads)), identity, attempts)


def _unless_a_whole_class(uploads: list[Upload]) -> list[Upload]:
    """A platform's download among the students' folders must not be marked as one of them."""
    files = {upload.parts[-1] for upload in uploads}
    folders = {part for upload in uploads for part in upload.parts[:-1]}
    owners = lms_owners(files, folders).values()
    if len({owner.identity.id for owner in owners if owner.plausible}) < 2:
        return uploads
    fault = tr(
        "It lies among the files of several students. Grade their folder or zip as a class.",
        "Il se trouve parmi les fichiers de plusieurs étudiants. Corrigez leur dossier ou leur zip "
        "comme une classe.",
    )
    return [Upload(uploads[0].parts, uploads[0].origin, fault=fault)]


def _printable(upload: Upload) -> Upload:
    return replace(upload, parts=tuple(map(one_line, upload.parts)), origin=one_line(upload.origin))
