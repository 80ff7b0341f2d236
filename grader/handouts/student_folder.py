"""A student's folder: the stubs, and the language, bank and plan that it remembers."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from grader.bank.assigned import assigned_bank
from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank, open_bank
from grader.bank.exercise import Exercise
from grader.content import EXERCISES
from grader.errors import UnusableInputError
from grader.files import write_whole
from grader.language import LANGUAGES, current_language, tr

SETTINGS = "rectoverso.toml"
PLAN = "rectoverso-plan.toml"


@dataclass(frozen=True)
class Settings:
    lang: str = "en"
    bank: str = ""  # absolute, or relative to the folder
    no_builtin: bool = False
    written: bool = False  # in the folder that `grade` writes: written answers are marked

    def open_bank(self, folder: Path) -> Bank:
        """Its exercises are as the folder's plan sets them."""
        try:
            bank = open_bank(folder / self.bank if self.bank else None, alone=self.no_builtin)
        except UnusableInputError as error:
            path = folder / SETTINGS
            repair = tr(f"Correct `bank` in {path}.", f"Corrigez `bank` dans {path}.")
            raise UnusableInputError(f"{error} {repair}") from error
        if (folder / PLAN).is_file():
            return assigned_bank(bank, Assignment.from_file(bank, folder / PLAN))
        return bank


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS
    if not path.is_file():
        return Settings()
    try:
        settings = Settings(**tomllib.loads(path.read_text(encoding="utf-8-sig")))
        if settings.lang not in LANGUAGES:
            raise ValueError(f"lang = {settings.lang!r}")
        if not isinstance(settings.bank, str) or not isinstance(settings.no_builtin, bool):
            raise ValueError(f"bank = {settings.bank!r}, no_builtin = {settings.no_builtin!r}")
    except (OSError, ValueError, TypeError) as error:
        raise UnusableInputError(
            tr(
                f'{path} cannot be read ({error}). It needs only lang = "en" or lang = "fr".',
                f'{path} est illisible ({error}). Il suffit de lang = "fr" ou lang = "en".',
            )
        ) from error
    return settings


def write_settings(folder: Path, settings: Settings) -> None:
    if (folder / SETTINGS).is_file() and read_settings(folder) == settings:
        return
    lines = [
        tr(
            "# What rectoverso and pytest remember about this folder.",
            "# Ce que rectoverso et pytest retiennent de ce dossier.",
        ),
        *(f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in asdict(settings).items() if v),
    ]
    (folder / SETTINGS).write_text("\n".join(lines) + "\n", encoding="utf-8")


def remember_plan(folder: Path, assignment: Assignment, bank: Bank) -> None:
    """A folder may hold several weeks' work, so the plans of its other exercises stay."""
    earlier = Assignment.from_file(bank, folder / PLAN) if (folder / PLAN).is_file() else ()
    selections = {one.exercise.id: one for one in (*earlier, *assignment)}
    write_whole(folder / PLAN, Assignment(tuple(selections.values())).to_toml())


def options_for(exercise: Exercise) -> list[str]:
    """What a command typed in the current folder needs, to reach this exercise in this language."""
    here = read_settings(Path())
    options = [] if here.lang == current_language() else ["--lang", current_language()]
    own = exercise.folder.parents[1]
    if exercise.folder.parent != EXERCISES and not (here.bank and Path(here.bank).resolve() == own):
        options += ["--bank", str(own)]
    return options


def write_new(path: Path, text: str) -> bool:
    """Create the file, unless anything at all has that name."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make the folder, and turn a refusal to write there into a message."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise UnusableInputError(
            tr(f"Cannot write in {folder}: {error}", f"Écriture impossible dans {folder} : {error}")
        ) from error


def is_answer_file(path: Path) -> bool:
    """Hidden files are editors' and systems' own."""
    return path.suffix.lower() in (".py", ".ipynb") and not path.name.startswith(".")


def answer_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if is_answer_file(path) and path.is_file())
