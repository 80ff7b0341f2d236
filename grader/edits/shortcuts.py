"""Edits that keep the answers on most inputs, with which `validate` looks for gaps."""

import ast
from collections.abc import Iterator

from grader.edits.guards import called
from grader.edits.program import Edit, Program
from grader.edits.templates import (
    dimensions,
    each_wrapped,
    is_whole,
    repeats,
)


def shortcuts(program: Program) -> Iterator[Edit]:
    """A clip, a rounding, or less work."""
    clips = ["abs(e)", "np.maximum(e, 0)", "np.minimum(e, 1)"]
    main = program.scopes[0]
    parameters = [one.arg for one in main.source.tree.args.args]
    for sites in repeats(program):
        if sites[0].scope is main and sites[0].text in parameters:
            changes = ["max(e, 1)"] if is_whole(sites[0].value) else ["np.round(e)"]
            yield from each_wrapped({"clip": clips[:2] + changes}, *sites)
    for site in program.observed:
        node, is_number = site.node, dimensions(site.value) is not None
        if isinstance(site.parent, ast.Return) and site.scope is main:
            yield from each_wrapped({"clip": clips, "rounding": ["np.round(e, 2)"]}, site)
        elif is_number and isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
            yield from each_wrapped({"clip": clips[:2]}, site)
        elif is_number and isinstance(node, ast.Constant):
            coarser = ["e // 3", "e // 10"] if is_whole(site.value) else ["e * 10", "e * 30"]
            is_threshold = site.value == 0 and isinstance(site.parent, ast.Compare)
            yield from each_wrapped({"less work": ["0.001"] if is_threshold else coarser}, site)
        if is_whole(site.value) and called(site.parent) in ("range", "matrix_power", "linspace"):
            yield from each_wrapped({"less work": ["e // 2", "min(e, 4)", "min(e, 10)"]}, site)
        if called(node) in ("arange", "linspace"):
            middle = "e[len(e) // 4 : -(len(e) // 4) or None]"
            yield from each_wrapped({"less work": [middle, "e[::10]", "e[::30]"]}, site)
