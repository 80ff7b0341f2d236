from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit, huber

from grader.authoring import (
    IID,
    ML,
    Array,
    Bernoulli,
    Between,
    Cauchy,
    Check,
    Condition,
    Estimator,
    Inputs,
    Integers,
    OneOf,
    Sample,
    Text,
    Truth,
    Vector,
    equals,
    maximises,
    minimises,
    question,
    satisfies,
    textbook,
)

readings = IID(
    lambda theta: Cauchy(theta, scale=2), theta=Between(-4, 4), n=Integers(3, 10), c=Between(0.5, 4)
).tamed()
# From one peak to four, the highest being first, last or in between, and not always at the median.
clusters = Inputs(
    layout=OneOf(
        (-0.5, 0.1, 0.8),
        (-8.0, 0.0, 9.0),
        (-5.0, -4.5, 7.0),
        (-16.0, -7.0, 3.0, 14.0, 14.4),
        (-14.4, -14.0, -3.0, 7.0, 16.0),
    ),
    theta=Between(-3, 3),
    x=lambda rng, layout, theta: (
        theta + rng.permutation(layout) + rng.uniform(-0.15, 0.15, len(layout))
    ).round(2),
)
tosses = IID(lambda theta: Bernoulli(expit(theta)), theta=Between(-1.5, 1.5), lam=Between(0.1, 3))


def logistic(x: Sample, t: Sample) -> Sample:
    return np.asarray(np.logaddexp(0, np.where(x == 1, -t, t)).sum(axis=1))


def heights(t: Array, x: Sample) -> Array:
    return np.asarray(Cauchy(t).logpdf(x).sum(axis=-1))


def stationary_points(x: Sample) -> Array:
    """Each change of direction of the log-likelihood on a fine grid; all lie among the data."""
    grid, step = np.linspace(x.min(), x.max(), 4001, retstep=True)
    slopes = np.diff(heights(grid[:, None], x))
    at = np.flatnonzero((slopes[:-1] > 0) != (slopes[1:] > 0))
    return np.asarray(grid[at] + step / 2 + step * slopes[at] / (slopes[at] - slopes[at + 1]))


AWAY = np.outer([-1, 1], [1e-3, 0.05, 0.4, 1.2, 3.0]).ravel()  # from the estimate, in logs


def astray(answer: Array) -> Any:
    """The side that is positive is the student's to choose, sample by sample."""
    sides = np.sign(answer * AWAY)
    return sides != (-1 if sides.sum() < 0 else 1)


changes_sign = satisfies(
    textbook.poisson.summarised(root=ML).including(
        lambda rng, theta, n: rng.poisson(theta, n) + np.eye(n)[0], only=True
    ),
    Text(
        "a quantity that changes sign where t is the ML estimate, and nowhere else",
        "une quantité qui change de signe quand t maximise la vraisemblance, et là seulement",
    ),
    Condition(
        astray,
        Text(
            "it does not change sign at the estimate and there alone",
            "elle ne change pas de signe à l'estimation et là seulement",
        ),
        lambda root: Text(
            f"it must keep one sign below t = {root:.6g} and the opposite sign above",
            f"elle doit garder un signe sous t = {root:.6g} et le signe opposé au-dessus",
        ),
    ),
    across=lambda root: {"t": root * np.exp(AWAY)},
    settings=16,
).detecting(None)


def m_estimate(model: IID, contrast: Callable[..., Array]) -> Check:
    claim = Text(
        "a value of t that minimises the contrast, if there is one",
        "une valeur de t qui minimise le contraste, s'il en existe",
    )
    return minimises(model, contrast, claim).playing(Estimator())


ROOTS = Text(
    "all the roots of the likelihood equation", "tous les zéros de l'équation de vraisemblance"
)
HIGHEST = Text(
    "a value of θ at the highest peak of the likelihood",
    "une valeur de θ au plus haut sommet de la vraisemblance",
)


@question(1, m_estimate(readings, lambda x, t: ((x - t) ** 2).sum(axis=1)))
def square_estimate(x: Sample) -> float | None: ...


@question(1, m_estimate(readings, lambda x, t: abs(x - t).sum(axis=1)))
def absolute_estimate(x: Sample) -> float | None: ...


@question(1, m_estimate(readings, lambda x, t, c: huber(c, x - t).sum(axis=1)))
def huber_estimate(x: Sample, c: float) -> float | None: ...


@question(2, changes_sign)
def poisson_psi(x: Sample, t: float) -> float: ...


@question(
    3, equals(clusters, lambda x: Truth(stationary_points(x), spread=1.0), ROOTS, any_order=True)
)
def cauchy_roots(x: Sample) -> Vector: ...


@question(3, maximises(clusters, heights, HIGHEST, near=stationary_points))
def cauchy_ml(x: Sample) -> float | None: ...


@question(4, m_estimate(tosses, logistic))
def log_odds_estimate(x: Sample) -> float | None: ...


@question(4, m_estimate(tosses, lambda x, t, lam: logistic(x, t) + lam * t[:, 0] ** 2 / 2))
def penalised_estimate(x: Sample, lam: float) -> float | None: ...
