import numpy as np
from numpy.random import Generator

from grader.authoring import Gaussian, Integers, Matrix, OneOf, Vector, affine, matrices, question


def autocovariances(rng: Generator, n: int, power: float) -> Vector:
    """From lag 0, those of a damped oscillation in white noise."""
    lags = np.arange(n)
    tone = rng.uniform(0.6, 0.98) ** lags * np.cos(rng.uniform(0.2, 2.9) * lags)
    return np.asarray(power * (3 * tone + rng.uniform(0.1, 1) * (lags == 0)).round(2))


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
