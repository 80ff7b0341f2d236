"""The edits themselves. In a template, `e` is the value in place, and `v`, `w` are variables."""

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from types import ModuleType
from typing import Any

import numpy as np

from grader.edits.guards import called
from grader.edits.program import Edit, Operation, Program, Site, chain, formula, symbol

Templates = dict[str, Sequence[str]]  # by sort of slip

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

_OF_NUMBERS: Templates = {
    "minus": ["-e"],
    "reciprocal": ["1 / e"],
    "square or root": ["e ** 2", "np.sqrt(e)"],
    "complement": ["1 - e"],
    "absolute value": ["abs(e)"],
    "logarithm": ["np.log(e)", "np.exp(e)"],
    "bound": ["np.maximum(e, 0)", "np.minimum(e, 1)", "np.clip(e, 0, 1)"],
}
_OF_SHAPES: dict[int, Templates] = {
    0: {},
    1: {
        "reduction": ["e.sum()", "e.mean()", "e.prod()"],
        "centring": ["e - e.mean()"],
        "normalisation": ["e / e.sum()"],
        "order": ["e[::-1]", "np.sort(e)"],
        "axis": ["e[:, None]"],
        "range": ["e[1:]", "e[:-1]"],
    },
    2: {
        "transpose": ["e.T"],
        "inverse": ["np.linalg.inv(e)"],
        "normalisation": ["e / e.sum(1, keepdims=True)", "e / e.sum(0)", "e / e.sum()"],
        "reduction": ["np.diag(e)", "np.trace(e)", "e.sum()"],
        "complement": ["np.eye(len(e)) - e"],
    },
}
_MISREADINGS: Templates = {
    "rate or scale": ["1 / e"],
    "square or root": ["e ** 2", "np.sqrt(e)"],
    "complement": ["1 - e"],
    "off by one": ["e + 1", "e - 1"],
    "minus": ["-e"],
    "constant factor": ["e * 2", "e / 2"],
}
_SPREADS: Templates = {"spread": ["np.sqrt(e)", "1 / e", "1 / np.sqrt(e)", "e ** 2"]}
_CONSTANT_FACTORS = ("2", "4", "3", "np.pi", "(2 * np.pi)", "np.sqrt(2)", "np.sqrt(2 * np.pi)")
_PLAIN_TERMS = {0: ["v"], 1: ["v", "len(v)"], 2: ["v", "len(v)"]}
_RICHER_TERMS = {
    0: ["v ** 2", "np.sqrt(v)", "(1 - v)", "(v + 1)", "(v - 1)", "np.log(v)", "(1 / v)", "(v / 2)"],
    1: ["v.sum()", "v.mean()", "np.sqrt(len(v))", "(len(v) - 1)", "(v @ v)"],
    2: ["v.T", "np.linalg.inv(v)", "np.eye(len(v))"],
}


_AS_NUMBERS = {0: ["{}"], 1: ["len({})", "{}.sum()"], 2: []}
_JOINT: Templates = {
    "factor": ["e * binomial({}, {})", "e / binomial({}, {})", "e * {} / {}"],
    "term": [
        f"e {sign} {term}"
        for term in (
            "np.log(binomial({}, {}))",
            "{} / 2 * np.log(2 * np.pi * {})",
            "{} * np.log({})",
            "{} / {}",
            "{} * {}",
        )
        for sign in "+-"
    ],
}


def dimensions(value: object) -> int | None:
    """None unless it is a number or an array of numbers."""
    if isinstance(value, np.ndarray):
        return value.ndim if value.ndim < 3 and value.dtype.kind in "fiub" else None
    return 0 if isinstance(value, int | float | np.number) and not _is_truth(value) else None


def _is_truth(value: object) -> bool:
    return isinstance(value, bool | np.bool_)


def _is_whole(value: object) -> bool:
    return isinstance(value, int | np.integer) and not _is_truth(value)


def wrapped(sort: str, template: str, sites: Sequence[Site], v: str = "", w: str = "") -> Edit:
    """The value at each of the sites, put through the template with the variables named."""
    function, variables = formula("e, v=None, w=None", template), sites[0].scope.variables

    def change(operation: Operation) -> Operation:
        if v:
            return lambda *a, **k: function(operation(*a, **k), variables[v], variables.get(w))
        return lambda *a, **k: function(operation(*a, **k))

    return Edit(sort, v if template == "v" else template, sites, [(one, change) for one in sites])


