"""Sums of products of powers, which gather like factors and terms as a person would.

SymPy would do this too, but students do not install it, and it expands and reorders formulas.
Whatever is raised to a power that is not whole is taken to be positive.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod, trunc


@dataclass(frozen=True)
class Symbol:
    python: str
    latex: str


@dataclass(frozen=True)
class Call:
    name: str
    arguments: tuple["Formula", ...]


E = Symbol("np.e", "e")


@dataclass(frozen=True)
class Term:
    """A coefficient times powers, each a base and its exponent."""

    coefficient: Fraction
    powers: tuple[tuple["Base", "Formula"], ...] = ()


@dataclass(frozen=True, eq=False)
class Formula:
    terms: tuple[Term, ...]

    @cached_property
    def _content(self) -> frozenset[object]:
        return frozenset((term.coefficient, frozenset(term.powers)) for term in self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    @property
    def constant(self) -> Fraction | None:
        """Its value, if it is a rational number."""
        if any(term.powers for term in self.terms):
            return None
        return sum((term.coefficient for term in self.terms), Fraction())

    @property
    def as_term(self) -> Term:
        if len(self.terms) > 1:
            return Term(Fraction(1), ((self, ONE),))
        return self.terms[0] if self.terms else Term(Fraction(0))

    @property
    def is_negative(self) -> bool:
        """Whether it is written with minus signs alone."""
        return bool(self.terms) and all(term.coefficient < 0 for term in self.terms)

    def __add__(self, other: "Operand") -> "Formula":
        other = number(other)
        if not (self.terms and other.terms):
            return self if self.terms else other
        gathered: dict[object, Term] = {}
        for term in (*self.opened().terms, *other.opened().terms):
            like = gathered.get(key := frozenset(term.powers), Term(Fraction(0), term.powers))
            gathered[key] = Term(like.coefficient + term.coefficient, like.powers)
        return Formula(tuple(term for term in gathered.values() if term.coefficient))

    def __mul__(self, other: "Operand") -> "Formula":
        left, right = self.as_term, number(other).as_term
        return _product(left.coefficient * right.coefficient, left.powers + right.powers)

    def __pow__(self, exponent: "Operand") -> "Formula":
        exponent, term = number(exponent), self.as_term
        value = exponent.constant
        if value is None:
            alone = term.coefficient == 1 and len(term.powers) <= 1
            return _spread(self, exponent) if alone else _product(1, [(self, exponent)])
        powers = [(base, power * value) for base, power in term.powers]
        if value.denominator == 1:
            return _product(term.coefficient**value.numerator, powers)
        if term.coefficient < 0:
            return _product(1, [(self, exponent)])
        primes = [(number(prime), exponent * times) for prime, times in _primes(term.coefficient)]
        return _product(1, [*primes, *powers])

    def __neg__(self) -> "Formula":
        return Formula(tuple(Term(-term.coefficient, term.powers) for term in self.terms))

    def __sub__(self, other: "Operand") -> "Formula":
        return self + -number(other)

    def __truediv__(self, other: "Operand") -> "Formula":
        return self * number(other) ** -1

    def __radd__(self, other: "Operand") -> "Formula":
        return number(other) + self

    def __rsub__(self, other: "Operand") -> "Formula":
        return number(other) - self

    def __rmul__(self, other: "Operand") -> "Formula":
        return number(other) * self

    def __rtruediv__(self, other: "Operand") -> "Formula":
        return number(other) / self

    def opened(self) -> "Formula":
        """2(a + b) as 2a + 2b. Any other formula stays as it is."""
        match self.terms:
            case [Term(factor, [(Formula() as inner, exponent)])] if exponent == ONE:
                return Formula(tuple(Term(factor * t.coefficient, t.powers) for t in inner.terms))
        return self

    def replace(self, values: Mapping["Formula", "Operand"]) -> "Formula":
        """With other formulas in place of some symbols."""

        def replaced(base: Base) -> Formula:
            if isinstance(base, Call):
                return call(base.name, *(one.replace(values) for one in base.arguments))
            if isinstance(base, Symbol):
                return number(values.get(alone(base), alone(base)))
            return base.replace(values)

        def factor(base: Base, exponent: Formula) -> Formula:
            exponent = exponent.replace(values)
            return exp(exponent) if base == E else replaced(base) ** exponent

        products = (
            prod((factor(*power) for power in term.powers), start=number(term.coefficient))
            for term in self.terms
        )
        return sum(products, ZERO)

    def written(self, unsigned: Callable[[Term], str]) -> str:
        """The terms with their signs: a positive one first, and of three a number last."""
        terms = sorted(self.terms, key=lambda term: len(self.terms) > 2 and not term.powers)
        if first := next((term for term in terms if term.coefficient > 0), None):
            terms.insert(0, terms.pop(terms.index(first)))
        signed = (f"{'-' if term.coefficient < 0 else '+'} {unsigned(term)}" for term in terms)
        return re.sub(r"^\+ |^(-) ", r"\1", " ".join(signed)) or "0"

    def has(self, variable: "Formula") -> bool:
        return self.replace({variable: symbol("other")}) != self.replace({})


Base = Symbol | Call | Formula
Operand = Formula | Fraction | int

ZERO, ONE = Formula(()), Formula((Term(Fraction(1)),))


def number(value: Operand) -> Formula:
    if isinstance(value, Formula):
        return value
    return Formula((Term(Fraction(value)),)) if value else ZERO


def alone(base: Base) -> Formula:
    return base if isinstance(base, Formula) else Formula((Term(Fraction(1), ((base, ONE),)),))


def symbol(python: str, latex: str = "") -> Formula:
    return alone(Symbol(python, latex or python))


PI = symbol("np.pi", r"\pi")


def call(name: str, *arguments: Operand) -> Formula:
    """A function that `latex` and `python` both know."""
    match name, number(arguments[0]).terms:
        case "log", [Term(1, [])]:
            return ZERO
        case "log", [Term(1, [(base, exponent)])] if base == E:
            return exponent
    return alone(Call(name, tuple(map(number, arguments))))


def log(argument: Operand) -> Formula:
    return call("log", argument)


def sqrt(argument: Operand) -> Formula:
    return number(argument) ** Fraction(1, 2)


def exp(argument: Formula) -> Formula:
    """exp(a log b) is written as a power of b."""
    for term in argument.opened().terms:
        for base, exponent in term.powers:
            if isinstance(base, Call) and base.name == "log" and exponent == ONE:
                part = Formula((term,))
                return _spread(base.arguments[0], part / alone(base)) * exp(argument - part)
    return _product(1, [(E, argument)])


def _spread(base: Formula, exponent: Formula) -> Formula:
    """A power of a product, as a product of powers."""
    if exponent.constant is not None:
        return base**exponent
    term = base.as_term
    numbers = ((term.coefficient.numerator, exponent), (term.coefficient.denominator, -exponent))
    powers = [(one, power * exponent) for one, power in term.powers]
    return _product(1, [*((number(one), power) for one, power in numbers if one != 1), *powers])


def _product(coefficient: Fraction | int, powers: Iterable[tuple[Base, Formula]]) -> Formula:
    gathered: dict[Base, Formula] = {}
    for base, exponent in powers:
        gathered[base] = gathered.get(base, ZERO) + exponent
    for base, exponent in gathered.items():
        if isinstance(base, Formula) and base.constant and exponent.constant:
            whole = trunc(exponent.constant)
            # √2/2 is written 1/√2, and 2/√2 is written √2.
            rest, factor = exponent.constant - whole, coefficient * base.constant**whole
            if rest and (factor.denominator if rest > 0 else factor.numerator) % base.constant == 0:
                whole += 1 if rest > 0 else -1
            coefficient, gathered[base] = coefficient * base.constant**whole, exponent - whole
    kept = tuple((base, exponent) for base, exponent in gathered.items() if exponent.terms)
    result = Formula((Term(Fraction(coefficient), kept),)) if coefficient else ZERO
    return result.opened() if coefficient == 1 else result


def _primes(value: Fraction) -> list[tuple[int, int]]:
    """Its prime factors, with repeats; each with 1 if it multiplies, and -1 if it divides."""
    found = []
    for rest, sign in ((value.numerator, 1), (value.denominator, -1)):
        prime = 2
        while rest > 1:
            if rest % prime:
                prime += 1
            else:
                found.append((prime, sign))
                rest //= prime
    return found
