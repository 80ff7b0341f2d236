"""One exercise: a folder with `about.toml`, `exercise.py` and its text in each language."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.bank.modules import run_file
from grader.bank.signatures import Function, read_functions
from grader.bank.wording import Wording, read_text, read_wording
from grader.errors import AuthoringError
from grader.language import LANGUAGES, current_language

if TYPE_CHECKING:
    from grader.checks.protocol import Check

AUTHORS = {"rioul": "Olivier Rioul", "sabourin": "Anne Sabourin"}

EXAMPLES = "examples.json"
# All that students get of an exercise: by name, so that a solution left beside them stays behind.
FILES = ("about.toml", "exercise.py", EXAMPLES, *(f"{code}.md" for code in LANGUAGES))


@dataclass(frozen=True)
class About:
    """The content of `about.toml`."""

    questions: int  # how many numbered questions the statement must have
    source: str | None = None  # a key of AUTHORS
    chapter: int | None = None  # of Rioul's notes, or the part of Sabourin's slides
    page: int | None = None  # the slides have none
    ours: bool = False  # we wrote the questions; a source, if there is one, gives only a title
    numerical: list[str] | None = None  # the functions that have no closed form

    def __post_init__(self) -> None:
        kinds = {"questions": int, "source": str, "chapter": int, "page": int, "ours": bool}
        for key, value in vars(self).items():
            if value is not None and type(value) is not kinds.get(key, list):
                raise ValueError(f"{key} cannot be {value!r}")

    @property
    def is_original(self) -> bool:
        """Written for the built-in bank, on a topic that neither source sets."""
        return self.ours and self.source is None


def question(
    number: int, check: "Check", *, points: float = 1
) -> Callable[[Callable[..., Any]], "Check"]:
    """Ask for the decorated function under a question. The number and points must be literals."""
    from grader.checks.protocol import Check

    if not isinstance(check, Check):
        raise AuthoringError("Give a check made from a model, as in maximum.likelihood(model).")
    return lambda signature: check


@dataclass(frozen=True)
class Exercise:
    folder: Path
    references: Path | None = field(
        default=None, kw_only=True
    )  # where marks need a solutions folder

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def whole(self) -> "Exercise":
        """As the bank has it, where an assignment sets only a part."""
        return self

    @cached_property
    def about(self) -> About:
        path = self.folder / "about.toml"
        try:
            return About(**tomllib.loads(read_text(path)))
        except (OSError, ValueError, TypeError) as error:
            cause = str(error).removeprefix("About.__init__() ")
            raise AuthoringError(
                f"{path}: {cause}. It needs a line such as 'questions = 3', and may give "
                'source = "A. Author", chapter = 2 and page = 15.'
            ) from error

    @cached_property
    def functions(self) -> tuple[Function, ...]:
        return read_functions(self.folder / "exercise.py")

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(code for code in LANGUAGES if (self.folder / f"{code}.md").is_file())

    def wording(self) -> Wording:
        """The text in the current language, or in the only one that it was written in."""
        if not self.languages:
            raise AuthoringError(f"{self.folder}: write the statement in en.md or fr.md.")
        code = current_language() if current_language() in self.languages else self.languages[0]
        return read_wording(self.folder / f"{code}.md")

    @cached_property
    def checks(self) -> dict[str, "Check"]:
        """The check of each function. Runs `exercise.py`, and so imports the numerics."""
        path = self.folder / "exercise.py"
        names = run_file(path)
        for name in (one.name for one in self.functions if callable(names[one.name])):
            raise AuthoringError(
                f"{path}: {name} is defined again below its @question. Remove that."
            )
        return {function.name: names[function.name] for function in self.functions}
