"""Random arrays, for ranges such as `H=lambda rng, n, d: matrices.design(rng, n, d)`."""

import numpy as np
from numpy.random import Generator

from grader.arrays import Matrix, Vector
from grader.models.inputs import stratified

__all__ = ["abscissae", "covariance", "design", "probabilities", "vector"]


def design(rng: Generator, rows: int, columns: int) -> Matrix:
    """Well conditioned, with columns that are neither orthogonal nor of unit length."""
    while True:
        matrix = rng.uniform(-1.5, 2.5, (rows, columns)).round(1)
        if np.linalg.cond(matrix) < 8 and np.abs(matrix.T @ matrix).min() > 0.5:
            return matrix


def covariance(rng: Generator, size: int) -> Matrix:
    """Well conditioned, with unequal variances and marked correlations."""
    factor = rng.normal(size=(size, size)) / np.sqrt(size)
    return np.asarray((factor @ factor.T + np.diag(rng.uniform(0.3, 1.2, size))).round(2))


def vector(rng: Generator, size: int) -> Vector:
    """Entries of either sign, away from zero."""
    return np.asarray((rng.choice([-1, 1], size) * rng.uniform(0.5, 3, size)).round(1))


def abscissae(rng: Generator, size: int, low: float, high: float) -> Vector:
    """Unevenly spaced and unsorted, but spread over the whole range."""
    return (low + (high - low) * stratified(rng, size)).round(2)


def probabilities(rng: Generator, size: int, parts: int = 100) -> Vector:
    """Uneven multiples of 1/parts, none of them zero."""
    return np.asarray((1 + rng.multinomial(parts - size, rng.dirichlet(np.ones(size)))) / parts)
