"""What an output folder remembers between runs: its seed, and the marks of each file."""

import hashlib
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

import grader
from grader.bank.assignment import Selection
from grader.bank.solutions import Solutions
from grader.errors import UnusableInputError
from grader.files import write_whole
from grader.language import current_language
from grader.results.examination import secret_seed
from grader.results.result import Result

SEED_FILE = "seed.txt"


class Ledger:
    def __init__(self, out: Path, seed: int | None = None) -> None:
        self.out = out
        self._marks = out / ".marks"
        self.seed = self._recorded_seed() if seed is None else seed

    def open(self) -> None:
        """Record the seed, before any mark that depends on it."""
        self._marks.mkdir(parents=True, exist_ok=True)
        write_whole(self.out / SEED_FILE, f"{self.seed}\n")

    def recall(self, key: str) -> list[Result] | None:
        try:
            return [Result(**fields) for fields in json.loads((self._marks / key).read_bytes())]
        except (OSError, ValueError, TypeError):
            return None

    def record(self, key: str, results: Sequence[Result]) -> None:
        """A grader error is not kept, so that the next run tries again."""
        if not any(result.status == "grader_error" or result.incident for result in results):
            write_whole(self._marks / key, json.dumps([asdict(result) for result in results]))

    def keep_only(self, keys: Iterable[str]) -> None:
        for path in set(self._marks.iterdir()) - {self._marks / key for key in keys}:
            path.unlink()

    def _recorded_seed(self) -> int:
        path = self.out / SEED_FILE
        try:
            return int(path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return secret_seed()
        except ValueError as error:
            raise UnusableInputError(
                f"{path} should hold one whole number. Give the seed of results.json with --seed."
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
