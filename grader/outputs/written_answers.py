"""A student's written answer, told apart from the prompt that a stub puts above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.bank.exercise import Exercise
from grader.classroom.prose import PROMPT_FOLLOWS
from grader.display.mathematics import to_text
from grader.language import speaking

# Lines up to the end of a sentence that leaves room on its line: a stub fills them to 86 columns.
_WRAPPED = re.compile(r"(?:(?:.{76,}|.*[^.?\n])\n(?!\n))*.*")


@dataclass(frozen=True)
class Answer:
    text: str
    # Probably the prompt, as an earlier stub worded it. It is shown, lest it be the student's.
    preamble: str = ""
    earlier_file: str = ""  # where it comes from, if the latest version has none


def prompts(exercise: Exercise) -> dict[int, list[str]]:
    """By question, in each language, as a notebook and as a script spell them."""
    found: dict[int, list[str]] = {}
    for language in exercise.languages:
        with speaking(language):
            for question in exercise.wording().questions:
                if question.written:
                    spellings = [question.written, to_text(question.written)]
                    found.setdefault(question.number, []).extend(spellings)
    return found


def own_words(prose: str, known_prompts: Sequence[str]) -> Answer:
    first, *passages = prose.split(PROMPT_FOLLOWS)
    texts, preambles = [first], []
    for passage in map(str.strip, passages):
        end = _end_of_prompt(passage, known_prompts)
        if end is None:
            end = len(_WRAPPED.findall(passage)[0])
            preambles.append(passage[:end])
        texts.append(passage[end:])
    distinct = dict.fromkeys(filter(None, map(str.strip, texts)))
    return Answer("\n\n".join(distinct), "\n".join(preambles))


def _end_of_prompt(passage: str, known_prompts: Sequence[str]) -> int | None:
    for prompt in sorted(known_prompts, key=len, reverse=True):
        if found := re.match(r"\s*".join(map(re.escape, prompt.split())), passage):
            return found.end()
    return None
