"""From the statement's formulas to SymPy, and back for printing."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod
from typing import Any

import sympy

from grader.invention.formulas import PI, Formula, call, exp, number, symbol
from grader.invention.formulas.algebra import Base, Call, E, Symbol

Expression = Any  # SymPy has no type annotations

rising = sympy.Function("rising")  # Γ(a + r)/Γ(a), for an r that is not whole

_FUNCTIONS = {"log": sympy.log, "abs": sympy.Abs}


def to_sympy(formula: Formula, letters: Mapping[str, Expression]) -> Expression:
    """`letters` gives SymPy's symbols, by their names in Python."""

    def converted(base: Base) -> Expression:
        if isinstance(base, Symbol):
            return sympy.E if base == E else {"np.pi": sympy.pi, **letters}[base.python]
        if isinstance(base, Call):
            function = _FUNCTIONS.get(base.name) or sympy.Function(base.name)
            return function(*map(converted, base.arguments))
        return to_sympy(base, letters)

    return sympy.Add(
        *(
            sympy.Mul(term.coefficient, *(converted(a) ** converted(b) for a, b in term.powers))
            for term in formula.terms
        )
    )


def from_sympy(
    expression: Expression, letters: Mapping[str, Formula], typical: Mapping[Expression, float]
) -> Formula:
    """A bracket in a product is turned the way that makes it positive at the `typical` values."""

    def converted(part: Expression) -> Formula:
        if part.is_Rational:
            return number(Fraction(int(part.p), int(part.q)))
        if part.is_Symbol:
            return letters.get(part.name) or symbol(part.name)
        if part.is_Add:
            return sum(map(converted, part.as_ordered_terms()), number(0))
        if part.is_Mul or part.is_Pow:
            return prod(map(factor, part.as_ordered_factors()), start=number(1))
        if isinstance(part, sympy.exp) or part == sympy.E:
            return exp(converted(part.as_base_exp()[1]))
        if part == sympy.pi:
            return PI
        return call(part.func.__name__.lower(), *map(converted, part.args))

    def factor(part: Expression) -> Formula:
        if not (part.is_Pow or part.is_Add):
            return converted(part)
        base, exponent = part.as_base_exp()
        if base.is_Add and exponent.is_Integer and base.free_symbols <= typical.keys():
            value = base.xreplace(typical)
            if value.is_negative:
                turned = converted(-base) ** converted(exponent)
                return -1 * turned if exponent % 2 else turned
        return converted(base) ** converted(exponent)

    return converted(sympy.sympify(expression))
