"""What follows from the log-likelihood: estimator, sufficient statistic, information, efficiency.

In every family, the log-likelihood of a sample is n A(φ) + B(φ) S, plus terms free of φ. Where the
support moves, B is zero, and S is the extreme observation that bounds φ.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import sympy

from grader.invention.families import Family
from grader.invention.formulas import Formula, latex, logarithm, python, symbol
from grader.invention.models import Model
from grader.invention.symbols import OBSERVATION, PHI, REST, THETA, X, Y

from .conversion import Expression, from_sympy, to_sympy

n = sympy.Symbol("n", positive=True)
y = sympy.Symbol("y", real=True)


@dataclass(frozen=True)
class UsualForm:
    """A family's log-likelihood in its usual parameter."""

    phi: Expression
    s: Expression
    a: Expression
    b: Expression
    summand: Expression  # what S adds up, as a function of y

    @cached_property
    def score(self) -> Expression:
        return sympy.diff(n * self.a + self.b * self.s, self.phi)

    @cached_property
    def maximiser(self) -> Expression:
        if self.b == 0:
            return self.s
        roots = sympy.solve(sympy.numer(sympy.cancel(self.score)), self.phi, check=False)
        return sympy.factor(max(roots, key=lambda root: root.subs({n: 2, self.s: 3})))

    @cached_property
    def mean_of_s(self) -> Expression:
        """The score has mean zero."""
        return sympy.factor(-n * self.a.diff(self.phi) / self.b.diff(self.phi))

    @cached_property
    def information(self) -> Expression:
        return sympy.factor(-self.score.diff(self.phi).subs(self.s, self.mean_of_s))


@cache
def usual_form(family: Family) -> UsualForm:
    sign = {"real": True} if family.parameter == "real" else {"positive": True}
    phi, s = sympy.Symbol("phi", **sign), sympy.Symbol("s", **sign)
    log_density = to_sympy(logarithm(family.density.replace({REST: 1 - PHI})), {"phi": phi, "y": y})
    expanded = sympy.expand(sympy.expand_log(log_density, force=True))
    factors: dict[Expression, Expression] = {}
    for term in sympy.Add.make_args(expanded.as_independent(phi, as_Add=True)[1]):
        of_phi, of_y = term.as_independent(y, as_Add=False)
        factors[of_y] = factors.get(of_y, 0) + of_phi
    a = factors.pop(sympy.S.One)
    [(summand, b)] = factors.items() or [(y, sympy.S.Zero)]
    return UsualForm(phi, s, a, b, summand)


@cache
def _inverse(function: Expression, theta: Expression, phi: Expression, near: float) -> Expression:
    roots = sympy.solve(function - phi, theta, check=False, simplify=False)
    there = function.subs(theta, near)
    return min(roots, key=lambda root: abs(complex(root.subs(phi, there)) - near))


class Likelihood:
    def __init__(self, model: Model) -> None:
        self.model, self.usual = model, usual_form(model.family)
        self.phi, self.s, self.n = self.usual.phi, self.usual.s, n
        low = model.space.low.constant if model.space.low else None
        sign = {"real": True} if low is None or low < 0 else {"positive": True}
        self.theta = sympy.Symbol("theta", **sign)
        self.typical = float(model.thetas[len(model.thetas) // 2])
        self.phi_of_theta = self.from_statement(model.parametrisation.phi)
        self.slope = sympy.factor(self.phi_of_theta.diff(self.theta))
        self.theta_of_phi = _inverse(self.phi_of_theta, self.theta, self.phi, self.typical)
        self.extreme = {"ceiling": "max", "floor": "min", "shift": "min"}.get(model.family.role)

    def from_statement(self, formula: Formula) -> Expression:
        return to_sympy(formula, {"theta": self.theta})

    def tidy(self, expression: Expression) -> Formula:
        letters = {"theta": THETA, "phi": PHI, "s": symbol("s", "S"), "y": Y}
        letters |= {"estimate": symbol("estimate", r"\hat\theta")}
        letters |= {"alpha": symbol("alpha", r"\alpha"), "beta": symbol("beta", r"\beta")}
        phi = self.phi_of_theta.subs(self.theta, self.typical)
        return from_sympy(expression, letters, {self.theta: self.typical, self.phi: phi, n: 10})

    def in_theta(self, expression: Expression) -> Expression:
        return sympy.factor(expression.subs(self.phi, self.phi_of_theta))

    @cached_property
    def _summand(self) -> Formula:
        return self.tidy(self.usual.summand).replace({Y: self.model.transformation.y})

    @property
    def statistic_latex(self) -> str:
        shown = latex(self._summand.replace({X: OBSERVATION}))
        operator = self.extreme or "sum"
        bracket = len(self._summand.terms) > 1 or self._summand.is_negative
        return rf"\{operator}_i " + (f"({shown})" if bracket else shown)

    @property
    def statistic_python(self) -> str:
        return f"np.{self.extreme or 'sum'}({python(self._summand)})"

    @cached_property
    def log_likelihood(self) -> Expression:
        """In the usual parameter, up to terms free of it."""
        return n * self.usual.a + self.usual.b * self.s

    @cached_property
    def ml(self) -> Expression:
        estimate = self.theta_of_phi.subs(self.phi, self.usual.maximiser)
        return estimate if self.model.family.parameter != "probability" else sympy.factor(estimate)

    @cached_property
    def score(self) -> Expression:
        return self._affine_in_s(self.usual.score * self.slope)

    @cached_property
    def information(self) -> Expression:
        return self.in_theta(self.usual.information * self.slope**2)

    @cached_property
    def usual_information(self) -> Expression:
        return self.in_theta(self.usual.information)

    @cached_property
    def candidate(self) -> Expression:
        """θ + score/information: the efficient estimator, if it is free of θ."""
        return self._affine_in_s(self.theta + self.score / self.information)

    @property
    def has_efficient(self) -> bool:
        return not self.candidate.has(self.theta)

    def _affine_in_s(self, expression: Expression) -> Expression:
        free, slope = expression.subs(self.s, 0), expression.diff(self.s)
        return self.in_theta(free) + self.in_theta(slope) * self.s
