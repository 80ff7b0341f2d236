"""An invented model: a family, seen through a transformation and a parametrisation."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grader.arrays import Array
from grader.invention.families import Family
from grader.invention.formulas import Formula, evaluate, latex, number
from grader.invention.formulas.algebra import E, alone
from grader.invention.formulas.latex import printed_length
from grader.invention.parametrisations import End, Parametrisation
from grader.invention.symbols import LEVEL, PHI, REST, THETA, X, Y
from grader.invention.transformations import Transformation

_GRID = 41
_LONGEST_DENSITY, _LONGEST_SUPPORT, _LONGEST_EXPONENT = 34, 16, 7  # in printed characters
_LARGEST_NUMBER = 100
_RARE = 1e-7
_FURTHEST = 1e-15  # the tails to which expectations reach, where data need only stay finite
_WIDE = np.array([[1e-7, 0.01, 10, 40]])  # the same quantiles, for a family that gives none


@dataclass(frozen=True)
class Span:
    """An interval of x or of θ. None is an infinite end."""

    low: Formula | None
    high: Formula | None
    closed: tuple[bool, bool] = (False, False)

    @classmethod
    def between(cls, low: End, high: End, closed: tuple[bool, bool] = (False, False)) -> "Span":
        first, last = (None if end is None else number(end) for end in (low, high))
        return cls(first, last, closed)

    def condition(self, variable: Formula) -> str:
        """That the variable lies in it, in LaTeX."""
        name = latex(variable)
        low, high = (end and latex(end, inline=True) for end in (self.low, self.high))
        first, second = (r"\le" if closed else "<" for closed in self.closed)
        if high is None:
            above = r"\ge" if self.closed[0] else ">"
            return rf"{name} \in \mathbb{{R}}" if low is None else f"{name} {above} {low}"
        return f"{name} {second} {high}" if low is None else f"{low} {first} {name} {second} {high}"


@dataclass(frozen=True)
class Model:
    family: Family
    transformation: Transformation
    parametrisation: Parametrisation

    @property
    def is_discrete(self) -> bool:
        return self.family.values == "counts"

    @cached_property
    def density(self) -> Formula:
        phi, rest = self.parametrisation.phi, self.parametrisation.rest
        values = {PHI: phi, REST: rest or 1 - phi, Y: self.transformation.y}
        return self.family.density.replace(values) * self.transformation.slope

    @cached_property
    def support(self) -> Span:
        change = self.transformation
        if self.is_discrete:
            ends = (
                end if end is None else change.x.replace({Y: end}) for end in self.family.counts
            )
            low, high = ends
            return Span(low, high, (True, True))
        whole = Span.between(change.low, change.high)
        if self.family.is_regular:
            return whole
        edge = change.x.replace({Y: self.parametrisation.phi})
        if (self.family.role == "ceiling") == change.increasing:
            return Span(whole.low, edge, (False, True))
        return Span(edge, whole.high, (True, False))

    @cached_property
    def space(self) -> Span:
        (low, high), (first, second) = self.parametrisation.ends, self.family.closed_ends
        if self.parametrisation.increasing:
            return Span.between(low, high, (first, second))
        return Span.between(high, low, (second, first))

    @cached_property
    def quantile(self) -> Formula | None:
        """Of y, at the level that gives that quantile of x."""
        level = LEVEL if self.transformation.increasing else 1 - LEVEL
        return self.family.quantile and self.family.quantile.replace({LEVEL: level})

    @cached_property
    def thetas(self) -> Array:
        """A grid of the values under which data are drawn."""
        grid = np.linspace(*self.parametrisation.tried, _GRID).round(2)
        phi, (low, high) = evaluate(self.parametrisation.phi, theta=grid), self.family.tried
        return np.asarray(grid[(low <= phi) & (phi <= high)])

    @cached_property
    def shape_of_data(self) -> str:
        """The same in two models if x meets θ through the same function, up to aT + b.

        It is numerical, since one function has many spellings, as (log(4/x))² and (log(x/4))².
        """
        change = self.transformation
        slope = change.slope * change.y if self.family.has_square else change.slope
        with np.errstate(all="ignore"):
            first, second = np.broadcast_to(evaluate(slope, x=np.array([3.3, 3.7])), 2)
            return f"{abs(first / second):.8g}"

    @property
    def has_linear_edge(self) -> bool:
        """Whether an end of the support is aθ + b."""
        ends = (self.support.low, self.support.high)
        thetas = np.linspace(*self.parametrisation.tried, 5)
        moving = (evaluate(end, theta=thetas) for end in ends if end and end.has(THETA))
        return any(np.allclose(np.diff(values, 2), 0) for values in moving)

    def is_well_posed(self) -> bool:
        """Whether the likelihood always has a maximum, and floats can hold the data."""
        ends = zip((self.space.low, self.space.high), self.space.closed, strict=True)
        if any(closed and end is None for end, closed in ends) or len(self.thetas) < _GRID / 3:
            return False
        if self.is_discrete:
            return True
        phi = evaluate(self.parametrisation.phi, theta=self.thetas[[0, -1], None])
        levels = np.array([_RARE, 0.01, 0.99, 1 - _RARE])
        y = evaluate(self.quantile, phi=phi, level=levels) if self.quantile else _WIDE
        x = evaluate(self.transformation.x, y=y)
        readable = (np.abs(x[:, 1:3]) < 1e5).all() and self._has_finite_tails(phi)
        return bool(readable and np.allclose(evaluate(self.transformation.y, x=x), y, 1e-6, 0))

    def _has_finite_tails(self, phi: Array) -> bool:
        if not self.quantile:
            return True
        change = self.transformation
        with np.errstate(all="ignore"):
            y = evaluate(self.quantile, phi=phi, level=np.array([_FURTHEST, 1 - _FURTHEST]))
            return bool(np.isfinite(evaluate(change.y, x=evaluate(change.x, y=y))).all())

    def is_tidy(self) -> bool:
        """Whether a person would have set these formulas."""
        term, density = self.density.as_term, latex(self.density)
        support = self.support.condition(X)
        exponents = [exponent for base, exponent in term.powers if base != E]
        divisors = [base for base, power in term.powers if base != E and power.is_negative]
        return (
            max(term.coefficient.numerator, term.coefficient.denominator) <= _LARGEST_NUMBER
            and all(map(_is_plain, exponents))
            and printed_length(density) <= _LONGEST_DENSITY
            and r"\cdot" not in density
            and not any(r"\frac" in latex(alone(base)) for base in divisors)
            and printed_length(support) <= _LONGEST_SUPPORT
            and not re.search(r"/.*/|/[4-9]}|arcsinh", support)
        )


def _is_plain(exponent: Formula) -> bool:
    if (value := exponent.constant) is not None:
        return value.denominator <= 3 and abs(value) <= 12
    shown = latex(exponent.opened(), inline=True)
    return printed_length(shown) <= _LONGEST_EXPONENT and not re.search(r"/.*/|\(", shown)
