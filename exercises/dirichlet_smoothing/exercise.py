from itertools import combinations_with_replacement

import numpy as np
from numpy.random import Generator
from scipy.special import gammaln, log_expit, xlogy

from grader.authoring import (
    REALS,
    UNIT,
    Array,
    Between,
    Density,
    Inputs,
    Integers,
    OneOf,
    Text,
    Vector,
    crossing,
    equals,
    question,
)


def histogram(rng: Generator, d: int, n: int, empty: bool) -> Vector:
    """With at least one empty class, or with none."""
    if empty:
        counts = np.append(rng.multinomial(n, rng.dirichlet(np.ones(d - 1))), 0)
    else:
        counts = 1 + rng.multinomial(n, rng.dirichlet(np.ones(d)))
    return rng.permutation(counts).astype(float)


def plausible_point(rng: Generator, counts: Vector, d: int) -> Vector:
    return (1 + rng.multinomial(100 - d, rng.dirichlet(counts + 3))) / 100


SMALL, ONE, LARGE, ANY = (0.2, 0.9), (1.0, 1.0), (1.1, 4.0), (0.3, 4.0)
# The prior's parameters in the classes that were seen, then in the empty ones if there are any.
# The two must vary apart, since only a small parameter in an empty class makes a pole.
REGIMES = (
    (SMALL, None),
    (ANY, None),
    (ONE, ONE),
    (SMALL, SMALL),
    (SMALL, LARGE),
    (LARGE, SMALL),
    (LARGE, LARGE),
)


def prior_parameters(rng: Generator, counts: Vector, regime: int) -> Vector:
    seen, empty = REGIMES[regime]
    spans = [empty if empty and count == 0 else seen for count in counts]
    return np.array([rng.uniform(*span) for span in spans]).round(1)


histograms = Inputs(
    d=Integers(2, 5),
    n=Integers(1, 12),
    regime=OneOf(*range(len(REGIMES))),
    counts=lambda rng, d, n, regime: histogram(rng, d, n, empty=REGIMES[regime][1] is not None),
    alpha=prior_parameters,
    theta=plausible_point,
)
symmetric = Inputs(
    d=Integers(2, 4), n=Integers(1, 5), a=Between(0.3, 3), alpha=lambda d, a: np.full(d, a)
)


# Break a stick: each entry of θ takes a fraction of what the earlier ones left. Prior times
# likelihood splits into a factor for each fraction, which is integrated or maximised alone.


def log_joint(theta: Array, counts: Array, alpha: Vector) -> Array:
    return np.asarray((xlogy(alpha - 1, theta) + xlogy(counts, theta)).sum(axis=-1))


def exponents(counts: Array, alpha: Vector) -> Array:
    """Those of each fraction v and of 1 − v, measured by doubling entries of θ."""
    d = len(alpha)
    doubled = 1 + np.stack([np.eye(d), np.triu(np.ones((d, d)), 1)], axis=1)[:-1]
    return np.asarray(log_joint(doubled, counts[..., None, None, :], alpha) / np.log(2))


def log_integral(counts: Array, alpha: Vector) -> Array:
    """Over all entries but the last, for each row of counts."""
    # The Jacobian, and the logit scale that keeps poles within reach, add one to every exponent.
    factors = exponents(counts + 1, alpha)
    distinct, index = np.unique(factors.reshape(-1, 2).round(9), axis=0, return_inverse=True)
    own, later = distinct.T[..., None]
    peaks = np.zeros((len(distinct), 1))
    laws = Density(lambda z: own * log_expit(z) + later * log_expit(-z), REALS, peaks)
    return np.asarray(laws.log_mass[index.ravel()].reshape(factors.shape[:-1]).sum(axis=-1))


def integrals(counts: Array, alpha: Vector) -> Array:
    """Of prior times likelihood, times each entry to the power 0, 1 and 2, in logs."""
    raised = np.multiply.outer(np.arange(3), np.eye(len(alpha)))
    return np.moveaxis(log_integral(counts[..., None, None, :] + raised, alpha), -2, 0)


def height(theta: Vector, counts: Vector, alpha: Vector) -> Array:
    return np.exp(log_joint(theta, counts, alpha) - log_integral(counts, alpha))


def centre(counts: Vector, alpha: Vector) -> Vector:
    mass, first, _ = integrals(counts, alpha)
    return np.asarray(np.exp(first - mass))


def summit(counts: Vector, alpha: Vector) -> Vector | None:
    own, later = exponents(counts, alpha).round(9).T
    if (log_joint(1 + np.eye(len(alpha)), counts, alpha) < -1e-9).any():
        return None  # the density grows without bound as that entry vanishes
    fractions = crossing(lambda v: own * (1 - v) <= later * v, UNIT, own.shape)
    return np.asarray(np.append(1, np.cumprod(1 - fractions)) * np.append(fractions, 1))


def least_risk(n: int, alpha: Vector) -> float:
    samples = combinations_with_replacement(range(len(alpha)), n)
    counts = np.array([np.bincount(sample, minlength=len(alpha)) for sample in samples], float)
    log_ways = gammaln(n + 1) - gammaln(counts + 1).sum(axis=1, keepdims=True)
    mass, first, second = np.exp(integrals(counts, alpha) + log_ways)
    return float((second - first**2 / mass).sum() / mass[:, 0].sum())


DENSITY = Text(
    "prior times likelihood, scaled to mass 1 on the simplex",
    "le produit de l'a priori par la vraisemblance, ramené à une masse 1 sur le simplexe",
)
MEAN = Text("the posterior mean of the vector θ", "la moyenne a posteriori du vecteur θ")
MODE = Text(
    "the probability vector that maximises the posterior density, if there is one",
    "le vecteur de probabilités qui maximise la densité a posteriori, s'il en existe",
)
RISK = Text(
    "the squared distance from θ to its posterior mean, averaged over the prior and the data",
    "le carré de la distance de θ à sa moyenne a posteriori, moyenné sur l'a priori et les données",
)


@question(1, equals(histograms, height, DENSITY))
def posterior_density(theta: Vector, counts: Vector, alpha: Vector) -> float: ...


@question(2, equals(histograms, centre, MEAN))
def mmse(counts: Vector, alpha: Vector) -> Vector: ...


@question(3, equals(histograms, summit, MODE))
def posterior_mode(counts: Vector, alpha: Vector) -> Vector | None: ...


@question(4, equals(symmetric, least_risk, RISK, settings=16))
def min_mse(n: int, d: int, a: float) -> float: ...
