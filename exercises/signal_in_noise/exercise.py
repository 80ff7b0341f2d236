import numpy as np

from grader.authoring import (
    IID,
    Between,
    Condition,
    Gaussian,
    Inputs,
    Integers,
    Matrix,
    Normal,
    OneOf,
    Sample,
    Text,
    Vector,
    distribution,
    information,
    matrices,
    question,
    satisfies,
)

amplitudes, powers = Between(-6, 6), OneOf(Between(0.002, 0.01), Between(0.05, 1), Between(1, 9))


def waveform(rng: np.random.Generator, n: int) -> Vector:
    return rng.uniform(-2, 2, n).round(1)


white = IID(
    lambda theta, s, sigma2: Normal(theta * s, sigma2),
    n=Integers(1, 40),
    theta=amplitudes,
    s=waveform,
    sigma2=powers,
)
colored = Gaussian(
    lambda theta, s: theta * s,
    lambda C: C,
    n=Integers(1, 16),
    theta=amplitudes,
    s=waveform,
    power=OneOf(0.004, 1, 1, 5),
    C=lambda rng, n, power: power * matrices.covariance(rng, n),
)
level = IID(
    lambda theta, sigma2: Normal(theta, sigma2),
    n=Integers(1, 60),
    theta=amplitudes,
    noise=Between(0.002, 9),
    sigma2=lambda n, noise: round(n * noise, 4),
)
same_model = satisfies(
    Inputs(n=Integers(1, 300), theta=Between(1, 6)),
    Text("the vector s for which E(X) = θs", "le vecteur s pour lequel E(X) = θs"),
    Condition(
        lambda answer, theta: np.abs(theta * answer - theta) / theta,
        Text("θs + W differs from θ + W", "θs + W diffère de θ + W"),
    ),
    shape=lambda n: (n,),
)


@question(1, distribution.log_density(white))
def white_log_density(x: Sample, theta: float, s: Vector, sigma2: float) -> float: ...


@question(2, distribution.log_density(colored))
def colored_log_density(x: Sample, theta: float, s: Vector, C: Matrix) -> float: ...


@question(3, same_model)
def signal(n: int) -> Vector: ...


@question(4, information.efficient(level))
def amplitude(x: Sample) -> float: ...


@question(4, information.crb(level))
def amplitude_variance(n: int, sigma2: float) -> float: ...
