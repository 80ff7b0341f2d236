"""What the text of a function tells that its answers cannot: None may be a real answer."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from tokenize import TokenError
from types import CodeType
from typing import Any, Literal

Body = Literal["untouched", "no_return", "written"]


def body_of(function: Any) -> Body:
    """A function whose source cannot be had, such as a lambda, counts as written."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if not isinstance(code, CodeType) or code.co_name == "<lambda>":
        return "written"
    return _body_of_code(code, code.co_filename)


@lru_cache(maxsize=4096)
def _body_of_code(code: CodeType, file: str) -> Body:
    """Code objects of different files can be equal, so the file is part of the key."""
    linecache.checkcache(file)
    try:
        # Not `inspect.getsource`, which first searches every loaded module.
        block = inspect.getblock(linecache.getlines(file)[code.co_firstlineno - 1 :])
        node = ast.parse(textwrap.dedent("".join(block))).body[0]
    except (SyntaxError, TokenError, IndexError):
        return "written"
    return body_of_node(node) if isinstance(node, ast.FunctionDef) else "written"


def body_of_node(node: ast.FunctionDef) -> Body:
    if all(map(_is_placeholder, node.body)):
        return "untouched"
    returns = _returns(node.body[-1]) or any(map(_returns, _own_nodes(node)))
    return "written" if returns else "no_return"


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant(str())):
            return True
        case ast.Expr(ast.Constant(value)) | ast.Return(ast.Constant(value)):
            return value is ...
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def _returns(node: ast.AST) -> bool:
    match node:
        case ast.Return(ast.Call(ast.Name("print" | "display"))):
            return False
    return isinstance(node, ast.Return)


def _own_nodes(parent: ast.AST) -> Iterator[ast.AST]:
    """The statements of a function, without those of the functions inside it."""
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
            yield node
            yield from _own_nodes(node)
