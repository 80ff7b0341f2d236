"""A copy of a function in which every operation can be replaced without compiling again.

`a + f(b)` becomes `_at3(_at0(a), _at2(f, _at1(b)))`. An edit rebinds some of those names, so
trying one costs about as much as a call.
"""

import ast
import copy
import math
import operator
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from grader.edits.guards import Steps, guarded
from grader.edits.sources import Source, own_function, sources_of

Operation = Callable[..., Any]
UNSEEN: Any = object()

_NOWHERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_SYMBOLS: dict[type, str] = {}
_KEPT_AS_WRITTEN = (ast.JoinedStr, ast.pattern, ast.arguments, ast.Assert, ast.Raise, ast.ClassDef)
_VALUES = (ast.IfExp, ast.BoolOp, ast.Tuple, ast.List, ast.ListComp, ast.GeneratorExp)


@dataclass(eq=False)
class Scope:
    """One function of the program."""

    source: Source
    names: dict[str, Any]  # its globals, with the operations
    variables: dict[str, Any] = field(default_factory=dict)  # as they stand in the present call
    examples: dict[str, Any] = field(default_factory=dict)  # as they stood when observed


@dataclass(eq=False)
class Site:
    """An expression, or a statement that can be skipped."""

    name: str
    node: ast.expr | ast.stmt
    parent: ast.AST
    scope: Scope
    operation: Operation
    value: Any = UNSEEN  # the first that was observed
    operands: tuple[Any, ...] = ()

    @property
    def text(self) -> str:
        return ast.unparse(self.node)


class Edit(NamedTuple):
    sort: str  # of slip
    how: str  # for authors, never for students
    marked: Sequence[Site]
    changes: Sequence[tuple[Site, Callable[[Operation], Operation]]]
    has_choice: bool = False  # whether a like edit at any one marked place would do


class Program:
    """Functions in `trusted`, and what they call, run as they are."""

    def __init__(self, function: object, trusted: Collection[object] = ()) -> None:
        sources = sources_of([function])
        main = own_function(function)
        if main is None or main not in sources:
            raise LookupError("the function's text cannot be had")
        kept = sources_of(trusted) if len(sources) > 1 else {}
        self.steps = Steps()
        self.sites: dict[ast.AST, Site] = {}
        self.scopes = [Scope(one, {}) for f, one in sources.items() if f is main or f not in kept]
        copies = {scope.source.function: self._compiled(scope) for scope in self.scopes}
        for scope in self.scopes:
            for name, value in scope.source.outside.items():
                scope.names[name] = copies.get(own_function(value)) or _detached(value)  # type: ignore[arg-type]
        self._main = copies[main]

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        self.steps.taken = 0
        for scope in self.scopes:
            scope.variables.clear()
        return self._main(*arguments, **named)

    @contextmanager
    def edited(self, edits: Sequence[Edit]) -> Iterator[None]:
        changes = [change for edit in edits for change in edit.changes]
        for site, change in changes:
            site.scope.names[site.name] = change(site.scope.names[site.name])
        try:
            yield
        finally:
            for site, _ in changes:
                site.scope.names[site.name] = site.operation

    def watching(
        self, note: Callable[[Site, tuple[Any, ...], Any], None]
    ) -> AbstractContextManager[None]:
        """Meanwhile `note` gets each site that is reached, its operands and its value."""

        def watched(site: Site, operation: Operation, /, *operands: Any, **options: Any) -> Any:
            note(site, operands, value := operation(*operands, **options))
            return value

        changes = [(site, partial(partial, watched, site)) for site in self.sites.values()]
        return self.edited([Edit("", "", [], changes)])

    @contextmanager
    def observing(self) -> Iterator[None]:
        """Calls made meanwhile show what each site holds, and how much work is normal."""

        def observe(site: Site, operands: tuple[Any, ...], value: Any) -> None:
            site.scope.examples = site.scope.variables | site.scope.examples
            if site.value is UNSEEN:
                site.value, site.operands = value, operands
            self.steps.allow_more_than_taken()

        with self.watching(observe):
            yield
        for site in self.sites.values():
            site.operation = guarded(site.node, site.operation, site.operands)
            site.scope.names[site.name] = site.operation

    @property
    def observed(self) -> list[Site]:
        return [site for site in self.sites.values() if site.value is not UNSEEN]

    def _compiled(self, scope: Scope) -> FunctionType:
        original, tree = scope.source.function, scope.source.parsed()
        tree = _Rewriter(self.sites, scope, tree).visit(tree)
        scope.names.update(_step=self.steps.take, _note=scope.variables.update, _index=np.s_)
        module = ast.Module(
            [tree if isinstance(tree, ast.stmt) else ast.Expr(tree, **_NOWHERE)], []
        )
        constants = compile(module, "<edited>", "exec").co_consts
        name = original.__code__.co_name
        code = [one for one in constants if getattr(one, "co_name", None) == name][-1]
        function = FunctionType(code, scope.names, name, original.__defaults__)
        function.__kwdefaults__ = original.__kwdefaults__
        return function


def _detached(value: object) -> object:
    """An edit must not spoil a table or a cache that the real function goes on using."""
    if not callable(value) and not isinstance(value, ModuleType):
        with suppress(TypeError, copy.Error):
            return copy.deepcopy(value)
    return value


def _binomial(n: float, k: float) -> float:
    return math.exp(math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1))


@cache
def formula(parameters: str, text: str) -> Operation:
    """One of our own templates, such as `a + b`, as a function."""
    function: Operation = eval(f"lambda {parameters}: {text}", {"np": np, "binomial": _binomial})
    return function


