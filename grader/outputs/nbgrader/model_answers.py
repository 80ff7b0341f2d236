"""A bank's solutions, cut into the pieces that go in the cells of a source notebook."""

import ast
import textwrap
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
