"""A student's written answer, less the prompt that a stub puts above it."""

from collections.abc import Iterator

from grader.bank.exercise import Exercise
from grader.display.mathematics import to_text
from grader.language import speaking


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


def own_words(prose: str, known_prompts: list[str]) -> str:
    """A prompt that was worded otherwise stays: better shown twice than an answer cut."""
    return min((prose, *_remainders(prose, known_prompts)), key=len).strip()


def _remainders(prose: str, known_prompts: list[str]) -> Iterator[str]:
    places = [index for index, character in enumerate(prose) if not character.isspace()]
    letters = "".join(prose.split())
    for prompt in ("".join(one.split()) for one in known_prompts):
        if letters.startswith(prompt):
            yield prose[places[len(prompt) - 1] + 1 :]
