"""Means of sums of powers or exponentials, from a law's formula for the mean of one."""

from collections.abc import Callable

import sympy

from .conversion import Expression, rising

Moment = Callable[[Expression], Expression]


def gamma_ratio(a: Expression, r: Expression) -> Expression:
    """Γ(a + r)/Γ(a)"""
    return sympy.rf(a, r) if r.is_Integer else rising(a, r)


def mean_of_powers(expression: Expression, variable: Expression, moment: Moment) -> Expression:
    """`moment(r)` is the mean of the variable to the power r."""
    terms = (term.as_coeff_exponent(variable) for term in _terms(expression))
    return sympy.Add(*(factor * moment(power) for factor, power in terms))


def mean_of_exponentials(expression: Expression, variable: Expression, mgf: Moment) -> Expression:
    """`mgf(t)` is the mean of exp(t × variable), whose derivatives give the means of powers."""
    t, total = sympy.Dummy("t", real=True), sympy.S.Zero
    for term in _terms(expression):
        rate = sympy.Add(*(one.args[0].diff(variable) for one in term.atoms(sympy.exp)))
        factor, power = sympy.expand(term / sympy.exp(rate * variable)).as_coeff_exponent(variable)
        total += factor * mgf(t).diff(t, power).subs(t, rate)
    return total


def _terms(expression: Expression) -> tuple[Expression, ...]:
    return tuple(sympy.Add.make_args(sympy.expand(expression)))
