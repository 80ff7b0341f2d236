import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    POSITIVE,
    Array,
    Between,
    Check,
    Condition,
    DataLaw,
    EitherSign,
    Gamma,
    Integers,
    Poisson,
    Sample,
    Text,
    distribution,
    maximum,
    question,
    satisfies,
    textbook,
)

counts = IID(lambda theta: Poisson(theta), POSITIVE, theta=Between(0.1, 8), n=Integers(1, 12))
gamma_shape = IID(
    lambda theta: Gamma(theta, rate=1), POSITIVE, theta=Between(0.1, 6), n=Integers(1, 12)
).tamed()
# The estimates come near both ends of the stated search, and stay inside it.
any_shape = gamma_shape.where(theta=Between(0.07, 70))


two_means = textbook.normal_mean.where(
    gap=EitherSign(Between(0.1, 8)), t=lambda theta, gap: round(theta + gap, 3)
)


def drift(answer: Array, t: Array, x: Sample, law: DataLaw) -> Array:
    heights = np.array([law.at(theta=one).log_density(x) for one in t])
    return np.asarray(np.abs(answer + heights - np.median(answer + heights)) / np.ptp(heights))


def contrast(model: IID) -> Check:
    claim = Text(
        "minus the log-likelihood at t, up to a term free of t",
        "l'opposé de la log-vraisemblance en t, à un terme près qui ne dépend pas de t",
    )
    changes = Text(
        "its gap to minus the log-likelihood changes with t",
        "son écart à l'opposé de la log-vraisemblance varie avec t",
    )

    def candidates(theta: float, rng: Generator) -> dict[str, Array]:
        return {
            "t": model.space.shifted(theta, np.linspace(-1.5, 1.5, 5) + rng.uniform(-0.3, 0.3, 5))
        }

    condition = Condition(lambda answer, t, x, law: 2 * drift(answer, t, x, law), changes)
    return satisfies(model, claim, condition, across=candidates, settings=6).hiding("theta")


@question(1, contrast(textbook.normal_mean))
def normal_contrast(x: Sample, t: float, sigma2: float) -> float: ...


@question(1, maximum.likelihood(textbook.normal_mean))
def normal_ml(x: Sample) -> float | None: ...


@question(2, distribution.kl(two_means))
def normal_limit_gap(theta: float, t: float, sigma2: float) -> float: ...


@question(3, contrast(counts))
def poisson_contrast(x: Sample, t: float) -> float: ...


@question(3, maximum.likelihood(counts.where(theta=Between(0.1, 30))))
def poisson_ml(x: Sample) -> float | None: ...


@question(4, contrast(gamma_shape))
def gamma_shape_contrast(x: Sample, t: float) -> float: ...


@question(4, maximum.likelihood(any_shape))
def gamma_shape_ml(x: Sample) -> float | None: ...
