"""What an invented exercise may ask, and for how many points.

A function is asked wherever its answer has a closed form, whatever that answer is.
"""

from collections.abc import Collection
from dataclasses import dataclass

TOPICS = ("likelihood", "sufficiency", "information", "bias", "bayes")
LEVELS = (1, 2, 3)
LARGER = 8  # the least n in questions on bias, from which every model has the moments asked for


@dataclass(frozen=True)
class Asked:
    topic: str
    question: str  # names the part of the templates that words it
    name: str
    signature: str
    check: str
    points: int
    level: int = 1  # the lowest at which it is asked, unless its topic is asked for by name


_OF_DATA, _OF_SIZE = "(x: Sample) -> float", "(theta: float, n: int) -> float"
_OF_BOTH, _OR_NONE = "(theta: float, x: Sample) -> float", "(x: Sample) -> float | None"
_MINIMAL = "sufficiency.statistic(model, minimal=True, size=1)"

# Answers that take no data are often the same in two models. They carry few points, so that
# copying earns little.
FUNCTIONS = (
    Asked("likelihood", "ml", "ml", _OF_DATA, "maximum.likelihood(model)", 4),
    Asked("sufficiency", "sufficient", "sufficient", _OF_DATA, _MINIMAL, 2),
    Asked("information", "information", "score", _OF_BOTH, "information.score(model)", 3),
    Asked("information", "information", "fisher", _OF_SIZE, "information.fisher(model)", 1),
    Asked("information", "information", "crb", _OF_SIZE, "information.crb(cornered)", 1),
    Asked("information", "efficient", "efficient", _OR_NONE, "information.efficient(model)", 1),
    Asked("bias", "bias", "ml_bias", _OF_SIZE, "risk.bias(larger, ML)", 1, level=2),
    Asked("bias", "bias", "ml_mse", _OF_SIZE, "risk.mse(larger, ML)", 1, level=3),
    Asked("bias", "unbiased", "unbiased", _OF_DATA, "risk.unbiased_affine(larger, ML)", 4, level=2),
    Asked("bayes", "bayes", "posterior_density", _OF_BOTH, "posterior.density(with_prior)", 4),
    Asked("bayes", "bayes", "mmse", _OF_DATA, "posterior.mean(with_prior)", 4),
)


def wanted(topics: Collection[str], level: int) -> tuple[Asked, ...]:
    """What to ask on these topics, or on all those of the level if none is named."""
    if not topics:
        return tuple(one for one in FUNCTIONS if one.level <= level)
    return tuple(one for one in FUNCTIONS if one.topic in topics and one.level <= max(level, 2))
