"""Samplers: the answers are distributed as stated laws.

Each draw, put through its true distribution function, is uniform and independent of the others.
The Dvoretzky-Kiefer-Wolfowitz inequality bounds the distance to that, and Chernoff's bounds the
mean, for any number of calls.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.protocol import FALSE_FAILURE, Check, Example, Measure, Trial, Verdict
from grader.language import Text, Words, tr
from grader.models.inputs import Inputs, by_name
from grader.models.laws import DiscreteLaw
from grader.models.scipy_laws import as_law

_SETTINGS = 2
# A gross error shows on a few calls, whose ranks cost far less than those of all.
_GLANCE = 0.1  # of the calls
_GLANCE_LEVEL = FALSE_FAILURE / 100
_ROUNDING = 1e-3  # of a rank: what an answer that is right to 0.01% may move it by

_GAP = Text("largest gap between distribution functions", "plus grand écart de répartition")
_SHIFT = Text("shift of the draws' mean rank", "décalage du rang moyen des tirages")
_SHARED = Text("The draws share their randomness.", "Les tirages partagent leur aléa.")


@dataclass(frozen=True)
class Follows:
    """`of` picks a number from each row of `answer`, and `law` gives its law, given those before.

    Both name `answer` and inputs, which are arrays where they change from call to call.
    """

    law: Callable[..., Any]
    complaint: Words  # a sentence
    of: Callable[..., Any] = lambda answer: answer


def dkw_bound(count: int, level: float) -> float:
    """An empirical cdf strays this far from the true one with probability at most `level`."""
    return float(np.sqrt(np.log(2 / level) / (2 * count)))


def mean_bound(count: int, level: float) -> float:
    """The same for a mean of uniform variables, which are sub-Gaussian with variance 1/12."""
    return float(np.sqrt(np.log(2 / level) / (6 * count)))


def distance_to_uniform(values: Array) -> float:
    gaps = np.arange(1, len(values) + 1) / len(values) - np.sort(values)
    return float(max(gaps.max(), 1 / len(values) - gaps.min()))


def _ranks(draw: Follows, named: dict[str, Any], ties: Array) -> Array:
    law, values = as_law(by_name(draw.law, named)), np.asarray(by_name(draw.of, named))
    atom = np.exp(law.logpdf(values)) if isinstance(law, DiscreteLaw) else 0
    return np.asarray(law.cdf(values) - ties * atom)


def _judge(draws: Sequence[Follows], ranks: Array, calls: Any, false_failure: float) -> Verdict:
    pairs = zip(draws, ranks, strict=True)
    tests = [(one.complaint, u) for one, rank in pairs for u in (rank, np.abs(2 * rank - 1))]
    tests += [(_SHARED, (a + sign * b) % 1) for a, b in combinations(ranks, 2) for sign in (1, -1)]
    count, level = ranks.shape[1], false_failure / (2 * len(tests))
    measures: list[Measure] = []
    for complaint, uniforms in tests:
        measures += [
            Measure(_GAP, distance_to_uniform(uniforms), dkw_bound(count, level) + _ROUNDING),
            Measure(_SHIFT, abs(uniforms.mean() - 0.5), mean_bound(count, level) + _ROUNDING),
        ]
        nearest = max(measures, key=lambda one: np.nan_to_num(one.value / one.bound, nan=np.inf))
        if not nearest.value <= nearest.bound:
            furthest = int(calls[np.abs(ranks - 0.5).sum(axis=0).argmax()])
            remark = tr(
                "the furthest out of the draws judged", "le plus excentré des tirages jugés"
            )
            return Verdict(False, nearest, str(complaint), Example(furthest, remark))
    return Verdict(True, nearest)


def distributed(
    inputs: Inputs,
    claim: Words,
    *draws: Follows,
    fresh: Collection[str] = (),
    shape: tuple[int, ...] = (),
    calls: int = 4000,
) -> Check:
    """The inputs named in `fresh` are drawn again for each call, and the others seldom."""
    each = calls // _SETTINGS

    def prepare(rng: Generator) -> Trial:
        groups = [[setting] * each for setting in inputs.settings(rng, _SETTINGS)]
        for name in fresh:
            groups = [inputs.redrawn(name, group, rng) for group in groups]
        varying = [
            {name: np.array([case[name] for case in group]) for name in fresh} for group in groups
        ]
        ties = rng.random((len(draws), _SETTINGS, each))

        def judge_first(count: int, parts: list[Array], false_failure: float) -> Verdict:
            given = [
                {**group[0], **{k: v[:count] for k, v in arrays.items()}, "answer": part[:count]}
                for group, arrays, part in zip(groups, varying, parts, strict=True)
            ]
            ranks = [
                np.concatenate([_ranks(draw, *pair) for pair in zip(given, own, strict=True)])
                for draw, own in zip(draws, ties[..., :count], strict=True)
            ]
            calls = np.arange(_SETTINGS * each).reshape(_SETTINGS, each)[:, :count].ravel()
            return _judge(draws, np.array(ranks), calls, false_failure)

        def judge(answers: Sequence[Answer]) -> Verdict:
            parts = np.split(np.array(answers, dtype=float), _SETTINGS)
            glance = judge_first(int(np.ceil(_GLANCE * each)), parts, _GLANCE_LEVEL)
            if not glance.passed:
                return glance
            return judge_first(each, parts, FALSE_FAILURE - _GLANCE_LEVEL)

        cases = [case for group in groups for case in group]
        return Trial(cases, judge, [shape] * len(cases))

    return Check("distributed", claim, prepare, None, inputs)
