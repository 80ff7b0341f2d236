"""The posterior law and its summaries. `of` names one parameter, where the prior has several."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.checks.cases import samples_of
from grader.checks.equality import equals
from grader.checks.optimum import Choice, Landscape, Massif, Maximum, Summit, on_samples, optimiser
from grader.checks.pointwise import Pointwise, Truth
from grader.checks.protocol import Check
from grader.checks.roles import THETA, Estimator, PosteriorDensity, Summary
from grader.errors import AuthoringError
from grader.language import Text, Words
from grader.models import posteriors
from grader.models.data_law import DataLaw
from grader.models.estimation import landmarks, ml
from grader.models.inputs import Between, as_function, by_name, combined, parameters
from grader.models.laws import DiscreteLaw
from grader.models.model import Model
from grader.models.posteriors import Joint, Weighted
from grader.models.samples import Samples
from grader.numerics.newton import settle
from grader.numerics.quadrature import Density
from grader.numerics.search import maximise
from grader.recipes.rivals import ML_ESTIMATE, SAMPLE_MEAN

__all__ = [
    "best_guess",
    "density",
    "evidence",
    "expectation",
    "least_loss",
    "mean",
    "mode",
    "quantile",
    "shortest",
]

_MEAN = Text("the mean of the posterior", "la moyenne a posteriori")
_MEDIAN = Text("the median of the posterior", "la médiane a posteriori")
_MODE = Text("the mode of the posterior", "le mode a posteriori")
_EQUAL_TAILS = Text("the equal-tailed interval", "l'intervalle à queues égales")
_VARIANCE = Text("the variance of the posterior", "la variance a posteriori")


def _one(posterior: Any, of: str | None) -> Density | Weighted:
    if not isinstance(posterior, Joint):
        return posterior  # type: ignore[no-any-return]
    if of is None:
        raise AuthoringError('The prior has several parameters: name one, as in of="mu".')
    return posterior.marginal(of)


def _rivals(law: DataLaw, data: Array, posterior: Any, asked: Text) -> dict[Words, Any]:
    if not isinstance(posterior, Density):
        return {}
    model, setting = law.model, law.setting

    def mode() -> Array:
        heights = posteriors.log_joint(model, setting, data)
        return maximise(heights, posteriors.support(model, setting), landmarks(data)).location

    found: dict[Words, Any] = {
        _MEAN: lambda: posterior.expect(THETA),
        _MEDIAN: lambda: posterior.quantile(0.5),
        _MODE: mode,
        ML_ESTIMATE: lambda: ml(model, setting, data),
        _VARIANCE: lambda: posterior.expect(lambda theta: theta**2) - posterior.expect(THETA) ** 2,
        SAMPLE_MEAN: lambda: data.mean(axis=1),
    }
    return {name: cache(one) for name, one in found.items() if name != asked}


def _estimator(of: str | None) -> Estimator:
    return Estimator(as_function(of or THETA))


def density(model: Model, of: str | None = None) -> Check:
    """At the parameter, which here is a point to evaluate it at."""

    def truth(posterior: Any, data: Array, rng: Generator) -> Truth:
        def typical(name: str | None) -> Array:
            tail = 0.02 if isinstance(posterior, Joint) else 0.002  # a grid has coarser tails
            levels = np.clip(Between(0, 1).draw(rng, len(data)), tail, 1 - tail)
            if len(data) > 1:  # one point is near the peak, where a cap would show
                levels[np.abs(levels - 0.5).argmin()] = rng.uniform(0.4, 0.6)
            return _one(posterior, name).quantile(levels)

        if isinstance(posterior, Joint) and of is None:
            points = {name: typical(name) for name in model.unknowns}
            theta = np.column_stack(list(points.values()))
            return Truth(posterior.pdf(theta), given={**points, "theta": theta})
        point = typical(of)
        return Truth(
            _one(posterior, of).pdf(point), given=dict.fromkeys([of] if of else model.hidden, point)
        )

    claim = Text(
        "prior times likelihood, scaled to mass 1",
        "le produit de l'a priori par la vraisemblance, ramené à une masse 1",
    )
    return equals(model, truth, claim).playing(PosteriorDensity())


def mean(model: Model, of: str | None = None) -> Check:
    def truth(posterior: Any, law: DataLaw, data: Array) -> Truth:
        if isinstance(posterior, Joint):
            means = posterior.expect(as_function(of or THETA))
            return Truth(means, np.std(means, axis=0) / 10 + 1e-9)
        rivals = _rivals(law, data, posterior, _MEAN)
        return Truth(posterior.expect(THETA), posterior.width + 1e-9, rivals=rivals)

    claim = Text("the mean of the posterior law", "la moyenne de la loi a posteriori")
    excess = Text(
        "excess risk over the posterior's squared width",
        "excès de risque sur le carré de la largeur a posteriori",
    )
    return equals(model, truth, claim, excess=excess).playing(_estimator(of))


def quantile(model: Model, level: float | Callable[..., Any], of: str | None = None) -> Check:
    """`level` may be a function of named values, and may give several levels."""

    def truth(posterior: Any, law: DataLaw, data: Array) -> Truth:
        laws, levels = _one(posterior, of), law.value(as_function(level))
        if np.ndim(levels):
            return Truth(np.column_stack([laws.quantile(p) for p in levels]), laws.width[:, None])
        rivals = _rivals(law, data, posterior, _MEDIAN)
        return Truth(laws.quantile(levels), laws.width, rivals=rivals)

    claim = Text("the stated quantiles of the posterior", "les quantiles a posteriori demandés")
    if not callable(level):
        share = f"{100 * level:g}"
        claim = Text(
            f"the value below which lies {share}% of the posterior's mass",
            f"la valeur sous laquelle se trouvent {share.replace('.', ',')} % de la masse "
            "a posteriori",
        )
    return equals(model, truth, claim).playing(_estimator(of))


def shortest(model: Model, level: float | Callable[..., Any], of: str | None = None) -> Check:
    """The interval (low, high) of highest density, for a posterior that has a single mode."""

    def truth(posterior: Any, law: DataLaw) -> Truth:
        laws = _one(posterior, of)
        if not isinstance(laws, Density):
            raise AuthoringError("A shortest interval needs a prior that has a density.")
        share = law.value(as_function(level))
        tails = (1 - share) / 2, (1 + share) / 2
        rivals: dict[Words, Any] = {
            _EQUAL_TAILS: lambda: np.column_stack([laws.quantile(p) for p in tails])
        }
        return Truth(laws.shortest(share), laws.width[:, None], rivals=rivals)

    claim = Text(
        "the shortest interval of the stated posterior probability",
        "le plus court des intervalles ayant la probabilité a posteriori demandée",
    )
    return equals(model, truth, claim).playing(Summary())


def _given(function: Callable[..., Any], law: DataLaw, **values: Any) -> Callable[..., Any]:
    """A function of named values, as a function of the unknown parameters alone."""
    model = law.model
    unknown = [name for name in parameters(function) if name in model.hidden]
    if len(model.unknowns) == 1:
        return lambda theta: by_name(function, {**model.at(law.setting, theta), **values})

    def bound(*points: Array) -> Any:
        return by_name(
            function, {**law.setting, **values, **dict(zip(unknown, points, strict=True))}
        )

    return combined(bound, *map(as_function, unknown))


def expectation(model: Model, function: Callable[..., Any], claim: Words) -> Check:
    """The posterior mean of a function of the parameters and of other named values."""

    def truth(posterior: Any, law: DataLaw) -> Any:
        return posterior.expect(_given(function, law))

    return equals(model, truth, claim).playing(Summary())


def evidence(model: Model) -> Check:
    """The probability, or density, of the sample itself. The prior must have mass 1."""
    claim = Text(
        "the mean of the sample's likelihood under the prior",
        "la moyenne, sous l'a priori, de la vraisemblance de l'échantillon",
    )
    return equals(model, lambda posterior: np.exp(posterior.log_mass), claim).playing(Summary())


def mode(model: Model, settings: int | None = None) -> Check:
    def landscape(one: Samples) -> Landscape:
        heights = posteriors.log_joint(model, one.setting, one.data)
        over = posteriors.support(model, one.setting)
        rivals = {
            _MEAN: cache(lambda: one["mmse"]),
            _MEDIAN: cache(lambda: one["posterior"].quantile(0.5)),
            ML_ESTIMATE: cache(lambda: one["ml"]),
        }
        return Landscape(one.cases(), heights, over, landmarks(one.data), rivals)  # type: ignore[arg-type]

    def massif(one: Samples) -> Massif:
        def height(theta: Array, rows: Any) -> Array:
            return np.asarray(one["posterior"].log_density(theta[None, None], rows)[:, 0])

        return Massif(one.cases(), height, model.space, one["theta"])

    def tables(one: Samples) -> Any:
        laws = one["posterior"]
        return zip(one.cases(), laws.points["theta"], np.log(laws.weights), strict=True)

    def judge(rng: Generator) -> Pointwise:
        drawn = samples_of(model, rng, settings)
        if len(model.unknowns) > 1:
            return on_samples(drawn, massif, Summit)
        if isinstance(model.prior(drawn[0].setting), DiscreteLaw):
            return Choice(table for one in drawn for table in tables(one))
        return on_samples(drawn, landscape, Maximum)

    claim = Text(
        "a parameter value that maximises the posterior density, if there is one",
        "une valeur du paramètre qui maximise la densité a posteriori, s'il en existe",
    )
    return optimiser(model, claim, judge).playing(Estimator())


def _least_loss(laws: Density, law: DataLaw, loss: Callable[..., Any]) -> tuple[Array, Array]:
    """Each posterior's best guess and its mean loss. Moves are in widths from the mean."""
    centre, width = laws.expect(THETA), laws.width

    def mean_loss(move: Array) -> Array:
        guess = centre + width * move
        return laws.split_at(guess).expect(_given(loss, law, guess=guess[:, None]))

    def step(move: Array) -> Array:
        left, here, right = (mean_loss(move + side) for side in (-3e-3, 0, 3e-3))
        bend = np.abs(left - 2 * here + right)
        return np.asarray(np.clip(3e-3 * (left - right) / (2 * bend), -0.5, 0.5))

    best = settle(step, np.zeros(len(centre)), 1e-3, "the least posterior loss")
    return centre + width * best, mean_loss(best)


def best_guess(model: Model, loss: Callable[..., Any]) -> Check:
    """For a convex loss of `guess` and `theta`, which may have a kink where they meet."""

    def truth(posterior: Density, law: DataLaw, data: Array) -> Truth:
        rivals = _rivals(law, data, posterior, claim)
        return Truth(_least_loss(posterior, law, loss)[0], posterior.width, rivals=rivals)

    claim = Text(
        "a guess whose mean loss under the posterior is least",
        "une valeur dont la perte moyenne a posteriori est minimale",
    )
    return equals(model, truth, claim).playing(Estimator())


def least_loss(model: Model, loss: Callable[..., Any]) -> Check:
    claim = Text(
        "the least mean loss under the posterior", "la plus petite perte moyenne a posteriori"
    )
    check = equals(model, lambda posterior, law: _least_loss(posterior, law, loss)[1], claim)
    return check.playing(Summary())
