import numpy as np
from numpy.random import Generator

from grader.authoring import Gaussian, Integers, Matrix, OneOf, Vector, affine, matrices, question


def autocovariances(rng: Generator, n: int, power: float, mode: tuple[float, float]) -> Vector:
    """From lag 0, those of a damped oscillation in white noise."""
    lags, (memory, frequency) = np.arange(n), mode
    tone = memory ** (lags**2) * np.cos((frequency + rng.uniform(-0.1, 0.1)) * lags)
    noise = (1 - memory) * rng.uniform(0.1, 0.4) * (lags == 0)
    return np.asarray(power * (3 * (tone + noise)).round(3))


POWERS = OneOf(0.02, 1, 1, 15)

# The vector holds the signal, then the noise.
sources = Gaussian(
    lambda: 0.0,
    lambda Rss, Rww: np.block([[Rss, 0 * Rss], [0 * Rww, Rww]]),
    n=Integers(3, 8),
    power=POWERS,
    ratio=OneOf(0.2, 2, 10),
    Rss=lambda rng, n, power, ratio: ratio * power * matrices.covariance(rng, n),
    Rww=lambda rng, n, power: power * matrices.covariance(rng, n),
).summarised(S=lambda x, n: x[:, :n], X=lambda x, n: x[:, :n] + x[:, n:])
smoothing = sources.summarised(x=lambda X: X, target=lambda S: S)
filtering = sources.summarised(x=lambda X: X, target=lambda S: S[:, -1])
predicting = sources.summarised(x=lambda X: X[:, :-1], target=lambda X: X[:, -1])
# The most recent value comes first.
stationary = Gaussian(
    lambda: 0.0,
    lambda r, n: r[np.abs(np.subtract.outer(range(n), range(n)))],
    n=Integers(3, 8),
    power=POWERS,
    # A long memory at either end of the spectrum gives coefficients beyond ±1.
    mode=OneOf((0.4, 0.3), (0.8, 1.3), (0.6, 2.2), (0.97, 0.9), (0.9, 0.2), (0.9, 2.9)),
    r=autocovariances,
).summarised(target=lambda x: x[:, 0], x=lambda x: x[:, 1:])


@question(1, affine.weights(smoothing))
def smoother(Rss: Matrix, Rww: Matrix) -> Matrix: ...


@question(1, affine.mse(smoothing))
def smoother_error_covariance(Rss: Matrix, Rww: Matrix) -> Matrix: ...


@question(2, affine.weights(filtering))
def filter_weights(Rss: Matrix, Rww: Matrix) -> Vector: ...


@question(3, affine.weights(predicting))
def predictor_weights(Rss: Matrix, Rww: Matrix) -> Vector: ...


@question(3, affine.mse(predicting))
def predictor_mse(Rss: Matrix, Rww: Matrix) -> float: ...


@question(3, affine.weights(stationary))
def yule_walker(r: Vector) -> Vector: ...
