"""Steps of a Markov chain: one step leaves a law as it was, and often moves.

Old states are spread over the law. If the new ones have that law too, the change in any bounded
function has mean 0. Pairing each new state with its old one takes out much of the noise.
Most of the rest comes from the first numbers that `rng` gives, which are known, and is regressed
out. That leaves the mean as it was, whatever the function does with `rng`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legvander2d
from numpy.random import Generator, default_rng
from scipy.special import chdtrc, ndtr, ndtri

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.averages import place
from grader.checks.cases import checked
from grader.checks.protocol import FALSE_FAILURE, SEED, Check, Example, Measure, Trial, Verdict
from grader.checks.roles import ChainStep
from grader.checks.value_text import percent
from grader.errors import AuthoringError
from grader.language import Text, tr
from grader.models.inputs import Inputs, Setting, by_name
from grader.models.laws import DiscreteLaw, Law
from grader.models.scipy_laws import as_law

# Old states are drawn more densely in the tails, where a step's faults show, and weighed back.
_SPREAD, _TOWARDS_AN_EDGE = 1.4, 0.6
_CALLS_A_KNOT, _MANY_CALLS = 700, 5000
_HALVES = slice(0, None, 2), slice(1, None, 2)
_POWERS = np.array([2, 4, 16, 100])
_SMOOTH = 7
_CUTS = np.array([0.01, 0.04, 0.12, 0.3, 0.5, 0.7, 0.88, 0.96, 0.99])

_DRIFT = Text("largest drift, in standard errors", "plus forte dérive, en erreurs types")
_MOVES = Text("share of steps that move", "part des pas qui changent d'état")


def _gauges(ranks: Array) -> Array:
    """Functions of a state's rank in the law, between 0 and 1: a column each, smooth ones first."""
    u = ranks[:, None]
    score = np.clip(ndtri(u) / 3, -1, 1)
    smooth = [u, (2 * u - 1) ** 2, (score + 1) / 2, score**2, u**8, (1 - u) ** 8, (1 - u) ** 32]
    return np.hstack([*smooth, u**_POWERS, (1 - u) ** _POWERS, u < _CUTS])


def _covariance(terms: Array) -> Array:
    """Of the columns' sums. Each row has its own stratum, so neighbours differ by noise alone.

    The largest term is counted again, as a few rare moves say little about their own variance.
    """
    gaps = np.diff(terms, axis=0)
    return np.asarray(gaps.T @ gaps / 2 + np.diag(2 * (terms**2).max(axis=0) + 1e-12))


def _drifts(sums: Array, covariance: Array) -> Array:
    """In standard errors: each gauge's, then that which is as rare as the smooth ones' together."""
    square = sums[:_SMOOTH] @ np.linalg.solve(covariance[:_SMOOTH, :_SMOOTH], sums[:_SMOOTH])
    together = -ndtri(np.maximum(chdtrc(_SMOOTH, square), 1e-300) / 2)
    return np.append(np.abs(sums) / np.sqrt(np.diag(covariance)), together)


def _first_draws(seed: int) -> list[float]:
    """What a proposal and its acceptance would get: two uniforms, or a normal and a uniform."""
    stream = default_rng(seed)
    uniforms = stream.random(), stream.random()
    stream.bit_generator.advance(-2)  # type: ignore[attr-defined]
    return [*uniforms, stream.standard_normal(), stream.random()]


