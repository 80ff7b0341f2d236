"""Top-level statements, compiled one by one, with the names that each defines and uses."""

import __future__

import ast
import marshal
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import CodeType

from grader.running.faults import LONGEST_TEXT, Fault, source_name
from grader.running.function_bodies import Body, body_of_node
from grader.running.magics import WRITERS, magic_of, python_under
from grader.running.marimo import Part, without_marimo_cells
from grader.running.names import Names, names_in
from grader.running.notebooks import CONFLICT, Cell
from grader.running.parsing import Broken, lines_of, parse

_DEFINES = re.compile(
    r"^ {0,3}(?:def|class)\s+(\w+)|^(\w+)\s*=|^(?:import|from) (.*)", re.MULTILINE
)
# By the first version of Python that accepts it.
_NEWER_SYNTAX = {
    (3, 12): re.compile(r"""^(def|class) \w+\[|^type \w+.* =|\bf["'].*\{[^}]*(\\.*\}|$)"""),
    (3, 14): re.compile(r"""^except [\w.]+, *[\w.]+.*:|(?<![\w'"\\])t["'].*\{"""),
}


@dataclass(frozen=True)
class Statement:
    place: Fault  # where it is; also why it is broken, if it has no bytecode
    bytecode: bytes = b""
    names: Names = field(default_factory=Names)
    mentions: frozenset[str] = frozenset()  # names, attributes and modules
    declares: bool = False  # it brings in code, as opposed to computing
    imported: str = ""  # what an import binds its name to
    guarded: bool = False  # it was under `if __name__ == "__main__":`
    only_checks: bool = False  # one of our checks, or its import: nothing to run
    body: Body | None = None  # of a `def`
    broken_lines: int = 0


@lru_cache(maxsize=1024)
def statements_of(cell: Cell) -> Sequence[Statement]:
    """Cached, since most cells of a notebook are the same for a whole class."""
    lines = lines_of(cell)
    conflicts = _conflicts(lines)
    parts: Iterable[Part] = parse(cell)
    if any(line.startswith("app = marimo.App(") for line in lines):
        parts = without_marimo_cells(list(parts))
    elif cell.source.lstrip().startswith("%%timeit"):  # whose variables are its own
        parts = (part for part in parts if isinstance(part, Broken) or _declares(part))
    statements = []
    last: Statement | None = None
    for part, guarded in _flattened(parts):
        statement = _statement(part, cell.number, lines)
        if guarded:
            statement = replace(statement, guarded=True)
        if conflicts and (line := _conflict_in(part, conflicts)):
            place = Fault("conflict", cell=cell.number, line=line, code=lines[line - 1].strip())
            statement = Statement(place, names=statement.names)
        if last and _is_dedented_tail(statement, last, part):
            statement = replace(statement, names=last.names)
        if statement.names.functions:
            last = statement
        statements.append(statement)
    return statements


def _flattened(parts: Iterable[Part], guarded: bool = False) -> Iterator[tuple[Part, bool]]:
    """The smallest pieces that can run alone: `import seaborn, numpy` still gives NumPy."""
    for part in parts:
        match part:
            case ast.Import(names):
                for alias in names:
                    yield ast.copy_location(ast.Import([alias]), part), guarded
            case ast.ImportFrom(module, names, level):
                for alias in names:
                    yield ast.copy_location(ast.ImportFrom(module, [alias], level), part), guarded
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                yield from _flattened([*filter(_declares, part.orelse), *part.body], guarded=True)
            case ast.Expr(value) if code := python_under(value):
                yield from _flattened(_on_line(parse(Cell(1, code)), part.lineno), guarded)
            case _:
                yield part, guarded


def _on_line(parts: Iterable[Part], line: int) -> Iterator[Part]:
    """Code that a file holds as one string."""
    for part in parts:
        if isinstance(part, Broken):
            yield replace(part, line=line)
            continue
        for node in ast.walk(part):
            if hasattr(node, "lineno"):
                vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
        yield part


def _conflicts(lines: Sequence[str]) -> list[range]:
    """The numbers of the lines that a merge left undecided."""
    text = "".join(lines)
    return [
        range(text.count("\n", 0, found.start()) + 1, text.count("\n", 0, found.end()) + 2)
        for found in CONFLICT.finditer(text)
    ]


def _conflict_in(part: Part, conflicts: Sequence[range]) -> int:
    """The line of the marker, unless the statement is an import, which both sides may keep."""
    if isinstance(part, ast.Import | ast.ImportFrom):
        return 0
    first, last = (part.line,) * 2 if isinstance(part, Broken) else (part.lineno, part.end_lineno)
    return next(
        (one.start for one in conflicts if one.start <= (last or 0) and first < one.stop), 0
    )


def _is_dedented_tail(statement: Statement, function: Statement, part: Part) -> bool:
    """Whether this is the `return` that a slip of indentation cut off from its function."""
    if statement.bytecode or statement.names.functions or function.body in (None, "written"):
        return False
    return "return" in (part.source if isinstance(part, Broken) else statement.place.detail)


def _statement(part: Part, cell: int, lines: Sequence[str]) -> Statement:
    if isinstance(part, Broken):
        found = _DEFINES.findall(part.source)
        defines = set(re.findall(r"\w+", " ".join(map(" ".join, found))))
        names = Names(defines, {function for function, _, _ in found if function})
        fault = _place(cell, part.line, lines, part.message)
        return Statement(fault, names=names, broken_lines=part.lines)

    names = names_in(part)
    try:
        # Annotations stay unevaluated, so they cannot break a definition.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([part], []), source_name(cell), "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        fault = _place(cell, error.lineno or part.lineno, lines, error.msg)
    except (RecursionError, MemoryError, ValueError):
        fault = _place(cell, part.lineno, lines, "too deeply nested or too long")
    else:
        mentions = frozenset(_mentions(code))
        for found_names in (names.reads, names.alters, names.calls_on):
            found_names &= mentions  # which leaves out local variables
        return Statement(
            _place(cell, part.lineno, lines),
            marshal.dumps(code),
            names,
            mentions,
            _declares(part),
            _imported(part),
            only_checks=_only_checks(part, names),
            body=body_of_node(part) if isinstance(part, ast.FunctionDef) else None,
        )
    return Statement(fault, names=Names(names.defines, names.functions), broken_lines=1)


def _place(cell: int, line: int, lines: Sequence[str], error: str = "") -> Fault:
    code = "".join(lines[line - 1 : line])[:LONGEST_TEXT].strip()
    place = Fault("encoding" if "U+FFFD" in error else "syntax", "", error, None, cell, line, code)
    for version, pattern in _NEWER_SYNTAX.items():
        if error and sys.version_info < version and pattern.search(code):
            return replace(place, kind="newer_syntax", subject="{}.{}".format(*version))
    return place


def _imported(statement: ast.stmt) -> str:
    match statement:
        case ast.Import([alias]):
            return f"{alias.name} as {alias.asname}"
        case ast.ImportFrom(module, [alias], level):
            return f"{alias.name} as {alias.asname} from {'.' * (level or 0)}{module}"
    return ""


def _declares(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return magic_of(statement.value)[0] in ("run", *WRITERS)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _only_checks(statement: ast.stmt, names: Names) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name("mark_question"))):
            return True
    return names.modules == {"grader"} and names.defines == {"mark_question"}


def _mentions(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _mentions(constant)
