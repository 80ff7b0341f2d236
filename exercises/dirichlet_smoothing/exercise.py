import numpy as np
from numpy.random import Generator
from scipy.special import gammaln, log_expit, logsumexp, xlogy

from grader.authoring import (
    REALS,
    Array,
    Between,
    Condition,
    Density,
    Inputs,
    Integers,
    OneOf,
    Text,
    Vector,
    equals,
    question,
    satisfies,
)


def histogram(rng: Generator, d: int, n: int, empty: bool) -> Vector:
    """With at least one empty class, or with none."""
    if empty:
        counts = np.append(rng.multinomial(n, rng.dirichlet(np.ones(d - 1))), 0)
    else:
        counts = 1 + rng.multinomial(n, rng.dirichlet(np.ones(d)))
    return rng.permutation(counts).astype(float)


def plausible_point(rng: Generator, counts: Vector, d: int) -> Vector:
    return (1 + rng.multinomial(1000 - d, rng.dirichlet(counts + 2))) / 1000


SMALL, ONE, LARGE, ANY = (0.05, 0.99), (1.0, 1.0), (1.1, 9.0), (0.3, 4.0)
# The prior's parameters in the classes that were seen, then in the empty ones if there are any.
# The two must vary apart, since only a small parameter in an empty class makes a pole.
REGIMES = (
    (SMALL, None),
    (ANY, None),
    (ONE, ONE),
    (SMALL, ONE),
    (SMALL, SMALL),
    (SMALL, LARGE),
    (LARGE, SMALL),
    (LARGE, LARGE),
)


def prior_parameters(rng: Generator, counts: Vector, regime: int) -> Vector:
    seen, empty = REGIMES[regime]
    spans = [empty if empty and count == 0 else seen for count in counts]
    return np.array([rng.uniform(*span) for span in spans]).round(2)


histograms = Inputs(
    d=Integers(2, 9),
    n=Integers(1, 110),
    regime=OneOf(*range(len(REGIMES))),
    counts=lambda rng, d, n, regime: histogram(rng, d, n, empty=REGIMES[regime][1] is not None),
    alpha=prior_parameters,
    theta=plausible_point,
)


# Break a stick: each entry of θ takes a fraction of what the earlier ones left. Prior times
# likelihood splits into a factor for each fraction, which is integrated alone.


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


def pull(answer: Vector, counts: Vector, alpha: Vector) -> Array:
    """The slope of prior times likelihood as weight moves to each class, as a relative error."""

    def tilted(step: float) -> Array:
        moved = np.maximum(answer, 0) * np.exp(step * np.eye(len(answer)))
        # A power of 0 ignores its entry, whatever rounding left there.
        return log_joint(np.maximum(moved, 1e-300) / moved.sum(axis=1)[:, None], counts, alpha)

    stiffness = log_joint(np.full(len(answer), np.e), counts, alpha)
    slopes = (tilted(1e-4) - tilted(-1e-4)) / 2e-4
    return np.asarray(slopes / stiffness / np.maximum(answer, answer.max() / 10))


def lacking(answer: Vector, counts: Vector, alpha: Vector) -> Text:
    slopes = pull(answer, counts, alpha)
    j = np.abs(slopes).argmax()
    en, fr = ("small", "petit") if slopes[j] > 0 else ("large", "grand")
    return Text(f"entry {j} is too {en}", f"le coefficient {j} est trop {fr}")


def has_pole(counts: Vector, alpha: Vector) -> bool:
    """Whether the density grows as some entry vanishes."""
    return bool((log_joint(1 + np.eye(len(alpha)), counts, alpha) < -1e-9).any())


NOT_A_LAW = Condition(
    lambda answer: 0 if answer is None else max(-answer.min(), abs(answer.sum() - 1)),
    Text("it is not a probability vector", "ce n'est pas un vecteur de probabilités"),
)
# By parts, the mean is where the density peaks on the scale of log-ratios. The Jacobian of that
# scale is the product of the entries, as if each class had been seen once more.
IS_THE_MEAN = Condition(
    lambda answer, counts, alpha: np.abs(pull(answer, counts + 1, alpha)),
    Text("it is not the posterior mean", "ce n'est pas la moyenne a posteriori"),
    lambda answer, counts, alpha: lacking(answer, counts + 1, alpha),
)
IS_THE_MODE = (
    Condition(
        lambda answer, counts, alpha: answer is not None and has_pole(counts, alpha),
        Text("the density is unbounded", "la densité n'est pas bornée"),
    ),
    Condition(
        lambda answer, counts, alpha: answer is None and not has_pole(counts, alpha),
        Text("the density does have a maximum", "la densité a pourtant un maximum"),
    ),
    NOT_A_LAW,
    Condition(
        lambda answer, counts, alpha: 0 if answer is None else np.abs(pull(answer, counts, alpha)),
        Text("the density is higher nearby", "la densité est plus élevée à proximité"),
        lacking,
    ),
)


def height(theta: Vector, counts: Vector, alpha: Vector, log_mass: float) -> Array:
    return np.exp(log_joint(theta, counts, alpha) - log_mass)


def by_count(n: int, d: int, a: float) -> Array:
    """For each count of one class, the joint weight times its θ to the power 0, 1 and 2."""
    k = np.arange(n + 1.0)
    counts = np.column_stack([k, n - k]) + np.multiply.outer(np.arange(3), [[1, 0]])
    log_ways = -gammaln(k + 1) - gammaln(n - k + 1)
    logs = log_integral(counts, np.array([a, (d - 1) * a])) + log_ways
    return np.asarray(np.exp(logs - logsumexp(logs[0])))


def least_risk(weights: Array, d: int) -> float:
    """By symmetry, each class has the same as the first one against all the others together."""
    mass, first, second = weights
    return float(d * (second - first**2 / mass).sum())


symmetric = Inputs(n=Integers(1, 110), d=Integers(2, 30), a=Between(0.1, 12), weights=by_count)

# Most histograms are small, so that the usual density is near 1 and low ones count too.
any_size = histograms.where(
    d=OneOf(2, 2, 2, 3, 3, 4, 9), n=OneOf(1, 1, 2, 3, 5, 12, 110), log_mass=log_integral
)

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


@question(1, equals(any_size, height, DENSITY, settings=64))
def posterior_density(theta: Vector, counts: Vector, alpha: Vector) -> float: ...


@question(2, satisfies(histograms, MEAN, NOT_A_LAW, IS_THE_MEAN, shape=lambda d: (d,)))
def mmse(counts: Vector, alpha: Vector) -> Vector: ...


@question(3, satisfies(histograms, MODE, *IS_THE_MODE, shape=lambda d: (d,)))
def posterior_mode(counts: Vector, alpha: Vector) -> Vector | None: ...


@question(4, equals(symmetric, least_risk, RISK, settings=12))
def min_mse(n: int, d: int, a: float) -> float: ...
