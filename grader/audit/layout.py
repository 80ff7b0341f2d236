"""What a bank's files must hold, before any of its answers is run."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from grader.bank.exercise import Exercise
from grader.bank.ids import id_fault
from grader.bank.solutions import Solutions
from grader.bank.wording import Wording, read_text, read_wording, sections
from grader.content import EXERCISES
from grader.display.mathematics import problems
from grader.language import LANGUAGES, Text

_FILES = {"about.toml", "exercise.py", *(f"{code}.md" for code in LANGUAGES)}


def is_builtin(exercise: Exercise) -> bool:
    return exercise.folder.parent == EXERCISES


def text_faults(exercise: Exercise) -> Iterator[str]:
    if fault := id_fault(exercise.id):
        yield f"{exercise.folder}: rename this folder and its solutions: {fault}."
    for code in set(LANGUAGES) - set(exercise.languages) if is_builtin(exercise) else ():
        yield f"{exercise.folder}: write {code}.md."
    outlines = set()
    for code in exercise.languages:
        path = exercise.folder / f"{code}.md"
        wording = read_wording(path)
        yield from (f"{path}: {fault}" for fault in _wording_faults(exercise, wording))
        yield from (f"{path}: {fault}" for fault in problems(read_text(path)))
        outlines.add(tuple((len(one.hints), bool(one.written)) for one in wording.questions))
    if len(outlines) > 1:
        yield f"{exercise.folder}: give both languages the same hints and written answers."


def _wording_faults(exercise: Exercise, wording: Wording) -> Iterator[str]:
    count = exercise.about.questions
    numbers = [question.number for question in wording.questions]
    if numbers != list(range(1, count + 1)):
        yield f"about.toml asks for questions 1 to {count}, in order; this file has {numbers}."
    for function in exercise.functions:
        if function.question not in numbers:
            yield f"add '## Question {function.question}', which {function.name} belongs to."
    for question in wording.questions:
        where = f"question {question.number}"
        asked = {one.name for one in exercise.functions if one.question == question.number}
        described = {name for name, text in question.docstrings.items() if text}
        if not question.statement:
            yield f"write the statement of {where}."
        if not (question.hints and all(question.hints)):
            yield f"give {where} a '### Hint' with some text."
        if not (asked or question.written):
            yield f"give {where} a function in exercise.py, or a '### Written answer'."
        for name in sorted(asked - described):
            yield f"describe {name} under a heading '### `{name}`' in {where}."
        for name in sorted(described - asked):
            yield f"{where} describes {name}: declare it in exercise.py under that number."


def solution_faults(exercise: Exercise, solutions: Solutions) -> Iterator[str]:
    names = [function.name for function in exercise.functions]
    for asked_for in exercise.functions:
        answer = solutions.reference.get(asked_for.name)
        # A course puts the reference's body under the stub's signature.
        if not callable(answer) or (*inspect.signature(answer).parameters,) != asked_for.parameters:
            call = f"{asked_for.name}({', '.join(asked_for.parameters)})"
            yield f"{solutions.reference_file}: define {call}, with these arguments."
    path = solutions.variants_file
    for label, variants in (("Right", solutions.right), ("Wrong", solutions.wrong)):
        covered = [(variant.function, variant.name) for variant in variants]
        uncovered = set(names) - {function for function, _ in covered}
        for name in sorted(uncovered) if is_builtin(exercise) else ():
            yield f"{path}: add a {label}({name!r}, ...) to {label.upper()}."
        for function, name in sorted(set(covered)):
            if function not in names:
                yield f"{path}: {name} answers {function}, which exercise.py does not ask for."
            if covered.count((function, name)) > 1:
                yield f"{path}: {function} has two variants named {name}; rename one."
    for wrong in solutions.wrong if len(exercise.languages) > 1 else ():
        if not isinstance(wrong.explanation, Text):
            yield f"{path}: explain {wrong.name} in both languages, with Text(en, fr)."
    written = solutions.written_file
    text = read_text(written) if written.is_file() else ""
    answered = {heading for heading, answer in sections(text, 2)[1] if answer}
    asked = {f"Question {one.number}" for one in exercise.wording().questions if one.written}
    for heading in sorted(asked - answered):
        yield f"{written}: give a model answer under '## {heading}'."
    for heading in sorted(answered - asked):
        yield f"{written}: remove '## {heading}', which asks for no written answer."
    yield from (f"{written}: {fault}" for fault in problems(text))


def stray_files(folder: Path, solutions: Path) -> Iterator[str]:
    """Files in a folder of exercises, or among its solutions, that belong to no exercise."""
    expected: set[Path] = set()
    for path in folder.glob("*/exercise.py"):
        own = Solutions(solutions, path.parent.name)
        expected |= {own.reference_file, own.variants_file, own.written_file}
        expected |= {path.parent / name for name in _FILES}
    for path in sorted(folder.glob("*/about.toml")):
        if not (path.parent / "exercise.py").is_file():
            yield f"{path.parent}: write exercise.py, without which this is no exercise."
    for root in (folder, solutions):
        for path in sorted(root.rglob("*")):
            hidden = any(part.startswith((".", "__")) for part in path.relative_to(root).parts)
            if path.is_file() and not hidden and path not in expected:
                yield f"{path}: no exercise uses this file. Remove it or correct its name."
