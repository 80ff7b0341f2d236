"""Edits that no list holds, found by solving for the factor that one expression would need."""

import ast
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from grader.calls import Answer
from grader.edits.omissions import numeric_sites
from grader.edits.program import Edit, Program, Site
from grader.edits.templates import dimensions, is_operand, variables_at

_STEPS = 8  # of the secant method
_CALLS = 3  # two fix a factor and a power, and a third tells whether they are worth trying


def fitted(
    program: Program, answer: Callable[[int], Answer], right: Sequence[Answer]
) -> Iterator[Edit]:
    """A number replaced by any other; a factor that is any constant times a power of a variable."""
    literals = [one for one in program.observed if isinstance(one.node, ast.Constant)]
    products = [
        site
        for site, _ in numeric_sites(program)
        if not is_operand(site, ast.Mult, ast.Div, ast.MatMult, ast.USub)
    ]
    for site in (*(one for one in literals if dimensions(one.value) == 0 and one.value), *products):
        factors, numbers = [], []
        for call, value in enumerate(right[:_CALLS]):
            if not (factor := _needed(program, site, lambda: answer(call), value)):  # noqa: B023
                break
            factors.append(factor)
            numbers.append({name: _number(site, name) for name, _ in variables_at(site)})
        else:
            yield from _explaining(site, np.array(factors), numbers, site in literals)


def _explaining(
    site: Site, factors: np.ndarray, numbers: list[dict[str, float]], is_literal: bool
) -> Iterator[Edit]:
    if np.allclose(factors, factors[0], 1e-3, 0):
        is_exponent = is_operand(site, ast.Pow) and getattr(site.parent, "right", 0) is site.node
        sort = "power" if is_exponent else "constant" if is_literal else "constant factor"
        yield _scaled(sort, site, lambda: factors[0])
        return
    for name in () if is_literal else numbers[0]:
        values = np.array([one[name] for one in numbers])
        for power in (1, -1, 2, -2, 0.5, -0.5, 3, -3, 4, -4, 1.5, -1.5):
            rest = factors / values**power
            if np.allclose(rest, rest[0], 1e-3, 0):
                yield _scaled("factor", site, lambda: rest[0] * _number(site, name) ** power)  # noqa: B023
                return


def _number(site: Site, name: str) -> float:
    """An array stands for its length."""
    value = site.scope.variables.get(name)
    if (ndim := dimensions(value)) is None:
        return np.nan
    return float(len(value) if ndim else value)  # type: ignore[arg-type]


def _scaled(sort: str, site: Site, factor: Callable[[], float]) -> Edit:
    return Edit(sort, "fitted", [site], [(site, lambda f: lambda *a, **k: f(*a, **k) * factor())])


def _needed(
    program: Program, site: Site, answer: Callable[[], Answer], right: Answer
) -> float | None:
    """By what the site must be multiplied on one call. None for 0, which would wipe it out."""
    if right is None or not right.size:
        return None

    def gap(factor: float) -> float:
        with program.edited([_scaled("", site, lambda: factor)]):
            one = answer()
        return np.nan if one is None or one.size != right.size else (one.ravel() - target).sum()

    target, slack = right.ravel(), 1e-7 * np.abs(right).sum() + 1e-12
    (old, new), before = (1.0, 1.1), gap(1.0)
    for _ in range(_STEPS):
        if not np.isfinite(now := gap(new)) or now == before:
            return None
        if abs(now) <= slack:
            return new if 1e-3 < abs(new) < 1e3 else None
        old, new, before = new, new - now * (new - old) / (now - before), now
    return None
