import math
import statistics

import numpy as np
from scipy import optimize, stats

from grader.arrays import Matrix, Sample
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def whitened_fit(x: Sample, H: Matrix, C: Matrix) -> object:
    root = np.linalg.cholesky(C)
    return np.linalg.lstsq(np.linalg.solve(root, H), np.linalg.solve(root, x))[0]


def optimised_rate(x: Sample) -> float:
    found = optimize.minimize_scalar(lambda log: math.exp(log) * sum(x) - len(x) * log)
    return math.exp(found.x)


RIGHT = [
    Right("bernoulli_ml", "count", lambda x: np.count_nonzero(x) / len(x)),
    Right("bernoulli_bias", "library", lambda theta, n: stats.binom.mean(n, theta) / n - theta),
    Right("bernoulli_variance", "library", lambda theta, n: stats.binom.var(n, theta) / n**2),
    Right("bernoulli_limit_variance", "expanded", lambda theta: theta - theta**2),
    Right("poisson_ml", "statistics_module", lambda x: statistics.fmean(x)),
    Right("poisson_bias", "integer", lambda theta, n: 0),
    Right("poisson_variance", "library", lambda theta, n: stats.poisson.var(n * theta) / n**2),
    Right("poisson_limit_variance", "float32", lambda theta: np.float32(theta)),
    Right(
        "normal_mean_ml",
        "optimiser",
        lambda x, sigma2: optimize.minimize_scalar(lambda t: sum((x - t) ** 2)).x,
    ),
    Right("normal_mean_bias", "difference", lambda theta, n, sigma2: n * theta / n - theta),
    Right("normal_mean_variance", "of_the_total", lambda theta, n, sigma2: n * sigma2 / n**2),
    Right(
        "normal_mean_limit_variance", "inverse_information", lambda theta, sigma2: 1 / (1 / sigma2)
    ),
    Right("normal_variance_ml", "library_fit", lambda x, mu: stats.norm.fit(x, floc=mu)[1] ** 2),
    Right(
        "normal_variance_bias",
        "chi_squared",
        lambda theta, n, mu: stats.chi2.mean(n, scale=theta / n) - theta,
    ),
    Right(
        "normal_variance_variance",
        "chi_squared",
        lambda theta, n, mu: stats.chi2.var(n, scale=theta / n),
    ),
    Right(
        "normal_variance_limit_variance", "fourth_moment", lambda theta, mu: 3 * theta**2 - theta**2
    ),
    Right("exponential_mean_ml", "invariance", lambda x: 1 / optimised_rate(x)),
    Right(
        "exponential_mean_bias",
        "gamma",
        lambda theta, n: stats.gamma.mean(n, scale=theta / n) - theta,
    ),
    Right(
        "exponential_mean_variance", "gamma", lambda theta, n: stats.gamma.var(n, scale=theta / n)
    ),
    Right("exponential_mean_limit_variance", "library", lambda theta: stats.expon.var(scale=theta)),
    Right("exponential_rate_ml", "optimiser", optimised_rate),
    Right(
        "exponential_rate_bias",
        "inverse_gamma",
        lambda theta, n: stats.invgamma.mean(n, scale=n * theta) - theta,
    ),
    Right(
        "exponential_rate_variance",
        "inverse_gamma",
        lambda theta, n: stats.invgamma.var(n, scale=n * theta),
    ),
    Right("exponential_rate_limit_variance", "delta_method", lambda theta: theta**4 * theta**-2),
    Right("uniform_ml", "float32", lambda x: np.float32(sorted(x)[-1])),
    Right("uniform_bias", "beta", lambda theta, n: stats.beta.mean(n, 1, scale=theta) - theta),
    Right("uniform_variance", "beta", lambda theta, n: stats.beta.var(n, 1, scale=theta)),
    Right("uniform_limit_cdf", "large_n", lambda t, theta: 1 - (1 - t / theta / 10**7) ** 10**7),
    Right("linear_ml", "whitened", whitened_fit),
    Right(
        "linear_covariance",
        "pseudo_inverse",
        lambda H, C: np.linalg.pinv(H.T @ np.linalg.pinv(C) @ H).tolist(),
    ),
]