def _each_wrapped(templates: Templates, *sites: Site) -> Iterator[Edit]:
    return (wrapped(sort, one, sites) for sort, ones in templates.items() for one in ones)


def _replaced(sort: str, how: str, site: Site, operation: Operation) -> Edit:
    return Edit(sort, how, [site], [(site, lambda _: operation)])


def _variables(site: Site) -> Iterator[tuple[str, int]]:
    for name, value in site.scope.examples.items():
        if (ndim := dimensions(value)) is not None:
            yield name, ndim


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
        given = tuple(one for one in given if not _is_whole(one))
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
        yield from _each_wrapped(_SPREADS, site)


def _indices(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.Subscript) and dimensions(site.operands[0]) == 2:
        yield _replaced("row or column", "a.T[b]", site, formula("a, b", "a.T[b]"))


def _constants(site: Site) -> Iterator[Edit]:
    """None and infinity count as constants, however they are spelt."""
    value, is_literal = site.value, isinstance(site.node, ast.Constant)
    is_special = value is None if is_literal else getattr(site.node, "attr", "") in ("inf", "nan")
    if is_literal and _is_truth(value):
        yield wrapped("value", str(not value), [site])
    elif is_special:
        yield from _each_wrapped({"value": ["None", "np.inf", "-np.inf", "0", "1"]}, site)
    elif is_literal:
        is_exponent = isinstance(site.parent, ast.BinOp) and isinstance(site.parent.op, ast.Pow)
        is_exponent = is_exponent and getattr(site.parent, "right", None) is site.node
        others = [value + 1, value - 1, 2 * value, value / 2, -value, 0, 1, 2, 3, 4, 0.5]
        for other in dict.fromkeys(int(one) if one % 1 == 0 else one for one in others):
            if other != value:
                operation = partial(formula("c, _", "c"), other)
                sort = "sign" if other == -value else "power" if is_exponent else "constant"
                yield _replaced(sort, str(other), site, operation)
        if isinstance(site.parent, ast.Return | ast.IfExp):
            yield from _each_wrapped({"value": ["None", "np.inf"]}, site)


def _names(site: Site) -> Iterator[Edit]:
    """Also a number, or a statistic, that stands where a variable should."""
    if (
        isinstance(site.node, ast.Name | ast.Call | ast.Constant)
        and dimensions(site.value) is not None
    ):
        is_literal = isinstance(site.node, ast.Constant)
        if is_literal and site.value == 1 and _is_operand(site, ast.Div):
            return  # that is a missing factor
        for name, ndim in _variables(site):
            if name != getattr(site.node, "id", "") and (
                ndim == dimensions(site.value) or is_literal
            ):
                yield wrapped("fixed value" if is_literal else "variable", "v", [site], name)


def _counts(site: Site) -> Iterator[Edit]:
    if _is_whole(site.value) and not isinstance(site.node, ast.Constant):
        yield from _each_wrapped({"off by one": ["e + 1", "e - 1"]}, site)
    is_literal = isinstance(site.node, ast.Constant) and dimensions(site.value) == 0
    if called(site.parent) == "range" and _is_whole(site.value):
        yield wrapped("too coarse", "e * 5", [site])
    elif is_literal and site.value >= 10:
        yield from _each_wrapped({"too coarse": ["e * 5", "e * 25"]}, site)
    elif is_literal and (called(site.parent) == "arange" or 0 < site.value < 0.1):
        yield from _each_wrapped({"too coarse": ["e / 25", "e / 1e6"]}, site)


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
            if isinstance(right, ast.BinOp):
                forms.append((right, "a, b", f"(a {outer} b[0]) {symbol(right.op)} b[1]"))
    for child, parameters, text in forms:
        if "**" not in text or not _is_whole(site.value) or parameters == "a":
            edit = _replaced("brackets", "other brackets", site, formula(parameters, text))
            yield edit._replace(changes=[*edit.changes, (program.sites[child], lambda _: pack)])


def _connectives(site: Site, program: Program) -> Iterator[Edit]:
    if isinstance(site.node, ast.BoolOp):
        parts = [program.sites[one] for one in site.node.values if one in program.sites]
        # By De Morgan's laws, this exchanges `and` and `or`.
        edit = wrapped("logic", "not e", [site, *parts])
        yield edit._replace(how="`and` and `or` exchanged", marked=[site])


