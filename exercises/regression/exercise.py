import numpy as np

from grader.authoring import (
    Between,
    Condition,
    EitherSign,
    Gaussian,
    Inputs,
    Integers,
    Normal,
    OneOf,
    Sample,
    Text,
    Vector,
    equals,
    question,
    satisfies,
    unbiased,
)


def spread_out(rng: np.random.Generator, n: int) -> Vector:
    """Positive, roughly evenly spaced, and in no order."""
    return np.round(1 + 4 * (rng.permutation(n) + rng.uniform(0, 0.5, n)) / n, 2)


slopes, intercepts = EitherSign(Between(0.8, 2)), EitherSign(Between(1, 4))
clouds = Inputs(
    n=Integers(2, 8),
    a=slopes,
    b=intercepts,
    sigma2=Between(0.1, 0.6),
    x=spread_out,
    y=lambda rng, x, a, b, sigma2: Normal(a * x + b, sigma2).sample(rng, x.shape).round(2),
)
line = Gaussian(
    lambda theta, design: theta[0] * design + theta[1],
    lambda sigma2, n: sigma2 * np.eye(n),
    n=OneOf(4, 7, 16),
    a=slopes,
    b=intercepts,
    theta=lambda a, b: np.array([a, b]),
    sigma2=Between(0.1, 0.6),
    design=spread_out,
)
# The model's sample holds the responses; the student sees them as y, next to the design as x.
points = line.summarised(y=lambda x: x, x=lambda design: design)


@question(
    2,
    equals(
        clouds,
        lambda x, y, a, b, sigma2: Normal(a * x + b, sigma2).logpdf(y).sum(),
        Text("the log-density of y given x", "la log-densité de y sachant x"),
    ),
)
def log_density(x: Sample, y: Sample, a: float, b: float, sigma2: float) -> float: ...


@question(
    3,
    satisfies(
        clouds,
        Text("an intercept that centres the residuals", "une ordonnée qui centre les résidus"),
        Condition(
            lambda answer, x, y, a: abs(np.mean(y - a * x - answer)) / max(abs(answer), 0.1),
            Text("the residuals do not average 0", "la moyenne des résidus n'est pas nulle"),
        ),
    ).hiding("b"),
)
def intercept(x: Sample, y: Sample, a: float) -> float: ...


@question(4, unbiased(points, lambda theta: theta[0], within=2).detecting(0.01))
def slope(x: Sample, y: Sample) -> float: ...