TOTAL = Text(
    "This is the total, which grows with n. It cannot settle on θ.",
    "C'est le total, qui croît avec n. Il ne peut pas se fixer sur θ.",
)
MEAN_NOT_BIAS = Text(
    "This is the estimator's mean. The bias is how far that lies from θ.",
    "C'est la moyenne de l'estimateur. Le biais est son écart à θ.",
)
ONE_OBSERVATION = Text(
    "This is the variance of one observation. Averaging reduces it.",
    "C'est la variance d'une observation. Moyenner la réduit.",
)
INFORMATION = Text(
    "This is the information of one observation, which varies inversely.",
    "C'est l'information d'une observation, qui varie en sens inverse.",
)
DEVIATION = Text(
    "This is a standard deviation, not a variance.", "C'est un écart type, non une variance."
)
ESTIMATED_MEAN = Text(
    "This holds when the mean is estimated too. Here it is known.",
    "Cela vaut quand la moyenne est estimée elle aussi. Ici, elle est connue.",
)
RATE_FOR_MEAN = Text(
    "The mean and the rate of the exponential law are swapped.",
    "La moyenne et le taux de la loi exponentielle sont échangés.",
)
WHITE_NOISE = Text(
    "This treats the noise as white and ignores its covariance.",
    "Le bruit est traité comme blanc : sa covariance est ignorée.",
)

