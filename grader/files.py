"""Writing a file so that an interruption leaves the old content or the new, never a part."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` if the block succeeds."""
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode(errors="backslashreplace"))


def remove_drafts(folder: Path) -> None:
    """Those that a killed process left. Nobody else may be writing in the folder."""
    for draft in folder.glob(f".{'[0-9a-f]' * 16}.draft"):
        draft.unlink()
