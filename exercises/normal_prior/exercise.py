import numpy as np

from grader.authoring import (
    IID,
    MMSE,
    Bayes,
    Between,
    DataLaw,
    Estimate,
    Integers,
    LogDensity,
    Normal,
    Sample,
    Text,
    equals,
    posterior,
    question,
    risk,
)

readings = IID(
    lambda theta, sigma2: Normal(theta, sigma2),
    prior_mean=Between(-3, 5),
    prior_var=Between(0.4, 3),
    deviations=Between(-3.5, 3.5),  # how far the true level is from what the prior expects
    theta=lambda prior_mean, prior_var, deviations: round(
        prior_mean + deviations * prior_var**0.5, 2
    ),
    sigma2=Between(1.5, 6),
    n=Integers(1, 9),
)
conjugate = Bayes(readings, lambda prior_mean, prior_var: Normal(prior_mean, prior_var))
flat = Bayes(readings, lambda: LogDensity(np.zeros_like))
sample_mean = conjugate.through(m=lambda theta, n, sigma2: Normal(theta, sigma2 / n))

SPREAD = Text(
    "the estimator's variance when θ and the data are both random",
    "la variance de l'estimateur quand θ et les données sont tous deux aléatoires",
)


def spread(law: DataLaw) -> Estimate:
    mean = float(law.bayes_mean(MMSE, spread=1))
    return law.bayes_mean(lambda mmse: (mmse - mean) ** 2)


@question(1, posterior.density(conjugate))
def posterior_density(
    theta: float, x: Sample, sigma2: float, prior_mean: float, prior_var: float
) -> float: ...


@question(2, posterior.mean(conjugate))
def mmse(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float: ...


@question(3, risk.bayes(sample_mean, MMSE))
def min_mse(n: int, sigma2: float, prior_var: float) -> float: ...


@question(3, equals(sample_mean, spread, SPREAD))
def mmse_variance(n: int, sigma2: float, prior_var: float) -> float: ...


@question(4, risk.bayes(sample_mean, lambda m: m))
def mean_bayes_risk(n: int, sigma2: float, prior_var: float) -> float: ...


@question(4, risk.mse(sample_mean, MMSE))
def mmse_mse(theta: float, n: int, sigma2: float, prior_mean: float, prior_var: float) -> float: ...


@question(4, posterior.mean(flat))
def weak_prior_mmse(x: Sample, sigma2: float, prior_mean: float) -> float: ...
