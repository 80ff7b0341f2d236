import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    REALS,
    Between,
    Condition,
    Gamma,
    Inputs,
    Integers,
    Matrix,
    Normal,
    Sample,
    Text,
    Vector,
    information,
    maximum,
    question,
    risk,
    satisfies,
)

normal = IID(
    lambda mu, sigma2: Normal(mu, sigma2),
    {"mu": REALS, "sigma2": POSITIVE},
    mu=Between(-5, 5),
    sigma2=Between(0.1, 9),
    n=Integers(2, 15),
)
gamma = IID(
    lambda a, b: Gamma(a, rate=b),
    {"a": POSITIVE, "b": POSITIVE},
    a=Between(0.5, 8),
    b=Between(0.2, 5),
    n=Integers(5, 20),
)


def wave(n: int, amplitude: float, omega: float, phase: float) -> Vector:
    return amplitude * np.cos(omega * np.arange(n) + phase)


sinusoid = IID(
    lambda amplitude, omega, phase, n, sigma2: Normal(wave(n, amplitude, omega, phase), sigma2),
    {"amplitude": POSITIVE, "phase": REALS},
    amplitude=Between(0.3, 4),
    phase=Between(-3.1, 3.1),
    omega=Between(0.2, 2.9),
    sigma2=Between(0.2, 5),
    n=Integers(2, 12),
)
same_law = satisfies(
    Inputs(amplitude=Between(-4, 4), omega=Between(-13, 13), phase=Between(-10, 10)),
    Text("the usual parameters of the same law", "les paramètres usuels de la même loi"),
    Condition(
        lambda answer: max(-answer[0], -answer[1], answer[1] - np.pi, abs(answer[2]) - np.pi),
        Text("a parameter is out of its range", "un paramètre sort de son domaine"),
    ),
    Condition(
        lambda answer, amplitude, omega, phase: (
            abs(wave(3, *answer) - wave(3, amplitude, omega, phase)) / abs(amplitude)
        ),
        Text("the signal is not the same", "le signal n'est pas le même"),
    ),
    shape=lambda: (3,),
    settings=64,
)


@question(1, maximum.likelihood(normal.where(sigma2=Between(0.001, 9))))
def normal_ml(x: Sample) -> tuple[float, float]: ...


@question(1, information.fisher(normal))
def normal_fisher(sigma2: float, n: int) -> Matrix: ...


@question(2, risk.bias(normal, lambda x: x.var(axis=1), "sigma2"))
def ml_variance_bias(sigma2: float, n: int) -> float: ...


@question(2, risk.variance(normal, lambda x: x.var(axis=1, ddof=1), "sigma2"))
def sample_variance_variance(sigma2: float, n: int) -> float: ...


@question(3, maximum.likelihood(gamma))
def gamma_ml(x: Sample) -> tuple[float, float]: ...


@question(3, information.fisher(gamma))
def gamma_fisher(a: float, b: float, n: int) -> Matrix: ...


@question(3, information.crb(gamma, "b"))
def rate_bound(a: float, b: float, n: int) -> float: ...


@question(4, information.fisher(sinusoid))
def sinusoid_fisher(
    amplitude: float, phase: float, omega: float, sigma2: float, n: int
) -> Matrix: ...


@question(5, same_law)
def usual_parameters(
    amplitude: float, omega: float, phase: float
) -> tuple[float, float, float]: ...
