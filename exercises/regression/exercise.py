from typing import Any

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


def spread_out(rng: np.random.Generator, n: int, start: float, width: float) -> Vector:
    """Roughly evenly spaced, and in no order."""
    return np.round(start + width * (rng.permutation(n) + rng.uniform(0, 0.5, n)) / n, 3)


LINES: dict[str, Any] = {
    "a": EitherSign(Between(0.3, 12)),
    "b": EitherSign(Between(0.3, 12)),
    "start": OneOf(-6, -1, 1),
    "width": OneOf(2, 4, 10),
}
clouds = Inputs(
    **LINES,
    n=Integers(1, 30),
    sigma2=Between(0.005, 20),
    x=spread_out,
    y=lambda rng, x, a, b, sigma2: Normal(a * x + b, sigma2).sample(rng, x.shape).round(2),
)
line = Gaussian(
    lambda theta, design: theta[0] * design + theta[1],
    lambda sigma2: sigma2,
    **LINES,
    n=OneOf(4, 7, 16),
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
