"""The text of a function, and of the helpers that its author wrote for it."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from tokenize import TokenError
from types import FunctionType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda


@dataclass(frozen=True, eq=False)
class Source:
    function: FunctionType
    lines: list[str]  # from the function's first

    @property
    def file(self) -> str:
        return self.function.__code__.co_filename

    @cached_property
    def tree(self) -> Definition:
        return self.parsed()

    def parsed(self) -> Definition:
        """A new tree, in which `lines[0]` is line 2."""
        # Under an `if`, an indented function keeps its columns.
        opening = "if 1:\n" if self.lines[0][0].isspace() else "\n"
        module = ast.parse(opening + "".join(self.lines))
        for node in ast.walk(module):
            if isinstance(node, Definition):
                return node
        raise SyntaxError

    def line_number(self, lineno: int) -> int:
        return self.function.__code__.co_firstlineno + lineno - 2

    @cached_property
    def outside(self) -> dict[str, Any]:
        """The global and enclosing names that the function mentions."""
        function = self.function
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        names = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        names -= {*function.__code__.co_varnames, *function.__code__.co_cellvars}
        found = {name: function.__globals__[name] for name in names & function.__globals__.keys()}
        return dict(sorted(found.items())) | {name: cell.cell_contents for name, cell in cells}


def own_function(value: object) -> FunctionType | None:
    """What lies under any decorators, unless it is a library's."""
    function = inspect.unwrap(value) if callable(value) else None
    if not isinstance(function, FunctionType):
        return None
    file = function.__code__.co_filename
    is_installed = "-packages" in file or file.startswith(f"{sys.base_prefix}/lib/")
    return None if is_installed else function


def sources_of(functions: Iterable[object]) -> dict[FunctionType, Source]:
    """These functions, then all that they call. One whose text cannot be had is left out."""
    found: dict[FunctionType, Source] = {}
    waiting = list(functions)
    while waiting:
        function = own_function(waiting.pop(0))
        if function and function not in found and (source := _source(function)):
            found[function] = source
            waiting += source.outside.values()
    return found


def _source(function: FunctionType) -> Source | None:
    code = function.__code__
    try:
        lines = inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :])
        source = Source(function, lines)
        return source if getattr(source.tree, "name", "<lambda>") == code.co_name else None
    except (SyntaxError, TokenError, IndexError):
        return None
