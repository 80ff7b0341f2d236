from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.special import logsumexp, softmax

from grader.authoring import (
    IID,
    REALS,
    Array,
    Between,
    Integers,
    Interval,
    LogDensity,
    Matrix,
    Normal,
    OneOf,
    Sample,
    Text,
    Vector,
    equals,
    maximises,
    maximum,
    question,
)


def with_label(x: Array, label: Array | int, weight: float, mean0: float, mean1: float) -> Array:
    """The joint log-density of an observation and its label."""
    law = Normal(np.where(label, mean1, mean0), variance=1)
    return np.log(np.where(label, weight, 1 - weight)) + law.logpdf(x)


def mixed(weight: float, mean0: float, mean1: float) -> LogDensity:
    def log_density(x: Array) -> Array:
        return logsumexp([with_label(x, z, weight, mean0, mean1) for z in (0, 1)], axis=0)

    return LogDensity(log_density)


SPACE = {"weight": Interval(0, 1, closed=False), "mean0": REALS, "mean1": REALS}
MEANS = {"mean0": Between(-1.5, 1.5), "mean1": Between(-1.5, 1.5)}
mixture = IID(mixed, SPACE, weight=Between(0.05, 0.95), **MEANS, n=Integers(1, 8))
# EM runs at parameters that are not those of the data.
midway = mixture.where(shift=Between(-2, 2)).including(
    lambda rng, n, shift: (shift + rng.uniform(-1.5, 1.5, n)).round(2), only=True
)
with_outlier = midway.including(
    lambda rng, n: np.append(rng.normal(size=n - 1), 12).round(2), only=True
)


def labellings(x: Matrix) -> Array:
    return np.array(list(product((0, 1), repeat=x.shape[1])))


def complete(x: Matrix, theta: Vector) -> Matrix:
    """The complete log-likelihood: a row for each sample, a column for each labelling."""
    return np.asarray(with_label(x[:, None], labellings(x), *theta).sum(axis=-1))


def mean_labels(x: Matrix, theta: Vector) -> Matrix:
    return np.asarray(softmax(complete(x, theta), axis=1) @ labellings(x))


def expected_complete(t: Vector, x: Matrix, theta: Vector) -> Vector:
    return np.asarray((softmax(complete(x, theta), axis=1) * complete(x, t)).sum(axis=1))


def three_groups(rng: Generator, centres: Vector, n: int) -> Sample:
    return np.asarray(rng.permutation(rng.normal(np.repeat(centres, [15, n - 16, 1]))).round(2))


# Two laws cannot fit three groups. The best peak gives the lone point a law only if it is far out.
grouped = mixture.where(
    n=Integers(28, 34),
    gaps=OneOf((0, 3.5, 4), (0, 5, 16), (0, -5, -16), (0, 5, 22), (0, -5, -22)),
    centres=lambda rng, gaps: np.add(gaps, rng.uniform(-3, 3)),
).including(three_groups, only=True)

HEIGHT = Text("the log-density of the sample", "la log-densité de l'échantillon")
LABELS = Text(
    "the probability of each label 1, given the sample",
    "la probabilité que chaque étiquette vaille 1, sachant l'échantillon",
)
STEP = Text(
    "the parameters that maximise the expected complete log-likelihood",
    "les paramètres qui maximisent l'espérance de la log-vraisemblance complète",
)


@question(1, equals(with_outlier, lambda law, x: law.log_density(x), HEIGHT, settings=24))
def mixture_log_likelihood(x: Sample, weight: float, mean0: float, mean1: float) -> float: ...


@question(2, equals(midway, mean_labels, LABELS, settings=24))
def responsibilities(x: Sample, weight: float, mean0: float, mean1: float) -> Vector: ...


@question(3, maximises(midway, expected_complete, STEP, start=lambda theta: theta))
def em_step(x: Sample, weight: float, mean0: float, mean1: float) -> Vector: ...


@question(4, maximum.likelihood(grouped))
def mixture_ml(x: Sample) -> Vector: ...
