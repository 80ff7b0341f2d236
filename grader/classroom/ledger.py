"""What an output folder remembers between runs: its seed, and the marks of each file."""

import hashlib
import json
import sys
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import grader
from grader.bank.assignment import Selection
from grader.bank.solutions import Solutions
from grader.classroom.out_folder import FEEDBACK, LEDGER, SEED_FILE
from grader.errors import UnusableInputError
from grader.files import remove_drafts, write_whole
from grader.language import current_language, tr
from grader.plain_data import rebuilt, to_json
from grader.results.examination import secret_seed
from grader.results.result import Result


class Ledger:
    def __init__(self, out: Path, seed: int | None = None) -> None:
        self.out = out
        self._marks = out / LEDGER
        self.seed = self._recorded_seed() if seed is None else seed

    def open(self) -> None:
        """Record the seed, before any mark that depends on it."""
        self._marks.mkdir(parents=True, exist_ok=True)
        write_whole(self.out / SEED_FILE, f"{self.seed}\n")
        for folder in (self.out, self._marks, self.out / FEEDBACK):
            remove_drafts(folder)

    def __contains__(self, key: str) -> bool:
        return (self._marks / key).exists()

    def recall(self, key: str) -> list[Result] | None:
        try:
            return rebuilt(list[Result], json.loads((self._marks / key).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def record(self, key: str, results: Sequence[Result]) -> None:
        """A grader error is not kept, so that the next run tries again."""
        if not any(result.status == "grader_error" or result.incident for result in results):
            write_whole(self._marks / key, to_json(results))

    def keep_only(self, keys: Collection[str]) -> None:
        """The other marks are of older files, or were given under other conditions."""
        for path in self._marks.glob("[0-9a-f]" * 64):
            if path.name not in keys:
                path.unlink()

    def _recorded_seed(self) -> int:
        path = self.out / SEED_FILE
        try:
            return int(path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return secret_seed()
        except ValueError as error:
            raise UnusableInputError(
                tr(
                    f"{path} should hold one whole number. Give the seed of results.json with "
                    "--seed.",
                    f"{path} devrait contenir un entier. Donnez la graine de results.json avec "
                    "--seed.",
                )
            ) from error


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def conditions(selection: Selection, solutions: Path | None) -> str:
    """Changes whenever the same file and seed could get another mark or message."""
    files = sorted(path for path in selection.exercise.folder.iterdir() if path.is_file())
    if solutions:
        hidden = Solutions(solutions, selection.exercise.id)
        files += [path for path in (hidden.reference_file, hidden.variants_file) if path.is_file()]
    contents = [path.read_bytes() for path in files]
    return fingerprint(_software(), current_language(), selection.functions, contents)


@cache
def _software() -> str:
    """Our own code, and what is installed: a library added since can mend a student's import."""
    code = hashlib.sha256()
    for path in sorted(Path(grader.__file__).parent.rglob("*.py")):
        code.update(path.read_bytes())
    installed = {found.name for folder in sys.path for found in Path(folder).glob("*.dist-info")}
    return fingerprint(code.hexdigest(), sys.version, sorted(installed))
