"""What is checked of answers before their values: presence, size and finiteness."""

from collections.abc import Sequence

import numpy as np

from grader.bank.prepared import Prepared
from grader.calls import Answer, Failure
from grader.language import tr


def conform(answers: Sequence[Answer], prepared: Prepared) -> list[Answer] | Failure:
    """The answers in the shapes that the judge expects: a row or a column serves as a vector."""
    shaped: list[Answer] = []
    for call, (answer, shape) in enumerate(zip(answers, prepared.shapes, strict=True)):
        one = conformed(answer, shape, prepared)
        if isinstance(one, str):
            return Failure("error", one, call)
        shaped.append(one)
    return shaped


def conformed(answer: Answer, shape: tuple[int, ...] | None, prepared: Prepared) -> Answer | str:
    """One answer in its shape, or else what is wrong with it."""
    return _fault(answer, shape, prepared) or (
        answer if answer is None or shape is None else answer.reshape(shape)
    )


def _fault(answer: Answer, shape: tuple[int, ...] | None, prepared: Prepared) -> str:
    if answer is None:
        if prepared.function.may_be_none:
            return ""
        return tr(
            "It returned None. Does every path end in a return with a value?",
            "Elle a renvoyé None. Chaque branche finit-elle par un return suivi d'une valeur ?",
        )
    if shape is not None and answer.shape != shape and _squeezed(answer.shape) != _squeezed(shape):
        got, wanted = _describe(answer.shape), _describe(shape)
        return tr(
            f"It returned {got} instead of {wanted}.", f"Elle a renvoyé {got} et non {wanted}."
        )
    if np.isfinite(answer).all():
        return ""
    if np.isnan(answer).any():
        return tr(
            "It returned NaN. Look for 0/0, or the logarithm or root of a negative number.",
            "Elle a renvoyé NaN. Cherchez un 0/0, ou le logarithme ou la racine d'un négatif.",
        )
    if prepared.trial.finite and prepared.function.may_be_none:
        return tr(
            "It returned an infinity. Where no such value exists, return None; elsewhere, look "
            "for an overflow, a division by zero or the logarithm of 0.",
            "Elle a renvoyé un infini. Là où une telle valeur n'existe pas, renvoyez None ; "
            "ailleurs, cherchez un dépassement, une division par zéro ou le logarithme de 0.",
        )
    if prepared.trial.finite:
        return tr(
            "It returned an infinity. Look for an overflow, a division by zero or the logarithm "
            "of 0: a product of many small numbers underflows to 0.",
            "Elle a renvoyé un infini. Cherchez un dépassement, une division par zéro ou le "
            "logarithme de 0 : un produit de nombreux petits nombres s'arrondit à 0.",
        )
    return ""


def _squeezed(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(length for length in shape if length != 1)


def _describe(shape: tuple[int, ...]) -> str:
    lengths = " × ".join(map(str, _squeezed(shape)))
    match len(_squeezed(shape)):
        case 0:
            return tr("one number", "un seul nombre")
        case 1:
            return tr(f"{lengths} numbers", f"{lengths} nombres")
    return tr(f"an array of shape {lengths}", f"un tableau de taille {lengths}")
