"""The Python that a student starts from."""

import ast
import json
import re
import textwrap

from grader.bank.assigned import plan_comment
from grader.bank.exercise import Exercise
from grader.bank.signatures import Function
from grader.display.credits import credit
from grader.display.mathematics import to_text
from grader.display.rendering import render
from grader.errors import AuthoringError

__all__ = ["credit", "function_stub", "stub_file", "stub_header"]

_WIDTH = 88
# What `stub_header` may define.
HEADER_NAMES = ("np", "Sample", "Vector", "Matrix", "Callable", "Generator")


def stub_file(exercise: Exercise) -> str:
    """A whole exercise, which can be solved from this text alone."""
    return render(
        "stub.py.j2",
        exercise=exercise,
        wording=exercise.wording(),
        credit=credit(exercise),
        header=stub_header(exercise),
        function_stub=function_stub,
        comment=_comment,
    )


def stub_header(exercise: Exercise) -> str:
    """Its plan, if it has one, then the imports and aliases that its annotations use."""
    used = set(re.findall(r"\w+", " ".join(function.signature for function in exercise.functions)))
    imports = render("stub_header.py.j2", used=used).strip()
    return f"{plan_comment(exercise)}\n\n{imports}".strip()


def function_stub(exercise: Exercise, function: Function, in_a_cell: bool = False) -> str:
    """In a cell, types from the header are quoted: it may be run before the header's cell."""
    text = to_text(description(exercise, function), _WIDTH - 7)
    text = re.sub(r'\\|"(?="|$)', r"\\\g<0>", text)
    docstring = f'"""{text}\n"""' if "\n" in text else f'"""{text}"""'
    body = textwrap.indent(f"{docstring}\nraise NotImplementedError", "    ")
    signature = _quoting_types(function.signature) if in_a_cell else function.signature
    return f"def {function.name}{signature}:\n{body}"


def _quoting_types(signature: str) -> str:
    [node] = ast.parse(f"def f{signature}: ...").body
    assert isinstance(node, ast.FunctionDef)

    def quoted(annotation: ast.expr | None) -> str:
        text = ast.unparse(annotation or ast.Constant(None))
        plain = set(re.findall(r"\w+", text)).isdisjoint(HEADER_NAMES)
        return text if plain else json.dumps(text, ensure_ascii=False)

    parameters = ", ".join(f"{one.arg}: {quoted(one.annotation)}" for one in node.args.args)
    return f"({parameters}) -> {quoted(node.returns)}"


def description(exercise: Exercise, function: Function) -> str:
    """What the function must return, in Markdown."""
    for question in exercise.wording().questions:
        if function.name in question.docstrings:
            return question.docstrings[function.name]
    raise AuthoringError(
        f"{exercise.folder}: describe {function.name} under '### `{function.name}`' in "
        f"Question {function.question} of each language."
    )


def _comment(markdown: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in to_text(markdown, _WIDTH - 2).splitlines())
