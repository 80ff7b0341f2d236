"""What a statement does with names, as far as its text shows."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.running.magics import WRITERS, magic_of

ANY_NAME = "*"

_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MAKE_NAMES = frozenset({"exec", "globals", "locals", "vars"})
_LONGEST_PATH = 260


@dataclass
class Names:
    """For a `def` or a class, all but the first two fields describe what calling it does."""

    defines: set[str] = field(default_factory=set)  # bound or deleted, at top level
    functions: set[str] = field(default_factory=set)  # those of `defines` written there as such
    inner: set[str] = field(default_factory=set)  # functions inside a function or a class
    reads: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)  # as in `a[0] = 1`, `fill(a)` or `global a`
    calls_on: set[str] = field(default_factory=set)  # as in `a.clear()`
    checks: set[str] = field(default_factory=set)  # the functions that it gives to our checks
    modules: set[str] = field(default_factory=set)  # the first word of each import
    paths: set[str] = field(default_factory=set)  # texts that may name a file or a folder


def names_in(statement: ast.stmt) -> Names:
    names = Names()
    nodes: list[tuple[ast.AST, bool]] = [(statement, True)]
    while nodes:
        node, on_top = nodes.pop()
        if type(node) is ast.Name:  # a third of all nodes
            if type(node.ctx) is ast.Load:
                names.reads.add(node.id)
            elif on_top:
                names.defines.add(node.id)
            continue
        if note := _NOTED.get(type(node)):
            note(node, on_top, names)  # type: ignore[operator]
        on_top = on_top and type(node) not in _NEW_SCOPES
        # `ast.iter_child_nodes` would double the time that reading a class takes.
        for value in vars(node).values():
            if type(value) is list:
                nodes += [(child, on_top) for child in value if type(child) in _BRANCHES]
            elif type(value) in _BRANCHES:
                nodes.append((value, on_top))
    if names.checks:
        names.paths.clear()  # ids of exercises and banks
    if names.reads & _MAKE_NAMES and not isinstance(statement, _DEFINITIONS):
        names.defines.add(ANY_NAME)
    return names


_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NEW_SCOPES = frozenset({*_SCOPES, *_DEFINITIONS})
# Every kind of node but the operators and contexts, which hold nothing.
_BRANCHES = frozenset(
    kind for kind in vars(ast).values() if isinstance(kind, type) and vars(kind).get("_fields")
)


def _definition(node: ast.FunctionDef | ast.ClassDef, on_top: bool, names: Names) -> None:
    if on_top:
        names.defines.add(node.name)
    if not isinstance(node, ast.ClassDef):
        (names.functions if on_top else names.inner).add(node.name)


def _assignment(node: ast.Assign, on_top: bool, names: Names) -> None:
    match node:
        case ast.Assign([ast.Name(name)], ast.Lambda()) if on_top:
            names.functions.add(name)


def _import(node: ast.Import | ast.ImportFrom, on_top: bool, names: Names) -> None:
    source = node.module if isinstance(node, ast.ImportFrom) else None
    for alias in node.names:
        names.modules.add((source or alias.name).partition(".")[0])
        if on_top:
            names.defines.add(alias.asname or alias.name.partition(".")[0])


def _global(node: ast.Global, on_top: bool, names: Names) -> None:
    names.alters.update(node.names)


def _member(node: ast.Attribute | ast.Subscript, on_top: bool, names: Names) -> None:
    if type(node.ctx) is not ast.Load:
        names.alters.update(_owner(node))


def _expression(node: ast.Expr, on_top: bool, names: Names) -> None:
    """A call whose result is dropped is made for its effects."""
    match node.value:
        case ast.Call(ast.Name("print" | "display" | "check") | ast.Attribute(attr="check")):
            pass
        case ast.Call(function, arguments):
            names.alters.update(one.id for one in arguments if isinstance(one, ast.Name))
            if isinstance(function, ast.Attribute):
                names.calls_on.update(_owner(function))


def _call(node: ast.Call, on_top: bool, names: Names) -> None:
    match node:
        case ast.Call(ast.Name("mark_question"), _, keywords) if on_top:
            for points in (one.value for one in keywords if isinstance(one.value, ast.Dict)):
                names.checks.update(str(k.value) for k in points.keys if type(k) is ast.Constant)
        case ast.Call(ast.Name("check") | ast.Attribute(_, "check"), [target, *_]) if on_top:
            names.checks.add(target.id if isinstance(target, ast.Name) else ANY_NAME)
        case _:
            magic, line, cell = magic_of(node)
            if magic == "run":
                names.defines.add(ANY_NAME)
            if magic in WRITERS:
                names.modules.update(re.findall(r"(?m)^\s*(?:import|from) +(\w+)", cell))
            if magic:
                names.paths.update(word.strip("'\"") for word in [line, *line.split()])


def _loop(node: ast.For, on_top: bool, names: Names) -> None:
    """As in `for f in (slope, intercept): check(f)`."""
    if on_top and isinstance(node.iter, ast.List | ast.Tuple):
        inside = Names()
        for call in (one for one in ast.walk(node) if isinstance(one, ast.Call)):
            _call(call, on_top, inside)
        if inside.checks.intersection(_owner(node.target)):
            names.checks.update(name for one in node.iter.elts for name in _owner(one))


def _constant(node: ast.Constant, on_top: bool, names: Names) -> None:
    if isinstance(node.value, str) and len(node.value) <= _LONGEST_PATH:
        names.paths.add(node.value)


def _owner(node: ast.expr) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id


_NOTED = {
    **dict.fromkeys(_DEFINITIONS, _definition),
    ast.Assign: _assignment,
    ast.Import: _import,
    ast.ImportFrom: _import,
    ast.Global: _global,
    ast.Attribute: _member,
    ast.Subscript: _member,
    ast.Expr: _expression,
    ast.Call: _call,
    ast.For: _loop,
    ast.Constant: _constant,
}
