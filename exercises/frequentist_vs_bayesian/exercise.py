import numpy as np

from grader.authoring import Bayes, Integers, Law, Uniform, maximum, posterior, question, textbook

tosses = (
    textbook.bernoulli.where(n=Integers(1, 20))
    .summarised(k=lambda x: x.sum(axis=1))
    .reaching(
        lambda k, n: (k > 0) & (k < 0.2 * n),
        lambda k, n: (k > 0.3 * n) & (k < 0.45 * n),
        lambda k, n: (k > 0.8 * n) & (k < n),
    )
)
only_heads = tosses.including(lambda n: np.ones(n), only=True)


def nearly_fair() -> Law:
    return Uniform(1 / 4, 3 / 4)


@question(1, maximum.likelihood(tosses))
def coin_ml(k: int, n: int) -> float: ...


@question(2, posterior.mean(Bayes(tosses, nearly_fair)))
def coin_mmse(k: int, n: int) -> float: ...


@question(3, posterior.mode(Bayes(tosses, nearly_fair)))
def coin_map(k: int, n: int) -> float: ...


@question(4, posterior.mean(Bayes(only_heads, nearly_fair)))
def all_heads_mmse(n: int) -> float: ...
