"""The ways in which an observation x may stand for a family's variable y."""

from dataclasses import dataclass
from fractions import Fraction

from grader.invention.families import Values
from grader.invention.formulas import Formula, call, exp, log, number, sqrt
from grader.invention.symbols import X, Y


@dataclass(frozen=True)
class Transformation:
    level: int
    y: Formula  # as a function of x
    slope: Formula  # the absolute value of its derivative
    x: Formula  # as a function of y
    low: int | None = 0  # the ends of the range of x; None is infinite
    high: int | None = None
    increasing: bool = True


_ONE = number(1)


def _shifted(by: int, *, real: bool = False) -> Transformation:
    return Transformation(1, X - by, _ONE, Y + by, None if real else by)


def _power(level: int, exponent: Fraction | int, origin: int = 0) -> Transformation:
    base = X - origin
    slope = abs(Fraction(exponent)) * base ** (exponent - 1)
    x = origin + Y ** (1 / Fraction(exponent))
    return Transformation(level, base**exponent, slope, x, origin, increasing=exponent > 0)


def _pareto(c: int) -> Transformation:
    return Transformation(2, log(X / c), 1 / X, c * exp(Y), c)


def _bounded_power(c: int) -> Transformation:
    return Transformation(2, log(c / X), 1 / X, c * exp(-Y), 0, c, increasing=False)


def _lomax(c: int) -> Transformation:
    return Transformation(2, log((c + X) / c), 1 / (c + X), c * (exp(Y) - 1))


def _truncated_square(c: int) -> Transformation:
    return Transformation(2, X**2 - c**2, 2 * X, sqrt(Y + c**2), c)


def _gompertz(c: Fraction | int) -> Transformation:
    return Transformation(2, exp(c * X) - 1, c * exp(c * X), log(1 + Y) / c)


def _gumbel(c: Fraction | int) -> Transformation:
    return Transformation(
        2, exp(c * X), abs(Fraction(c)) * exp(c * X), log(Y) / c, None, increasing=c > 0
    )


def _burr(b: int) -> Transformation:
    slope = b * X ** (b - 1) / (1 + X**b)
    return Transformation(3, log(1 + X**b), slope, (exp(Y) - 1) ** Fraction(1, b))


def _kumaraswamy(b: int) -> Transformation:
    slope, x = b * X ** (b - 1) / (1 - X**b), (1 - exp(-Y)) ** Fraction(1, b)
    return Transformation(3, log(1 / (1 - X**b)), slope, x, 0, 1)


def _odds(c: int) -> Transformation:
    return Transformation(3, X / (c - X), c / (c - X) ** 2, c * Y / (1 + Y), 0, c)


def _inverse_odds(c: int) -> Transformation:
    return Transformation(3, (c - X) / X, c / X**2, c / (1 + Y), 0, c, increasing=False)


def _logistic(c: int) -> Transformation:
    slope = c * exp(c * X) / (1 + exp(c * X))
    return Transformation(3, log(1 + exp(c * X)), slope, log(exp(Y) - 1) / c, None)


def _chen(b: int) -> Transformation:
    slope = b * X ** (b - 1) * exp(X**b)
    return Transformation(3, exp(X**b) - 1, slope, log(1 + Y) ** Fraction(1, b))


def _linear_hazard(c: int) -> Transformation:
    return Transformation(3, X * (X + 2 * c), 2 * (X + c), Y / (c + sqrt(c**2 + Y)))


def _logarithm(level: int, unit: int, origin: int = 0) -> Transformation:
    base = X - origin
    return Transformation(level, log(base / unit), 1 / base, origin + unit * exp(Y), origin)


def _logit(c: int) -> Transformation:
    return Transformation(3, log(X / (c - X)), c / (X * (c - X)), c / (1 + exp(-Y)), 0, c)


def _less_reciprocal(c: int) -> Transformation:
    return Transformation(3, X - c / X, 1 + c / X**2, (Y + sqrt(Y**2 + 4 * c)) / 2)


def _sinh(c: int) -> Transformation:
    return Transformation(
        3, call("sinh", X / c), call("cosh", X / c) / c, c * call("arcsinh", Y), None
    )


_SMALL = range(1, 6)
_HALF = Fraction(1, 2)

# By the values of y. Each row is drawn as often as any other.
TRANSFORMATIONS: dict[Values, tuple[tuple[Transformation, ...], ...]] = {
    "positive": (
        tuple(_shifted(c) for c in range(6)),
        tuple(_power(1, b) for b in (2, 3, 4, 5)),
        tuple(_power(1, b) for b in (_HALF, -1, -2, -3)),
        tuple(_power(2, b, c) for b in (2, 3, -1) for c in (1, 2, 3)),
        tuple(map(_pareto, _SMALL)),
        tuple(map(_bounded_power, _SMALL)),
        tuple(map(_lomax, _SMALL)),
        tuple(map(_truncated_square, (1, 2, 3))),
        (_gompertz(_HALF), *map(_gompertz, (1, 2, 3))),
        tuple(_gumbel(Fraction(halves, 2)) for halves in (-4, -2, -1, 1, 2, 4)),
        tuple(map(_burr, (2, 3, 4, 5))),
        tuple(map(_kumaraswamy, (1, 2, 3, 4))),
        tuple(map(_odds, _SMALL)),
        tuple(map(_inverse_odds, _SMALL)),
        tuple(map(_logistic, (1, 2, 3))),
        tuple(map(_chen, (2, 3))),
        tuple(map(_linear_hazard, (1, 2, 3))),
    ),
    "real": (
        tuple(_shifted(c, real=True) for c in range(-3, 6)),
        (_logarithm(1, 1),),
        tuple(_logarithm(2, unit) for unit in (2, 3, 4, 5)),
        tuple(_logarithm(2, 1, origin) for origin in (1, 2, 3)),
        tuple(map(_logit, _SMALL)),
        tuple(map(_less_reciprocal, (1, 2, 3, 4))),
        tuple(map(_sinh, (1, 2, 3))),
    ),
    "counts": ((_shifted(0),), tuple(map(_shifted, (1, 2, 3, 4)))),
}