def _is_operand(site: Site, *operators: type) -> bool:
    return isinstance(site.parent, ast.BinOp | ast.UnaryOp) and isinstance(
        site.parent.op, operators
    )


def removals(program: Program) -> Iterator[Edit]:
    """An operand, a call, a branch or a statement left out."""
    for site in program.observed:
        node = site.node
        if isinstance(node, ast.BinOp) and (sort := _NEEDLESS.get(symbol(node.op))):
            others = {"-": "-b", "/": "1 / b"}.get(symbol(node.op), "b")
            for text, gone in (("a", node.right), (others, node.left))[: 1 + (sort != "power")]:
                is_count = (
                    sort == "extra term"
                    and getattr(gone, "value", 0) == 1
                    and _is_whole(site.value)
                )
                edit = _replaced(
                    "off by one" if is_count else sort, text, site, formula("a, b", text)
                )
                yield edit._replace(
                    marked=[program.sites.get(gone, site) if sort != "power" else site]
                )
        elif isinstance(node, ast.UnaryOp):
            sort = "sign" if isinstance(node.op, ast.USub) else "logic"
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
        elif isinstance(node, ast.stmt):
            yield wrapped("extra step", "False", [site])._replace(how="skipped")
        if getattr(site.parent, "test", None) is node or isinstance(site.parent, ast.BoolOp):
            yield from _each_wrapped({"extra condition": ["True", "False"]}, site)


def _repeats(program: Program) -> list[list[Site]]:
    """The sites of each expression that a function holds, all its occurrences together."""
    groups: dict[tuple[object, str], list[Site]] = {}
    for site in program.sites.values():
        if isinstance(site.node, ast.Name | ast.Constant) or called(site.node) == "len":
            groups.setdefault((site.scope, ast.dump(site.node)), []).append(site)
    return [
        sites for sites in groups.values() if any(dimensions(s.value) is not None for s in sites)
    ]


def misreadings(program: Program) -> Iterator[Edit]:
    """A variable taken for something else wherever it is used."""
    groups = _repeats(program)
    for sites in (one for one in groups if len(one) > 1):
        ndim = max(dimensions(site.value) or 0 for site in sites)
        if isinstance(sites[0].node, ast.Constant):
            for some in {
                tuple(sites): 0,
                tuple(s for s in sites if not _is_operand(s, ast.Pow)): 0,
            }:
                for name, _ in _variables(sites[0]) if len(some) > 1 else ():
                    yield wrapped("fixed value", "v", some, name)
            continue
        edits = _each_wrapped(_OF_SHAPES[ndim] if ndim else _MISREADINGS, *sites)
        yield from (one for one in edits if one.sort != "reduction")
        if all(any(_spreads(site)) for site in sites):
            yield from _each_wrapped(_SPREADS, *sites)
        for name, other_ndim in _variables(sites[0]):
            if ndim == other_ndim and name != sites[0].text:
                yield wrapped("variable", "v", sites, name)
    named = [one for one in groups if isinstance(one[0].node, ast.Name)]
    for first, second in combinations(named, 2):
        if first[0].scope is second[0].scope:
            one = wrapped("exchanged", "v", first, second[0].text)
            two = wrapped("exchanged", "v", second, first[0].text)
            yield Edit(one.sort, "exchanged", first + second, [*one.changes, *two.changes])


def _numeric(program: Program) -> Iterator[tuple[Site, int]]:
    """The function before its helpers; in each, the last and the outermost expression first."""
    for scope in program.scopes:
        for site in (one for one in reversed(program.observed) if one.scope is scope):
            is_size = called(site.parent) in ("len", "range") or isinstance(site.parent, ast.Slice)
            is_target = isinstance(getattr(site.parent, "ctx", None), ast.Store)
            ndim = dimensions(site.value)
            if not (ndim is None or is_size or is_target or isinstance(site.node, ast.Constant)):
                yield site, ndim


