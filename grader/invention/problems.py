"""Drawing problems: a model, a prior, a story, and what is asked about them."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import TypeVar

from grader.errors import UnusableInputError
from grader.invention.families import FAMILIES
from grader.invention.formulas import python
from grader.invention.models import Model
from grader.invention.parametrisations import PARAMETRISATIONS
from grader.invention.priors import Prior, draw_prior
from grader.invention.questions import Asked, wanted
from grader.invention.stories import Story, stories_for
from grader.invention.symbols import THETA, X
from grader.invention.transformations import TRANSFORMATIONS
from grader.language import tr

T = TypeVar("T")

_TRIES, _PATIENCE = 20, 500  # models of one family; families in a row that bring nothing new
_CANDIDATES, _MOST_WAITING = 10, 300  # an exam picks each problem among those drawn so far
_FEWEST_TOPICS = 3  # the first two alone would make a hard level easier than level 1


@dataclass(frozen=True)
class Problem:
    model: Model
    prior: Prior | None
    story: Story
    functions: tuple[Asked, ...]
    level: int

    @cached_property
    def id(self) -> str:
        """It follows from the content, so that two different exercises never share a name."""
        model, prior = self.model, self.prior
        parts = [python(model.density), model.support.condition(X), self.story.title.en]
        parts += [python(prior.kernel), prior.support.condition(THETA)] if prior else []
        parts += [str(self.level), *(one.name for one in self.functions)]
        return f"invented_{hashlib.sha256(' '.join(parts).encode()).hexdigest()[:8]}"

    @property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(one.question for one in self.functions))

    def asks(self, name: str) -> bool:
        return any(one.name == name for one in self.functions)


def practice_problems(seed: int, topics: Collection[str], level: int) -> Iterator[Problem]:
    """Problems on models that all differ. Each asks what its model allows, on every topic named."""
    rng, functions = Random(seed), wanted(topics, level)
    for model in _models(rng, level, evenly=False):
        problem = _problem(model, functions, level, rng)
        covered = {one.topic for one in problem.functions}
        if set(topics) <= covered and (topics or len(covered) >= _FEWEST_TOPICS):
            yield problem


def exam_problems(seed: int, topics: Collection[str], level: int) -> Iterator[Problem]:
    """Problems with the same questions, and as few answers in common as a short search finds."""
    rng, functions = Random(seed), wanted(topics, level)
    if level > 1:  # no model there has an efficient estimator, so None would be a free point
        functions = tuple(one for one in functions if one.name != "efficient")
    drawn = (_problem(model, functions, level, rng) for model in _models(rng, level, evenly=True))
    complete = (problem for problem in drawn if problem.functions == functions)
    # On 0 and 1, every power of x is x, so the answers of other models would fit.
    complete = (problem for problem in complete if problem.model.family.counts != (0, 1))
    used: Counter[object] = Counter()
    waiting: list[Problem] = []
    while True:
        waiting += islice(complete, _CANDIDATES if len(waiting) < _MOST_WAITING else 1)
        chosen = min(waiting, key=lambda one: [used[trait] for trait in _traits(one.model)])
        waiting = [one for one in waiting if one is not chosen]
        used.update(_traits(chosen.model))
        yield chosen


def _traits(model: Model) -> list[object]:
    """What makes two problems share answers, from the most points to the fewest."""
    law = model.family.density, model.parametrisation.core
    return [(model.shape_of_data, model.space.low), law, model.shape_of_data]


def _problem(model: Model, functions: Sequence[Asked], level: int, rng: Random) -> Problem:
    prior = draw_prior(model, rng) if any(one.topic == "bayes" for one in functions) else None
    role, kind = model.family.role, model.parametrisation.kind
    moves_as_a_group = role not in ("frequency", "waiting", "other") and kind != "other"
    closed_form = {
        "ml_bias": moves_as_a_group or (role, kind) == ("frequency", "polynomial"),
        "information": model.family.is_regular,
        "bias": moves_as_a_group,
        "bayes": prior is not None,
    }
    asked = tuple(
        one for one in functions if closed_form.get(one.name, closed_form.get(one.topic, True))
    )
    return Problem(model, prior, rng.choice(stories_for(model)), asked, level)


def _models(rng: Random, level: int, *, evenly: bool) -> Iterator[Model]:
    seen: set[object] = set()
    idle = 0
    while (idle := idle + 1) < _PATIENCE:
        # A family is given several tries, or those that suit few levels would seldom come up.
        row = rng.choice(FAMILIES)
        for family in rng.choices(row, k=_TRIES):
            transformation = _pick(rng, TRANSFORMATIONS[family.values])
            model = Model(family, transformation, _pick(rng, PARAMETRISATIONS[family.parameter]))
            if _suits(model, level, evenly) and (model.density, model.support) not in seen:
                seen.add((model.density, model.support))
                if model.is_tidy() and model.is_well_posed():
                    idle = 0
                    yield model
                    break
    raise UnusableInputError(
        tr(
            "There are not that many different problems at this level on these topics.",
            "Il n'y a pas autant de problèmes différents à ce niveau sur ces thèmes.",
        )
    )


def _suits(model: Model, level: int, evenly: bool) -> bool:
    """A model is as hard as its hardest part. With `evenly`, only its family may be easier."""
    of_data, of_parameter = model.transformation.level, model.parametrisation.levels
    if max(model.family.level, of_data, min(of_parameter)) > level:
        return False
    if level == 3 and model.has_linear_edge:  # its two disguises cancel out
        return False
    reached = [of_data == level, level in of_parameter]
    return all(reached) if evenly else any(reached) or model.family.level == level


def _pick(rng: Random, rows: Sequence[Sequence[T]]) -> T:
    return rng.choice(rng.choice(rows))
