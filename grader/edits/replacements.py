"""Edits of what is written: something changed for its like, or left out."""

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from types import ModuleType
from typing import Any

import numpy as np

from grader.edits.guards import called
from grader.edits.program import Edit, Operation, Program, Site, chain, formula, symbol
from grader.edits.templates import (
    OF_SHAPES,
    Templates,
    dimensions,
    each_wrapped,
    is_operand,
    is_truth,
    is_whole,
    repeats,
    variables_at,
    wrapped,
)

# Powers are of floats, since Python's integers would grow without bound.
_OPERATORS: dict[str, Templates] = {
    "+": {"sign": ["a - b"], "operator": ["a * b"]},
    "-": {"sign": ["a + b", "b - a"], "operator": ["a / b"]},
    "*": {"operator": ["a / b", "b / a", "a + b", "(1.0 * a) ** b"]},
    "/": {"upside down": ["b / a"], "operator": ["a * b", "a - b", "a // b"]},
    "//": {"operator": ["a / b", "-(-a // b)"]},
    "**": {"operator": ["a * b"], "order": ["(1.0 * b) ** a"]},
    "@": {"order": ["b @ a"], "product": ["a * b", "np.outer(a, b)"]},
    "&": {"logic": ["a | b"]},
    "|": {"logic": ["a & b"]},
    "^": {"operator": ["(1.0 * a) ** b"]},
}
_ARRAY_OPERATORS: dict[str, Templates] = {
    "*": {"product": ["a @ b", "np.outer(a, b)"]},
    "/": {"product": ["a @ np.linalg.inv(b)", "a * np.linalg.inv(b)", "np.linalg.solve(b, a)"]},
    "**": {"product": ["np.linalg.matrix_power(a, b)"]},
}
_NEEDLESS = {"+": "extra term", "-": "extra term", "&": "extra condition", "|": "extra condition"}
_NEEDLESS |= {"*": "extra factor", "/": "extra factor", "@": "extra factor", "**": "power"}
_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
# Functions that get taken for one another.
_FAMILIES = [
    "sum mean prod",
    "mean median max min",
    "var std",
    "argmax argmin",
    "maximum minimum",
    "all any",
    "floor ceil round",
    "log log2 log10 log1p exp",
    "exp expm1",
    "sqrt square",
    "sin cos tan",
    "sinh cosh tanh",
    "eig eigh",
    "convolve correlate",
    "chi2 chi",
    "cumsum cumprod",
    "zeros ones",
    "triu tril",
    "dot outer multiply",
    "det trace",
    "cov corrcoef",
    "cdf sf pdf pmf",
    "ppf isf cdf",
    "pdf logpdf",
    "pmf logpmf",
    "gamma gammaln factorial invgamma",
    "gammainc gammaincc",
    "digamma gammaln",
    "beta betaln",
    "expit logit",
    "erf erfc",
    "comb perm",
    "x fun",
]
_OPTIONS: dict[str, list[dict[str, Any]]] = {
    "var std cov": [{"ddof": 0}, {"ddof": 1}],
    "cov": [{"rowvar": False}, {"rowvar": True}],
    "sum mean max min prod all any var std argmax argmin cumsum median": [
        {"axis": None},
        {"axis": 0},
        {"axis": 1},
        {"axis": 1, "keepdims": True},
    ],
    "bincount": [{"minlength": 2}],
}
_OF_LAWS = {"pdf", "logpdf", "cdf", "sf", "ppf", "isf", "median", "mean", "var", "std", "rvs"}
_OF_LAWS |= {"norm", "expon", "gamma", "invgamma", "laplace", "normal", "exponential"}
_CONVERSIONS = {"float", "array", "asarray", "list", "tuple", "bool", "len", "range", "item"}
_MISREADINGS: Templates = {
    "rate or scale": ["1 / e"],
    "square or root": ["e ** 2", "np.sqrt(e)"],
    "complement": ["1 - e"],
    "off by one": ["e + 1", "e - 1"],
    "minus": ["-e"],
    "constant factor": ["e * 2", "e / 2"],
}
_SPREADS: Templates = {"spread": ["np.sqrt(e)", "1 / e", "1 / np.sqrt(e)", "e ** 2"]}


def _replaced(sort: str, how: str, site: Site, operation: Operation) -> Edit:
    return Edit(sort, how, [site], [(site, lambda _: operation)])


