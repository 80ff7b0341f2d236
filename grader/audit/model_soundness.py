"""Whether an exercise's model is sound: every truth is worked out from it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import default_rng

from grader.arrays import Array
from grader.bank.exercise import Exercise
from grader.bank.modules import place
from grader.checks.protocol import FALSE_FAILURE
from grader.errors import AuthoringError, NumericalError
from grader.models.independent import Independent
from grader.models.inputs import Setting
from grader.models.laws import DiscreteLaw, Law, LogDensity
from grader.models.model import Model

_SETTINGS = 3
_DRAWS = 100_000
_LEVELS = np.linspace(0.05, 0.95, 19)
_ON_ARRAYS = (
    "The law and its density must work on arrays of x and of theta, entry by entry: use np.log "
    "for math.log and np.where for `if`, and take no sum."
)


def model_faults(exercise: Exercise) -> Iterator[str]:
    """The first fault of each model, since those after it are mostly its consequences."""
    path = exercise.folder / "exercise.py"
    users = {id(check.model): (name, check.model) for name, check in exercise.checks.items()}
    seen = set()
    for name, model in users.values():
        try:
            with np.errstate(all="ignore"):
                _examine(model)
        except Exception as error:
            if str(error) not in seen:
                yield f"{place(path, error)}: in the model of {name}: {_advice(error)}"
            seen.add(str(error))


def _advice(error: Exception) -> str:
    if isinstance(error, AuthoringError):
        return str(error)
    return f"{type(error).__name__}: {error}. Correct the model, or narrow its ranges."


def _examine(model: object) -> None:
    if not isinstance(model, Model):
        return
    for setting in model.settings(default_rng(0), _SETTINGS):
        _examine_setting(model, setting)
        if not model.size(setting):
            continue
        at = _at(setting)
        for law, part in model.laws(setting) if isinstance(model, Independent) else ():
            if np.isnan([law.support.low, law.support.high]).any():
                raise AuthoringError(
                    f"SciPy refuses the law's parameters {at}. Correct the ranges."
                )
            if isinstance(law, LogDensity):
                _examine_mass(law, at)
                if law.sampler or law.inverse_cdf:
                    _examine_sampler(law, min(part.stop - part.start, law.count), at)
        _examine_likelihood(model, setting, model.sample(setting, default_rng(0), 4))
        for name in model.priors or ():
            _examine_prior(model, setting, name)


def _at(setting: Setting) -> str:
    return "at " + ", ".join(f"{k} = {v!s}" for k, v in setting.items() if np.isscalar(v))


def _examine_setting(model: Model, setting: Setting) -> None:
    if not isinstance(n := setting.get("n", 1), int | np.integer) or n < (model.priors is None):
        raise AuthoringError("n must be a whole number, 1 or more: write n=Integers(2, 12).")
    if isinstance(theta := setting.get("theta", np.empty(0)), tuple | list):
        raise AuthoringError("Write theta's range as Between(low, high), and a vector as an array.")
    if np.any((theta < model.space.low) | (theta > model.space.high)):
        raise AuthoringError(
            f"theta = {theta} lies outside the model's interval, from {model.space.low} to "
            f"{model.space.high}. Correct the range or the interval."
        )


def _examine_mass(law: LogDensity, at: str) -> None:
    inside = law.support.from_line(np.linspace(-1, 1, 3))[:, None]
    _on_arrays(law, inside.round() if isinstance(law, DiscreteLaw) else inside)
    repair = (
        "Include the normalising constant, and give the support as the second argument. A law "
        "that is cut off at c is Censored(law, at=c)."
    )
    try:
        masses = law.mass()
    except NumericalError as error:
        raise AuthoringError(f"{at}, {error}. {repair}") from error
    for mass in masses[np.abs(masses - 1) > 1e-5]:
        raise AuthoringError(f"{at}, the density has mass {mass:.6g} instead of 1. {repair}")


def _on_arrays(law: Law, column: Array) -> None:
    try:
        together = law.logpdf(column)
        apart = np.array([law.logpdf(row) for row in column])
    except (TypeError, ValueError) as error:
        raise AuthoringError(f"{error}. {_ON_ARRAYS}") from error
    if not np.allclose(together, apart, equal_nan=True):
        raise AuthoringError(_ON_ARRAYS)


def _examine_sampler(law: LogDensity, n: int, at: str) -> None:
    shape = (_DRAWS // n, n)
    draws = law.sample(default_rng(0), shape)
    if draws.shape != shape:
        raise AuthoringError("sampler(rng, size) must return an array whose shape is `size`.")
    once, again = (law.sample(default_rng(0), (100, n)) for _ in range(2))
    if not np.array_equal(once, again, equal_nan=True):
        raise AuthoringError("The sampler must draw from its `rng` alone, so that a seed replays.")
    whole = not isinstance(law, DiscreteLaw) or (draws % 1 == 0).all()
    if not (whole and np.isfinite(law.logpdf(draws)).all()):
        raise AuthoringError(
            f"{at}, the sampler gives values that the density rules out. Correct the sampler, or "
            "the support."
        )
    quantiles = replace(law, inverse_cdf=None).quantile(np.tile(_LEVELS[:, None], n))
    # Hoeffding's bound, which holds even where each observation has its own law.
    slack = np.sqrt(np.log(2 * len(_LEVELS) / FALSE_FAILURE) / (2 * draws.size))
    for level, points in zip(_LEVELS, quantiles, strict=True):
        if not (draws < points).mean() - slack <= level <= (draws <= points).mean() + slack:
            raise AuthoringError(
                f"{at}, the sampler disagrees with the density: {(draws <= points).mean():.1%} of "
                f"its draws are at or below the {level:.0%} quantile. Correct one of the two "
                "(a rate for a scale?)."
            )


def _examine_likelihood(model: Model, setting: Setting, x: Array) -> None:
    if not np.isfinite(model.log_likelihood(setting, x)).all():
        raise AuthoringError(
            f"{_at(setting)}, the model's own samples have no finite likelihood. Correct the "
            "law's parameters or their ranges."
        )
    if np.ndim(setting.get("theta", ())):
        return
    others = [one["theta"] for one in model.elsewhere(setting, default_rng(0), 4)]
    thetas = np.array([setting["theta"], *others], dtype=float)
    apart = np.array([model.log_likelihood(model.at(setting, one), x) for one in thetas])
    if (
        np.ptp(thetas) > 0
        and apart.any()
        and (apart == apart[0]).all()
        and _is_unmoved(model, setting, thetas)
    ):
        raise AuthoringError("The law does not depend on theta. Pass theta as a parameter of it.")
    if not isinstance(model, Independent):
        return
    try:
        together = model.log_likelihood(model.at(setting, thetas[:, None, None]), x)
    except (TypeError, ValueError) as error:
        raise AuthoringError(f"{error}. {_ON_ARRAYS}") from error
    if not np.allclose(together, apart, equal_nan=True):
        raise AuthoringError(_ON_ARRAYS)


def _is_unmoved(model: Model, setting: Setting, thetas: Array) -> bool:
    levels = np.full((1, model.size(setting)), 0.7)
    data = np.array([model.transform(model.at(setting, one), levels) for one in thetas])
    return bool((data == data[0]).all())


def _examine_prior(model: Model, setting: Setting, name: str) -> None:
    prior = model.prior(setting, name)
    if np.isnan([prior.support.low, prior.support.high]).any():
        raise AuthoringError(
            f"SciPy refuses the prior's parameters {_at(setting)}. Correct the ranges."
        )
    support = model.unknowns[name] & prior.support
    if not support.low < support.high:
        raise AuthoringError(
            f"The prior gives no mass to {name}'s interval. Correct one of the two."
        )
    _on_arrays(prior, support.from_line(np.linspace(-1, 1, 3))[:, None])
