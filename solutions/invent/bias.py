"""The mean and the risk of the maximum-likelihood estimator, from the law of the statistic S."""

from functools import cached_property

import sympy

from .conversion import Expression, rising
from .likelihood import Likelihood, n
from .moments import gamma_ratio, mean_of_exponentials, mean_of_powers


class Bias:
    def __init__(self, likelihood: Likelihood) -> None:
        self._like, self._usual = likelihood, likelihood.usual
        self._family = likelihood.model.family

    @cached_property
    def index(self) -> Expression:
        """The shape of S if it is gamma; the power or the rate in its law if it is an extreme."""
        slope = n * self._usual.a.diff(self._usual.phi)
        return sympy.Abs(slope if self._family.role == "shift" else slope * self._usual.phi)

    @cached_property
    def variance_of_s(self) -> Expression:
        return sympy.factor(self._usual.information / self._usual.b.diff(self._usual.phi) ** 2)

    @property
    def trials(self) -> Expression:
        return n * self._family.counts[1]

    def _expect(self, expression: Expression) -> Expression:
        usual, phi, role = self._usual, self._usual.phi, self._family.role

        def power(r: Expression) -> Expression:
            if role == "rate":
                return gamma_ratio(self.index, r) / (-usual.b) ** r
            return phi**r * self.index / (self.index + (r if role == "ceiling" else -r))

        def exponential(t: Expression) -> Expression:
            if role == "shift":
                return sympy.exp(t * phi) * self.index / (self.index - t)
            if role == "centre":
                return sympy.exp(t * usual.mean_of_s + t**2 * self.variance_of_s / 2)
            if self._family.name == "poisson":
                return sympy.exp(n * phi * (sympy.exp(t) - 1))
            return (1 - phi + phi * sympy.exp(t)) ** self.trials

        if role in ("rate", "ceiling", "floor"):
            mean = mean_of_powers(expression, usual.s, power)
        else:
            mean = mean_of_exponentials(expression, usual.s, exponential)
        return sympy.expand(mean.subs(phi, self._like.phi_of_theta))

    @cached_property
    def _raw_mean(self) -> Expression:
        return self._expect(self._like.ml)

    @cached_property
    def _slope(self) -> Expression:
        return sympy.factor(self._raw_mean.diff(self._like.theta))

    @cached_property
    def _intercept(self) -> Expression:
        return sympy.factor(self._raw_mean.subs(self._like.theta, 0))

    @property
    def _is_rational(self) -> bool:
        return not self._raw_mean.has(rising, sympy.exp)

    @property
    def mean(self) -> Expression:
        if self._family.role == "frequency":
            return self._like.theta + self.bias
        return self._slope * self._like.theta + self._intercept

    @cached_property
    def bias(self) -> Expression:
        if self._is_rational:
            return sympy.factor(self._raw_mean - self._like.theta)
        return (self._slope - 1) * self._like.theta

    @cached_property
    def mse(self) -> Expression:
        theta = self._like.theta
        square = self._expect(self._like.ml**2)
        if self._is_rational and sympy.degree(sympy.denom(self._slope), n) <= 1:
            return sympy.factor(square - 2 * theta * self._raw_mean + theta**2)
        # Over a common denominator, this would be a polynomial of high degree.
        return (sympy.factor(square / theta**2) - 2 * self._slope + 1) * theta**2

    @property
    def multiplier(self) -> Expression:
        return 1 / self._slope

    @property
    def addend(self) -> Expression:
        return sympy.factor(-self._intercept / self._slope)

    @property
    def corrected(self) -> Expression:
        return self.multiplier * sympy.Symbol("estimate") + self.addend
