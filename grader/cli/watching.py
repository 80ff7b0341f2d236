"""Waiting for a student to save."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from watchfiles import watch

from grader.handouts.student_folder import is_answer_file


def saves(paths: Sequence[Path]) -> Iterator[set[Path] | None]:
    """None as soon as no save can be missed, then the files of each save."""
    targets = {path.resolve() for path in paths}
    # Editors save by replacing a file, which would end a watch on the file itself.
    folders = {path if path.is_dir() else path.parent for path in targets}
    events = watch(
        *folders, watch_filter=None, recursive=False, yield_on_timeout=True, rust_timeout=100
    )
    next(events)
    yield None
    for changes in events:
        touched = (Path(name) for _, name in changes)
        if saved := {
            path.resolve()
            for path in touched
            if path in targets or is_answer_file(path)  # which may be a module that one imports
        }:
            yield saved
