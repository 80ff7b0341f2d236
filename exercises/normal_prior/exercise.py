import numpy as np

from grader.authoring import (
    IID,
    MMSE,
    Bayes,
    Between,
    DataLaw,
    Estimate,
    Integers,
    Law,
    LogDensity,
    Normal,
    Sample,
    Text,
    equals,
    posterior,
    question,
    risk,
)


def average(theta: float, n: int, sigma2: float) -> Law:
    return Normal(theta, sigma2 / n)


readings = IID(
    lambda theta, sigma2: Normal(theta, sigma2),
    n=Integers(1, 20),
    prior_var=Between(0.1, 15),
    weight=Between(0.1, 60),  # of the readings against the prior
    sigma2=Between(0.1, 15),
    prior_mean=Between(-12, 12),
    deviations=Between(-3.5, 3.5),  # how far the true level is from what the prior expects
    theta=lambda prior_mean, prior_var, deviations: round(
        prior_mean + deviations * prior_var**0.5, 2
    ),
)
conjugate = Bayes(readings, lambda prior_mean, prior_var: Normal(prior_mean, prior_var))
flat = Bayes(readings, lambda: LogDensity(np.zeros_like))
# A default quadrature over the whole line misses a peak that is narrow or far out.
mild = conjugate.where(
    n=Integers(1, 10), prior_var=Between(0.4, 4), sigma2=Between(0.8, 15), prior_mean=Between(-3, 3)
).reaching(lambda n, sigma2: sigma2 / n < 0.1)
# A table of the joint law needs a prior and a likelihood of comparable widths.
comparable = conjugate.where(
    sigma2=lambda n, prior_var, weight: float(f"{n * prior_var / weight:.4g}")
)
sample_mean = comparable.through(m=average)

SPREAD = Text(
    "the estimator's variance when θ and the data are both random",
    "la variance de l'estimateur quand θ et les données sont tous deux aléatoires",
)


def spread(law: DataLaw) -> Estimate:
    mean = float(law.bayes_mean(MMSE, spread=1))
    return law.bayes_mean(lambda mmse: (mmse - mean) ** 2)


@question(1, posterior.density(mild))
def posterior_density(
    theta: float, x: Sample, sigma2: float, prior_mean: float, prior_var: float
) -> float: ...


@question(2, posterior.mean(mild))
def mmse(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float: ...


@question(3, risk.bayes(sample_mean, MMSE))
def min_mse(n: int, sigma2: float, prior_var: float) -> float: ...


@question(3, equals(sample_mean, spread, SPREAD))
def mmse_variance(n: int, sigma2: float, prior_var: float) -> float: ...


@question(4, risk.bayes(sample_mean, lambda m: m))
def mean_bayes_risk(n: int, sigma2: float, prior_var: float) -> float: ...


@question(4, risk.mse(conjugate.through(m=average), MMSE))
def mmse_mse(theta: float, n: int, sigma2: float, prior_mean: float, prior_var: float) -> float: ...


@question(4, posterior.mean(flat))
def weak_prior_mmse(x: Sample, sigma2: float, prior_mean: float) -> float: ...