def forgotten_steps(program: Program) -> Iterator[Edit]:
    for site, ndim in _numeric(program):
        is_reduced = ndim == 1 and isinstance(site.parent, ast.Attribute)
        edits = _each_wrapped(_OF_SHAPES[ndim], site)
        yield from (one for one in edits if not (is_reduced and one.sort == "reduction"))
        yield from _each_wrapped(_OF_NUMBERS, site)
        if _is_whole(site.value):
            yield wrapped("missing function", "np.arange(1.0, min(e, 170) + 1).prod()", [site])
    for site in program.observed:
        if _is_truth(site.value) and not isinstance(site.node, ast.stmt | ast.Constant):
            yield wrapped("logic", "not e", [site])
        elif isinstance(site.value, list | tuple):
            yield wrapped("order", "e[::-1]", [site])


def forgotten_operands(program: Program, richer: bool = False) -> Iterator[Edit]:
    """A factor or a term. One site stands for a whole product or sum."""
    for site, ndim in _numeric(program):
        forms = {}
        if not _is_operand(site, ast.Mult, ast.Div, ast.USub):
            forms["factor"] = ["e * {}", "e / {}"]
        if not _is_operand(site, ast.Add, ast.Sub):
            forms["term"] = ["e + {}", "e - {}"]
        constants = _CONSTANT_FACTORS[1:] if richer else _CONSTANT_FACTORS[:1]
        for form in forms.get("factor", ()):
            yield from _each_wrapped({"constant factor": [*map(form.format, constants)]}, site)
        for form in forms.get("term", ()):
            terms = ["2", "0.5"] if richer else ["1"]
            yield from _each_wrapped({"constant term": [*map(form.format, terms)]}, site)
        for name, other in _variables(site):
            products = ["e @ {}", "{} @ e"] if ndim and other else []
            for term in (_RICHER_TERMS if richer else _PLAIN_TERMS)[other]:
                for sort, templates in forms.items():
                    for form in templates:
                        yield wrapped(sort, form.format(term), [site], name)
                for form in products if other == 2 or term == "v" else ():
                    yield wrapped("factor", form.format(term), [site], name)


def forgotten_expressions(program: Program) -> Iterator[Edit]:
    """A factor or a term of two variables, such as a normalising constant, in what is returned."""
    for site, _ in _numeric(program):
        is_returned = isinstance(site.parent, ast.Return | ast.IfExp)
        if (
            not is_returned
            or isinstance(site.node, ast.IfExp)
            or site.scope is not program.scopes[0]
        ):
            continue
        numbers = [(name, form) for name, ndim in _variables(site) for form in _AS_NUMBERS[ndim]]
        for (v, first), (w, second) in permutations(numbers[:7], 2):
            for sort, forms in _JOINT.items():
                for form in forms:
                    yield wrapped(
                        sort, form.format(first.format("v"), second.format("w")), [site], v, w
                    )


def shortcuts(program: Program) -> Iterator[Edit]:
    """What gives the same answers on most inputs: a clip, a rounding, less work."""
    clips = ["abs(e)", "np.maximum(e, 0)", "np.minimum(e, 1)"]
    main = program.scopes[0]
    parameters = [one.arg for one in main.source.tree.args.args]
    for sites in _repeats(program):
        if sites[0].scope is main and sites[0].text in parameters:
            changes = ["max(e, 1)"] if _is_whole(sites[0].value) else ["np.round(e)"]
            yield from _each_wrapped({"clip": clips[:2] + changes}, *sites)
    for site in program.observed:
        node, is_number = site.node, dimensions(site.value) is not None
        if isinstance(site.parent, ast.Return) and site.scope is main:
            yield from _each_wrapped({"clip": clips, "rounding": ["np.round(e, 2)"]}, site)
        elif is_number and isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
            yield from _each_wrapped({"clip": clips[:2]}, site)
        elif is_number and isinstance(node, ast.Constant):
            coarser = ["e // 3", "e // 10"] if _is_whole(site.value) else ["e * 10", "e * 30"]
            is_threshold = site.value == 0 and isinstance(site.parent, ast.Compare)
            yield from _each_wrapped({"less work": ["0.001"] if is_threshold else coarser}, site)
        if _is_whole(site.value) and called(site.parent) in ("range", "matrix_power", "linspace"):
            yield from _each_wrapped({"less work": ["e // 2", "min(e, 4)", "min(e, 10)"]}, site)
        if called(node) in ("arange", "linspace"):
            middle = "e[len(e) // 4 : -(len(e) // 4) or None]"
            yield from _each_wrapped({"less work": [middle, "e[::10]", "e[::30]"]}, site)
