"""An instructor's own tests in one of our notebooks: whole cells, or lines added to ours."""

import ast
import re
from collections.abc import Callable, Mapping

from nbformat import NotebookNode

from grader.outputs.nbgrader.graded_question import GradedQuestion, read_question

_MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)


def split_test(source: str) -> tuple[GradedQuestion | None, str]:
    """Our question, if the cell has one, and the rest of the cell, if that holds any code."""
    try:
        statements = ast.parse(_MAGIC.sub(r"\1pass", source)).body
    except (SyntaxError, ValueError):
        return None, source
    ours = [one for one in statements if _is_ours(one)]
    question = read_question("\n".join(map(ast.unparse, ours)))
    if question is None or len(ours) == len(statements):
        return question, "" if question else source
    lines = source.split("\n")
    for statement in ours:
        for number in range(statement.lineno - 1, statement.end_lineno or 0):
            lines[number] = ""
    return question, "\n".join(lines)


def _is_ours(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom(names=[ast.alias("mark_question")]):
            return True
        case ast.Expr(ast.Call(ast.Name("mark_question"))):
            return True
    return False


def run_own_tests(
    notebook: NotebookNode, tests: Mapping[str, str], execute: Callable[[NotebookNode], None]
) -> None:
    """Run the notebook with `tests` as the code of its test cells, by grade id."""
    cells = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in notebook.cells}
    sources = {name: cells[name].source for name in tests}
    try:
        for name, code in tests.items():
            cells[name].source = code
        execute(notebook)
    finally:
        for name, source in sources.items():
            cells[name].source = source
