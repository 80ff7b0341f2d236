from grader.authoring import (
    IID,
    POSITIVE,
    REALS,
    UNIT,
    Between,
    Estimator,
    Gamma,
    Integers,
    Normal,
    Sample,
    Text,
    Vector,
    minimises,
    moments,
    question,
    textbook,
)


def first(x: Sample) -> Sample:
    return x


def first_two(x: Sample) -> tuple[Sample, Sample]:
    return x, x**2


rainfall = IID(
    lambda alpha, lam: Gamma(alpha, rate=lam),
    {"alpha": POSITIVE, "lam": POSITIVE},
    alpha=Between(0.3, 12),
    lam=Between(0.1, 10),
    n=Integers(3, 20),
).tamed()
readings = IID(
    lambda mu, sigma2: Normal(mu, variance=sigma2),
    {"mu": REALS, "sigma2": POSITIVE},
    mu=Between(-12, 12),
    sigma2=Between(0.1, 30),
    n=Integers(3, 20),
).tamed()
purity = IID(
    lambda theta: Normal(theta, variance=1), UNIT, theta=Between(0.02, 0.98), n=Integers(1, 20)
).reaching(
    lambda x: abs(x.mean(axis=1) - 0.005) < 0.004,
    lambda x: abs(x.mean(axis=1) - 0.995) < 0.004,
    lambda x: x.mean(axis=1) < -0.1,
    lambda x: abs(x.mean(axis=1) - 0.5) < 0.3,
    lambda x: x.mean(axis=1) > 1.1,
)


NEAREST = Text(
    "the allowed θ whose mean is nearest to the sample's",
    "le θ permis dont l'espérance est la plus proche de la moyenne empirique",
)


@question(1, moments.match(textbook.normal_mean, first))
def location_moments(x: Sample) -> float: ...


@question(2, moments.of_model(rainfall, first_two))
def gamma_raw_moments(alpha: float, lam: float) -> Vector: ...


@question(2, moments.match(rainfall, first_two))
def gamma_moments(x: Sample) -> Vector: ...


@question(3, moments.match(readings, first_two))
def normal_moments(x: Sample) -> Vector: ...


@question(
    4,
    minimises(purity, lambda x, t, n: n * (x - t).mean(axis=1) ** 2, NEAREST).playing(Estimator()),
)
def bounded_moments(x: Sample) -> float: ...
