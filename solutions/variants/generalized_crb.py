import numpy as np

from grader.bank.solutions import Right, Wrong
from grader.language import Text

RIGHT = [
    Right(
        "score_covariance",
        "forward_difference",
        lambda theta, bias: 1 + (bias(theta + 1e-6) - bias(theta)) / 1e-6,
    ),
    Right(
        "mse_bound",
        "float32",
        lambda bias, bias_slope, fisher: np.float32(
            ((1 + bias_slope) ** 2 + fisher * bias**2) / fisher
        ),
    ),
    Right("shrunk_bias_slope", "mean_minus_one", lambda n, c: n / (n + c) - 1),
    Right(
        "shrunk_bound",
        "from_question_2",
        lambda theta, n, c: (n / (n + c)) ** 2 * 2 * theta**2 / n + (c * theta / (n + c)) ** 2,
    ),
    Right("cross_covariance", "unsimplified", lambda A, H, C: H.T @ np.linalg.inv(C) @ C @ A.T),
    Right(
        "residual_covariance", "float32", lambda V, J: np.float32(V) - np.linalg.inv(np.float32(J))
    ),
]

NO_BIAS_TERM = Text(
    "This bounds the variance. The mean squared error also counts the bias.",
    "Cela minore la variance. L'erreur quadratique moyenne compte aussi le biais.",
)
AS_IF_UNBIASED = Text(
    "This is the result for an unbiased estimator, and this one may be biased.",
    "C'est le résultat pour un estimateur sans biais, or celui-ci peut être biaisé.",
)

WRONG = [
    Wrong("score_covariance", "unbiased", lambda theta, bias: 1, AS_IF_UNBIASED),
    Wrong(
        "score_covariance",
        "not_differentiated",
        lambda theta, bias: 1 + bias(theta),
        Text(
            "The covariance is the derivative of the estimator's mean: "
            "the bias is differentiated too.",
            "La covariance est la dérivée de la moyenne de l'estimateur : "
            "le biais se dérive lui aussi.",
        ),
    ),
    Wrong(
        "mse_bound",
        "variance",
        lambda bias, bias_slope, fisher: (1 + bias_slope) ** 2 / fisher,
        NO_BIAS_TERM,
    ),
    Wrong(
        "mse_bound",
        "not_squared",
        lambda bias, bias_slope, fisher: (1 + bias_slope) / fisher + bias**2,
        Text(
            "The Cauchy-Schwarz inequality bounds the square of a covariance.",
            "L'inégalité de Cauchy-Schwarz porte sur le carré d'une covariance.",
        ),
    ),
    Wrong(
        "shrunk_bias_slope",
        "of_the_mean",
        lambda n, c: n / (n + c),
        Text(
            "This is the slope of the estimator's mean. The bias is that mean minus θ.",
            "C'est la pente de la moyenne de l'estimateur. Le biais est cette moyenne moins θ.",
        ),
    ),
    Wrong("shrunk_bound", "unbiased", lambda theta, n, c: 2 * theta**2 / n, AS_IF_UNBIASED),
    Wrong(
        "shrunk_bound",
        "variance",
        lambda theta, n, c: 2 * n * theta**2 / (n + c) ** 2,
        NO_BIAS_TERM,
    ),
    Wrong(
        "shrunk_bound",
        "special_case",
        lambda theta, n, c: 2 * theta**2 / (n + c),
        Text(
            "This simplification holds for c = 2, but not for the other divisors tried.",
            "Cette simplification vaut pour c = 2, mais pas pour les autres diviseurs essayés.",
        ),
    ),
    Wrong("cross_covariance", "identity", lambda A, H, C: np.eye(len(A)), AS_IF_UNBIASED),
    Wrong(
        "cross_covariance",
        "transposed",
        lambda A, H, C: A @ H,
        Text(
            "The matrix is transposed: rows go with the score, and columns with the estimator.",
            "La matrice est transposée : les lignes vont au score, et les colonnes à l'estimateur.",
        ),
    ),
    Wrong(
        "cross_covariance",
        "information",
        lambda A, H, C: H.T @ np.linalg.solve(C, H),
        Text(
            "This is the covariance of the score with itself.",
            "C'est la covariance du score avec lui-même.",
        ),
    ),
    Wrong(
        "residual_covariance",
        "entrywise",
        lambda V, J: V - 1 / J,
        Text(
            "1 / J inverts each entry. The inverse of a matrix is another thing.",
            "1 / J inverse chaque coefficient. L'inverse d'une matrice est autre chose.",
        ),
    ),
    Wrong(
        "residual_covariance",
        "no_cross_terms",
        lambda V, J: V + np.linalg.inv(J),
        Text(
            "The estimator and the score are correlated, so the two cross terms do not vanish.",
            "L'estimateur et le score sont corrélés : les deux termes croisés ne s'annulent pas.",
        ),
    ),
    Wrong(
        "mse_bound",
        "clipped_slope",
        lambda bias, bias_slope, fisher: max(1 + bias_slope, 0) ** 2 / fisher + bias**2,
        Text(
            "The covariance may be negative, and its square still bounds the variance.",
            "La covariance peut être négative, et son carré minore encore la variance.",
        ),
    ),
]
