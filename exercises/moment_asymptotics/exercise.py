from grader.authoring import (
    IID,
    POSITIVE,
    Between,
    Condition,
    DataLaw,
    Gamma,
    Inputs,
    Integers,
    Matrix,
    Sample,
    Text,
    moments,
    question,
    satisfies,
    textbook,
)

lifetimes = textbook.exponential_rate.where(k=Integers(1, 6))
flat = textbook.uniform.reaching(lambda x: x.max(axis=1) > 2.5 * x.mean(axis=1))
gamma = IID(
    lambda alpha, lam: Gamma(alpha, rate=lam),
    {"alpha": POSITIVE, "lam": POSITIVE},
    alpha=Between(0.3, 12),
    lam=Between(0.1, 10),
)


def power(x: Sample, k: int) -> Sample:
    return x**k


def efficiency(law: DataLaw) -> float:
    bound = law.at(n=1).bound()
    assert bound is not None
    return float(bound / moments.covariance(law, power))


def off_by(answer: float, ratio: float) -> float:
    return answer / ratio - 1


# So few orders are of use that feedback which gave the right value would soon have listed them all.
is_ratio = satisfies(
    Inputs(
        k=Integers(1, 12),
        ratio=lambda rng, k: efficiency(DataLaw(lifetimes, {"theta": 1.0, "k": k, "n": 1}, rng)),
    ),
    Text(
        "the limit variance of maximum likelihood over that of the moment estimator",
        "la variance limite du maximum de vraisemblance divisée par celle des moments",
    ),
    Condition(off_by, Text("it is too large", "elle est trop grande")),
    Condition(
        lambda answer, ratio: -off_by(answer, ratio),
        Text("it is too small", "elle est trop petite"),
    ),
    settings=12,
)


@question(1, moments.match(lifetimes, power))
def exponential_moments(x: Sample, k: int) -> float: ...


@question(2, moments.limit_variance(lifetimes, power))
def exponential_limit_variance(theta: float, k: int) -> float: ...


@question(2, is_ratio)
def exponential_efficiency(k: int) -> float: ...


@question(3, moments.match(flat, lambda x: x))
def uniform_moments(x: Sample) -> float: ...


@question(3, moments.limit_variance(flat, lambda x: x))
def uniform_limit_variance(theta: float) -> float: ...


@question(4, moments.limit_variance(gamma, lambda x: (x, x**2)))
def gamma_limit_covariance(alpha: float, lam: float) -> Matrix: ...
