"""A reference file, cut into the pieces that go in a source notebook or a worked solution."""

import ast
import textwrap
from collections.abc import Mapping
from importlib.util import decode_source
from pathlib import Path

from grader.bank.modules import syntax_fault
from grader.bank.solutions import Solutions


def function_bodies(solutions: Solutions, asked: set[str]) -> dict[str, str]:
    """Each reference's body, after the imports and helpers that it needs.

    These go inside the function because nbgrader hides only what a solution region holds, and
    turns a region outside a function into a `raise` that stops the cell.
    """
    if not solutions.reference_file.is_file():
        return {}
    statements = _statements(solutions.reference_file)
    bodies = {}
    for node in statements:
        if isinstance(node, ast.FunctionDef) and node.name in asked:
            body = node.body[1:] if ast.get_docstring(node) else node.body
            arguments = {argument.arg for argument in node.args.args}
            needed = prerequisites(body, statements, arguments)
            code = "\n".join(map(ast.unparse, [*needed, *body]))
            bodies[node.name] = textwrap.indent(code, "    ")
    return bodies


def listings(solutions: Solutions, asked: Mapping[int, set[str]]) -> dict[int, str]:
    """Each question's functions as written, with what they need that no earlier question shows."""
    if not solutions.reference_file.is_file():
        return dict.fromkeys(asked, "")
    statements = _statements(solutions.reference_file)
    lines = decode_source(solutions.reference_file.read_bytes()).split("\n")
    shown: list[ast.stmt] = []
    found = {}
    for question, names in asked.items():
        own = [one for one in statements if _bound(one) & names]
        needed = [one for one in prerequisites(own, statements, set()) if one not in shown]
        chosen = [one for one in statements if one in own or one in needed]
        shown += chosen
        found[question] = "".join(_as_written(one, lines) for one in chosen).strip()
    return found


def _as_written(statement: ast.stmt, lines: list[str]) -> str:
    first = min(one.lineno for one in [statement, *getattr(statement, "decorator_list", [])]) - 1
    while first and lines[first - 1].startswith("#"):
        first -= 1
    gap = "" if isinstance(statement, ast.Import | ast.ImportFrom) else "\n"
    return gap + "\n".join(lines[first : statement.end_lineno]) + "\n"


def _statements(path: Path) -> list[ast.stmt]:
    try:
        return ast.parse(path.read_bytes()).body
    except (SyntaxError, ValueError) as error:
        raise syntax_fault(path, error) from error


def prerequisites(
    body: list[ast.stmt], statements: list[ast.stmt], local: set[str]
) -> list[ast.stmt]:
    """The statements that bind what `body` uses, directly or not, apart from the `local` names."""
    needed: list[ast.stmt] = []
    while True:
        used = _names([*body, *needed], ast.Load) - local
        found = [statement for statement in statements if _bound(statement) & used]
        if found == needed:
            return needed
        needed = found


def _bound(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
    return _names([statement], ast.Store)


def _names(statements: list[ast.stmt], context: type[ast.expr_context]) -> set[str]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    return {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is context}
