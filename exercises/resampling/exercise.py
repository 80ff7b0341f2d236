from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    Between,
    Binomial,
    DataLaw,
    Finite,
    Formula,
    Inputs,
    Integers,
    OneOf,
    Sample,
    Text,
    Truth,
    equals,
    question,
)


def skewed(rng: Generator, n: int, unit: float) -> Sample:
    """Unsorted, with ties. At odd sizes, a wide gap just above the median skews its law.

    At even sizes, half of the values are equal.
    """
    steps = np.cumsum(np.resize([0, 1, 2, 0, 3], n) * rng.integers(2, 5, n)) - rng.integers(9)
    steps[n // 2 + 1 :] += 20 * n * (n % 2)
    steps[: n // 2 * (n % 2 == 0)] = steps[0]
    return np.asarray(rng.permutation(steps) * unit)


def empirical(sample: Sample) -> Finite:
    values, counts = np.unique(sample, return_counts=True)
    return Finite(values, counts / len(sample))


resamples = IID(empirical, n=Integers(2, 30), unit=Between(0.02, 40), sample=skewed)
samples = Inputs(
    n=Integers(2, 15),
    repeats=OneOf(0, 1),
    x=lambda rng, n, repeats: np.resize(rng.normal(rng.normal(), 2, max(n - repeats, 2)), n).round(
        2
    ),
)
pairs = Inputs(n=Integers(1, 7), m=Integers(1, 7), shift=Integers(-5, 5), origin=OneOf(0, 9, 30))


def mean_error(law: DataLaw, sample: Sample) -> Truth:
    return Truth(law.variance(lambda x: x.mean(axis=1)) ** 0.5, given={"x": sample})


def median_error(law: DataLaw, sample: Sample) -> Truth:
    """With eight standard errors of room for a simulation of 2,000 resamples."""
    centre = law.mean(lambda x: np.median(x, axis=1)).value
    second, fourth = law.moments(lambda x: (np.median(x, axis=1) - centre) ** 2)
    noise = np.sqrt((float(fourth) / float(second) - float(second)) / (4 * 2000))
    return Truth(second**0.5, error=8 * noise, given={"x": sample})


def jackknifed(x: Sample, n: int) -> Iterator[tuple[Formula, float, float]]:
    """Statistics whose corrected value and standard error are known in closed form."""
    gap, low = np.diff(np.sort(x))[[-1, 0]] * (n - 1) / n
    yield Formula("np.mean", np.mean), x.mean(), x.std(ddof=1) / np.sqrt(n)
    yield Formula("np.max", np.max), x.max() + gap, gap
    yield Formula("lambda x: np.min(x) / 2", lambda x: np.min(x) / 2), (x.min() - low) / 2, low / 2


def corrected(x: Sample, n: int) -> Iterator[Truth]:
    yield Truth(x.var(ddof=1), given={"statistic": Formula("np.var", np.var)})
    yield from (Truth(one, 1, given={"statistic": f}) for f, one, _ in jackknifed(x, n))


def standard_errors(x: Sample, n: int) -> Iterator[Truth]:
    yield from (Truth(one, given={"statistic": f}) for f, _, one in jackknifed(x, n))


def share_of_splits(rng: Generator, n: int, m: int, shift: int, origin: int) -> Truth:
    """Whole scores are counted by their sums. In tenths, rounding can break their ties.

    Close means get an exact unit, since a margin relative to their gap would be no margin.
    """
    x, y = rng.integers(6, 14, n) + shift, rng.integers(6, 14, m)
    if shift == 0:  # equal means
        x, y = 9 + x - x[::-1], 9 + y - y[::-1]
    ways = np.zeros((n + 1, x.sum() + y.sum() + 1))
    ways[0, 0] = 1
    for score in (*x, *y):
        ways[1:, score:] += ways[:-1, :-score].copy()
    gaps = abs((n + m) * np.arange(ways.shape[1]) - n * (x.sum() + y.sum()))
    unit = n * m / 2.0 ** int(rng.integers(2, 12))
    if abs(x.mean() - y.mean()) >= 1:
        unit, origin = 0.1, min(origin, 9)
    found = ways[n, gaps >= gaps[x.sum()]].sum() / ways[n].sum()
    first, second = (((scores - origin) * unit).round(12) for scores in (x, y))
    return Truth(found, given={"x": first, "y": second})


ERROR = Text(
    "the statistic's standard deviation over resamples",
    "l'écart type de la statistique rééchantillonnée",
)
KEPT = Text(
    "the probability that the maximum is drawn again", "la probabilité de retirer le maximum"
)
CORRECTED = Text("the jackknife's corrected estimate", "l'estimation corrigée par le jackknife")
JACKKNIFE = Text("the jackknife's standard error", "l'erreur type du jackknife")
SHARE = Text(
    "the share of splits that are at least as extreme",
    "la part des répartitions au moins aussi extrêmes",
)


@question(1, equals(resamples, mean_error, ERROR))
def ideal_mean_se(x: Sample) -> float: ...


@question(2, equals(resamples.where(n=OneOf(3, 4, 5, 6, 7)), median_error, ERROR, settings=10))
def bootstrap_se(x: Sample, rng: Generator) -> float: ...


@question(
    3,
    equals(
        Inputs(n=Integers(1, 400), copies=lambda n: Binomial(n, 1 / n)),
        lambda copies: 1 - copies.cdf(np.zeros(1))[0],
        KEPT,
    ),
)
def same_maximum(n: int) -> float: ...


@question(4, equals(samples, corrected, CORRECTED))
def jackknife_estimate(x: Sample, statistic: Callable[[Sample], float]) -> float: ...


@question(4, equals(samples, standard_errors, JACKKNIFE))
def jackknife_se(x: Sample, statistic: Callable[[Sample], float]) -> float: ...


@question(5, equals(pairs, share_of_splits, SHARE))
def permutation_p_value(x: Sample, y: Sample) -> float: ...
