"""A marimo notebook, which is saved as a script with each cell inside a function."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from grader.running.parsing import Broken

Part = ast.stmt | Broken


def without_marimo_cells(parts: Sequence[Part]) -> Iterator[Part]:
    """The statements of its cells, in an order in which marimo could run them."""
    cells = []
    for part in parts:
        match part:
            case ast.FunctionDef(decorator_list=[first, *_]) if _of_app(first) == "cell":
                cells.append(part)
            case ast.FunctionDef() | ast.ClassDef() if any(map(_of_app, part.decorator_list)):
                part.decorator_list = [one for one in part.decorator_list if not _of_app(one)]
                yield part
            case ast.With([ast.withitem(context)], body) if _of_app(context) == "setup":
                yield from body
            case Broken():
                yield part
    for cell in _in_order(cells):
        yield from (one for one in cell.body if not isinstance(one, ast.Return))


def _of_app(node: ast.expr) -> str:
    match node.func if isinstance(node, ast.Call) else node:
        case ast.Attribute(ast.Name("app"), name):
            return name
    return ""


def _in_order(cells: Sequence[ast.FunctionDef]) -> Sequence[ast.FunctionDef]:
    """A cell takes what it needs as parameters, and returns what other cells need."""
    makers = {
        node.id: cell
        for cell in cells
        if isinstance(cell.body[-1], ast.Return)
        for node in ast.walk(cell.body[-1])
        if isinstance(node, ast.Name)
    }
    needs = {cell: [makers[a.arg] for a in cell.args.args if a.arg in makers] for cell in cells}
    with suppress(CycleError):
        return list(TopologicalSorter(needs).static_order())
    return cells
