"""IPython's syntax. The magics that bring code or files are honoured, and no other runs."""

import ast
import re

WRAPPERS = ("time", "timeit", "prun", "capture")
WRITERS = ("writefile", "file")
_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+)(.*)")
_SPECIAL = re.compile(r"^[ \t]*([%!?]|>>> |In \[)|=[ \t]*[%!]|\?[ \t]*$|\A[ \t]", re.MULTILINE)
_LONE_COMMAND = re.compile(r"(!|%(?!(time|prun|run|pylab|cd)\b)).*+(\n[ \t]*+(#.*+)?)*+")
_COMMENTED_BY_COLAB = re.compile(
    r"^# Commented out IPython magic to ensure Python compatibility\.[ \t]*\n"
    r"(?:# %%(\w+)(.*)\n((?:#.*\n)*)|((?:(?!# Commented out).*\n)*))",
    re.MULTILINE,
)
# In one statement: IPython reads all of it again for each magic.
_MOST_MAGICS = 12
_LONGEST_PASSAGE = 20_000


def without_cell_magics(source: str) -> str:
    """The Python of a cell, on its own lines. A cell in another language has none."""
    while magic := _CELL_MAGIC.match(source):
        blank, name, line = magic.groups()
        rest = source[magic.end() :]
        if name in WRITERS:
            return blank + _cell_magic_call(name, line, rest[1:])
        if name not in WRAPPERS:
            return ""
        source = blank + rest
    return source


def with_colab_magics(source: str) -> str:
    """A script from Colab, with the magics that its export turned into comments."""

    def restored(passage: re.Match[str]) -> str:
        name, line, cell, lines = passage.groups()
        if name is None:
            return "\n" + re.sub(r"(?m)^(\s*)# (?=%\w)", r"\1", lines)
        body = re.sub(r"(?m)^# ?", "", cell)
        if name in WRAPPERS:
            return f"\n\n{body}"
        return f"\n{_cell_magic_call(name, line, body)}\n" + "\n" * cell.count("\n")

    return _COMMENTED_BY_COLAB.sub(restored, source)


def _cell_magic_call(name: str, line: str, body: str) -> str:
    return f"get_ipython().run_cell_magic({name!r}, {line.strip()!r}, {body!r})"


def parse_magics(source: str, first_line: int, name: str) -> list[ast.stmt] | None:
    """Statements for text that is not plain Python, or None if no magic explains that."""
    if _LONE_COMMAND.fullmatch(source):  # the common case, which spares a slow import
        return []
    if len(source) > _LONGEST_PASSAGE or not 0 < len(_SPECIAL.findall(source)) <= _MOST_MAGICS:
        return None
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        python = TransformerManager().transform_cell(source)
    except Exception:  # its tokenizer has many ways to give up on broken code
        return None
    if python.strip() == source.strip() and not source[0].isspace():
        return None
    return [_Unwrapper().visit(node) for node in ast.parse("\n" * first_line + python, name).body]


def magic_of(node: ast.AST) -> tuple[str, str, str]:
    """The name, the line and the cell of a magic, in the Python that IPython turns it into."""
    match node:
        case ast.Call(
            ast.Attribute(attr="run_line_magic"), [ast.Constant(str(name)), ast.Constant(str(line))]
        ):
            return name, line, ""
        case ast.Call(
            ast.Attribute(attr="run_cell_magic"),
            [ast.Constant(str(name)), ast.Constant(str(line)), ast.Constant(str(cell))],
        ):
            return name, line, cell
    return "", "", ""


def python_under(node: ast.expr) -> str:
    """The code that a magic stands for, if it only wraps or imports."""
    match magic_of(node):
        case ("time" | "prun", line, ""):
            return line.strip()
        case (name, _, cell) if name in WRAPPERS:
            return cell
        case ("pylab", _, _):
            modules = "import numpy, numpy as np, matplotlib.pyplot as plt, pylab"
            return f"{modules}; from pylab import *; from numpy import *"
    return ""


class _Unwrapper(ast.NodeTransformer):
    """Puts `code` for `%time code`, at any depth."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        body = _timed(node.value)
        if not body:
            return node
        return ast.copy_location(
            ast.If(ast.copy_location(ast.Constant(True), node), body, []), node
        )

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match _timed(node.value):
            case [ast.Expr(value)]:
                node.value = value
        return node


def _timed(node: ast.expr) -> list[ast.stmt]:
    if magic_of(node)[0] in ("time", "prun"):
        try:
            return ast.parse("\n" * (node.lineno - 1) + python_under(node)).body
        except SyntaxError:
            pass
    return []
