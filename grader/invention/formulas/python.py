"""A formula as NumPy code."""

import re
from fractions import Fraction
from functools import cache
from types import CodeType
from typing import Any

from grader.invention.formulas.algebra import (
    ONE,
    Base,
    Call,
    E,
    Formula,
    Symbol,
    Term,
    alone,
    call,
    log,
)

_FUNCTIONS = {
    "log": "np.log",
    "abs": "np.abs",
    "sign": "np.sign",
    "sinh": "np.sinh",
    "cosh": "np.cosh",
    "arcsinh": "np.arcsinh",
    "factorial": "special.factorial",
    "binomial": "special.binom",
    "rising": "special.poch",
}


def python(formula: Formula) -> str:
    # Subtracting 1 would lose every digit of a small value.
    return re.sub(r"^np\.exp(\([^()]*\)) - 1$", r"np.expm1\1", formula.written(_term))


def evaluate(formula: Formula, **values: Any) -> Any:
    import numpy as np
    from scipy import special

    with np.errstate(all="ignore"):
        return eval(_compiled(formula), {"np": np, "special": special}, values)


@cache
def _compiled(formula: Formula) -> CodeType:
    return compile(python(formula), "<formula>", "eval")


def logarithm(product: Formula, count: Formula | None = None) -> Formula:
    """As a sum, which does not underflow. Where an exponent holds `count`, 0⁰ is 1."""
    term = product.as_term
    total = log(term.coefficient)
    for base, exponent in term.powers:
        if base == E:
            total += exponent
        elif isinstance(base, Call) and base.name == "factorial":
            total += exponent * call("gammaln", base.arguments[0] + 1)
        elif count and exponent.has(count):
            total += call("xlogy", exponent, alone(base))
        else:
            total += exponent * log(alone(base))
    return total


def _term(term: Term) -> str:
    size = abs(term.coefficient)
    above = [str(size.numerator)] * (size.numerator != 1)
    below = [str(size.denominator)] * (size.denominator != 1)
    for base, exponent in term.powers:
        if exponent.is_negative and base != E:
            below.append(_raised(base, -exponent))
        else:
            above.append(_raised(base, exponent))
    top = " * ".join(above) or "1"
    if len(below) > 1:
        return f"{top} / ({' * '.join(below)})"
    return " / ".join([top, *below])


def _raised(base: Base, exponent: Formula) -> str:
    if base == E:
        return f"np.exp({python(exponent)})"
    if exponent.constant == Fraction(1, 2):
        return f"np.sqrt({python(alone(base))})"
    if isinstance(base, Symbol):
        text = base.python
    else:
        text = _call(base) if isinstance(base, Call) else _operand(base)
    shown = _operand(exponent)
    sign = " ** " if "(" in text + shown else "**"
    return text if exponent == ONE else text + sign + shown


def _operand(formula: Formula) -> str:
    text = python(formula)
    return text if re.fullmatch(r"\w+", text) else f"({text})"


def _call(function: Call) -> str:
    first = function.arguments[0]
    if function.name == "log" and Term(Fraction(1)) in first.terms:
        return f"np.log1p({python(first - 1)})"
    if function.name == "log" and len((1 / first).terms) > 1:
        return f"(-{_call(Call('log', (1 / first,)))})"
    name = _FUNCTIONS.get(function.name, f"special.{function.name}")
    return f"{name}({', '.join(map(python, function.arguments))})"
