"""Intervals, and the change of variable that stretches one over the whole real line."""

from dataclasses import dataclass
from math import inf, isfinite

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from grader.arrays import Array


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    closed: bool = True  # whether its finite ends belong to it

    @property
    def reach(self) -> float:
        """How far out on the line a search goes."""
        return 300.0 if isfinite(self.low) or isfinite(self.high) else 1e12

    def from_line(self, z: Array) -> Array:
        if isfinite(self.low) and isfinite(self.high):
            return np.asarray(self.low + (self.high - self.low) * expit(z))
        if isfinite(self.low):
            return self.low + np.exp(z)
        return self.high - np.exp(-z) if isfinite(self.high) else z

    def to_line(self, value: ArrayLike) -> Array:
        inside: Array = np.clip(np.asarray(value, dtype=float), self.low, self.high)
        if not (isfinite(self.low) or isfinite(self.high)):
            return inside
        with np.errstate(divide="ignore"):
            above = np.log(inside - self.low) if isfinite(self.low) else 0.0
            below = np.log(self.high - inside) if isfinite(self.high) else 0.0
        return np.asarray(np.clip(above - below, -self.reach, self.reach))

    def shifted(self, value: ArrayLike, shift: float | Array) -> Array:
        """A value moved along the line, and so still inside."""
        return self.from_line(self.to_line(value) + shift)

    def log_slope(self, z: Array) -> Array:
        """The logarithm of the derivative of `from_line`."""
        if isfinite(self.low) and isfinite(self.high):
            return np.asarray(np.log(self.high - self.low) + log_expit(z) + log_expit(-z))
        if isfinite(self.low):
            return z
        return -z if isfinite(self.high) else np.zeros_like(z)

    def __and__(self, other: "Interval") -> "Interval":
        return Interval(
            max(self.low, other.low), min(self.high, other.high), self.closed and other.closed
        )


@dataclass(frozen=True)
class Box:
    """An interval for each entry of a vector, which lies along the last axis."""

    sides: tuple[Interval, ...]

    @property
    def low(self) -> Array:
        return np.array([side.low for side in self.sides])

    @property
    def high(self) -> Array:
        return np.array([side.high for side in self.sides])

    def from_line(self, z: Array) -> Array:
        return np.stack([side.from_line(z[..., i]) for i, side in enumerate(self.sides)], axis=-1)

    def to_line(self, value: ArrayLike) -> Array:
        point = np.asarray(value)
        return np.stack([side.to_line(point[..., i]) for i, side in enumerate(self.sides)], axis=-1)

    def shifted(self, value: ArrayLike, shift: float | Array) -> Array:
        return self.from_line(self.to_line(value) + shift)


Space = Interval | Box

REALS = Interval(-inf, inf)
POSITIVE = Interval(0, inf, closed=False)
NON_NEGATIVE = Interval(0, inf)
UNIT = Interval(0, 1)