def replacements(program: Program) -> Iterator[Edit]:
    """Something that is written, changed for something like it."""
    for rule in (_operators, _comparisons, _calls, _spreads, _indices, _constants, _names, _counts):
        for site in program.observed:
            yield from rule(site)
    for site in program.observed:
        yield from _regroupings(site, program)
        yield from _connectives(site, program)


def _operators(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.BinOp):
        sign = symbol(site.node.op)
        tables = [_OPERATORS, _ARRAY_OPERATORS] if dimensions(site.value) else [_OPERATORS]
        for table in tables:
            for sort, templates in table.get(sign, {}).items():
                for template in templates:
                    yield _replaced(sort, template, site, formula("a, b", template))


def _comparisons(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.Compare):
        signs = [symbol(one) for one in site.node.ops]
        for at, sign in enumerate(signs):
            others = dict.fromkeys([_STRICTNESS.get(sign, sign), *_COMPARISONS])
            for other in (one for one in others if one != sign and sign in _COMPARISONS):
                parameters, text = chain([*signs[:at], other, *signs[at + 1 :]])
                sort = "strictness" if other == _STRICTNESS.get(sign) else "comparison"
                yield _replaced(sort, text, site, formula(parameters, text))


def _calls(site: Site) -> Iterator[Edit]:
    node = site.node
    if isinstance(node, ast.Attribute):
        for other in _relatives(node.attr):
            yield _replaced("function", other, site, partial(_member, other))
    if isinstance(node, ast.Name) and callable(site.value):
        for other in _relatives(node.id):
            is_builtin = site.value is getattr(builtins, node.id, None) and other in ("min", "max")
            if function := getattr(builtins if is_builtin else np, other, None):
                yield _replaced("function", other, site, partial(formula("f, _", "f"), function))
    if not isinstance(node, ast.Call):
        return
    for names, choices in _OPTIONS.items():
        for options in choices if called(node) in names.split() else ():
            sort = "divisor" if "ddof" in options else "axis" if "axis" in options else "option"
            yield _replaced(sort, f"with {options}", site, partial(_with_options, options))
    for pair in combinations(range(min(len(node.args), 4)), 2):
        yield _rewired("order", f"arguments {pair} swapped", site, partial(_swapping, *pair))
    if (
        len(node.args) > 1
        and called(node) in _OF_LAWS
        and "scale" not in {one.arg for one in node.keywords}
    ):
        yield _replaced("location or scale", "last argument as scale", site, _last_as_scale)


def _rewired(sort: str, how: str, site: Site, change: Callable[[Operation], Operation]) -> Edit:
    return Edit(sort, how, [site], [(site, change)])


def _relatives(name: str) -> Iterable[str]:
    families = (family.split() for family in _FAMILIES if name in family)
    return {one: 0 for family in families if name in family for one in family if one != name}


def _member(name: str, owner: object) -> object:
    if hasattr(owner, name):
        return getattr(owner, name)
    function = getattr(np, name)
    return function if isinstance(owner, ModuleType) else partial(function, owner)


def _with_options(options: dict[str, Any], function: Any, /, *given: Any, **named: Any) -> Any:
    if "axis" in options:
        given = tuple(one for one in given if not is_whole(one))
    return function(*given, **named | options)


def _swapping(first: int, second: int, call: Operation) -> Operation:
    def swapped(function: Any, /, *given: Any, **named: Any) -> Any:
        values = list(given)
        values[first], values[second] = values[second], values[first]
        return call(function, *values, **named)

    return swapped


def _last_as_scale(function: Any, /, *given: Any, **named: Any) -> Any:
    return function(*given[:-1], scale=given[-1], **named)


def _spreads(site: Site) -> Iterator[Edit]:
    """A variance or a rate where a law takes a scale."""
    call = site.parent
    is_last = called(call) in _OF_LAWS and site.node in getattr(call, "args", [])[-1:]
    is_last = is_last and len(getattr(call, "args", [])) > 1 and not getattr(call, "keywords", [])
    if dimensions(site.value) == 0 and (is_last or getattr(call, "arg", "") == "scale"):
        yield from each_wrapped(_SPREADS, site)


def _indices(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.Subscript) and dimensions(site.operands[0]) == 2:
        yield _replaced("row or column", "a.T[b]", site, formula("a, b", "a.T[b]"))


