"""The prior and the posterior of one sample, with a student's estimate or density."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from grader.arrays import Array
from grader.errors import NumericalError
from grader.language import tr
from grader.models import posteriors
from grader.models.estimation import landmarks
from grader.models.inputs import Setting
from grader.models.model import Model
from grader.numerics.quadrature import Density
from grader.pictures.caller import Cases
from grader.pictures.plot import Axis, Plot, Series, named_values, number

_POINTS = 80
_LISTED = 4  # observations
_FURTHEST = 2  # an estimate further than this many widths from the posterior is left off the axis


class Posterior:
    """`case` holds the sample `x`, and the values that the model and the prior name."""

    def __init__(self, bayes: Model, case: Setting, unmentioned: Collection[str] = ()) -> None:
        self._unmentioned = unmentioned
        self._case, self._bayes, self._support = case, bayes, posteriors.support(bayes, case)
        self._log_joint = posteriors.log_joint(bayes, case, case["data"][None])
        law = Density(self._log_joint, self._support, landmarks(case["data"][None]))
        self._log_mass = law.log_mass[0]
        self._low, self._median, self._high = (law.quantile(p)[0] for p in (0.025, 0.5, 0.975))
        self._prior = bayes.prior(case)
        try:
            whole = Density(self._prior.logpdf, self._support, np.empty((1, 0)))
            self._log_prior_mass: float | None = whole.log_mass[0]
        except NumericalError:
            self._log_prior_mass = None

    def density(self, theta: Array) -> Array:
        return np.asarray(np.exp(self._log_joint(theta[None])[0] - self._log_mass))

    def grid(self, *marked: float) -> Array:
        """Points inside the support, since a density may have a pole at either end."""
        width = self._high - self._low
        near = [one for one in marked if abs(one - self._median) <= (_FURTHEST + 1) * width]
        low = max(min([self._low - width / 2, *near]), self._support.low)
        high = min(max([self._high + width / 2, *near]), self._support.high)
        return np.asarray(low + (high - low) * (np.arange(_POINTS) + 0.5) / _POINTS)

    @cached_property
    def cases(self) -> Cases:
        """The same sample, with θ at each point of `grid()`."""
        return Cases(self._bayes.at(self._case, theta) for theta in self.grid())

    def with_estimates(self, name: str, estimate: float, *others: Series) -> Plot:
        label = tr("your estimate: ", "votre estimation : ") + number(estimate, 4)
        marks = [Series(label, "yours", "vertical", estimate), *others]
        return self._plot(
            tr(f"Prior, posterior and {name}", f"A priori, a posteriori et {name}"),
            tr(
                f"Your estimate is {number(estimate)}.",
                f"Votre estimation vaut {number(estimate)}.",
            ),
            self.grid(*(mark.x for mark in marks)),
            marks,
        )

    def with_density(self, name: str, heights: Array) -> Plot:
        """`heights` are the student's, on `cases`."""
        grid = self.grid()
        peak, at = number(heights.max()), number(grid[heights.argmax()])
        return self._plot(
            tr(f"{name} against the posterior", f"{name} face à la loi a posteriori"),
            tr(
                f"Your density peaks at θ = {at}, where it is {peak}.",
                f"Votre densité est maximale en θ = {at}, où elle vaut {peak}.",
            ),
            grid,
            [Series(tr("your density", "votre densité"), "yours", "line", grid, heights)],
        )

    def _plot(self, title: str, finding: str, grid: Array, yours: Sequence[Series]) -> Plot:
        posterior, log_prior = self.density(grid), self._prior.logpdf(grid)
        if self._log_prior_mass is None:
            label = tr("prior (improper, rescaled)", "a priori (impropre, à un facteur près)")
            prior = np.exp(log_prior - np.quantile(log_prior, 0.9)) * posterior.max() / 2
        else:
            label, prior = tr("prior", "a priori"), np.exp(log_prior - self._log_prior_mass)
        prior_top = min(prior.max(), 1.5 * np.quantile(prior, 0.9))  # a pole is cut off
        heights = np.concatenate([posterior, [prior_top], *(one.y for one in yours)])
        half_step, width = (grid[1] - grid[0]) / 2, grid[-1] - grid[0]
        near = [
            one.x for one in yours if not np.ndim(one.x) and abs(one.x - grid.mean()) < 2 * width
        ]
        ends = [grid[0] - half_step, grid[-1] + half_step, *near]
        low, high = number(self._low), number(self._high)
        return Plot(
            title,
            self._data(),
            tr(
                f"The posterior has 95% of its mass between {low} and {high}. {finding}",
                f"La loi a posteriori a 95 % de sa masse entre {low} et {high}. {finding}",
            ),
            Axis("θ", ends=(min(ends) - width / 50, max(ends) + width / 50)),
            Axis(tr("density", "densité"), ends=(min(heights.min(), 0), 1.08 * heights.max())),
            [
                Series(label, "other", "line", grid, prior),
                Series(tr("posterior", "a posteriori"), "model", "line", grid, posterior),
                *yours,
            ],
        )

    def _data(self) -> str:
        x = self._case["data"]
        listed = [*map(number, x[:_LISTED]), *["…"] * (len(x) > _LISTED)]
        return f"x = [{', '.join(listed)}], {named_values(self._case, 'theta', *self._unmentioned)}"
