import numpy as np
from scipy.special import softmax

from grader.authoring import (
    IID,
    POSITIVE,
    Array,
    Bayes,
    Between,
    Finite,
    Gamma,
    Inputs,
    Integers,
    Normal,
    Roc,
    Sample,
    Text,
    Truth,
    Vector,
    equals,
    matrices,
    maximises,
    posterior,
    question,
)

levels = IID(
    lambda theta, means, sigma2: Normal(means[np.asarray(theta, int)], sigma2),
    sigma2=Between(0.1, 9),
    n=Integers(1, 12),
    k=Integers(2, 6),
    # About one standard error apart, so that the prior and the data both have a say.
    means=lambda rng, k, n, sigma2: (
        (matrices.abscissae(rng, k, -k, k) * np.sqrt(sigma2 / n)).round(3) + rng.integers(-3, 4)
    ),
    prior=lambda rng, k: matrices.probabilities(rng, k),
    theta=lambda rng, k: rng.integers(k),
)
symbols = Bayes(levels, lambda prior: Finite(np.arange(len(prior)), prior))
binary = Inputs(
    sigma2=Between(0.1, 9),
    n=Integers(1, 12),
    mu0=Between(-3, 3),
    d=Between(0.3, 4),
    mu1=lambda mu0, d, sigma2, n: round(mu0 + d * np.sqrt(sigma2 / n), 3),
    # The threshold is drawn first, then the prior under which both values tie there.
    lean=Between(-3.9, 3.9),
    cut=lambda mu0, mu1, d, lean: (mu0 + mu1) / 2 + (mu1 - mu0) * lean / d**2,
    means=lambda mu0, mu1, sigma2, n: Normal(np.array([mu0, mu1]), sigma2 / n),
    p1=lambda means, cut: float(softmax(means.logpdf(cut))[0]),
)
shifts = Inputs(d=Between(0, 4), cut=Between(-3, 3.5))
windows = Inputs(a=Between(1.2, 9), b=Between(0.2, 5), eps=Between(0.02, 3))


def error(means: Normal, cut: float, p1: float) -> float:
    below = means.cdf(np.array(cut))
    return float((1 - p1) * (1 - below[0]) + p1 * below[1])


def operating_point(d: float, cut: float) -> Truth:
    alarm, detection = 1 - Normal(np.array([0, d]), 1).cdf(np.array(cut))
    return Truth(detection, given={"alpha": alarm})


def window_mass(t: Array, a: float, b: float, eps: float) -> Array:
    law = Gamma(a, rate=b)
    return np.log(law.cdf(t + eps) - law.cdf(t - eps))


BOUNDARY = Text(
    "the mean at which both values are equally probable",
    "la moyenne qui rend les deux valeurs équiprobables",
)
ERROR = Text("the probability of a wrong decision", "la probabilité d'une décision erronée")
DETECTION = Text("the probability of detection", "la probabilité de détection")
WINDOW = Text("the centre of the most probable window", "le centre de la fenêtre la plus probable")


@question(1, posterior.mode(symbols, settings=60))
def map_decision(x: Sample, means: Vector, sigma2: float, prior: Vector) -> int: ...


@question(2, equals(binary, lambda cut: cut, BOUNDARY))
def map_threshold(mu0: float, mu1: float, sigma2: float, n: int, p1: float) -> float: ...


@question(2, equals(binary, error, ERROR))
def error_probability(mu0: float, mu1: float, sigma2: float, n: int, p1: float) -> float: ...


@question(3, equals(shifts, operating_point, DETECTION).playing(Roc("alpha")))
def roc(alpha: float, d: float) -> float: ...


@question(4, maximises(windows, window_mass, WINDOW, over=POSITIVE, near=lambda eps: eps))
def window_estimate(a: float, b: float, eps: float) -> float: ...
