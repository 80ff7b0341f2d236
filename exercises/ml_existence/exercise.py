from collections.abc import Callable

import numpy as np

from grader.authoring import (
    IID,
    Array,
    Between,
    Condition,
    DataLaw,
    Exponential,
    Gamma,
    Integers,
    Mirrored,
    OneOf,
    Sample,
    Text,
    Vector,
    maximum,
    question,
    satisfies,
)

laplace = IID(
    lambda theta: Mirrored(Exponential(rate=1 / 2), centre=theta),
    theta=OneOf(Between(-0.3, 0.3), *3 * [Between(-15, 15)]),
    n=Integers(2, 25),
)
chi2 = IID(
    lambda theta: Mirrored(Gamma(1 / 2, rate=1 / 2), centre=theta),
    theta=Between(-12, 12),
    n=Integers(2, 30),
)


def high_level(log_likelihood: Callable[[Array], Array], x: Sample, ease: float) -> Array:
    """Within the precision of floats near each observation."""
    return np.asarray(log_likelihood(x + 1e-10).min(axis=1).round(1) - 0.1 - ease)


def first_is_hardest(log_likelihood: Callable[[Array], Array], x: Sample, ease: float) -> Array:
    """A long sample that leaves no margin at the observation where most searches start."""
    if ease or x.shape[1] < 25:
        return np.zeros(len(x))
    return np.asarray(log_likelihood(x + 1e-10).argmin(axis=1) == 0)


with_level = (
    chi2.where(ease=OneOf(0, 0, 4, 20))
    .summarised(level=high_level)
    .reaching(lambda n, ease: n == 2 and not ease, first_is_hardest)
)


def height(answer: float, x: Sample, law: DataLaw) -> float:
    return float(law.at(theta=answer).log_density(x))


reaches_level = (
    satisfies(
        with_level,
        Text(
            "a value of θ whose log-likelihood is finite and reaches the level",
            "une valeur de θ dont la log-vraisemblance est finie et atteint le niveau",
        ),
        Condition(
            lambda answer, x, law, level: not level - 1e-3 <= height(answer, x, law) < np.inf,
            Text(
                "the log-likelihood there is below the level, or is not defined",
                "la log-vraisemblance y est sous le niveau, ou n'est pas définie",
            ),
            lambda answer, x, law: Text(
                f"the log-likelihood is {height(answer, x, law):.6g}",
                f"la log-vraisemblance vaut {height(answer, x, law):.6g}",
            ),
        ),
    )
    .detecting(None)
    .hiding("theta")
)


@question(1, maximum.likelihood(laplace))
def laplace_ml(x: Sample) -> float | None: ...


@question(1, maximum.plateau(laplace))
def laplace_ml_range(x: Sample) -> Vector: ...


@question(2, maximum.likelihood(chi2))
def chi2_ml(x: Sample) -> float | None: ...


@question(2, reaches_level)
def chi2_above(x: Sample, level: float) -> float: ...