def _constants(site: Site) -> Iterator[Edit]:
    """None and infinity count as constants, however they are spelt."""
    value, is_literal = site.value, isinstance(site.node, ast.Constant)
    is_special = value is None if is_literal else getattr(site.node, "attr", "") in ("inf", "nan")
    if is_literal and is_truth(value):
        yield wrapped("value", str(not value), [site])
    elif is_special:
        yield from each_wrapped({"value": ["None", "np.inf", "-np.inf", "0", "1"]}, site)
    elif is_literal:
        is_exponent = isinstance(site.parent, ast.BinOp) and isinstance(site.parent.op, ast.Pow)
        is_exponent = is_exponent and getattr(site.parent, "right", None) is site.node
        others = [value + 1, value - 1, 2 * value, value / 2, -value, 0, 1, 2, 3, 4, 0.5]
        for other in dict.fromkeys(int(one) if one % 1 == 0 else one for one in others):
            if other != value and not (other == -value and is_operand(site, ast.USub)):
                operation = partial(formula("c, _", "c"), other)
                sort = "sign" if other == -value else "constant"
                if is_exponent:
                    sort = "reciprocal" if other == -value else "power"
                elif _is_offset(site.parent) and is_whole(value) and abs(other - value) == 1:
                    sort = "off by one"
                yield _replaced(sort, str(other), site, operation)
        if isinstance(site.parent, ast.Return | ast.IfExp):
            yield from each_wrapped({"value": ["None", "np.inf"]}, site)


