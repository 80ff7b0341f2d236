"""Priors under which the posterior has a closed form."""

from dataclasses import dataclass
from math import ceil, floor
from random import Random

from grader.invention.formulas import Formula, exp, number
from grader.invention.models import Model, Span
from grader.invention.symbols import THETA


@dataclass(frozen=True)
class Prior:
    kernel: Formula  # its density, up to a constant
    support: Span


def draw_prior(model: Model, rng: Random) -> Prior | None:
    """None if no prior gives a closed form."""
    family, parametrisation = model.family, model.parametrisation
    if "other" in (family.role, parametrisation.kind):
        return None
    core, space, size = parametrisation.core, model.space, rng.randint(1, 4)
    support = Span(space.low, space.high) if family.is_regular else _truncated(model, rng)
    if support is None:
        return None
    if family.parameter == "probability":
        rest = parametrisation.rest or 1 - core
        kernel = core**size * rest ** rng.randint(2, 4) * parametrisation.slope
    elif family.role == "centre":
        square = (core - rng.randint(-2, 2)) ** 2
        kernel = exp(-square / rng.choice((1, 2, 4, 6, 8))) * parametrisation.slope
    elif space.low is None:
        kernel = exp(size * THETA)
    elif not family.is_regular:
        kernel = (THETA - space.low) ** (size if support.high else -size - 2)
    else:
        kernel = (THETA - space.low) ** (size if parametrisation.increasing else -size - 2)
        kernel *= exp(-rng.randint(1, 5) * core)
    return Prior(kernel / kernel.as_term.coefficient, support)


def _truncated(model: Model, rng: Random) -> Span | None:
    """The space, cut at a whole number that the data fall on both sides of."""
    fifth = len(model.thetas) // 5
    bounds = range(ceil(model.thetas[fifth]), floor(model.thetas[-1 - fifth]) + 1)
    if not bounds:
        return None
    bound = number(rng.choice(bounds))
    if (model.family.role == "ceiling") == model.parametrisation.increasing:
        return Span(bound, model.space.high)
    return Span(model.space.low, bound)
