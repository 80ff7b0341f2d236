"""The usual families of laws, with parameters that name their convention.

They rest on `scipy.special`: a check evaluates thousands of small batches, on which `scipy.stats`
spends ten times as long.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from grader.arrays import Array
from grader.models.laws import DiscreteLaw, Law, where_possible
from grader.numerics.interval import NON_NEGATIVE, UNIT, Interval

Parameter = Any  # a number or an array of numbers


@dataclass(frozen=True)
class Binomial(DiscreteLaw):
    trials: int
    p: Parameter

    @property
    def support(self) -> Interval:
        return Interval(0, self.trials)

    def logpdf(self, x: Array) -> Array:
        ways = -np.log(self.trials + 1) - special.betaln(x + 1, self.trials - x + 1)
        mass = ways + special.xlogy(x, self.p) + special.xlog1py(self.trials - x, -self.p)
        return where_possible((x >= 0) & (x <= self.trials) & (x % 1 == 0), mass)


def Bernoulli(p: Parameter) -> Binomial:
    return Binomial(1, p)


@dataclass(frozen=True)
class Poisson(DiscreteLaw):
    mean: Parameter

    @property
    def support(self) -> Interval:
        return NON_NEGATIVE

    def logpdf(self, x: Array) -> Array:
        mass = special.xlogy(x, self.mean) - self.mean - special.gammaln(x + 1)
        return where_possible((x >= 0) & (x % 1 == 0), mass)


@dataclass(frozen=True)
class Normal(Law):
    mean: Parameter
    variance: Parameter

    def logpdf(self, x: Array) -> Array:
        squares = (x - self.mean) ** 2 / self.variance
        return np.asarray(-(squares + np.log(2 * np.pi * self.variance)) / 2)

    def cdf(self, x: Array) -> Array:
        return np.asarray(special.ndtr((x - self.mean) / np.sqrt(self.variance)))

    def quantile(self, level: Array) -> Array:
        return np.asarray(self.mean + np.sqrt(self.variance) * special.ndtri(level))


@dataclass(frozen=True)
class Uniform(Law):
    low: Parameter
    high: Parameter

    @property
    def support(self) -> Interval:
        return Interval(float(np.min(self.low)), float(np.max(self.high)))

    def logpdf(self, x: Array) -> Array:
        return where_possible((self.low <= x) & (x <= self.high), -np.log(self.high - self.low))

    def quantile(self, level: Array) -> Array:
        return np.asarray(self.low + (self.high - self.low) * level)


@dataclass(frozen=True)
class Gamma(Law):
    shape: Parameter
    rate: Parameter

    @property
    def support(self) -> Interval:
        return NON_NEGATIVE

    def logpdf(self, x: Array) -> Array:
        constant = self.shape * np.log(self.rate) - special.gammaln(self.shape)
        return where_possible(x >= 0, constant + special.xlogy(self.shape - 1, x) - self.rate * x)

    def cdf(self, x: Array) -> Array:
        return np.asarray(special.gammainc(self.shape, self.rate * np.maximum(x, 0)))

    def quantile(self, level: Array) -> Array:
        if np.all(self.shape == 1):  # thirty times faster
            return np.asarray(-np.log1p(-level) / (self.rate * self.shape))
        return np.asarray(special.gammaincinv(self.shape, level) / self.rate)


def Exponential(rate: Parameter) -> Gamma:
    return Gamma(1, rate)


@dataclass(frozen=True)
class InverseGamma(Law):
    """The law of 1/Y when Y is `Gamma(shape, rate=scale)`."""

    shape: Parameter
    scale: Parameter

    @property
    def support(self) -> Interval:
        return NON_NEGATIVE

    def logpdf(self, x: Array) -> Array:
        return where_possible(x > 0, Gamma(self.shape, self.scale).logpdf(1 / x) - 2 * np.log(x))

    def quantile(self, level: Array) -> Array:
        return np.asarray(self.scale / special.gammainccinv(self.shape, level))


@dataclass(frozen=True)
class Beta(Law):
    alpha: Parameter
    beta: Parameter

    @property
    def support(self) -> Interval:
        return UNIT

    def logpdf(self, x: Array) -> Array:
        kernel = special.xlogy(self.alpha - 1, x) + special.xlog1py(self.beta - 1, -x)
        return where_possible((x >= 0) & (x <= 1), kernel - special.betaln(self.alpha, self.beta))

    def quantile(self, level: Array) -> Array:
        return np.asarray(special.betaincinv(self.alpha, self.beta, level))


@dataclass(frozen=True)
class Pareto(Law):
    index: Parameter
    threshold: Parameter

    @property
    def support(self) -> Interval:
        return Interval(float(np.min(self.threshold)), np.inf)

    def logpdf(self, x: Array) -> Array:
        density = np.log(self.index) - np.log(x) - self.index * np.log(x / self.threshold)
        return where_possible(x >= self.threshold, density)

    def quantile(self, level: Array) -> Array:
        return np.asarray(self.threshold * (1 - level) ** (-1 / self.index))


@dataclass(frozen=True)
class Mirrored(Law):
    """The law of `centre` plus or minus, at even odds, a draw from a law on the positive reals."""

    distance: Law
    centre: Parameter

    def logpdf(self, x: Array) -> Array:
        return self.distance.logpdf(np.abs(x - self.centre)) - float(np.log(2))

    def quantile(self, level: Array) -> Array:
        side = 2 * level - 1
        return np.asarray(self.centre + np.sign(side) * self.distance.quantile(np.abs(side)))


@dataclass(frozen=True)
class Rayleigh(Law):
    """The length of a plane vector whose coordinates are independent `Normal(0, variance)`."""

    variance: Parameter

    @property
    def support(self) -> Interval:
        return NON_NEGATIVE

    def logpdf(self, x: Array) -> Array:
        return where_possible(x > 0, np.log(x) - np.log(self.variance) - x**2 / (2 * self.variance))

    def quantile(self, level: Array) -> Array:
        return np.asarray(np.sqrt(-2 * self.variance * np.log1p(-level)))


@dataclass(frozen=True)
class Cauchy(Law):
    location: Parameter
    scale: Parameter = 1.0

    def logpdf(self, x: Array) -> Array:
        squares = ((x - self.location) / self.scale) ** 2
        return np.asarray(-np.log1p(squares) - np.log(np.pi * self.scale))

    def quantile(self, level: Array) -> Array:
        return np.asarray(self.location + self.scale * np.tan(np.pi * (level - 0.5)))