def _is_offset(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(ast.Name() | ast.Call(), ast.Add() | ast.Sub(), ast.Constant(int())):
            return True
    return False


def _names(site: Site) -> Iterator[Edit]:
    """Also a number, or a statistic, that stands where a variable should."""
    if (
        isinstance(site.node, ast.Name | ast.Call | ast.Constant)
        and dimensions(site.value) is not None
    ):
        is_literal = isinstance(site.node, ast.Constant)
        if is_literal and site.value == 1 and is_operand(site, ast.Div):
            return  # that is a missing factor
        for name, ndim in variables_at(site):
            if name != getattr(site.node, "id", "") and (
                ndim == dimensions(site.value) or is_literal
            ):
                yield wrapped("fixed value" if is_literal else "variable", "v", [site], name)


def _counts(site: Site) -> Iterator[Edit]:
    is_shifted = _is_offset(site.node) or _is_offset(site.parent)  # then the offset is edited
    if is_whole(site.value) and not isinstance(site.node, ast.Constant) and not is_shifted:
        yield from each_wrapped({"off by one": ["e + 1", "e - 1"]}, site)
    is_literal = isinstance(site.node, ast.Constant) and dimensions(site.value) == 0
    if called(site.parent) == "range" and is_whole(site.value):
        yield wrapped("too coarse", "e * 5", [site])
    elif is_literal and site.value >= 10:
        yield from each_wrapped({"too coarse": ["e * 5", "e * 25"]}, site)
    elif is_literal and (called(site.parent) == "arange" or 0 < site.value < 0.1):
        yield from each_wrapped({"too coarse": ["e / 25", "e / 1e6"]}, site)


def _regroupings(site: Site, program: Program) -> Iterator[Edit]:
    """`a / b * c` for `a / (b * c)`, and the reverse: the inner operation hands its operands on."""
    pack = formula("*operands", "operands")
    if not isinstance(site.node, ast.BinOp | ast.UnaryOp):
        return
    outer, forms = symbol(site.node.op), []
    match site.node:
        case ast.UnaryOp(_, ast.BinOp(_, inner) as child):
            forms.append((child, "a", f"({outer} a[0]) {symbol(inner)} a[1]"))
        case ast.BinOp(left, _, right):
            if isinstance(left, ast.BinOp):
                forms.append((left, "a, b", f"a[0] {symbol(left.op)} (a[1] {outer} b)"))
            if isinstance(left, ast.BinOp) and (symbol(left.op), outer) == ("*", "@"):
                inverted = formula("a, b", "a[0] * np.linalg.inv(a[1] @ b)")
                changes = [(site, lambda _: inverted), (program.sites[left], lambda _: pack)]
                yield Edit("inverse", "the product inverted", [site], changes)
            if isinstance(right, ast.BinOp):
                forms.append((right, "a, b", f"(a {outer} b[0]) {symbol(right.op)} b[1]"))
    for child, parameters, text in forms:
        if "**" not in text or not is_whole(site.value) or parameters == "a":
            edit = _replaced("brackets", "other brackets", site, formula(parameters, text))
            yield edit._replace(changes=[*edit.changes, (program.sites[child], lambda _: pack)])


def _connectives(site: Site, program: Program) -> Iterator[Edit]:
    if isinstance(site.node, ast.BoolOp):
        parts = [program.sites[one] for one in site.node.values if one in program.sites]
        # By De Morgan's laws, this exchanges `and` and `or`.
        edit = wrapped("logic", "not e", [site, *parts])
        yield edit._replace(how="`and` and `or` exchanged", marked=[site])


def removals(program: Program) -> Iterator[Edit]:
    """An operand, a call, a branch or a statement left out."""
    for site in program.observed:
        node = site.node
        if isinstance(node, ast.BinOp) and (sort := _NEEDLESS.get(symbol(node.op))):
            others = {"-": "-b", "/": "1 / b"}.get(symbol(node.op), "b")
            for text, gone in (("a", node.right), (others, node.left))[: 1 + (sort != "power")]:
                is_count = (
                    sort == "extra term" and getattr(gone, "value", 0) == 1 and is_whole(site.value)
                )
                edit = _replaced(
                    "off by one" if is_count else sort, text, site, formula("a, b", text)
                )
                yield edit._replace(
                    marked=[program.sites.get(gone, site) if sort != "power" else site]
                )
        elif isinstance(node, ast.UnaryOp):
            sort = "sign" if isinstance(node.op, ast.USub) else "logic"
            sort = "order" if getattr(site.parent, "step", None) is node else sort
            yield _replaced(sort, "a", site, formula("a", "a"))
        elif isinstance(node, ast.Attribute) and node.attr in ("T", "real"):
            sort = "transpose" if node.attr == "T" else "extra step"
            yield _replaced(sort, "a", site, formula("a", "a"))
        elif isinstance(node, ast.Subscript) and dimensions(site.operands[0]):
            yield _replaced("range", "a", site, formula("a, b", "a"))
        elif isinstance(node, ast.Call) and called(node) not in _CONVERSIONS:
            given = zip(site.operands[1:3], node.args, strict=False)
            for at, (value, written) in enumerate(given, 1):
                if dimensions(value) is not None and not isinstance(written, ast.Constant):
                    kept = formula("*a, **k", f"a[{at}]")
                    yield _replaced("extra step", "abc"[at], site, kept)
        elif isinstance(node, ast.Tuple | ast.List) and isinstance(site.parent, ast.Return):
            for at, gone in enumerate(node.elts):
                edit = wrapped("extra entry", f"e[:{at}] + e[{at + 1}:]", [site])
                yield edit._replace(marked=[program.sites.get(gone, site)])
        elif isinstance(node, ast.stmt):
            yield wrapped("extra step", "False", [site])._replace(how="skipped")
        if getattr(site.parent, "test", None) is node or isinstance(site.parent, ast.BoolOp):
            yield from each_wrapped({"extra condition": ["True", "False"]}, site)


def misreadings(program: Program) -> Iterator[Edit]:
    """A variable taken for something else wherever it is used."""
    groups = repeats(program)
    for sites in (one for one in groups if len(one) > 1):
        ndim = max(dimensions(site.value) or 0 for site in sites)
        if isinstance(sites[0].node, ast.Constant):
            for some in {
                tuple(sites): 0,
                tuple(s for s in sites if not is_operand(s, ast.Pow)): 0,
            }:
                for name, _ in variables_at(sites[0]) if len(some) > 1 else ():
                    yield wrapped("fixed value", "v", some, name)
            continue
        edits = each_wrapped(OF_SHAPES[ndim] if ndim else _MISREADINGS, *sites)
        yield from (one for one in edits if one.sort != "reduction")
        if all(any(_spreads(site)) for site in sites):
            yield from each_wrapped(_SPREADS, *sites)
        for name, other_ndim in variables_at(sites[0]):
            if ndim == other_ndim and name != sites[0].text:
                yield wrapped("variable", "v", sites, name)
    named = [one for one in groups if isinstance(one[0].node, ast.Name)]
    for first, second in combinations(named, 2):
        if first[0].scope is second[0].scope:
            one = wrapped("exchanged", "v", first, second[0].text)
            two = wrapped("exchanged", "v", second, first[0].text)
            yield Edit(one.sort, "exchanged", first + second, [*one.changes, *two.changes])
