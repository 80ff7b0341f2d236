"""Telling whether an answer comes from a general-purpose optimiser, root finder or quadrature.

Only what runs counts, and only if the submission itself asked for it: a distribution or a special
function that integrates or solves internally is a closed form.
"""

import inspect
import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from types import FrameType, FunctionType
from typing import Any, Self

import numpy as np

from grader.calls import Answer, Formula

_SOLVERS = {
    "scipy.optimize": "minimize minimize_scalar fmin fmin_bfgs fmin_cg fmin_cobyla fmin_l_bfgs_b "
    "fmin_ncg fmin_powell fmin_slsqp fmin_tnc fminbound brent golden brute basinhopping direct "
    "differential_evolution dual_annealing shgo least_squares leastsq curve_fit linprog milp "
    "root root_scalar fsolve brentq brenth bisect ridder toms748 newton fixed_point",
    "scipy.optimize.elementwise": "find_root find_minimum",
    "scipy.integrate": "quad dblquad tplquad nquad quad_vec cubature fixed_quad qmc_quad tanhsinh "
    "romb simpson trapezoid cumulative_simpson cumulative_trapezoid",
    # A law whose fit has a formula overrides this one, and never reaches it.
    "scipy.stats": "fit rv_continuous.fit rv_continuous.expect",
    "numpy": "trapezoid",
    "mpmath": "quad findroot",
    "sympy": "nsolve",
}
_NAMES = frozenset(f"{home}.{name}" for home, names in _SOLVERS.items() for name in names.split())
# These only pass a call on, so the caller is further up.
_RELAYS = ("scipy._lib", "scipy.optimize", "scipy.integrate", "numpy", "sympy.utilities")
_LIBRARIES = ("scipy", "mpmath", "sympy", "statsmodels", "sklearn", "pandas", "grader")
# With fewer points, a trapezoid rule may be an exact area.
_GRID_POINTS = 50
_CALLS_REPEATED = 3
# The first gets past the submission's assertions, and the second past its rounding.
_NUDGES = (1e-9, 0.1)


def is_solver(name: object) -> bool:
    return isinstance(name, str) and name in _NAMES


class SolverWatch:
    """Swaps the solvers' code for a while. That reaches every alias, and slows nothing else."""

    current: "SolverWatch | None" = None

    def __init__(self) -> None:
        self._used: dict[int, str] = {}  # by call
        self._watched: set[_Solver] = set()
        self._unsigned: set[_Solver] = set()
        self._call = self._modules = 0
        self._nudge, self._nudged, self._inside = 0.0, False, False

    def __enter__(self) -> Self:
        self._outer, SolverWatch.current = SolverWatch.current, self
        return self

    def __exit__(self, *_: object) -> None:
        SolverWatch.current = self._outer
        for solver in self._watched:
            solver.function.__code__ = solver.original.__code__

    def before_call(self, index: int) -> None:
        self._call = index
        if self._modules != len(sys.modules):  # a function may import in its body
            self._modules = len(sys.modules)
            for solver in (one for home in _SOLVERS if home in sys.modules for one in _in(home)):
                self._watched.add(solver)
                solver.function.__code__ = solver.redirection
            self._unsigned = set(self._watched)

    def relied_on(self, answers: Sequence[Answer], again: Callable[[int], Answer]) -> str:
        """The solver, unless falsifying its results changes no answer: it only checks a formula."""
        # The last calls, which a cache still holds: it must not keep a falsified result.
        for index, name in list(self._used.items())[-_CALLS_REPEATED:]:
            for self._nudge in _NUDGES:
                self._nudged = False
                with suppress(Exception, SystemExit):
                    answer, first = again(index), answers[index]
                    if not self._nudged or not np.array_equal(
                        np.asarray(answer), np.asarray(first)
                    ):
                        return name
        return ""

    def run(self, solver: "_Solver", caller: FrameType, args: Any, kwargs: Any) -> Any:
        while self._unsigned:  # some solvers inspect others, as `brute` does `fmin`
            other = self._unsigned.pop()
            if "__signature__" not in vars(other.function):
                vars(other.function)["__signature__"] = inspect.signature(other.original)
        if self._inside or not _by_the_submission(caller) or _is_exact(solver.name, args, kwargs):
            return solver.original(*args, **kwargs)
        self._used.setdefault(self._call, solver.name)
        self._inside = True
        try:
            result = solver.original(*args, **kwargs)
        finally:
            self._inside = False
        return self._falsified(result) if self._nudge else result

    def _falsified(self, value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(self._falsified, value))
        if isinstance(value, dict):
            value.update({key: self._falsified(one) for key, one in value.items()})
        if isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
            self._nudged = True
            return value * (1 + self._nudge) + self._nudge / 7
        return value


class _Solver:
    def __init__(self, name: str, function: FunctionType) -> None:
        self.name, self.function = name, function
        self.original = FunctionType(
            function.__code__, function.__globals__, name, function.__defaults__
        )
        self.original.__kwdefaults__ = function.__kwdefaults__
        code = _redirection.__code__
        constants = tuple(self if one == "the solver" else one for one in code.co_consts)
        self.redirection = code.replace(co_consts=constants)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if watch := SolverWatch.current:
            return watch.run(self, sys._getframe(2), args, kwargs)
        return self.original(*args, **kwargs)


def _redirection(*args: Any, **kwargs: Any) -> Any:
    solver: Any = "the solver"  # a constant, since this code runs among another module's globals
    return solver(*args, **kwargs)


def find_solvers() -> None:
    """In the libraries loaded so far. The fork server does it once, for all its workers."""
    for home in _SOLVERS.keys() & sys.modules:
        _in(home)


@cache
def _in(home: str) -> list[_Solver]:
    return list(_found_in(home))


def _found_in(home: str) -> Iterator[_Solver]:
    for name in _SOLVERS[home].split():
        with suppress(AttributeError):  # another version of the library
            public = operator.attrgetter(name)(sys.modules[home])
            function = inspect.unwrap(getattr(public, "__func__", public))
            if isinstance(function, FunctionType) and not function.__closure__:
                yield _Solver(f"{home}.{name}", function)


def _by_the_submission(frame: FrameType | None) -> bool:
    caller = None
    while frame:
        if frame.f_code is Formula.__call__.__code__:  # an argument that the check passed
            return False
        module = str(frame.f_globals.get("__name__"))
        relays = _within(module, _RELAYS) or frame.f_code.co_qualname == "rv_frozen.expect"
        if caller is None and not relays:
            caller = module
        frame = frame.f_back
    return not _within(caller or "", _LIBRARIES)


def _within(module: str, packages: Sequence[str]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def _is_exact(name: str, args: Any, kwargs: Any) -> bool:
    if name.endswith(("trapezoid", "simpson")):
        return bool(np.size(args[0] if args else kwargs.get("y", 0)) < _GRID_POINTS)
    return False
