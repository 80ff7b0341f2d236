import numpy as np

from grader.authoring import (
    ML,
    Condition,
    Matrix,
    Sample,
    Text,
    Vector,
    information,
    matrices,
    question,
    risk,
    satisfies,
    textbook,
)

white = textbook.linear
with_any_matrix = white.where(A=lambda rng, n, d: matrices.design(rng, n, d).T)
colored = textbook.coloured


def linear(x: Sample, A: Matrix) -> Matrix:
    """The estimator A X of question 3, for each row of x."""
    return x @ A.T


def gaps(matrix: Matrix, C: Matrix) -> Matrix:
    """A covariance is quadratic in the matrix, so half its error is the matrix's own."""
    return np.asarray(np.abs(matrix @ C @ matrix.T - np.eye(len(C))) / 2)


whitens = satisfies(
    colored,
    Text(
        "a matrix that gives the noise the identity as its covariance",
        "une matrice qui donne au bruit l'identité pour covariance",
    ),
    Condition(
        lambda answer, C: gaps(answer, C) * (gaps(answer.T, C).max() <= 1e-3),
        Text(
            "the matrix does not whiten the noise, but its transpose does",
            "la matrice ne blanchit pas le bruit, mais sa transposée le fait",
        ),
    ),
    Condition(
        lambda answer, C: np.diag(gaps(answer, C)),
        Text(
            "the components of the transformed noise do not all have variance 1",
            "les composantes du bruit transformé ne sont pas toutes de variance 1",
        ),
    ),
    Condition(
        lambda answer, C: np.triu(gaps(answer, C), 1),
        Text(
            "the components of the transformed noise are still correlated",
            "les composantes du bruit transformé sont encore corrélées",
        ),
    ),
    shape=lambda C: C.shape,
)


@question(1, information.crb(white))
def white_crb(H: Matrix, sigma2: float) -> Matrix: ...


@question(2, information.efficient(white))
def white_estimator(x: Sample, H: Matrix) -> Vector: ...


@question(3, risk.bias(with_any_matrix, linear))
def linear_bias(theta: Vector, A: Matrix, H: Matrix) -> Vector: ...


@question(3, risk.variance(with_any_matrix, linear))
def linear_covariance(A: Matrix, sigma2: float) -> Matrix: ...


@question(4, whitens)
def whitener(C: Matrix) -> Matrix: ...


@question(4, information.efficient(colored))
def colored_estimator(x: Sample, H: Matrix, C: Matrix) -> Vector: ...


@question(5, information.score(colored))
def colored_score(x: Sample, theta: Vector, H: Matrix, C: Matrix) -> Vector: ...


@question(5, information.fisher(colored))
def colored_fisher(H: Matrix, C: Matrix) -> Matrix: ...


@question(5, risk.variance(colored, ML))
def colored_covariance(H: Matrix, C: Matrix) -> Matrix: ...
