"""Places that watching the function run points to, where no edit repairs it."""

import ast
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.calls import Answer
from grader.edits.program import Edit, Program, Site
from grader.edits.templates import dimensions, is_truth, wrapped

# Wrong calls placed at random would all fall on one side of a condition less than once in so many.
_BY_CHANCE = 50


def origin(program: Program, answer: Callable[[], Answer], is_nan: bool) -> Edit | None:
    """The operation that makes the NaN, or else the infinity, that is returned."""
    is_bad = np.isnan if is_nan else np.isinf

    def holds_it(value: Any) -> bool:
        value = getattr(value, "__self__", value)
        if isinstance(value, list | tuple):
            return any(map(holds_it, value))
        return dimensions(value) is not None and type(value) is not int and is_bad(value).any()

    makers: dict[Site, None] = {}

    def note(site: Site, operands: tuple[Any, ...], value: Any) -> None:
        if holds_it(value) and not holds_it(operands):
            makers[site] = None

    with program.watching(note):
        answer()
    # Another may be masked further on, or be the start of a search for a maximum.
    sort = "NaN" if is_nan else "infinity"
    for site in makers:
        cure = wrapped(sort, "np.nan_to_num(e, nan=0.5, posinf=0.5, neginf=0.5)", [site])
        with program.edited([cure]):
            if len(makers) == 1 or ((cured := answer()) is not None and np.isfinite(cured).all()):
                return cure
    return None


def branch(program: Program, runs: Sequence[Callable[[], Answer]], wrong: set[int]) -> Edit | None:
    """A condition that goes one way on every wrong call; the one that fewest right calls share."""
    ways: dict[Site, dict[int, set[bool]]] = {}

    def note(site: Site, _: Sequence[Any], value: Any) -> None:
        is_test = getattr(site.parent, "test", None) is site.node
        is_factor = isinstance(site.node, ast.Compare) and not isinstance(site.parent, ast.Return)
        if is_test or (is_factor and is_truth(value)):
            ways.setdefault(site, {}).setdefault(call, set()).add(bool(value))

    with program.watching(note):
        for call in range(len(runs)):
            runs[call]()
    found = [
        (len(taken), not isinstance(site.parent, ast.If | ast.IfExp), way, site)
        for site, seen in ways.items()
        for way in (True, False)
        if all(len(both) == 1 for both in seen.values())
        and wrong <= (taken := {call for call, one in seen.items() if way in one})
        and len(taken) < len(seen)
    ]
    if not found:
        return None
    count, _, way, site = min(found, key=lambda one: one[:2])
    if math.comb(count, len(wrong)) * _BY_CHANCE > math.comb(len(runs), len(wrong)):
        return None
    return Edit("true branch" if way else "false branch", "", [site], [])
