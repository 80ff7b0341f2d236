"""An exercise's text in one language, read from `en.md` or `fr.md`."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from grader.errors import AuthoringError

_FENCED = r"^(?P<fence>```|~~~)(?s:.*?)^(?P=fence)"  # where a Python comment is no heading
QUESTION = re.compile(r"Question\s+(\d+)")
_FUNCTION = re.compile(r"`(\w+)`")
_HINT = ("Hint", "Indication")
WRITTEN = ("Written answer", "Réponse rédigée")


@dataclass(frozen=True)
class Question:
    """Every text is Markdown, with mathematics between dollar signs."""

    number: int
    statement: str
    docstrings: dict[str, str]
    written: str | None  # what to answer in prose, for an instructor to grade
    hints: tuple[str, ...]


@dataclass(frozen=True)
class Wording:
    title: str
    introduction: str
    questions: tuple[Question, ...]


def sections(text: str, level: int) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first heading of this level, then each heading with its text."""
    found = re.finditer(rf"(?m){_FENCED}|^ {{0,3}}#{{{level}}}[^\S\n]+(?P<heading>.*)$", text)
    headings = [one for one in found if one["heading"] is not None]
    starts = [*(one.start() for one in headings), len(text)]
    return text[: starts[0]].strip(), [
        (unicodedata.normalize("NFC", one["heading"].strip()), text[one.end() : end].strip())
        for one, end in zip(headings, starts[1:], strict=True)
    ]


def without_hints(text: str) -> str:
    """The text of a whole file, less its hints."""
    opening, questions = sections(text, 2)
    blocks = [opening]
    for heading, body in questions:
        statement, parts = sections(body, 3)
        blocks += [f"## {heading}", statement]
        blocks += [f"### {name}\n\n{part}" for name, part in parts if name not in _HINT]
    return "\n\n".join(filter(None, blocks)) + "\n"


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise AuthoringError(f"{path}: save the file as UTF-8.") from error


def read_wording(path: Path) -> Wording:
    before, titled = sections(read_text(path), 1)
    if before or len(titled) != 1:
        raise AuthoringError(f"{path}: start the file with its one title, such as '# My title'.")
    title, body = titled[0]
    introduction, questions = sections(body, 2)
    return Wording(title, introduction, tuple(_question(path, *part) for part in questions))


def question_number(path: Path, heading: str) -> int:
    numbered = QUESTION.fullmatch(heading)
    if not numbered:
        raise AuthoringError(f"{path}: write '## {heading}' as '## Question N'.")
    return int(numbered[1])


def _question(path: Path, heading: str, body: str) -> Question:
    number = question_number(path, heading)
    statement, parts = sections(body, 3)
    docstrings, written, hints = {}, None, []
    for name, text in parts:
        if function := _FUNCTION.fullmatch(name):
            if function[1] in docstrings:
                raise AuthoringError(f"{path}: keep one '### {name}' under {heading}.")
            docstrings[function[1]] = text
        elif name in _HINT:
            hints.append(text)
        elif name in WRITTEN and written is None:
            written = text
        else:
            raise AuthoringError(
                f"{path}: replace '### {name}' under {heading} with a function's name in "
                f"backquotes, '{_HINT[0]}' or (once) '{WRITTEN[0]}'."
            )
    return Question(number, statement, docstrings, written, tuple(hints))
