"""The ways in which a family's parameter φ may be written in terms of θ."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grader.invention.families import Parameter
from grader.invention.formulas import Formula, exp, log, number, sqrt
from grader.invention.symbols import THETA

End = Fraction | int | None  # None is infinite

_ONE = number(1)


@dataclass(frozen=True)
class Parametrisation:
    levels: tuple[int, ...]
    phi: Formula
    core: Formula  # φ without its constants, in which priors are written
    ends: tuple[End, End]  # θ where φ is lowest, and where it is highest
    tried: tuple[float, float]
    # What kind of function of φ is θ. The moments of any "other" have no closed form.
    kind: Literal["polynomial", "power", "exponential", "odds", "other"]
    increasing: bool = True
    rest: Formula | None = None  # 1 - φ, if that has a shorter form
    slope: Formula = _ONE  # what a normal or beta prior on φ is multiplied by, as a density of θ


_HALF, _THIRD = Fraction(1, 2), Fraction(1, 3)
_FACTORS = (1, 2, 3, 4, 5, _HALF, _THIRD, Fraction(1, 4))


def _powers(
    levels: tuple[int, ...], exponent: Fraction | int, shifts: tuple[int, ...] = (0,)
) -> tuple[Parametrisation, ...]:
    reach = 3 ** min(1 / abs(float(exponent)), 1.3)
    polynomial = exponent > 0 and (1 / Fraction(exponent)).denominator == 1
    return tuple(
        Parametrisation(
            levels,
            factor * (THETA + shift) ** exponent,
            (THETA + shift) ** exponent,
            (-shift, None) if exponent > 0 else (None, -shift),
            (1 / reach - shift, reach + abs(shift) - shift),
            "polynomial" if polynomial else "power",
            exponent > 0,
        )
        for factor in _FACTORS
        for shift in shifts
    )


def _other(phi: Formula, ends: tuple[End, End], tried: tuple[float, float]) -> Parametrisation:
    increasing = ends != (1, 0)
    return Parametrisation((3,), phi, phi, ends, tried, "other", increasing)


def _affine(factor: Fraction | int, shift: int) -> Parametrisation:
    phi = factor * THETA + shift
    return Parametrisation((1,), phi, THETA, (None, None), (-3, 3), "polynomial")


def _logarithmic(factor: int) -> Parametrisation:
    phi = factor * log(THETA)
    return Parametrisation(
        (2, 3), phi, log(THETA), (0, None), (0.3, 4), "exponential", slope=1 / THETA
    )


def _between(low: Fraction | int, high: Fraction | int) -> Parametrisation:
    """φ runs evenly from 0 to 1 as θ runs from `low` to `high`."""
    phi, rest = (THETA - low) / (high - low), (high - THETA) / (high - low)
    if high < low:
        phi, rest = (low - THETA) / (low - high), (THETA - high) / (low - high)
    if -1 < high - low < 1:
        phi, rest = phi.opened(), rest.opened()
    tried = float(min(low, high)), float(max(low, high))
    levels = (1,) if 0 in (low, high) else (2,)
    return Parametrisation(levels, phi, phi, (low, high), tried, "polynomial", low < high, rest)


def _odds(c: int) -> Parametrisation:
    phi, rest, slope = THETA / (THETA + c), c / (THETA + c), (THETA + c) ** -2
    return Parametrisation((2, 3), phi, phi, (0, None), (0.1, 3 * c), "odds", True, rest, slope)


def _reciprocal(c: int) -> Parametrisation:
    phi, tried = 1 - c / THETA, (1.1 * c, 5 * c)
    return Parametrisation((2,), phi, phi, (c, None), tried, "odds", True, c / THETA, THETA**-2)


def _root(c: int) -> Parametrisation:
    phi, tried = sqrt(THETA) / c, (0, c**2)
    return Parametrisation((2, 3), phi, phi, (0, c**2), tried, "polynomial", slope=1 / sqrt(THETA))


def _square(c: int) -> Parametrisation:
    phi = THETA**2 / c**2
    return Parametrisation((3,), phi, phi, (0, c), (0, c), "power", slope=THETA)


# By the values of φ. Each row is drawn as often as any other.
PARAMETRISATIONS: dict[Parameter, tuple[tuple[Parametrisation, ...], ...]] = {
    "positive": (
        _powers((1, 2), 1),
        _powers((1, 2), 1, (-2, -1, 1, 2, 3, 4)),
        _powers((1,), -1),
        _powers((1,), -1, (-1, 1, 2, 3)),
        _powers((2,), _HALF),
        _powers((2,), -_HALF),
        *(_powers((3,), exponent) for exponent in (2, -2, 3, -3, _THIRD, -_THIRD)),
        (
            *(_other(c * THETA / (1 - THETA), (0, 1), (0.2, 0.8)) for c in (1, 2, 3)),
            *(_other(c * exp(THETA), (None, None), (-1.2, 1.2)) for c in (1, 2, 3)),
            *(_other(c * (1 - THETA) / THETA, (1, 0), (0.2, 0.8)) for c in (1, 2, 3)),
        ),
    ),
    "real": (
        tuple(_affine(factor, shift) for factor in (1, 2, 3, _HALF) for shift in (-2, -1, 0, 1, 2)),
        tuple(map(_logarithmic, (1, 2))),
    ),
    "probability": (
        tuple(_between(0, high) for high in (1, 2, 3, 4, 5, _HALF, _THIRD)),
        tuple(_between(low, 0) for low in (1, 2, 3, 4, _HALF)),
        tuple(_between(*ends) for ends in ((-1, 1), (1, -1), (1, 2), (1, 3), (-1, 2), (-2, 2))),
        tuple(map(_odds, (1, 2, 3, 4))),
        tuple(map(_reciprocal, (1, 2, 3))),
        tuple(map(_root, (1, 2, 3))),
        tuple(map(_square, (1, 2, 3))),
    ),
}
