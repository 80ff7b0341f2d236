"""The bank as it reads in a terminal: the index, a statement, a hint."""

import textwrap
from collections.abc import Iterator
from typing import Any

from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.bank.wording import Question
from grader.display.chapters import contents
from grader.display.credits import credit
from grader.display.mathematics import to_text
from grader.errors import UnusableInputError, did_you_mean
from grader.handouts.student_folder import options_for
from grader.language import tr
from grader.terminal.console import command_line, hanging, printable, styled, width


def title(exercise: Exercise) -> str:
    return to_text(exercise.wording().title)


def hint_command(exercise: Exercise, *position: int) -> str:
    return command_line("hint", exercise.id, *position, *options_for(exercise))


def index_rows(bank: Bank) -> list[dict[str, Any]]:
    return [
        {
            "id": exercise.id,
            "title": title(exercise),
            "page": exercise.about.page,
            "functions": [function.name for function in exercise.functions],
        }
        for exercise in bank
    ]


def index(bank: Bank) -> Iterator[str]:
    column = max((len(exercise.id) for exercise in bank), default=0) + 2
    for part in contents(bank):
        yield styled(part.title, bold=True)
        for chapter in part.chapters:
            if chapter.number:
                yield styled(f"{chapter.number:>3}. {chapter.title}", dim=True)
            for exercise in chapter.exercises:
                page = f" (p. {exercise.about.page})" if exercise.about.page else ""
                name = styled(f"     {exercise.id:<{column}}", "cyan")
                yield hanging(name, title(exercise) + page)
        yield ""
    yield f"{tr('To read one:', 'Pour en lire un :')} {command_line('show', 'ID')}"


def statement(exercise: Exercise) -> Iterator[str]:
    wording = exercise.wording()
    yield styled(title(exercise), bold=True)
    if source := credit(exercise):
        yield hanging("", source, dim=True)
    if wording.introduction:
        yield "\n" + _prose(wording.introduction)
    for question in wording.questions:
        yield "\n" + styled(f"Question {question.number}", bold=True)
        if question.statement:
            yield _prose(question.statement)
        for function in exercise.functions:
            if function.question == question.number:
                yield "\n  " + styled(function.name + function.signature, "cyan")
                yield _prose(question.docstrings.get(function.name, ""), indent=6)
        if question.written:
            yield "\n  " + styled(tr("Written answer", "Réponse rédigée"), "cyan")
            yield _prose(question.written, indent=6)
    start = command_line("start", ".", exercise.id, *options_for(exercise))
    yield f"\n{tr('To begin:', 'Pour commencer :')} {start}"
    yield f"{tr('For a hint:', 'Pour une indication :')} {hint_command(exercise)}"


def find_question(exercise: Exercise, wanted: str | None) -> Question:
    """By its number or by one of its functions; by default, the first that has a hint."""
    questions = exercise.wording().questions
    functions = {function.name: str(function.question) for function in exercise.functions}
    for question in questions:
        if wanted is None and question.hints:
            return question
        if wanted and str(question.number) == functions.get(wanted, wanted.lstrip("Qq")):
            return question
    if wanted is None:
        raise UnusableInputError(
            tr(f"{exercise.id} has no hints.", f"{exercise.id} n'a pas d'indication.")
        )
    numbers = ", ".join(str(question.number) for question in questions)
    raise UnusableInputError(
        tr(
            f"{exercise.id} has no question {wanted!r}: it has {numbers}.",
            f"{exercise.id} n'a pas de question {wanted!r} : ses questions sont {numbers}.",
        )
        + did_you_mean(wanted, functions)
    )


def hint(exercise: Exercise, question: Question, level: int) -> Iterator[str]:
    number, count = question.number, len(question.hints)
    if level > count:
        raise UnusableInputError(
            tr(
                f"Question {number} has no hint {level}: it has {count}.",
                f"La question {number} n'a pas d'indication {level} : elle en a {count}.",
            )
        )
    yield styled(
        tr(
            f"Question {number}, hint {level} of {count}",
            f"Question {number}, indication {level} sur {count}",
        ),
        bold=True,
    )
    yield _prose(question.hints[level - 1]) + "\n"
    if level < count:
        following = hint_command(exercise, number, level + 1)
        yield f"{tr('Still stuck?', 'Indication suivante :')} {following}"
    else:
        yield tr("That was the last hint on this question.", "C'était la dernière indication.")


def _prose(markdown: str, indent: int = 0) -> str:
    return textwrap.indent(printable(to_text(markdown, width() - indent)), " " * indent)
