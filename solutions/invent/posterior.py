"""The posterior law, recognised by the derivative of its logarithm."""

from functools import cached_property

import sympy

from grader.invention.formulas import latex, logarithm
from grader.invention.priors import Prior

from .conversion import Expression
from .likelihood import Likelihood, n
from .moments import gamma_ratio, mean_of_exponentials, mean_of_powers

alpha, beta = sympy.symbols("alpha beta", positive=True)
m, v, c = sympy.Symbol("m", real=True), sympy.Symbol("v", positive=True), sympy.Symbol("c")


class Posterior:
    """In a regular model, φ is gamma or beta (α, β), or normal (m, v).

    Otherwise θ has a density in a power α, or an exponential of rate α, on one side of a bound c.
    """

    def __init__(self, likelihood: Likelihood, prior: Prior) -> None:
        self._like, self._prior = likelihood, prior
        model = likelihood.model
        self.origin = model.space.low and likelihood.from_statement(model.space.low)
        if model.family.is_regular:
            laws = {"positive": "gamma", "real": "normal", "probability": "beta"}
            self.law = laws[model.family.parameter]
        else:
            self.law = "exponential" if self.origin is None else "power"
        self.is_above = prior.support.high is None

    @cached_property
    def _prior_slope(self) -> Expression:
        return self._like.from_statement(logarithm(self._prior.kernel)).diff(self._like.theta)

    @property
    def prior_bound(self) -> Expression:
        end = self._prior.support.high or self._prior.support.low
        assert end
        return self._like.from_statement(end)

    @cached_property
    def parameters(self) -> tuple[Expression, ...]:
        like, theta, phi = self._like, self._like.theta, self._like.phi
        if self.law in ("power", "exponential"):
            slope = self._prior_slope + like.in_theta(n * like.usual.a.diff(phi)) * like.slope
            slope *= theta - self.origin if self.law == "power" else 1
            return (sympy.cancel(-slope if self.is_above else slope),)
        of_theta = (self._prior_slope - like.slope.diff(theta) / like.slope) / like.slope
        slope = of_theta.subs(theta, like.theta_of_phi) + like.usual.score
        if self.law == "gamma":
            line = sympy.expand(sympy.cancel(phi * slope))
            return line.coeff(phi, 0) + 1, -line.coeff(phi, 1)
        if self.law == "beta":
            line = sympy.cancel(phi * (1 - phi) * slope)
            return line.subs(phi, 0) + 1, 1 - line.subs(phi, 1)
        line = sympy.expand(slope)
        variance = -1 / line.coeff(phi, 1)
        return sympy.factor(line.coeff(phi, 0) * variance), sympy.factor(variance)

    @property
    def jacobian(self) -> Expression:
        slope = self._like.slope
        return slope if self._like.model.parametrisation.increasing else -slope

    @property
    def truncated_kernel(self) -> str:
        """In LaTeX."""
        if self.law == "exponential":
            return r"e^{\alpha\theta}"
        shown = latex(self._like.tidy(self._like.theta - self.origin))
        return (shown if self.origin == 0 else f"({shown})") + rf"^{{{'-' * self.is_above}\alpha}}"

    @property
    def truncated_density(self) -> Expression:
        theta = self._like.theta
        if self.law == "exponential":
            return alpha * sympy.exp(sympy.Mul(alpha, theta - c))
        point, edge = theta - self.origin, c - self.origin
        if self.is_above:
            return (alpha - 1) / edge * sympy.Pow(edge / point, alpha, evaluate=False)
        return (alpha + 1) / edge * sympy.Pow(point / edge, alpha, evaluate=False)

    @cached_property
    def mean(self) -> Expression:
        theta, phi = self._like.theta_of_phi, self._like.phi
        if self.law == "exponential":
            return c - 1 / alpha
        if self.law == "power":
            sign = -1 if self.is_above else 1
            return self.origin + (c - self.origin) * (alpha + sign) / (alpha + 2 * sign)
        if self.law == "gamma":
            return mean_of_powers(theta, phi, lambda r: gamma_ratio(alpha, r) / beta**r)
        if self.law == "normal":
            return mean_of_exponentials(theta, phi, lambda t: sympy.exp(t * m + t**2 * v / 2))
        # θ is a sum of powers of φ, over a power of 1 - φ.
        q = -sympy.degree(sympy.denom(sympy.together(theta)), phi)

        def moment(r: Expression) -> Expression:
            return gamma_ratio(alpha, r) * gamma_ratio(beta, q) / gamma_ratio(alpha + beta, r + q)

        return mean_of_powers(sympy.cancel(theta / (1 - phi) ** q), phi, moment)
