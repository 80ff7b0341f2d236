"""The hidden side of a bank: references, other right answers, named mistakes, derivations."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from grader.bank.modules import run_file
from grader.bank.wording import QUESTION, WRITTEN, question_number, read_text, sections
from grader.errors import AuthoringError
from grader.language import LANGUAGES, Words, current_language

SOLVER = "invent"  # the package, in a solutions folder, that solves invented exercises


@dataclass(frozen=True)
class Right:
    """A right answer, written another way than the reference."""

    function: str
    name: str
    answer: Callable[..., object]


@dataclass(frozen=True)
class Wrong:
    """A realistic mistake. Students read its explanation, so that must not give the formula."""

    function: str
    name: str
    answer: Callable[..., object]
    explanation: Words


@dataclass(frozen=True)
class Derivation:
    """One question's worked solution, in Markdown with mathematics between dollar signs."""

    steps: str = ""
    written: str = ""  # the answer to the written part, where the author sets it apart

    @property
    def model_answer(self) -> str:
        return self.written or self.steps


_Variant = TypeVar("_Variant", Right, Wrong)


@dataclass(frozen=True)
class Solutions:
    """One exercise's files in a solutions folder."""

    folder: Path
    exercise_id: str

    @property
    def reference_file(self) -> Path:
        return self.folder / f"{self.exercise_id}.py"

    @property
    def variants_file(self) -> Path:
        return self.folder / "variants" / f"{self.exercise_id}.py"

    @property
    def written_file(self) -> Path:
        return self.folder / "written" / f"{self.exercise_id}.md"

    def worked_file(self, language: str) -> Path:
        return self.folder / "worked" / f"{self.exercise_id}.{language}.md"

    def derivations(self) -> dict[int, Derivation]:
        """By question, in the current language or else in the one that the author wrote."""
        found: dict[int, Derivation] = {}
        for language in (*LANGUAGES, current_language()):
            found |= read_derivations(self.worked_file(language))
        for number, answer in read_model_answers(self.written_file).items():
            known = found.get(number, Derivation())
            found[number] = replace(known, written=known.written or answer)
        return found

    def model_answer(self, question: int) -> str:
        """What a marker holds a written answer against. Empty if the bank gives nothing."""
        return self.derivations().get(question, Derivation()).model_answer

    @cached_property
    def reference(self) -> dict[str, Any]:
        return run_file(self.reference_file)

    @cached_property
    def _variants(self) -> dict[str, Any]:
        return run_file(self.variants_file) if self.variants_file.is_file() else {}

    @property
    def right(self) -> list[Right]:
        return self._listed(Right)

    @property
    def wrong(self) -> list[Wrong]:
        return self._listed(Wrong)

    def _listed(self, kind: type[_Variant]) -> list[_Variant]:
        name = kind.__name__.upper()
        listed = self._variants.get(name, [])
        if not isinstance(listed, list | tuple) or not all(
            isinstance(one, kind) and callable(one.answer) for one in listed
        ):
            raise AuthoringError(
                f"{self.variants_file}: make {name} a list of {kind.__name__}(...), each with the "
                "function's name, a name of its own, then a function."
            )
        return list(listed)


def read_derivations(path: Path) -> dict[int, Derivation]:
    """A file of `worked/`. Questions with no text are left out."""
    found: dict[int, Derivation] = {}
    for heading, body in _questions(path):
        number = question_number(path, heading)
        if number in found:
            raise AuthoringError(f"{path}: keep one '## {heading}'.")
        steps, parts = sections(body, 3)
        if len(parts) > 1 or any(name not in WRITTEN for name, _ in parts):
            raise AuthoringError(
                f"{path}: under {heading}, keep no '###' heading but one '### {WRITTEN[0]}'."
            )
        found[number] = Derivation(steps, *(text for _, text in parts))
    return {number: one for number, one in found.items() if one.model_answer}


def read_model_answers(path: Path) -> dict[int, str]:
    """A file of `written/`, which has one language and may hold headings of any other kind."""
    return {
        int(numbered[1]): answer
        for heading, answer in _questions(path)
        if answer and (numbered := QUESTION.fullmatch(heading))
    }


def _questions(path: Path) -> list[tuple[str, str]]:
    return sections(read_text(path), 2)[1] if path.is_file() else []