def _controls(seeds: list[int], weights: Array) -> list[Array]:
    """Polynomials in the first two draws, times tents along the old states."""
    draws = np.array([_first_draws(seed) for seed in seeds])
    draws[:, 2] = ndtr(draws[:, 2])
    knots = int(np.clip(len(seeds) // _CALLS_A_KNOT, 2, 10))
    gaps = np.subtract.outer(np.linspace(0, knots - 1, len(seeds)), range(knots))
    tents = weights[:, None] * np.maximum(1 - np.abs(gaps), 0)
    curves = (legvander2d(a, b, [6, 2])[:, 1:] for a, b in np.split(2 * draws.T - 1, 2))
    return [(tents[..., None] * one[:, None]).reshape(len(seeds), -1) for one in curves]


@dataclass(frozen=True)
class _Starts:
    setting: Setting
    law: Law
    states: Array
    weights: Array
    seeds: list[int]
    controls: list[Array]  # for each way to start drawing, columns whose mean is 0

    @cached_property
    def _before(self) -> Array:
        return _gauges(self.law.cdf(self.states))

    @cached_property
    def _inverses(self) -> list[list[Any]]:
        """Of the normal equations, for each half of the calls and each set of controls."""
        ridge = np.eye(self.controls[0].shape[1])
        return [[np.linalg.inv(c[h].T @ c[h] + ridge) for c in self.controls] for h in _HALVES]

    def changes(self, new: Array) -> tuple[Array, Array]:
        terms = self.weights[:, None] * (_gauges(np.clip(self.law.cdf(new), 0, 1)) - self._before)
        left = np.empty_like(terms)
        # Each half is corrected by a fit to the other, and so stays unbiased.
        for fitted, corrected, inverses in zip(_HALVES, _HALVES[::-1], self._inverses, strict=True):
            products = np.array([one[fitted].T @ terms[fitted] for one in self.controls])
            slopes = inverses @ products
            best = (slopes * products).sum(axis=(1, 2)).argmax()
            left[corrected] = terms[corrected] - self.controls[best][corrected] @ slopes[best]
        # The halves then depend a little on each other.
        covariance = _covariance(left) * (1 + 2 * slopes.shape[1] / len(terms))
        # A few long jumps into a tail may be missing by chance, and leave no spread to show it.
        jump = self.weights.max() * np.abs(terms[:, 0] / self.weights).max()
        rare = (np.arange(len(covariance)) >= _SMOOTH) | (len(terms) < _MANY_CALLS)
        return left.sum(axis=0), covariance + np.diag(4 * jump**2 * rare)

    def moves(self, new: Array) -> tuple[float, float]:
        """Their share, and its standard error."""
        terms = self.weights * ~np.isclose(new, self.states, rtol=1e-6, atol=0) / len(new)
        return terms.sum(), np.sqrt(_covariance(terms[:, None]).item())

    @property
    def at(self) -> str:
        values = place(self.setting)
        return tr(f" With {values}.", f" Pour {values}.") if values else ""


def _starts(setting: Setting, law: Law, count: int, rng: Generator) -> _Starts:
    if isinstance(law, DiscreteLaw):
        raise AuthoringError("keeps_law needs a law that has a density.")
    edges = np.isfinite([law.support.low, law.support.high]) @ [-1, 1]
    centre = _TOWARDS_AN_EDGE * edges
    # Beyond 5 standard deviations lies under a millionth of the law.
    low, high = ndtr((np.array([-5, 5]) - centre) / _SPREAD)
    wide = ndtri(low + (high - low) * (np.arange(count) + rng.random(count)) / count)
    scores = centre + _SPREAD * wide
    weights = (high - low) * _SPREAD * np.exp((wide**2 - scores**2) / 2)
    seeds = rng.integers(2**63, size=count).tolist()
    states = law.quantile(ndtr(scores))
    return _Starts(setting, law, states, weights, seeds, _controls(seeds, weights))


def _judge(groups: Sequence[_Starts], answers: Sequence[Answer], least: float) -> Verdict:
    new = np.split(np.array(answers, float), np.cumsum([len(one.states) for one in groups])[:-1])
    pairs = list(zip(groups, new, strict=True))
    outside = np.concatenate([~(one.law.logpdf(states) > -np.inf) for one, states in pairs])
    if outside.any():
        reason = tr(
            "It can move to a state where the target's density is zero.",
            "Elle peut mener à un état où la densité cible est nulle.",
        )
        return Verdict(False, reason=reason, example=Example(int(outside.argmax())))

    changes = [one.changes(states) for one, states in pairs]
    pooled = (np.sum(part, axis=0) for part in zip(*changes, strict=True))
    drifts = np.array([*(_drifts(*one) for one in changes), _drifts(*pooled)])
    bound = -float(ndtri(FALSE_FAILURE / (2 * drifts.size + len(groups))))
    drift = Measure(_DRIFT, drifts.max(), bound)
    if not drift.value <= bound:
        worst = int(drifts[:-1].max(axis=1).argmax())
        rise = changes[worst][0][0]
        return Verdict(False, drift, _drifting(groups[worst], rise, drifts[worst, 0]))
    for one, states in pairs:
        share, error = one.moves(states)
        if share < (limit := least - bound * error):
            reason = tr(
                f"It moves on {percent(share)} of its steps, and must on {percent(least)}.",
                f"Elle change d'état pour {percent(share)} des pas, et il en faut "
                f"{percent(least)}.",
            )
            return Verdict(False, Measure(_MOVES, share, limit, percent=True), reason + one.at)
    return Verdict(True, drift)


def _drifting(group: _Starts, rise: float, clarity: float) -> str:
    way = tr("their spread changes", "leur dispersion change")
    if clarity > 4:
        way = (
            tr("they drift upwards", "ils dérivent vers le haut")
            if rise > 0
            else tr("they drift downwards", "ils dérivent vers le bas")
        )
    reason = tr(
        f"States that follow the target law no longer do after one step: {way}.",
        f"Des états qui suivent la loi cible ne la suivent plus après un pas : {way}.",
    )
    return reason + group.at


def keeps_law(
    inputs: Inputs,
    law: Callable[..., Any],
    *,
    moves: float,
    at: Sequence[Mapping[str, Any]] = ({},),
    calls: int = 16_000,
) -> Check:
    """Any step from `x` that leaves the law invariant, and moves with probability `moves` at least.

    Each entry of `at` gives one setting an equal share of the calls: repeat one to give it more.
    """

    def prepare(rng: Generator) -> Trial:
        distinct = [one for index, one in enumerate(at) if one not in at[:index]]
        groups = []
        for values in distinct:
            (setting,) = checked(inputs).where(**values).settings(rng, 1)
            count = calls * list(at).count(values) // len(at)
            groups.append(_starts(setting, as_law(by_name(law, setting)), count, rng))
        cases = [
            {**one.setting, "x": state, SEED: seed}
            for one in groups
            for state, seed in zip(one.states.tolist(), one.seeds, strict=True)
        ]
        return Trial(cases, lambda answers: _judge(groups, answers, moves), exact=False)

    claim = Text(
        "the next state of a chain that preserves the target law, and moves often enough",
        "l'état suivant d'une chaîne qui préserve la loi cible, et bouge assez souvent",
    )
    return Check("keeps law", claim, prepare, None, inputs.where(**at[0]), ChainStep(law))
