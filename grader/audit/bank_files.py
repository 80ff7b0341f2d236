"""What a bank's files must hold, before any of its answers is run."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from grader.bank.exercise import FILES, Exercise
from grader.bank.ids import id_fault
from grader.bank.solutions import SOLVER, Solutions, read_derivations, read_model_answers
from grader.bank.wording import Wording, read_text, read_wording, sections
from grader.content import EXERCISES
from grader.display.mathematics import problems
from grader.language import LANGUAGES, Text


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
    yield from _model_answer_faults(exercise, solutions)
    for code in LANGUAGES:
        path = solutions.worked_file(code)
        yield from (f"{path}: {fault}" for fault in _derivation_faults(exercise, path))


def _model_answer_faults(exercise: Exercise, solutions: Solutions) -> Iterator[str]:
    written = solutions.written_file
    asked = {one.number for one in exercise.wording().questions if one.written}
    home = written if written.is_file() else solutions.worked_file(exercise.languages[0])
    for number in sorted(asked - solutions.derivations().keys()):
        yield f"{home}: give a model answer under '## Question {number}'."
    if not written.is_file():
        return
    text = read_text(written)
    answered = {heading for heading, answer in sections(text, 2)[1] if answer}
    for heading in sorted(answered - {f"Question {number}" for number in asked}):
        yield f"{written}: remove '## {heading}', which asks for no written answer."
    for number, answer in read_model_answers(written).items():
        if solutions.model_answer(number) != answer:
            yield f"{written}: remove '## Question {number}', which worked/ answers too."
    yield from (f"{written}: {fault}" for fault in problems(text))


def _derivation_faults(exercise: Exercise, path: Path) -> Iterator[str]:
    questions = {one.number: one for one in exercise.wording().questions}
    derivations = read_derivations(path)
    for number in sorted(questions.keys() - derivations.keys()) if is_builtin(exercise) else ():
        yield f"give a derivation under '## Question {number}'."
    for number, derivation in derivations.items():
        if number not in questions:
            yield f"remove '## Question {number}', which the statement does not have."
        elif derivation.written and not questions[number].written:
            yield f"question {number} asks for no written answer: remove that heading."
    if path.is_file():
        yield from problems(read_text(path))


def stray_files(folder: Path, solutions: Path) -> Iterator[str]:
    """Files in a folder of exercises, or among its solutions, that belong to no exercise."""
    expected: set[Path] = set()
    for path in folder.glob("*/exercise.py"):
        own = Solutions(solutions, path.parent.name)
        expected |= {own.reference_file, own.variants_file, own.written_file}
        expected |= {own.worked_file(code) for code in LANGUAGES}
        expected |= {path.parent / name for name in FILES}
    for path in sorted(folder.glob("*/about.toml")):
        if not (path.parent / "exercise.py").is_file():
            yield f"{path.parent}: write exercise.py, without which this is no exercise."
    for root in (folder, solutions):
        for path in sorted(root.rglob("*")):
            hidden = any(part.startswith((".", "__")) for part in path.relative_to(root).parts)
            hidden |= path.is_relative_to(solutions / SOLVER)
            if path.is_file() and not hidden and path not in expected:
                yield f"{path}: no exercise uses this file. Remove it or correct its name."
