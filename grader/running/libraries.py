"""The slow imports that are made for a submission, before its time starts to count."""

import importlib
import sys
from collections.abc import Iterable
from contextlib import suppress

_SCIPY = (
    "differentiate fft integrate interpolate linalg optimize signal sparse spatial special stats"
)
_BY_WORD = {
    "pandas": "pandas",
    "sympy": "sympy",
    "matplotlib": "matplotlib.pyplot",
    "pylab": "pylab",
    "statistics": "statistics",
    "fractions": "fractions",
    "polynomial": "numpy.polynomial",
    "typing": "numpy.typing",
    # NumPy loads its masked arrays on the first call of any of these.
    **dict.fromkeys(("median", "quantile", "percentile", "unique"), "numpy.ma"),
}
_EXPECTED = frozenset(
    [
        "numpy",
        "scipy",
        "sympy",
        "mpmath",
        "pandas",
        "matplotlib",
        "mpl_toolkits",
        "pylab",
        "IPython",
        "grader",
    ]
)


def is_heavy(modules: Iterable[str]) -> bool:
    """Whether they make each fork of the process that holds them much slower."""
    return any(
        module.startswith(("scipy.", "pandas", "sympy", "matplotlib", "pylab"))
        and module != "scipy.special"
        for module in modules
    )


def is_expected(module: str) -> bool:
    """Whether a student may count on this module where marks are given."""
    return module in _EXPECTED or module in sys.stdlib_module_names


def libraries_for(names: Iterable[str]) -> set[str]:
    """Modules from a fixed list only, since trusted code imports them."""
    words = {word for name in names for word in name.split(".")}
    modules = {module for word, module in _BY_WORD.items() if word in words}
    if "scipy" in words:
        modules |= {"scipy", *(f"scipy.{part}" for part in _SCIPY.split() if part in words)}
    return modules


def libraries_in(pickle: bytes) -> set[str]:
    """What the formulas among pickled arguments need."""
    if b"cloudpickle" not in pickle and b"scipy" not in pickle:
        return set()
    words = (word for word in ("scipy", *_SCIPY.split()) if word.encode() in pickle)
    return {"cloudpickle", *libraries_for(words)}


def preload(modules: Iterable[str]) -> None:
    for module in modules:
        with suppress(Exception):  # the submission meets the same error, at its own line
            importlib.import_module(module)
