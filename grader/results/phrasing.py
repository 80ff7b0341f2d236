"""A verdict's numbers, put into sentences."""

import re
from collections.abc import Sequence

import numpy as np

from grader.bank.prepared import Prepared, kept_with_trial
from grader.calls import Answer
from grader.checks.protocol import Example, Measure, Verdict
from grader.checks.value_text import as_code, percent, show
from grader.language import tr

# Outside these, the digits of a relative error tell a student nothing.
_LEAST_SHARE, _MOST_SHARE = 1e-6, 1e3
_NEGLIGIBLE = 1e-3  # as a share of its tolerance, a measure below this is rounding noise


def setting(prepared: Prepared) -> str:
    count = len(prepared.cases)
    if "x" in prepared.cases[0] and "x" in prepared.function.parameters:
        inputs = tr(f"{count} simulated data sets", f"{count} jeux de données simulés")
    else:
        inputs = tr(f"{count} inputs", f"{count} entrées")
    return ", ".join([inputs, *_ranges(prepared)])


@kept_with_trial
def _ranges(prepared: Prepared) -> tuple[str, ...]:
    ranges = []
    # A formula of numbers alone owes nothing to the samples that its check drew.
    takes_data = any(isinstance(value, np.ndarray) for value in prepared.calls[0])
    behind = ("theta", "n") if takes_data else ()
    for name in dict.fromkeys((*behind, *prepared.function.parameters)):
        values = [case.get(name) for case in prepared.cases]
        numbers = [value for value in values if isinstance(value, int | float | np.integer)]
        if len(numbers) == len(values):
            low, high = (
                f"{end:.3g}" if isinstance(end, float) else str(end)
                for end in (min(numbers), max(numbers))
            )
            ranges.append(f"{name} = {low}" if low == high else f"{low} ≤ {name} ≤ {high}")
    return tuple(ranges)


def measures(verdict: Verdict) -> str:
    measured = (verdict.measure, None if verdict.passed else verdict.statistic)
    return tr("; ", " ; ").join(_measure(one) for one in measured if one)


def _measure(measured: Measure) -> str:
    value, bound = f"= {measured.value:.3g}", f"{measured.bound:.3g}"
    if measured.percent:
        value, bound = _share(measured.value), percent(measured.bound)
    elif 0 < abs(measured.value) < _NEGLIGIBLE * measured.bound:
        value = "≈ 0"
    return f"{measured.name} {value} ({tr('tolerance', 'tolérance')} {bound})"


def _share(value: float) -> str:
    if value < _LEAST_SHARE:
        return f"< {percent(_LEAST_SHARE)}"
    return f"> {percent(_MOST_SHARE)}" if value > _MOST_SHARE else f"= {percent(value)}"


def call(prepared: Prepared, index: int) -> str:
    named = zip(prepared.function.parameters, prepared.calls[index], strict=True)
    return f"{prepared.function.name}({', '.join(f'{name}={as_code(v)}' for name, v in named)})"


def example(prepared: Prepared, shown: Example | None, answers: Sequence[Answer]) -> str:
    if shown is None:
        return ""
    answer, remark = show(answers[shown.case]), shown.remark
    if re.search(r"-> bool( \| None)?$", prepared.function.signature):
        answer, remark = _yes_or_no(answer), _yes_or_no(remark)
    text = f"{call(prepared, shown.case)} {tr('returned', 'a renvoyé')} {answer}"
    return f"{text}{tr(';', ' ;')} {remark}." if remark else f"{text}."


def _yes_or_no(text: str) -> str:
    """Answers and truths travel as numbers, so the text ends in 0 or 1."""
    return re.sub(r"(?<!\S)[01]$", lambda digit: show(digit[0] == "1"), text)
