import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    REALS,
    UNIT,
    Array,
    Bernoulli,
    Between,
    Cauchy,
    Check,
    Condition,
    DataLaw,
    Gamma,
    Integers,
    Matrix,
    Normal,
    OneOf,
    Poisson,
    Sample,
    Text,
    Uniform,
    Vector,
    derivative,
    question,
    satisfies,
    sufficiency,
)

STEPS = OneOf(0.5, 0.75, 1.25)

coins = IID(lambda theta: Bernoulli(theta), UNIT, theta=Between(0.3, 0.7), n=Integers(1, 12))
counts = IID(lambda theta: Poisson(theta), POSITIVE, theta=Between(0.05, 8), n=Integers(1, 10))
waits = IID(
    lambda theta: Gamma(theta, rate=1),
    POSITIVE,
    theta=Between(0.5, 14),
    n=OneOf(1, 2, 3, 4, 6, 11),
    step=STEPS,
)
normal = IID(
    lambda mu, sigma2: Normal(mu, sigma2),
    {"mu": REALS, "sigma2": POSITIVE},
    mu=Between(-12, 12),
    sigma2=Between(0.1, 60),
    n=OneOf(2, 3, 4, 5, 6, 11),
    step=STEPS,
)
uniform = IID(
    lambda theta: Uniform(0, theta),
    POSITIVE,
    theta=Between(0.1, 30),
    n=OneOf(1, 2, 3, 4, 6, 11),
    step=STEPS,
)
normal_mean = IID(lambda theta: Normal(theta, 1), theta=Between(-4, 4), n=Integers(1, 8))
cauchy = IID(lambda theta: Cauchy(theta), theta=Between(-4, 4), n=Integers(2, 4))


def well_apart(rng: np.random.Generator, n: int) -> Sample:
    return np.round(1.5 * rng.permutation(n) - 2.5 + rng.uniform(0, 0.7, n), 2)


def heights(law: DataLaw, x: Sample, thetas: Array) -> Array:
    """The log-likelihood at several values of θ, up to a constant."""
    found = law.at(theta=thetas[:, None]).log_density(x)
    return np.asarray(found - found.mean())


def left_out(answer: Array, law: DataLaw, x: Sample, theta: Array) -> Array:
    whole = heights(law, x, theta)
    return np.asarray(np.ptp(whole - answer) / np.ptp(whole))


factorises = satisfies(
    counts.summarised(t=lambda x: x.sum(axis=1)),
    Text(
        "the log-likelihood, up to a term that is free of θ",
        "la log-vraisemblance, à un terme près qui ne dépend pas de θ",
    ),
    Condition(
        left_out,
        Text(
            "what remains of the log-likelihood, once it is taken away, still depends on θ",
            "ce qui reste de la log-vraisemblance, une fois ce terme ôté, dépend encore de θ",
        ),
    ),
    across=lambda rng: {"theta": Between(0.05, 8).draw(rng, 6)},
    settings=6,
)

PROBES = np.linspace(-4, 4, 16)


def slopes(law: DataLaw, x: Sample) -> Matrix:
    """How the shape of the likelihood responds when the sample moves."""
    return derivative(lambda moved: heights(law, moved, PROBES), x).value


def overlooked(answer: Sample | None, law: DataLaw, x: Sample) -> bool:
    strengths = np.linalg.svd(slopes(law, x), compute_uv=False)
    return answer is None and bool(strengths[-1] < 1e-6 * strengths[0])


def move(answer: Sample | None, x: Sample) -> float:
    return 1.0 if answer is None else float(np.abs(np.sort(answer) - np.sort(x)).max())


def reshapes(answer: Sample | None, law: DataLaw, x: Sample) -> bool:
    """By more than a hundredth of what a like move does."""
    if answer is None:
        return False
    change = np.abs(heights(law, answer, PROBES) - heights(law, x, PROBES)).max()
    return not change <= 1e-2 * np.abs(slopes(law, x)).max() * min(move(answer, x), 1)


def twin(model: IID) -> Check:
    """A distant twin is accepted, but not looked for."""
    return (
        satisfies(
            model.including(well_apart, only=True),
            Text(
                "other values with a proportional likelihood, if there are any",
                "d'autres valeurs de vraisemblance proportionnelle, s'il en existe",
            ),
            Condition(overlooked, Text("such a sample exists", "un tel échantillon existe")),
            Condition(
                lambda answer, x: move(answer, x) < 1e-6,
                Text("these are the same values", "ce sont les mêmes valeurs"),
            ),
            Condition(
                reshapes,
                Text(
                    "the ratio of the two likelihoods depends on θ",
                    "le rapport des deux vraisemblances dépend de θ",
                ),
            ),
            shape=lambda n: (n,),
            settings=12,
        )
        .detecting(None)
        .hiding("theta")
    )


@question(1, sufficiency.conditional_law(coins, lambda x: x.sum(axis=1)))
def bernoulli_conditional(x: Sample, t: int) -> float: ...


@question(2, factorises)
def poisson_log_factor(t: int, theta: float, n: int) -> float: ...


@question(
    2,
    sufficiency.statistic(
        waits, size=1, values=lambda step: step * np.array([0.01, 0.02, 1, 2, 3, 4, 6])
    ),
)
def gamma_sufficient(x: Sample) -> float: ...


@question(
    3, sufficiency.statistic(normal, minimal=True, values=lambda step: step * np.arange(-2, 5))
)
def normal_minimal(x: Sample) -> Vector: ...


@question(
    3, sufficiency.statistic(uniform, minimal=True, values=lambda step: step * np.arange(1, 6))
)
def uniform_minimal(x: Sample) -> Vector: ...


@question(4, twin(normal_mean))
def normal_twin(x: Sample) -> Sample | None: ...


@question(4, twin(cauchy))
def cauchy_twin(x: Sample) -> Sample | None: ...