WRONG = [
    Wrong("bernoulli_ml", "total", lambda x: sum(x), TOTAL),
    Wrong(
        "bernoulli_ml",
        "kept_inside",
        lambda x: np.clip(x.mean(), 0.01, 0.99),
        Text(
            "The ends 0 and 1 are allowed values of θ.",
            "Les bornes 0 et 1 sont des valeurs permises de θ.",
        ),
    ),
    Wrong("bernoulli_bias", "mean", lambda theta, n: theta, MEAN_NOT_BIAS),
    Wrong(
        "bernoulli_variance",
        "of_the_total",
        lambda theta, n: n * theta * (1 - theta),
        Text(
            "This is the variance of the number of successes, not of their proportion.",
            "C'est la variance du nombre de succès, non de leur proportion.",
        ),
    ),
    Wrong(
        "bernoulli_limit_variance",
        "information",
        lambda theta: 1 / (theta * (1 - theta)),
        INFORMATION,
    ),
    Wrong("poisson_ml", "total", lambda x: sum(x), TOTAL),
    Wrong("poisson_bias", "mean", lambda theta, n: theta, MEAN_NOT_BIAS),
    Wrong(
        "poisson_variance",
        "squared",
        lambda theta, n: theta**2 / n,
        Text(
            "For a Poisson count, θ is already a variance: do not square it.",
            "Pour un comptage de Poisson, θ est déjà une variance : ne l'élevez pas au carré.",
        ),
    ),
    Wrong("poisson_limit_variance", "deviation", lambda theta: theta**0.5, DEVIATION),
    Wrong(
        "normal_mean_ml",
        "median",
        lambda x, sigma2: np.median(x),
        Text(
            "The median minimises absolute errors. This likelihood involves squares.",
            "La médiane minimise les écarts absolus. Ici, ce sont des carrés.",
        ),
    ),
    Wrong("normal_mean_bias", "mean", lambda theta, n, sigma2: theta, MEAN_NOT_BIAS),
    Wrong(
        "normal_mean_variance", "one_observation", lambda theta, n, sigma2: sigma2, ONE_OBSERVATION
    ),
    Wrong("normal_mean_limit_variance", "deviation", lambda theta, sigma2: sigma2**0.5, DEVIATION),
    Wrong("normal_variance_ml", "sample_variance", lambda x, mu: x.var(ddof=1), ESTIMATED_MEAN),
    Wrong(
        "normal_variance_bias", "estimated_mean", lambda theta, n, mu: -theta / n, ESTIMATED_MEAN
    ),
    Wrong(
        "normal_variance_variance",
        "raw_moment",
        lambda theta, n, mu: 3 * theta**2 / n,
        Text(
            "A variance is a second moment minus the squared mean.",
            "Une variance est un moment d'ordre 2 diminué du carré de la moyenne.",
        ),
    ),
    Wrong(
        "normal_variance_limit_variance",
        "information",
        lambda theta, mu: 1 / (2 * theta**2),
        INFORMATION,
    ),
    Wrong("exponential_mean_ml", "rate", lambda x: 1 / x.mean(), RATE_FOR_MEAN),
    Wrong("exponential_mean_bias", "rate", lambda theta, n: np.divide(theta, n - 1), RATE_FOR_MEAN),
    Wrong(
        "exponential_mean_variance", "one_observation", lambda theta, n: theta**2, ONE_OBSERVATION
    ),
    Wrong("exponential_mean_limit_variance", "information", lambda theta: theta**-2, INFORMATION),
    Wrong("exponential_rate_ml", "mean", lambda x: x.mean(), RATE_FOR_MEAN),
    Wrong(
        "exponential_rate_ml",
        "debiased",
        lambda x: (len(x) - 1) / sum(x),
        Text(
            "Removing the bias moves the estimate off the likelihood's peak.",
            "Retirer le biais écarte l'estimation du sommet de la vraisemblance.",
        ),
    ),
    Wrong(
        "exponential_rate_bias",
        "unbiased",
        lambda theta, n: 0,
        Text(
            "The mean of a reciprocal is not the reciprocal of the mean.",
            "La moyenne d'un inverse n'est pas l'inverse de la moyenne.",
        ),
    ),
    Wrong(
        "exponential_rate_variance",
        "bound",
        lambda theta, n: theta**2 / n,
        Text(
            "This is the Cramér-Rao bound, which is reached only in the limit.",
            "C'est la borne de Cramér-Rao, qui n'est atteinte qu'à la limite.",
        ),
    ),
    Wrong(
        "exponential_rate_limit_variance",
        "of_the_mean",
        lambda theta: theta**-2,
        Text(
            "This is the limit variance of the sample mean, before it is inverted.",
            "C'est la variance limite de la moyenne empirique, avant son inversion.",
        ),
    ),
    Wrong(
        "uniform_ml",
        "moments",
        lambda x: 2 * x.mean(),
        Text(
            "This is the moment estimate. It can even lie below an observation.",
            "C'est l'estimation par les moments. Elle peut même être sous une observation.",
        ),
    ),
    Wrong(
        "uniform_bias",
        "sign",
        lambda theta, n: theta / (n + 1),
        Text(
            "The sign is wrong: this estimate can never exceed θ.",
            "Le signe est faux : cette estimation ne peut jamais dépasser θ.",
        ),
    ),
    Wrong(
        "uniform_variance",
        "mse",
        lambda theta, n: 2 * theta**2 / ((n + 1) * (n + 2)),
        Text(
            "This is the mean squared error, which includes the squared bias.",
            "C'est l'erreur quadratique moyenne, qui comprend le carré du biais.",
        ),
    ),
    Wrong("uniform_limit_cdf", "rate", lambda t, theta: 1 - math.exp(-t * theta), RATE_FOR_MEAN),
    Wrong(
        "uniform_limit_cdf",
        "normal",
        lambda t, theta: stats.norm.cdf(t / theta),
        Text(
            "The limit cannot be normal: the error always has the same sign.",
            "La limite ne peut pas être normale : l'erreur a toujours le même signe.",
        ),
    ),
    Wrong(
        "linear_ml", "ordinary_least_squares", lambda x, H, C: np.linalg.lstsq(H, x)[0], WHITE_NOISE
    ),
    Wrong("linear_covariance", "white_noise", lambda H, C: np.linalg.inv(H.T @ H), WHITE_NOISE),
]
