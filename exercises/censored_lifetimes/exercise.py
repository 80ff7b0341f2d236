from grader.authoring import (
    IID,
    NON_NEGATIVE,
    Bernoulli,
    Between,
    Censored,
    DataLaw,
    Estimate,
    Exponential,
    Integers,
    Sample,
    Text,
    Vector,
    equals,
    information,
    maximum,
    question,
    risk,
)

RANGES = {"theta": Between(0.2, 3), "c": Between(0.2, 3), "n": Integers(1, 12)}

cut_off = IID(lambda theta, c: Censored(Exponential(theta), c), NON_NEGATIVE, **RANGES)
one_unit = cut_off.where(n=1)
long_tests = one_unit.where(c=lambda rng, theta: round(rng.uniform(0.5, 3) / theta, 3))
records = cut_off.summarised(t=lambda x: x, observed=lambda x, c: x < c).reaching(
    lambda observed: observed.all(axis=1) & (observed.shape[1] > 2),
    lambda observed: ~observed.any(axis=1) & (observed.shape[1] > 2),
    lambda observed: observed.sum(axis=1) == observed.shape[1] - 1,
    lambda observed: (observed.sum(axis=1) == 1) & (observed.shape[1] > 2),
)
flags = IID(lambda theta, c: Bernoulli(Exponential(theta).cdf(c)), NON_NEGATIVE, **RANGES)


def mean_of_failures(law: DataLaw, c: float) -> Estimate:
    return law.mean(lambda x: (x * (x < c))[:, 0]) / law.probability(lambda x: x[:, 0] < c)


FAILURES = Text(
    "the mean lifetime of the units that fail before c",
    "la durée de vie moyenne des appareils qui tombent en panne avant c",
)
HEIGHT = Text("the log-likelihood of the records", "la log-vraisemblance des relevés")


@question(1, risk.bias(one_unit, lambda x: x.mean(axis=1), lambda theta: 1 / theta))
def recorded_mean_bias(theta: float, c: float) -> float: ...


@question(1, equals(long_tests, mean_of_failures, FAILURES))
def failures_mean(theta: float, c: float) -> float: ...


@question(2, equals(records, lambda log_likelihood, theta: log_likelihood(theta), HEIGHT))
def censored_log_likelihood(theta: float, t: Sample, observed: Vector) -> float: ...


@question(2, maximum.likelihood(records))
def censored_ml(t: Sample, observed: Vector) -> float: ...


@question(3, information.fisher(cut_off))
def censored_fisher(theta: float, n: int, c: float) -> float: ...


@question(4, maximum.likelihood(flags.summarised(observed=lambda x: x)))
def inspection_ml(observed: Vector, c: float) -> float | None: ...


@question(4, information.fisher(flags))
def inspection_fisher(theta: float, n: int, c: float) -> float: ...