def symbol(sign: ast.operator | ast.unaryop | ast.cmpop) -> str:
    if type(sign) not in _SYMBOLS:
        a, b = ast.Name("a"), ast.Name("b")
        if isinstance(sign, ast.unaryop):
            _SYMBOLS[type(sign)] = ast.unparse(ast.UnaryOp(sign, a))[:-1]
        else:
            node = (
                ast.Compare(a, [sign], [b])
                if isinstance(sign, ast.cmpop)
                else ast.BinOp(a, sign, b)
            )
            _SYMBOLS[type(sign)] = ast.unparse(node)[2:-2]
    return _SYMBOLS[type(sign)]


def chain(symbols: Sequence[str]) -> tuple[str, str]:
    """The parameters and the text of `a < b <= c`."""
    first, *others = list("abcd")[: len(symbols) + 1]
    links = (f"{sign} {name}" for sign, name in zip(symbols, others, strict=True))
    return ", ".join([first, *others]), " ".join([first, *links])


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load(), **_NOWHERE)


def _call(name: str, *arguments: ast.expr, keywords: Sequence[ast.keyword] = ()) -> ast.Call:
    return ast.Call(_name(name), list(arguments), list(keywords), **_NOWHERE)


def _noting(names: Collection[str]) -> ast.Call:
    return _call("_note", keywords=[ast.keyword(one, _name(one), **_NOWHERE) for one in names])


def _stored(node: ast.AST) -> list[str]:
    names = (one for one in ast.walk(node) if isinstance(one, ast.Name))
    return sorted({one.id for one in names if isinstance(one.ctx, ast.Store)})


class _Rewriter(ast.NodeTransformer):
    """It works on a second tree, so that sites keep their nodes as they were written."""

    def __init__(self, sites: dict[ast.AST, Site], scope: Scope, tree: ast.AST) -> None:
        self._sites, self._scope = sites, scope
        self._written = dict(zip(ast.walk(tree), ast.walk(scope.source.tree), strict=True))
        self._parents: list[ast.AST] = []

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Expr(ast.Call(ast.Name("print" | "display")) | ast.Constant()):
                return ast.Pass(**_NOWHERE)
            case ast.Name(name) if isinstance(self._scope.source.outside.get(name), ModuleType):
                return node
            case ast.FunctionDef():
                node.decorator_list, node.returns = [], None
        if isinstance(node, _KEPT_AS_WRITTEN) or node not in self._written:
            return node
        self._parents.append(self._written[node])
        self.generic_visit(node)
        self._parents.pop()
        if isinstance(node, ast.expr):
            return self._expression(node)
        return self._statement(node)

    def _site(self, node: ast.AST, operation: Operation, *operands: ast.expr) -> ast.Call:
        written = self._written[node]
        assert isinstance(written, ast.expr | ast.stmt)
        site = Site(f"_at{len(self._sites)}", written, self._parents[-1], self._scope, operation)
        self._sites[written] = site
        self._scope.names[site.name] = operation
        return _call(site.name, *operands, keywords=getattr(node, "keywords", ()))

    def _expression(self, node: ast.expr) -> ast.expr:
        if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return node
        match node:
            case ast.BinOp(left, sign, right):
                return self._site(node, formula(*chain([symbol(sign)])), left, right)
            case ast.Compare(left, signs, others) if len(signs) < 4:
                return self._site(node, formula(*chain([*map(symbol, signs)])), left, *others)
            case ast.UnaryOp(sign, operand):
                return self._site(node, formula("a", f"{symbol(sign)}a"), operand)
            case ast.Call(function, arguments):
                return self._site(node, operator.call, function, *arguments)
            case ast.Attribute(owner, name):
                return self._site(node, operator.attrgetter(name), owner)
            case ast.Subscript(owner, index):
                index = ast.Subscript(_name("_index"), index, ast.Load(), **_NOWHERE)
                return self._site(node, operator.getitem, owner, index)
            case ast.Lambda(arguments, body):
                noted = [] if self._parents else [_noting([one.arg for one in arguments.args])]
                node.body = ast.BoolOp(ast.Or(), [_call("_step"), *noted, body], **_NOWHERE)
            case ast.Tuple() if isinstance(self._parents[-1], ast.Subscript):
                pass  # it may hold slices
            case ast.Name() | ast.Constant(float() | int() | None):
                return self._site(node, formula("a", "a"), node)
            case _ if isinstance(node, _VALUES):
                return self._site(node, formula("a", "a"), node)
        return node

    def _statement(self, node: ast.AST) -> Any:
        def first(*calls: ast.Call) -> list[ast.stmt]:
            return [ast.Expr(call, **_NOWHERE) for call in calls]

        match node:
            case ast.FunctionDef(_, arguments):
                node.body[:0] = first(_call("_step"), _noting([one.arg for one in arguments.args]))
            case ast.For(target):
                node.body[:0] = first(_call("_step"), _noting(_stored(target)))
            case ast.While():
                node.body[:0] = first(_call("_step"))
            case ast.comprehension():
                node.ifs.insert(0, ast.UnaryOp(ast.Not(), _call("_step"), **_NOWHERE))
            case ast.Assign() | ast.AugAssign() | ast.Expr():
                targets = getattr(node, "targets", [getattr(node, "target", ast.Pass())])
                body = [node, *first(_noting({*(n for one in targets for n in _stored(one))}))]
                runs = self._site(node, formula("a", "a"), ast.Constant(True, **_NOWHERE))
                return ast.If(runs, body, [], **_NOWHERE)
        return node
