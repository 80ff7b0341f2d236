"""The names in `grade`'s output folder, and the right to write there."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from grader.classroom.file_names import code_name
from grader.errors import UnusableInputError
from grader.language import tr

RESULTS, GRADES, CLASS_PAGE, FEEDBACK = "results.json", "grades.csv", "index.html", "feedback"
WRITTEN_PAGE, DOCUMENTS, ADJUSTMENTS = "written.html", "documents", "adjustments.csv"
SEED_FILE, LEDGER, REPORTS, _LOCK = "seed.txt", ".marks", ".students.jsonl", ".lock"
KEPT_PLAN = ".plan.toml"


@contextmanager
def claimed(out: Path, source: Path) -> Iterator[None]:
    """For this run alone. The system lifts the lock when the process ends, however it ends."""
    _refuse_anothers_folder(out, source)
    made = [folder for folder in (out, *out.parents) if not folder.exists()]
    out.mkdir(parents=True, exist_ok=True)
    with (out / _LOCK).open("ab") as lock:
        if not _acquire(lock) or not (out / _LOCK).exists():
            raise UnusableInputError(
                tr(
                    f"Another run is grading into {out}. Wait for it, or choose another --out.",
                    f"Une autre correction écrit dans {out}. Attendez qu'elle se termine, ou "
                    "choisissez un autre --out.",
                )
            )
        try:
            yield
        finally:
            if not (out / SEED_FILE).exists():  # the run was refused, and leaves no trace
                with suppress(OSError):
                    (out / _LOCK).unlink()
                    for folder in made:
                        folder.rmdir()


def _acquire(lock: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _refuse_anothers_folder(out: Path, source: Path) -> None:
    """Only the files of an earlier run may be replaced."""
    is_ours = (out / SEED_FILE).exists()
    holds_work = any(code_name(path.name) for path in out.glob("*")) and not is_ours
    if out.resolve() == source.resolve() or (
        holds_work and out.resolve().parent == source.resolve()
    ):
        raise UnusableInputError(
            tr(
                "--out must be neither the class's own folder nor a student's.",
                "--out ne doit être ni le dossier de la classe, ni celui d'un étudiant.",
            )
        )
    for name in (RESULTS, GRADES, CLASS_PAGE, FEEDBACK, WRITTEN_PAGE):
        if not is_ours and (out / name).exists():
            raise UnusableInputError(
                tr(
                    f"{out / name} would be overwritten, and no {SEED_FILE} shows that an earlier "
                    "run wrote it. Choose another folder for --out.",
                    f"{out / name} serait écrasé, et aucun {SEED_FILE} n'indique qu'il vient d'une "
                    "correction précédente. Choisissez un autre dossier pour --out.",
                )
            )
