"""Making edits from templates, in which `e` is the value in place and `v`, `w` are variables."""

import ast
from collections.abc import Iterator, Sequence

import numpy as np

from grader.edits.guards import called
from grader.edits.program import Edit, Operation, Program, Site, formula

Templates = dict[str, Sequence[str]]  # by sort of slip
OF_SHAPES: dict[int, Templates] = {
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


def dimensions(value: object) -> int | None:
    """None unless it is a number or an array of numbers."""
    if isinstance(value, np.ndarray):
        return value.ndim if value.ndim < 3 and value.dtype.kind in "fiub" else None
    return 0 if isinstance(value, int | float | np.number) and not is_truth(value) else None


def is_truth(value: object) -> bool:
    return isinstance(value, bool | np.bool_)


def is_whole(value: object) -> bool:
    return isinstance(value, int | np.integer) and not is_truth(value)


def wrapped(sort: str, template: str, sites: Sequence[Site], v: str = "", w: str = "") -> Edit:
    """The value at each of the sites, put through the template with the variables named."""
    function, variables = formula("e, v=None, w=None", template), sites[0].scope.variables

    def change(operation: Operation) -> Operation:
        if v:
            return lambda *a, **k: function(operation(*a, **k), variables[v], variables.get(w))
        return lambda *a, **k: function(operation(*a, **k))

    return Edit(sort, v if template == "v" else template, sites, [(one, change) for one in sites])


def each_wrapped(templates: Templates, *sites: Site) -> Iterator[Edit]:
    return (wrapped(sort, one, sites) for sort, ones in templates.items() for one in ones)


def variables_at(site: Site) -> Iterator[tuple[str, int]]:
    for name, value in site.scope.examples.items():
        if (ndim := dimensions(value)) is not None:
            yield name, ndim


def is_operand(site: Site, *operators: type) -> bool:
    return isinstance(site.parent, ast.BinOp | ast.UnaryOp) and isinstance(
        site.parent.op, operators
    )


def repeats(program: Program) -> list[list[Site]]:
    """The sites of each expression that a function holds, all its occurrences together."""
    groups: dict[tuple[object, str], list[Site]] = {}
    for site in program.sites.values():
        if isinstance(site.node, ast.Name | ast.Constant) or called(site.node) == "len":
            groups.setdefault((site.scope, ast.dump(site.node)), []).append(site)
    return [
        sites for sites in groups.values() if any(dimensions(s.value) is not None for s in sites)
    ]
