"""A formula in LaTeX, set as in a textbook: one fraction, one root, and the exponential last."""

import re
from math import prod
from typing import Literal, get_args

from grader.invention.formulas.algebra import (
    ONE,
    PI,
    Base,
    Call,
    E,
    Formula,
    Symbol,
    Term,
    alone,
)

Power = tuple[Base, Formula]
Place = Literal["before", "above", "below", "after"]  # with respect to the fraction bar

_NUMBER, _SIZE, _PARAMETER, _DATA, _FUNCTION = range(0, 15, 3)
_LONGEST_EXPONENT = 11  # in printed characters


def latex(formula: Formula, *, inline: bool = False) -> str:
    """With `inline`, fractions take a slash, as they do in an exponent."""
    return formula.written(lambda term: _term(term, inline))


def printed_length(text: str) -> int:
    """Roughly how many characters some LaTeX shows."""
    unsized = re.sub(r"\\left|\\right|\\frac|\\,", "", text)
    return len(re.sub(r"[{}^_ ]", "", re.sub(r"\\[a-zA-Z]+", "c", unsized)))


def _term(term: Term, inline: bool) -> str:
    size, powers = abs(term.coefficient), [one for power in term.powers for one in _spelt(*power)]
    factors = [(_rank(one[0]), *_placed(one, inline)) for one in powers if not _order(one)]
    for order in sorted(set(map(_order, powers)) - {0}):
        under = [one for one in powers if _order(one) == order]
        rank = max(_rank(base) for base, _ in under)
        factors.append((_DATA + 1 if rank == _NUMBER else rank + 1, *_root(under, order, inline)))
    factors.sort(key=lambda factor: factor[0])
    before, above, below, after = (
        [text for _, text, place in factors if place == wanted] for wanted in get_args(Place)
    )
    above = [str(size.numerator)] * (size.numerator != 1) + above
    below = [str(size.denominator)] * (size.denominator != 1) + below
    if not below:
        return _side_by_side(before + above + after) or "1"
    if inline:
        divisor = below[0] if len(below) == 1 else f"({_side_by_side(below)})"
        return f"{_side_by_side(before + above + after) or 1}/{divisor}"
    if not above and len(after) == 1 and after[0].startswith(r"\log"):
        above, after = after, []
    return _side_by_side([*before, rf"\frac{{{_bare(above) or 1}}}{{{_bare(below)}}}", *after])


def _spelt(base: Base, exponent: Formula) -> list[Power]:
    """Python has one function for Γ(a + r)/Γ(a)."""
    if not (isinstance(base, Call) and base.name == "rising"):
        return [(base, exponent)]
    a, r = base.arguments
    return [(Call("gamma", (a + r,)), exponent), (Call("gamma", (a,)), -exponent)]


def _rank(base: Base) -> int:
    """Where a factor stands in a product. A bracket follows the letter that it holds."""
    if isinstance(base, Call):
        return _FUNCTION
    if base == E:
        return _FUNCTION + 2
    if alone(base).constant or alone(base) == PI:
        return _NUMBER
    shown = base.latex if isinstance(base, Symbol) else latex(base)
    if re.fullmatch(r"[\dn +-]+", shown):
        rank = _SIZE
    else:
        rank = _DATA if re.search(r"\b[xXS]", shown) or "\\" not in shown else _PARAMETER
    return rank + isinstance(base, Formula)


def _order(power: Power) -> int:
    """The order of the root that a power goes under, or 0 if it keeps its exponent."""
    base, value = power[0], power[1].constant
    if base == E or value is None or value.denominator == 1:
        return 0
    return value.denominator if abs(value.numerator) == 1 or alone(base).constant else 0


def _root(powers: list[Power], order: int, inline: bool) -> tuple[str, Place]:
    radicand = prod((alone(base) ** (exponent * order) for base, exponent in powers), start=ONE)
    place: Place = "above"
    if all(exponent.is_negative for _, exponent in powers):
        radicand, place = 1 / radicand, "below"
    elif any(exponent.is_negative for _, exponent in powers) and not inline:
        place = "after"
    if order == 2:
        return rf"\sqrt{{{latex(radicand, inline=inline)}}}", place
    return f"{_operand(radicand, inline)}^{{1/{order}}}", place


def _placed(power: Power, inline: bool) -> tuple[str, Place]:
    base, exponent = power
    if base == E:
        short = latex(exponent, inline=True)
        if printed_length(short) <= _LONGEST_EXPONENT and "e^" not in short:
            return f"e^{{{short}}}", "after" if re.search(r"[-/]", short) else "above"
        return rf"\exp{_bracketed(latex(exponent, inline=inline))}", "after"
    flipped = exponent.is_negative
    text = _raised(base, -exponent if flipped else exponent, inline)
    if flipped:
        return text, "below"
    if r"\binom" in text:
        return text, "before"
    return text, "after" if re.search(r"\\frac|^\(?\\log", text) else "above"


def _raised(base: Base, exponent: Formula, inline: bool) -> str:
    if exponent == ONE:
        return _call(base, inline) if isinstance(base, Call) else _operand(alone(base), inline)
    shown = latex(exponent.opened(), inline=True)
    return _operand(alone(base), inline) + (f"^{shown}" if len(shown) == 1 else f"^{{{shown}}}")


def _operand(formula: Formula, inline: bool) -> str:
    """In brackets, unless it can take an exponent as it is."""
    match formula.terms:
        case [Term(1, [(Symbol() as letter, exponent)])] if exponent == ONE and letter != E:
            return letter.latex
        case [Term(1, [(Call("abs" | "gamma") as function, exponent)])] if exponent == ONE:
            return _call(function, inline)
        case [Term(value, [])] if value > 0 and value.denominator == 1:
            return str(value)
    return _bracketed(latex(formula, inline=inline))


def _call(function: Call, inline: bool) -> str:
    first, last = function.arguments[0], function.arguments[-1]
    shown = latex(first, inline=True)
    match function.name:
        case "abs":
            return f"|{shown}|"
        case "factorial":
            return f"{_operand(first, inline)}!"
        case "binomial":
            return rf"\binom{{{shown}}}{{{latex(last)}}}"
        case "gamma":
            return rf"\Gamma({shown})"
    if _operand(first, inline) == shown:
        return rf"\{function.name} {shown}"
    if not inline and re.search(r"/\(|\)/", shown):
        return rf"\{function.name} {latex(first)}"
    return rf"\{function.name}({shown})"


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def _bare(factors: list[str]) -> str:
    """A lone sum needs no brackets above or below a fraction bar."""
    if len(factors) == 1 and (found := re.fullmatch(r"\((.*)\)|\\left\((.*)\\right\)", factors[0])):
        return found[1] or found[2]
    return _side_by_side(factors)


def _closed(call: re.Match[str]) -> str:
    return rf"\{call[1]}{_bracketed(call[2])}"


def _side_by_side(factors: list[str]) -> str:
    text = ""
    for factor in factors:
        # What follows a function must not be read as part of its argument.
        text = re.sub(r"\\(log|sinh|cosh) (\\frac.*|[\w\\]+)$", _closed, text)
        if text and factor[0].isdigit():
            text += r" \cdot "
        elif text and not text.isdigit() and factor.startswith("e^"):
            text += r" \, "
        elif text and not text.isdigit():
            text += " "
        text += factor
    return text
