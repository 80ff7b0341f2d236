"""`check --watch`: waiting for a student to save, and getting ready meanwhile."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from watchfiles import watch

from grader.cli.checking import Checking
from grader.handouts.student_folder import is_answer_file
from grader.language import tr

_QUIET_MS = 10  # after which a save is taken to be whole
_IDLE_MS = 50
_READYING_SECONDS = 0.03  # between two looks at the folder


def check_each_save(checking: Checking) -> None:
    saves = _saves([Path(path) for path in checking.paths])
    next(saves)  # from now on, none can be missed
    steps = _check(checking, None)
    for saved in saves:
        if saved:
            steps = _check(checking, saved)
            continue
        end = time.monotonic() + _READYING_SECONDS
        for _ in steps:
            if time.monotonic() > end:
                break


def _check(checking: Checking, saved: set[Path] | None) -> Iterator[None]:
    if not checking.as_json:
        click.clear()
    checking.run(saved)
    waiting = tr(
        "Save a file to check it again. Ctrl+C stops.",
        "Enregistrez un fichier pour le revérifier. Ctrl+C pour arrêter.",
    )
    click.secho(f"\n{waiting}", dim=True, err=True)
    return checking.getting_ready()


def _saves(paths: Sequence[Path]) -> Iterator[set[Path]]:
    """The files of each save, and an empty set whenever some time passes without one."""
    targets = {path.resolve() for path in paths}
    # Editors save by replacing a file, which would end a watch on the file itself.
    folders = {path if path.is_dir() else path.parent for path in targets}
    for changes in watch(
        *folders,
        watch_filter=None,
        recursive=False,
        step=_QUIET_MS,
        rust_timeout=_IDLE_MS,
        yield_on_timeout=True,
    ):
        touched = (Path(name) for _, name in changes)
        # An answer file may be a module that another imports.
        yield {path.resolve() for path in touched if path in targets or is_answer_file(path)}
