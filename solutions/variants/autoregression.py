import numpy as np
from scipy import linalg, optimize, stats

from grader.authoring import Matrix, Right, Sample, Text, Wrong


def matrix(theta: float, n: int) -> Matrix:
    return np.asarray(linalg.toeplitz(theta ** np.arange(n)) / (1 - theta**2))


def joint(theta: float, x: Sample) -> float:
    return float(stats.multivariate_normal.logpdf(x, cov=matrix(theta, len(x))))


def searched(x: Sample) -> float:
    found = optimize.minimize_scalar(lambda t: -joint(t, x), bounds=(-1, 1))
    return float(found.x)


def cubic(x: Sample) -> float:
    products, inner = x[1:] @ x[:-1], x[1:-1] @ x[1:-1]
    return float(min(np.roots([inner, -products, -inner - 1, products]).real, key=abs))


def by_trace(theta: float, n: int) -> float:
    slope = (matrix(theta + 1e-6, n) - matrix(theta - 1e-6, n)) / 2e-6
    ratio = np.linalg.solve(matrix(theta, n), slope)
    return float(np.trace(ratio @ ratio) / 2)


def slope(x: Sample) -> float:
    return float(np.linalg.lstsq(x[:-1, None], x[1:])[0][0])


def transitions(theta: float, x: Sample) -> float:
    return float(np.sum(stats.norm.logpdf(x[1:], theta * x[:-1])))


RIGHT = [
    Right("ar1_covariance", "matrix", lambda theta, lag: matrix(theta, abs(lag) + 1)[0, -1]),
    Right("ar1_mean_variance", "matrix", lambda theta, n: matrix(theta, n).mean()),
    Right(
        "ar1_mean_variance",
        "summed",
        lambda theta, n: (n - 2 * theta * (1 - theta**n) / (1 - theta**2)) / (n * (1 - theta)) ** 2,
    ),
    Right("ar1_log_likelihood", "normal_vector", joint),
    Right("ar1_conditional_ml", "least_squares", slope),
    Right("ar1_ml", "search", searched),
    Right("ar1_ml", "roots", cubic),
    Right("ar1_fisher", "trace", by_trace),
]

INDEPENDENT = Text(
    "The values are treated as independent, and they are not.",
    "Les valeurs sont traitées comme indépendantes, ce qu'elles ne sont pas.",
)
FIRST = Text(
    "The first value is left out, though its law depends on θ too.",
    "La première valeur est oubliée, alors que sa loi dépend elle aussi de θ.",
)

WRONG = [
    Wrong(
        "ar1_covariance",
        "correlation",
        lambda theta, lag: theta ** abs(lag),
        Text(
            "This is the correlation. The innovations have variance 1, but the values do not.",
            "C'est la corrélation. Les innovations sont de variance 1, mais pas les valeurs.",
        ),
    ),
    Wrong(
        "ar1_covariance",
        "signed_lag",
        lambda theta, lag: theta**lag / (1 - theta**2),
        Text(
            "A covariance is symmetric: the lags h and −h give the same value.",
            "Une covariance est symétrique : les décalages h et −h donnent la même valeur.",
        ),
    ),
    Wrong("ar1_mean_variance", "independent", lambda theta, n: 1 / (n - n * theta**2), INDEPENDENT),
    Wrong(
        "ar1_mean_variance",
        "large_n",
        lambda theta, n: 1 / (n * (1 - theta) ** 2),
        Text(
            "This holds only for large n. Long lags have fewer pairs than short ones.",
            "Cela ne vaut que pour n grand. Plus le décalage est long, moins il y a de couples.",
        ),
    ),
    Wrong("ar1_log_likelihood", "conditional", transitions, FIRST),
    Wrong(
        "ar1_log_likelihood",
        "standard_start",
        lambda theta, x: stats.norm.logpdf(x[0]) + transitions(theta, x),
        Text(
            "The first value has the stationary variance, not that of an innovation.",
            "La première valeur a la variance stationnaire, et non celle d'une innovation.",
        ),
    ),
    Wrong(
        "ar1_log_likelihood",
        "marginals",
        lambda theta, x: stats.norm.logpdf(x, 0, (1 - theta**2) ** -0.5).sum(),
        INDEPENDENT,
    ),
    Wrong(
        "ar1_conditional_ml",
        "yule_walker",
        lambda x: x[1:] @ x[:-1] / (x @ x),
        Text(
            "This is the Yule-Walker estimate. The last value predicts nothing in the sample.",
            "C'est l'estimation de Yule-Walker. La dernière valeur ne sert à en prédire aucune.",
        ),
    ),
    Wrong(
        "ar1_conditional_ml",
        "clipped",
        lambda x: np.clip(slope(x), -1, 1),
        Text(
            "The conditional likelihood is maximised over all the real numbers.",
            "La vraisemblance conditionnelle est maximisée sur l'ensemble des réels.",
        ),
    ),
    Wrong("ar1_ml", "conditional", lambda x: np.clip(slope(x), -1, 1), FIRST),
    Wrong(
        "ar1_ml",
        "positive_only",
        lambda x: max(cubic(x), 0),
        Text("θ may be negative.", "θ peut être négatif."),
    ),
    Wrong("ar1_fisher", "conditional", lambda theta, n: (n - 1) / (1 - theta**2), FIRST),
    Wrong(
        "ar1_fisher",
        "large_n",
        lambda theta, n: n / (1 - theta**2),
        Text(
            "This is the approximation for large n. The first value is no transition.",
            "C'est l'approximation pour n grand. La première valeur n'est pas une transition.",
        ),
    ),
    Wrong(
        "ar1_fisher",
        "n_transitions",
        lambda theta, n: by_trace(theta, n + 1),
        Text("n values make n − 1 transitions.", "n valeurs ne font que n − 1 transitions."),
    ),
]
