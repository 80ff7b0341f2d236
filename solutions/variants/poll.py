import math

import numpy as np
from scipy import special, stats

from grader.bank.solutions import Right, Wrong
from grader.language import Text


def at_least(c: int, n: int, theta: float = 0.5) -> float:
    return sum(math.comb(n, k) * theta**k * (1 - theta) ** (n - k) for k in range(c, n + 1))


def standard_error(k: int, n: int) -> float:
    return math.sqrt(k * (n - k) / n**3)


def wilson(k: int, n: int, alpha: float) -> float:
    z = float(special.ndtri(1 - alpha))
    return (k + z**2 / 2 - z * math.sqrt(k * (n - k) / n + z**2 / 4)) / (n + z**2)


RIGHT = [
    Right("counts", "tuple", lambda x: (int((x == 0).sum()), int((x == 1).sum()))),
    Right("joint_density", "product", lambda x, theta: np.where(x, theta, 1 - theta).prod()),
    Right("estimate", "float32", lambda x: np.float32(sum(x) / len(x))),
    Right("lower_bound", "wilson", wilson),
    Right(
        "lower_bound",
        "hoeffding",
        lambda k, n, alpha: k / n - math.sqrt(-math.log(alpha) / (2 * n)),
    ),
    Right(
        "lower_bound",
        "two_sided_hoeffding",
        lambda k, n, alpha: k / n - math.sqrt(math.log(2 / alpha) / (2 * n)),
    ),
    Right(
        "lower_bound",
        "clopper_pearson",
        lambda k, n, alpha: special.betaincinv(k, n - k + 1, alpha) if k else 0,
    ),
    Right("rejection_probability", "sum", lambda theta, n: at_least(n // 2 + 1, n, theta)),
    Right("level", "symmetry", lambda n: 0.5 if n % 2 else (1 - math.comb(n, n // 2) / 2**n) / 2),
    Right("critical_count", "library", lambda n, alpha: stats.binom.ppf(1 - alpha, n, 0.5) + 1),
]

TIES = Text(
    "A tie counts here as a win for B. The rule asks for strictly more than half.",
    "Une égalité compte ici comme une victoire de B. La règle exige strictement plus de la moitié.",
)

WRONG = [
    Wrong(
        "counts",
        "swapped",
        lambda x: [x.sum(), len(x) - x.sum()],
        Text(
            "The two counts are swapped: a 1 is a vote for B, and A comes first.",
            "Les deux décomptes sont inversés : un 1 est une voix pour B, et A vient en premier.",
        ),
    ),
    Wrong(
        "joint_density",
        "binomial",
        lambda x, theta: stats.binom.pmf(x.sum(), len(x), theta),
        Text(
            "This is the probability of the count, which adds up all the orders of the answers.",
            "C'est la probabilité du décompte, qui cumule tous les ordres possibles des réponses.",
        ),
    ),
    Wrong(
        "estimate",
        "share_of_a",
        lambda x: 1 - x.mean(),
        Text(
            "This estimates the support for A, whereas θ is the support for B.",
            "Cela estime le soutien à A, alors que θ est le soutien à B.",
        ),
    ),
    Wrong(
        "lower_bound",
        "margin_in_one_over_n",
        lambda k, n, alpha: (k - special.ndtri(1 - alpha) / 2) / n,
        Text(
            "The margin shrinks like a variance. It should shrink like a standard deviation.",
            "La marge décroît comme une variance. Elle devrait décroître comme un écart type.",
        ),
    ),
    Wrong(
        "lower_bound",
        "upper_bound",
        lambda k, n, alpha: k / n - special.ndtri(alpha) * standard_error(k, n),
        Text(
            "This bound is above the observed share. Look at the sign of your quantile.",
            "Cette borne est au-dessus de la proportion observée. "
            "Voyez le signe de votre quantile.",
        ),
    ),
    Wrong(
        "lower_bound",
        "fixed_quantile",
        lambda k, n, alpha: k / n - 1.645 * standard_error(k, n),
        Text(
            "The margin is the one for 95%, whatever alpha is.",
            "La marge est celle de 95 %, quel que soit alpha.",
        ),
    ),
    Wrong(
        "lower_bound",
        "chebyshev",
        lambda k, n, alpha: k / n - 1 / (2 * math.sqrt(n * alpha)),
        Text(
            "Chebyshev's inequality is safe, but far too cautious for a small alpha.",
            "L'inégalité de Tchebychev est sûre, mais bien trop prudente pour un petit alpha.",
        ),
    ),
    Wrong("rejection_probability", "ties", lambda theta, n: at_least((n + 1) // 2, n, theta), TIES),
    Wrong(
        "level",
        "five_percent",
        lambda n: 0.05,
        Text(
            "Nobody chose this test's level: it follows from the rule, and it is not small.",
            "Personne n'a choisi le niveau de ce test : il découle de la règle, "
            "et il n'est pas petit.",
        ),
    ),
    Wrong(
        "level",
        "one_half",
        lambda n: 0.5,
        Text(
            "This forgets that an even number of voters can tie.",
            "Cela oublie qu'un nombre pair de sondés peut donner une égalité.",
        ),
    ),
    Wrong(
        "critical_count",
        "normal_approximation",
        lambda n, alpha: math.ceil((n + 1 + special.ndtri(1 - alpha) * math.sqrt(n)) / 2),
        Text(
            "The normal approximation can be off by one count, even with a continuity correction.",
            "L'approximation normale peut se tromper d'une unité, "
            "même avec une correction de continuité.",
        ),
    ),
    Wrong(
        "critical_count",
        "quantile",
        lambda n, alpha: stats.binom.ppf(1 - alpha, n, 0.5),
        Text(
            "The test rejects at the threshold itself, "
            "so that count's probability is part of the level.",
            "Le test rejette dès le seuil lui-même : "
            "la probabilité de ce décompte entre dans le niveau.",
        ),
    ),
    Wrong(
        "critical_count",
        "stops_short",
        lambda n, alpha: next((c for c in range(n) if at_least(c, n) <= alpha), n - 1),
        Text(
            "In a small poll the threshold can be n itself. Does your search reach it?",
            "Pour un petit sondage, le seuil peut valoir n. Votre recherche va-t-elle jusque-là ?",
        ),
    ),
    Wrong(
        "critical_count",
        "from_the_majority",
        lambda n, alpha: max(n // 2 + 1, stats.binom.isf(alpha, n, 0.5) + 1),
        Text(
            "When alpha is large, the least count falls short of a majority.",
            "Quand alpha est grand, le plus petit seuil est en deçà de la majorité.",
        ),
    ),
]
