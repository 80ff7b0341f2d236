import statistics

import numpy as np
from scipy import stats

from grader.bank.solutions import Right, Wrong
from grader.language import Text

RIGHT = [
    Right("bernoulli_score", "counts", lambda x, theta: sum(x) / theta - sum(1 - x) / (1 - theta)),
    Right("bernoulli_fisher", "two_terms", lambda theta, n: n / theta + n / (1 - theta)),
    Right("bernoulli_crb", "library", lambda theta, n: stats.bernoulli.var(theta) / n),
    Right("bernoulli_efficient", "count", lambda x: list(x).count(1) / len(x)),
    Right(
        "poisson_score",
        "difference_quotient",
        lambda x, theta: (
            np.diff(np.sum(stats.poisson.logpmf(x[:, None], [theta - 1e-5, theta + 1e-5]), axis=0))
            / 2e-5
        ),
    ),
    Right("poisson_fisher", "float32", lambda theta, n: np.float32(n) / np.float32(theta)),
    Right("poisson_crb", "inverse", lambda theta, n: 1 / (n / theta)),
    Right("poisson_efficient", "statistics_module", lambda x: statistics.mean(x)),
    Right(
        "normal_mean_score", "mean", lambda x, theta, sigma2: len(x) * (x.mean() - theta) / sigma2
    ),
    Right("normal_mean_fisher", "sum", lambda theta, n, sigma2: sum([1 / sigma2] * n)),
    Right("normal_mean_crb", "one_element_list", lambda theta, n, sigma2: [sigma2 / n]),
    Right(
        "normal_mean_efficient",
        "recipe_at_zero",
        lambda x, sigma2: (sum(x) / sigma2) / (len(x) / sigma2),
    ),
    Right(
        "normal_variance_score",
        "two_terms",
        lambda x, theta, mu: (x - mu) @ (x - mu) / (2 * theta**2) - len(x) / (2 * theta),
    ),
    Right(
        "normal_variance_fisher",
        "fourth_moment",
        lambda theta, n, mu: n * (3 * theta**2 - theta**2) / (4 * theta**4),
    ),
    Right(
        "normal_variance_crb",
        "chi_squared",
        lambda theta, n, mu: stats.chi2.var(n, scale=theta / n),
    ),
    Right("normal_variance_efficient", "decomposed", lambda x, mu: x.var() + (x.mean() - mu) ** 2),
    Right(
        "exponential_mean_score", "two_terms", lambda x, theta: sum(x) / theta**2 - len(x) / theta
    ),
    Right(
        "exponential_mean_fisher",
        "curvature",
        lambda theta, n: 2 * n * theta / theta**3 - n / theta**2,
    ),
    Right("exponential_mean_crb", "library", lambda theta, n: stats.expon.var(scale=theta) / n),
    Right("exponential_mean_efficient", "library_fit", lambda x: stats.expon.fit(x, floc=0)[1]),
    Right("exponential_rate_score", "two_terms", lambda x, theta: len(x) / theta - sum(x)),
    Right(
        "exponential_rate_fisher", "library", lambda theta, n: n * stats.expon.var(scale=1 / theta)
    ),
    Right("exponential_rate_crb", "inverse", lambda theta, n: 1 / (n * theta**-2)),
    Right("exponential_rate_efficient", "expression", lambda x: None),
    Right("uniform_score", "expression", lambda x, theta: None),
    Right("uniform_fisher", "expression", lambda theta, n: None),
    Right("uniform_crb", "expression", lambda theta, n: None),
    Right("uniform_efficient", "expression", lambda x: None),
]

ONE_OBSERVATION = Text(
    "This is the value for one observation, not for the whole sample.",
    "C'est la valeur pour une seule observation, non pour tout l'échantillon.",
)
AVERAGED = Text(
    "The observations' scores add up: they are not averaged.",
    "Les scores des observations s'ajoutent : on n'en prend pas la moyenne.",
)
NOT_INVERTED = Text(
    "This is the information itself. More information means a lower bound.",
    "C'est l'information elle-même. Plus il y a d'information, plus la borne est basse.",
)
TOTAL = Text(
    "This total grows with n, so its mean cannot be θ.",
    "Ce total croît avec n : sa moyenne ne peut pas valoir θ.",
)
DEVIATION = Text(
    "A variance was taken for a standard deviation, or the reverse.",
    "Une variance a été prise pour un écart type, ou l'inverse.",
)
RATE_FOR_MEAN = Text(
    "The mean and the rate of the exponential law are swapped.",
    "La moyenne et le taux de la loi exponentielle sont échangés.",
)
FORMAL = Text(
    "This comes from differentiating the density as if its support were fixed.",
    "Cela revient à dériver la densité comme si son support était fixe.",
)

