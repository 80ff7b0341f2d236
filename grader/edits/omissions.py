"""Edits that add what was forgotten: a step, a factor or a term."""

import ast
from collections.abc import Iterator
from itertools import permutations

from grader.edits.guards import called
from grader.edits.program import Edit, Program, Site
from grader.edits.templates import (
    OF_SHAPES,
    Templates,
    dimensions,
    each_wrapped,
    is_operand,
    is_truth,
    is_whole,
    variables_at,
    wrapped,
)

_OF_NUMBERS: Templates = {
    "minus": ["-e"],
    "reciprocal": ["1 / e"],
    "square or root": ["e ** 2", "np.sqrt(e)"],
    "complement": ["1 - e"],
    "absolute value": ["abs(e)"],
    "logarithm": ["np.log(e)", "np.exp(e)"],
    "bound": ["np.maximum(e, 0)", "np.minimum(e, 1)", "np.clip(e, 0, 1)"],
}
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


def numeric_sites(program: Program) -> Iterator[tuple[Site, int]]:
    """The function before its helpers; in each, the last and the outermost expression first."""
    for scope in program.scopes:
        for site in (one for one in reversed(program.observed) if one.scope is scope):
            is_size = called(site.parent) in ("len", "range") or isinstance(site.parent, ast.Slice)
            is_target = isinstance(getattr(site.parent, "ctx", None), ast.Store)
            ndim = dimensions(site.value)
            if not (ndim is None or is_size or is_target or isinstance(site.node, ast.Constant)):
                yield site, ndim


def forgotten_steps(program: Program) -> Iterator[Edit]:
    for site, ndim in numeric_sites(program):
        is_reduced = isinstance(site.parent, ast.Subscript if ndim == 2 else ast.Attribute)
        edits = each_wrapped(OF_SHAPES[ndim], site)
        yield from (one for one in edits if not (is_reduced and one.sort == "reduction"))
        is_compared = isinstance(site.parent, ast.Compare)
        for edit in each_wrapped(_OF_NUMBERS, site):
            # Many steps give a comparison the same outcomes, so none of them is named.
            whole = [program.sites.get(site.parent, site)]
            yield edit._replace(sort="condition", marked=whole) if is_compared else edit
        if is_whole(site.value):
            yield wrapped("missing function", "np.arange(1.0, min(e, 170) + 1).prod()", [site])
    for site in program.observed:
        if is_truth(site.value) and not isinstance(site.node, ast.stmt | ast.Constant):
            yield wrapped("logic", "not e", [site])
        elif isinstance(site.value, list | tuple):
            yield wrapped("order", "e[::-1]", [site])


def forgotten_operands(program: Program, richer: bool = False) -> Iterator[Edit]:
    """A factor or a term. One site stands for a whole product or sum."""
    for site, ndim in numeric_sites(program):
        forms = {}
        if not is_operand(site, ast.Mult, ast.Div, ast.USub):
            forms["factor"] = ["e * {}", "e / {}"]
        if not is_operand(site, ast.Add, ast.Sub):
            forms["term"] = ["e + {}", "e - {}"]
        constants = _CONSTANT_FACTORS[1:] if richer else _CONSTANT_FACTORS[:1]
        for form in forms.get("factor", ()):
            yield from each_wrapped({"constant factor": [*map(form.format, constants)]}, site)
        for form in forms.get("term", ()):
            terms = ["2", "0.5"] if richer else ["1"]
            yield from each_wrapped({"constant term": [*map(form.format, terms)]}, site)
        for name, other in variables_at(site):
            products = ["e @ {}", "{} @ e"] if ndim and other else []
            for term in (_RICHER_TERMS if richer else _PLAIN_TERMS)[other]:
                for sort, templates in forms.items():
                    # x - x and x / x would wipe out what is written, to make room for another edit.
                    is_itself = term == "v" and name == getattr(site.node, "id", "")
                    for form in templates[: 1 if is_itself else None]:
                        yield wrapped(sort, form.format(term), [site], name)
                if "term" in forms and term == "v" and name != getattr(site.node, "id", ""):
                    yield wrapped("complement", "v - e", [site], name)
                for form in products if other == 2 or term == "v" else ():
                    yield wrapped("factor", form.format(term), [site], name)


def forgotten_expressions(program: Program) -> Iterator[Edit]:
    """A factor or a term of two variables, such as a normalising constant, in what is returned."""
    for site, _ in numeric_sites(program):
        is_returned = isinstance(site.parent, ast.Return | ast.IfExp)
        if (
            not is_returned
            or isinstance(site.node, ast.IfExp)
            or site.scope is not program.scopes[0]
        ):
            continue
        numbers = [(name, form) for name, ndim in variables_at(site) for form in _AS_NUMBERS[ndim]]
        for (v, first), (w, second) in permutations(numbers[:7], 2):
            for sort, forms in _JOINT.items():
                for form in forms:
                    yield wrapped(
                        sort, form.format(first.format("v"), second.format("w")), [site], v, w
                    )
