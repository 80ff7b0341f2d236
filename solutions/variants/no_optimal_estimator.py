import numpy as np

from grader.bank.solutions import Right, Wrong
from grader.language import Text

RIGHT = [
    Right(
        "score",
        "two_cases",
        lambda x, theta: x.sum() - 2 * theta if theta > 0 else x[0] + x[1] / 2 - 1.5 * theta,
    ),
    Right("crb", "two_cases", lambda theta: 1 / 2 if theta > 0 else 2 / 3),
    Right("efficient", "bare_return", lambda x: None),
    Right(
        "weighted_bias", "mean_minus_theta", lambda theta, w1, w2: w1 * theta + w2 * theta - theta
    ),
    Right("first_variance", "two_cases", lambda theta: 0.75 if theta <= 0 else 0.5),
    Right("second_variance", "where", lambda theta: np.where(theta > 0, 5 / 9, 2 / 3)),
    Right("best_weight", "four_digits", lambda theta: 0.5 if theta > 0 else 0.6667),
    Right("mvu", "bare_return", lambda x: None),
]

AS_DEVIATION = Text(
    "The 2 in the model is a variance, not a standard deviation.",
    "Le 2 du modèle est une variance, et non un écart type.",
)
NOT_SQUARED = Text(
    "A weight comes out of a variance squared.", "Un poids sort d'une variance au carré."
)
ONE_SIDE = Text(
    "This holds for a positive θ. Otherwise the second sensor is noisier.",
    "Cela vaut pour θ positif. Sinon, le second capteur est plus bruité.",
)

WRONG = [
    Wrong("score", "one_side", lambda x, theta: x.sum() - 2 * theta, ONE_SIDE),
    Wrong("crb", "deviation", lambda theta: 1 / 2 if theta > 0 else 4 / 5, AS_DEVIATION),
    Wrong(
        "crb",
        "information",
        lambda theta: 2 if theta > 0 else 3 / 2,
        Text(
            "This is the Fisher information. More information means a lower bound.",
            "C'est l'information de Fisher. Plus d'information donne une borne plus basse.",
        ),
    ),
    Wrong("efficient", "mean", lambda x: x.mean(), ONE_SIDE),
    Wrong(
        "efficient",
        "guessed_sign",
        lambda x: x.mean() if x.mean() > 0 else (2 * x[0] + x[1]) / 3,
        Text(
            "The data may point to the wrong sign of θ, and then the wrong formula is used.",
            "Les données peuvent suggérer le mauvais signe de θ, "
            "et la formule n'est alors pas la bonne.",
        ),
    ),
    Wrong(
        "weighted_bias",
        "mean",
        lambda theta, w1, w2: (w1 + w2) * theta,
        Text(
            "This is the estimator's mean. The bias is its gap to θ.",
            "C'est la moyenne de l'estimateur. Le biais est son écart à θ.",
        ),
    ),
    Wrong(
        "first_variance",
        "weights_not_squared",
        lambda theta: 1 if theta > 0 else 3 / 2,
        NOT_SQUARED,
    ),
    Wrong(
        "first_variance",
        "zero_on_the_wrong_side",
        lambda theta: 1 / 2 if theta >= 0 else 3 / 4,
        Text(
            "The model puts θ = 0 with the negative values.",
            "Le modèle range θ = 0 avec les valeurs négatives.",
        ),
    ),
    Wrong(
        "second_variance",
        "weights_not_squared",
        lambda theta: 1 if theta > 0 else 4 / 3,
        NOT_SQUARED,
    ),
    Wrong("best_weight", "deviation", lambda theta: 1 / 2 if theta > 0 else 4 / 5, AS_DEVIATION),
    Wrong(
        "best_weight",
        "noisy_sensor",
        lambda theta: 1 / 2 if theta > 0 else 1 / 3,
        Text(
            "This gives more weight to the noisier sensor.",
            "Cela donne plus de poids au capteur le plus bruité.",
        ),
    ),
    Wrong(
        "mvu",
        "mean",
        lambda x: x.mean(),
        Text(
            "The plain average is best for a positive θ only. In frost, "
            "another estimator beats it.",
            "La moyenne simple n'est la meilleure que pour θ positif. Par "
            "temps de gel, on fait mieux.",
        ),
    ),
]
