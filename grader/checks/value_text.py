"""Values as a student reads them, and as they would type them."""

from collections.abc import Iterable

import numpy as np

from grader.language import tr

_MOST_SHOWN = 64
_MOST_TYPED = 200
_DIGITS = 6


def show(value: object) -> str:
    if isinstance(value, np.ndarray):
        return _elided(value) if value.size > _MOST_SHOWN else show(value.tolist())
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, bool | np.bool_):
        return tr("yes (True)", "oui (True)") if value else tr("no (False)", "non (False)")
    if isinstance(value, float):
        return f"{value + 0.0:.{_DIGITS}g}"
    return str(value)


def is_long(arguments: Iterable[object]) -> bool:
    """Whether `as_code` leaves out the entries of one of them."""
    return any(isinstance(one, np.ndarray) and one.size > _MOST_TYPED for one in arguments)


def as_code(value: object, rounded: bool = True) -> str:
    """An argument as Python that gives the same type, wherever NumPy is imported as `np`."""
    if isinstance(value, np.ndarray):
        if value.size > _MOST_TYPED:
            return _elided(value)
        return f"np.array({as_code(value.tolist(), _bears_rounding(value))})"
    if isinstance(value, list | tuple):
        return f"[{', '.join(as_code(one, rounded) for one in value)}]"
    if isinstance(value, float):
        text = repr(float(show(value) if rounded else value))
        return text.replace("inf", "np.inf").replace("nan", "np.nan")
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng(0)"
    return str(value)


def _bears_rounding(array: np.ndarray) -> bool:
    """Probabilities must still sum to 1, and values that are close together must stay apart."""
    if array.ndim == 0 or array.size < 2:
        return True
    laws = np.allclose(array.sum(axis=-1), 1) or np.isclose(array.sum(), 1)
    values = np.unique(array)
    crowded = (np.diff(values) < 10.0 ** (2 - _DIGITS) * np.abs(values[1:])).any()
    return not (laws or crowded)


def _elided(array: np.ndarray) -> str:
    return f"[… {' × '.join(map(str, array.shape))} …]"


def percent(share: float, digits: int = 3) -> str:
    """With no exponent."""
    number = np.format_float_positional(100 * share, digits, fractional=False, trim="-")
    return f"{number}{tr('%', ' %')}"
