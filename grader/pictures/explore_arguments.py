"""Making sense of what a student asks to explore: which model, which values, which arguments."""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from numbers import Integral
from typing import Any

import numpy as np

from grader.bank.catalogue import Bank
from grader.checks.protocol import Check
from grader.errors import UnusableInputError, did_you_mean
from grader.language import tr
from grader.models.model import Model
from grader.pictures.gallery import model_of

LARGEST_SAMPLE = 10_000


def named_check(bank: Bank, name: str, estimator: str) -> Check:
    """The check whose model is meant by "exercise.function", or by "exercise" alone."""
    exercise_id, _, function = name.partition(".")
    checks = {f: check for f, check in bank[exercise_id].checks.items() if model_of(check)}
    if not checks:
        raise UnusableInputError(
            tr(
                f"{exercise_id} has no model of a sample to explore.",
                f"{exercise_id} n'a pas de modèle d'échantillon à explorer.",
            )
        )
    if (function or estimator) in checks:
        return checks[function or estimator]
    first = min(map(_rank, checks.values()))
    likely = {id(one.model): f for f, one in reversed(checks.items()) if _rank(one) == first}
    if not function and len(likely) == 1:
        return checks[likely.popitem()[1]]
    choices = ", ".join(f'"{exercise_id}.{f}"' for f in reversed(likely.values()))
    raise UnusableInputError(
        tr(
            f'"{name}" does not name one model. Give that of a function, such as {choices}.',
            f'"{name}" ne désigne pas un modèle unique. Donnez celui d\'une fonction : {choices}.',
        )
        + did_you_mean(function, checks)
    )


def _rank(check: Check) -> tuple[bool, bool]:
    """The model of an estimator comes first, and one without a prior."""
    return "theta" not in check.hidden, check.model.priors is not None


def check_values(model: Model, known: Collection[str], values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        if name not in known:
            raise UnusableInputError(
                tr(
                    f"The model has no {name}. It has {', '.join(known)}.",
                    f"Le modèle n'a pas de {name}. Il a {', '.join(known)}.",
                )
                + did_you_mean(name, known)
            )
        if np.asarray(value).dtype.kind not in "iuf" or not np.isfinite(value).all():
            raise UnusableInputError(
                tr(f"{name} must be a finite number.", f"{name} doit être un nombre fini.")
            )
    n, space = values.get("n", 1), model.space
    if not isinstance(n, Integral) or not 1 <= int(n) <= LARGEST_SAMPLE:
        raise UnusableInputError(
            tr(
                f"n must be a whole number from 1 to {LARGEST_SAMPLE}.",
                f"n doit être un entier entre 1 et {LARGEST_SAMPLE}.",
            )
        )
    theta = np.asarray(values.get("theta", ()))
    if ((theta <= space.low) | (theta >= space.high)).any():
        raise UnusableInputError(
            tr(
                f"theta must lie strictly between {space.low:g} and {space.high:g}.",
                f"theta doit être strictement compris entre {space.low:g} et {space.high:g}.",
            )
        )


def by_position(
    estimator: Callable[..., object], offered: Collection[str]
) -> tuple[Callable[..., object], tuple[str, ...]]:
    """The estimator as a function of what it is to receive, and the names of those values."""
    try:
        signature = inspect.signature(estimator)
    except ValueError:  # a built-in function, such as max
        return estimator, ("x",)
    sources = _sources(estimator, signature, offered)

    @wraps(estimator)
    def call(*values: object) -> object:
        bound = signature.bind_partial()
        bound.arguments.update(zip(sources, values, strict=True))
        bound.apply_defaults()
        return estimator(*bound.args, **bound.kwargs)

    kinds = [signature.parameters[name].kind for name in sources]
    in_order = list(sources) == list(signature.parameters)[: len(sources)]
    direct = in_order and inspect.Parameter.KEYWORD_ONLY not in kinds
    if not direct:
        plain = (inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in sources)
        vars(call)["__signature__"] = inspect.Signature(list(plain))
    return estimator if direct else call, tuple(sources.values())


def _sources(
    estimator: object, signature: inspect.Signature, offered: Collection[str]
) -> dict[str, str]:
    """The value for each parameter. A first parameter of any other name gets the sample."""
    library = str(getattr(estimator, "__module__", "")).startswith(("numpy", "scipy"))
    sources: dict[str, str] = {}
    for position, (name, parameter) in enumerate(signature.parameters.items()):
        variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        optional = variadic or parameter.default is not parameter.empty
        if name in getattr(estimator, "keywords", ()) or (library and optional and position):
            continue  # fixed by `partial`, or an option that has a value's name by chance
        if name == "theta":
            raise UnusableInputError(
                tr(
                    "An estimator cannot receive theta.",
                    "Un estimateur ne peut pas recevoir theta.",
                )
            )
        if name in offered and not variadic:
            sources[name] = name
        elif not position and "x" not in signature.parameters:
            sources[name] = "x"
        elif not optional:
            raise UnusableInputError(
                tr(
                    f"The model has no {name}. Name the arguments among {', '.join(offered)}.",
                    f"Le modèle n'a pas de {name}. Arguments possibles : {', '.join(offered)}.",
                )
                + did_you_mean(name, offered)
            )
    return sources
