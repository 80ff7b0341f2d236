"""The families of laws, each in its usual form: the density of y under a parameter φ."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import factorial
from typing import Literal

from grader.invention.formulas import PI, Formula, call, exp, log, number, sqrt
from grader.invention.symbols import LEVEL, PHI, REST, Y

Values = Literal["positive", "real", "counts"]
Parameter = Literal["positive", "real", "probability"]
# What φ does to the law. It chooses the hints and the prior, and what has a closed form.
Role = Literal["rate", "centre", "ceiling", "floor", "shift", "frequency", "waiting", "other"]


@dataclass(frozen=True)
class Family:
    name: str
    density: Formula
    values: Values
    parameter: Parameter
    role: Role
    tried: tuple[float, float]  # the values of φ under which data are drawn
    quantile: Formula | None = None
    sampler: str = ""  # code that draws y, where there is no quantile function
    counts: tuple[int, int | None] = (0, None)  # the least and the greatest
    level: int = 1
    has_square: bool = False  # whether φ multiplies y², rather than y

    @property
    def is_regular(self) -> bool:
        return self.role not in ("ceiling", "floor", "shift")

    @property
    def closed_ends(self) -> tuple[bool, bool]:
        """Whether the lowest and the highest φ still give a law: that of a constant count."""
        return self.values == "counts", self.counts[1] is not None


def _rate(name: str, density: Formula, quantile: Formula, values: Values = "positive") -> Family:
    return Family(name, density, values, "positive", "rate", (0.1, 20), quantile)


def _squared(family: Family) -> Family:
    return replace(family, has_square=True)


def exponential() -> Family:
    return _rate("exponential", PHI * exp(-PHI * Y), -log(1 - LEVEL) / PHI)


def gamma(shape: int) -> Family:
    density = PHI**shape * Y ** (shape - 1) * exp(-PHI * Y) / factorial(shape - 1)
    return _rate("gamma", density, call("gammaincinv", shape, LEVEL) / PHI)


def centred_normal() -> Family:
    density = sqrt(PHI / PI) * exp(-PHI * Y**2)
    return _squared(_rate("centred_normal", density, call("ndtri", LEVEL) / sqrt(2 * PHI), "real"))


def half_normal() -> Family:
    density = 2 * sqrt(PHI / PI) * exp(-PHI * Y**2)
    return _squared(_rate("half_normal", density, call("erfinv", LEVEL) / sqrt(PHI)))


def maxwell() -> Family:
    half = Fraction(3, 2)
    density = 4 * PHI**half * Y**2 * exp(-PHI * Y**2) / sqrt(PI)
    return _squared(_rate("maxwell", density, sqrt(call("gammaincinv", half, LEVEL) / PHI)))


def laplace() -> Family:
    side = 2 * LEVEL - 1
    quantile = -call("sign", side) * log(1 - call("abs", side)) / PHI
    return _rate("laplace", PHI / 2 * exp(-PHI * call("abs", Y)), quantile, "real")


def normal(variance: Fraction) -> Family:
    density = exp(-((Y - PHI) ** 2) / (2 * variance)) / sqrt(2 * variance * PI)
    quantile = PHI + sqrt(variance) * call("ndtri", LEVEL)
    return Family("normal", density, "real", "real", "centre", (-5, 5), quantile)


def inverse_gaussian(shape: int) -> Family:
    density = sqrt(shape / (2 * PI * Y**3)) * exp(-shape * (Y - PHI) ** 2 / (2 * PHI**2 * Y))
    sampler = f"rng.wald(phi, {shape}, size)"
    return Family(
        "inverse_gaussian",
        density,
        "positive",
        "positive",
        "other",
        (0.3, 5),
        None,
        sampler,
        level=3,
    )


def lindley() -> Family:
    density = PHI**2 / (1 + PHI) * (1 + Y) * exp(-PHI * Y)
    sampler = "rng.gamma(1 + (rng.random(size) < 1 / (1 + phi))) / phi"
    return Family(
        "lindley", density, "positive", "positive", "other", (0.5, 6), None, sampler, level=3
    )


def uniform() -> Family:
    return Family("uniform", 1 / PHI, "positive", "positive", "ceiling", (0.2, 8), PHI * LEVEL)


def power(index: int) -> Family:
    density, quantile = index * Y ** (index - 1) / PHI**index, PHI * LEVEL ** Fraction(1, index)
    return Family("power", density, "positive", "positive", "ceiling", (0.2, 8), quantile)


def pareto(index: int) -> Family:
    density = index * PHI**index / Y ** (index + 1)
    quantile = PHI / (1 - LEVEL) ** Fraction(1, index)
    return Family("pareto", density, "positive", "positive", "floor", (0.2, 8), quantile)


def shifted_exponential(rate: int) -> Family:
    density, quantile = rate * exp(-rate * (Y - PHI)), PHI - log(1 - LEVEL) / rate
    return Family("shifted_exponential", density, "real", "real", "shift", (-5, 5), quantile)


def poisson() -> Family:
    mass = PHI**Y * exp(-PHI) / call("factorial", Y)
    return Family("poisson", mass, "counts", "positive", "frequency", (0.3, 5))


def binomial(trials: int) -> Family:
    ways = call("binomial", trials, Y) if trials > 1 else number(1)
    mass = ways * PHI**Y * REST ** (trials - Y)
    return Family(
        "binomial", mass, "counts", "probability", "frequency", (0.1, 0.9), counts=(0, trials)
    )


def geometric() -> Family:
    return Family("geometric", REST * PHI**Y, "counts", "probability", "waiting", (0.15, 0.8))


def negative_binomial(successes: int) -> Family:
    ways = Y + 1 if successes == 2 else call("binomial", Y + successes - 1, successes - 1)
    mass = ways * REST**successes * PHI**Y
    return Family(
        "negative_binomial", mass, "counts", "probability", "waiting", (0.1, 0.6), level=2
    )


def borel() -> Family:
    mass = (PHI * Y) ** (Y - 1) * exp(-PHI * Y) / call("factorial", Y)
    return Family(
        "borel", mass, "counts", "probability", "other", (0.1, 0.7), counts=(1, None), level=3
    )


# Each row is drawn as often as any other. Exponential and gamma laws have the most disguises.
FAMILIES: tuple[tuple[Family, ...], ...] = (
    *[(exponential(),)] * 3,
    *[tuple(map(gamma, (2, 3, 4, 5)))] * 4,
    (centred_normal(),),
    (half_normal(),),
    (maxwell(),),
    (laplace(),),
    tuple(map(normal, (Fraction(1, 2), *map(Fraction, (1, 2, 3, 4))))),
    tuple(map(inverse_gaussian, (1, 2, 4))),
    (lindley(),),
    (uniform(),),
    tuple(map(power, (2, 3, 4))),
    tuple(map(pareto, (2, 3, 4))),
    tuple(map(shifted_exponential, (1, 2, 3))),
    (poisson(),),
    tuple(map(binomial, range(1, 9))),
    (geometric(),),
    tuple(map(negative_binomial, (2, 3))),
    (borel(),),
)
