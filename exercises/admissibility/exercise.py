import numpy as np

from grader.authoring import (
    IID,
    Between,
    Binomial,
    Condition,
    Draws,
    EitherSign,
    Independent,
    Inputs,
    Integers,
    Normal,
    OneOf,
    Sample,
    Text,
    dominates,
    question,
    risk,
    satisfies,
)

SIZES = (2, 3, 4, 6)

# Laws on three points, from nearly symmetric to very skewed, at any position and scale.
three_points = IID(
    lambda p: Binomial(2, p),
    n=OneOf(*SIZES),
    p=Between(0.01, 0.99),
    shift=EitherSign(Between(10, 40)),
    scale=OneOf(0.002, 0.7, 3.0, 500.0),
)
any_law = three_points.summarised(x=lambda x, shift, scale: shift + scale * x)

normal = IID(
    lambda theta, sigma2: Normal(theta, sigma2),
    n=Integers(2, 200),
    theta=Between(0, 1),
    noise=Between(0.001, 9),
    sigma2=lambda n, noise: round(n * noise, 4),
)
mean_alone = Independent(
    m=Draws(lambda theta, n, sigma2: Normal(theta, sigma2 / n)),
    n=Integers(2, 6),
    theta=Between(0, 1),
    sigma2=OneOf(0.0001, 0.01, 0.2, 1.5),
)
# Not all round numbers, on which an estimator that rounds would be lucky.
ALL_ALONG = [{"theta": theta} for theta in (0.0, 0.236, 0.5, 0.785, 1.0)]
QUIETEST = [{"theta": theta, "n": 10_000, "sigma2": 0.0001} for theta in (0.0, 0.0137, 1.0)]
NOISIEST = [{"theta": theta, "n": 2, "sigma2": 1.5} for theta in (0.0, 1.0)]

constants = {
    "inside": Between(0, 1),
    "end": OneOf(0.0, 0.5, 1.0, *[None] * 5),
    "c": lambda inside, end: inside if end is None else end,
}


@question(1, risk.mse(normal, lambda x: x.mean(axis=1)))
def mean_mse(n: int, sigma2: float) -> float: ...


@question(
    1,
    dominates(
        any_law,
        lambda x: x[:, 0],
        lambda p, shift, scale: shift + scale * 2 * p,
        at=[{"p": p} for p in (0.01, 0.3, 0.6, 0.99)],
        for_each={"n": SIZES},
        settings=4,
    ),
)
def beats_first(x: Sample) -> float: ...


@question(2, dominates(mean_alone, lambda m: m, at=QUIETEST + ALL_ALONG + NOISIEST, settings=4))
def beats_mean(m: float, n: int, sigma2: float) -> float: ...


@question(3, risk.mse(normal.where(n=2, **constants), lambda x, c: np.full(len(x), c)))
def constant_mse(theta: float, c: float) -> float: ...


@question(
    3,
    satisfies(
        Inputs(**constants),
        Text(
            "a value of θ at which no other estimator matches the constant",
            "une valeur de θ où aucun autre estimateur n'égale la constante",
        ),
        Condition(
            lambda answer, c: abs(c - answer) / max(c, 0.1),
            Text(
                "another constant has a smaller risk at that θ",
                "une autre constante a un risque plus petit en ce θ",
            ),
        ),
    ),
)
def witness(c: float) -> float: ...
