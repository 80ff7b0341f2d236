import numpy as np

from grader.authoring import (
    IID,
    Between,
    EitherSign,
    Gaussian,
    Integers,
    Matrix,
    Normal,
    Sample,
    Text,
    Vector,
    distribution,
    information,
    matrices,
    question,
)

amplitudes, powers = EitherSign(Between(1.2, 3)), Between(1.5, 4)


def waveform(rng: np.random.Generator, n: int) -> Vector:
    return rng.uniform(-2, 2, n).round(1)


white = IID(
    lambda theta, s, sigma2: Normal(theta * s, sigma2),
    n=Integers(2, 6),
    theta=amplitudes,
    s=waveform,
    sigma2=powers,
)
colored = Gaussian(
    lambda theta, s: theta * s,
    lambda C: C,
    n=Integers(2, 6),
    theta=amplitudes,
    s=waveform,
    C=lambda rng, n: matrices.covariance(rng, n),
)
level = IID(lambda theta, sigma2: Normal(theta, sigma2), theta=amplitudes, sigma2=powers)
level_as_vector = Gaussian(
    lambda theta: theta, lambda n: np.eye(n), n=Integers(2, 6), theta=amplitudes
)


@question(1, distribution.log_density(white))
def white_log_density(x: Sample, theta: float, s: Vector, sigma2: float) -> float: ...


@question(2, distribution.log_density(colored))
def colored_log_density(x: Sample, theta: float, s: Vector, C: Matrix) -> float: ...


@question(
    3,
    distribution.mean(
        level_as_vector,
        lambda x, theta: x / theta,
        Text("the vector s for which E(X) = θs", "le vecteur s pour lequel E(X) = θs"),
    ),
)
def signal(n: int) -> Vector: ...


@question(4, information.efficient(level))
def amplitude(x: Sample) -> float: ...


@question(4, information.crb(level))
def amplitude_variance(n: int, sigma2: float) -> float: ...