WRONG = [
    Wrong(
        "bernoulli_score",
        "chain_rule",
        lambda x, theta: sum(x) / theta + sum(1 - x) / (1 - theta),
        Text(
            "Differentiating log(1 − θ) brings out a minus sign.",
            "Dériver log(1 − θ) fait sortir un signe moins.",
        ),
    ),
    Wrong(
        "bernoulli_fisher",
        "one_observation",
        lambda theta, n: 1 / (theta * (1 - theta)),
        ONE_OBSERVATION,
    ),
    Wrong(
        "bernoulli_crb", "one_observation", lambda theta, n: theta * (1 - theta), ONE_OBSERVATION
    ),
    Wrong("bernoulli_efficient", "total", lambda x: sum(x), TOTAL),
    Wrong("poisson_score", "averaged", lambda x, theta: x.mean() / theta - 1, AVERAGED),
    Wrong(
        "poisson_fisher",
        "variance_of_total",
        lambda theta, n: n * theta,
        Text(
            "This is the variance of the total count, not that of the score.",
            "C'est la variance du comptage total, non celle du score.",
        ),
    ),
    Wrong("poisson_fisher", "one_observation", lambda theta, n: 1 / theta, ONE_OBSERVATION),
    Wrong("poisson_crb", "not_inverted", lambda theta, n: n / theta, NOT_INVERTED),
    Wrong(
        "poisson_efficient",
        "sample_variance",
        lambda x: x.var(ddof=1),
        Text(
            "The sample variance is unbiased here, but its own variance exceeds the bound.",
            "La variance empirique est ici sans biais, mais sa propre variance dépasse la borne.",
        ),
    ),
    Wrong(
        "normal_mean_score",
        "sign",
        lambda x, theta, sigma2: sum(theta - x) / sigma2,
        Text(
            "The sign is wrong: the derivative is in θ, not in x.",
            "Le signe est faux : on dérive en θ, pas en x.",
        ),
    ),
    Wrong("normal_mean_fisher", "deviation", lambda theta, n, sigma2: n / sigma2**0.5, DEVIATION),
    Wrong("normal_mean_crb", "squared_again", lambda theta, n, sigma2: sigma2**2 / n, DEVIATION),
    Wrong(
        "normal_mean_efficient",
        "median",
        lambda x, sigma2: np.median(x),
        Text(
            "The median is unbiased here, but its variance exceeds the bound.",
            "La médiane est ici sans biais, mais sa variance dépasse la borne.",
        ),
    ),
    Wrong(
        "normal_variance_score",
        "no_constant",
        lambda x, theta, mu: sum((x - mu) ** 2) / (2 * theta**2),
        Text(
            "The density's normalising constant depends on θ too.",
            "La constante de normalisation de la densité dépend aussi de θ.",
        ),
    ),
    Wrong(
        "normal_variance_fisher",
        "about_deviation",
        lambda theta, n, mu: 2 * n / theta,
        Text(
            "This is the information about the standard deviation, but θ is the variance.",
            "C'est l'information sur l'écart type, alors que θ est la variance.",
        ),
    ),
    Wrong(
        "normal_variance_crb",
        "unknown_mean",
        lambda theta, n, mu: np.divide(2 * theta**2, n - 1),
        Text(
            "This is the variance of the estimator that does not know the mean.",
            "C'est la variance de l'estimateur qui ignore la moyenne.",
        ),
    ),
    Wrong(
        "normal_variance_efficient",
        "sample_variance",
        lambda x, mu: x.var(ddof=1),
        Text(
            "Estimating the mean, which is known, wastes information.",
            "Estimer la moyenne, qui est connue, gaspille de l'information.",
        ),
    ),
    Wrong(
        "normal_variance_efficient",
        "bessel",
        lambda x, mu: sum((x - mu) ** 2) / (len(x) - 1),
        Text(
            "Bessel's correction pays for an estimated mean. Here the mean is known.",
            "La correction de Bessel compense une moyenne estimée. Ici, elle est connue.",
        ),
    ),
    Wrong(
        "exponential_mean_score", "rate", lambda x, theta: len(x) / theta - sum(x), RATE_FOR_MEAN
    ),
    Wrong(
        "exponential_mean_fisher",
        "variance_of_total",
        lambda theta, n: n * theta**2,
        Text(
            "This is the variance of the total lifetime, not that of the score.",
            "C'est la variance de la durée totale, non celle du score.",
        ),
    ),
    Wrong("exponential_mean_crb", "not_inverted", lambda theta, n: n / theta**2, NOT_INVERTED),
    Wrong("exponential_mean_efficient", "rate", lambda x: 1 / x.mean(), RATE_FOR_MEAN),
    Wrong("exponential_rate_score", "averaged", lambda x, theta: 1 / theta - x.mean(), AVERAGED),
    Wrong(
        "exponential_rate_fisher", "one_observation", lambda theta, n: 1 / theta**2, ONE_OBSERVATION
    ),
    Wrong(
        "exponential_rate_crb", "bound_for_mean", lambda theta, n: 1 / (n * theta**2), RATE_FOR_MEAN
    ),
    Wrong(
        "exponential_rate_efficient",
        "plug_in",
        lambda x: 1 / x.mean(),
        Text(
            "The reciprocal of an unbiased estimator is biased.",
            "L'inverse d'un estimateur sans biais est biaisé.",
        ),
    ),
    Wrong(
        "exponential_rate_efficient",
        "debiased",
        lambda x: (len(x) - 1) / sum(x),
        Text(
            "This estimator is unbiased, but its variance exceeds the bound.",
            "Cet estimateur est sans biais, mais sa variance dépasse la borne.",
        ),
    ),
    Wrong("uniform_score", "formal", lambda x, theta: -len(x) / theta, FORMAL),
    Wrong("uniform_fisher", "formal", lambda theta, n: n**2 / theta**2, FORMAL),
    Wrong("uniform_crb", "formal", lambda theta, n: theta**2 / n, FORMAL),
    Wrong(
        "uniform_efficient",
        "debiased_maximum",
        lambda x: (1 + 1 / len(x)) * max(x),
        Text(
            "This is a fine estimator, but efficiency is defined by a bound: does it apply?",
            "Bon estimateur, mais l'efficacité se définit par une borne : vaut-elle ici ?",
        ),
    ),
]
