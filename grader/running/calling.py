"""Calling a submitted function, in a worker or in the present process."""

import copy
import inspect
import random
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from grader.calls import Answer, Answers, Arguments, Formula
from grader.running.answers import UnusableValueError, to_answer
from grader.running.faults import Fault, fault_from
from grader.running.function_bodies import body_of
from grader.running.limits import MOST_NUMBERS
from grader.running.solvers import SolverWatch

_UNCHANGEABLE = frozenset({float, int, bool, str, np.float64, np.int64, Formula})
_BY_KEYWORD = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


def fault_before_calls(namespace: Mapping[str, object], name: str) -> Fault | None:
    if name not in namespace:
        return Fault("absent")
    if not callable(namespace[name]):
        return Fault("not_function", type(namespace[name]).__name__)
    return None


def call_each(
    namespace: Mapping[str, Any],
    name: str,
    calls: Sequence[Arguments],
    parameters: Sequence[str] = (),
) -> list[Answer] | Fault:
    """The answers of the named function, or its first fault. `parameters` are the stub's."""
    if fault := fault_before_calls(namespace, name):
        return fault
    function = namespace[name]
    home = getattr(inspect.unwrap(function), "__globals__", namespace)
    seed_global_generators()
    with warnings.catch_warnings(action="ignore"), np.errstate(), SolverWatch() as watch:
        answers = _answers(by_name(function, parameters), calls, home, watch)
    if isinstance(answers, Fault) or all(answer is not None for answer in answers):
        return answers
    body = body_of(function)
    return answers if body == "written" else Fault(body)


def by_name(
    function: Callable[..., object],
    stub: Sequence[str],
    edited: Callable[..., object] | None = None,
) -> Callable[..., object]:
    """The function, taking its arguments in the stub's order though it has moved their names.

    An `edited` copy of it, if given, is called in its place.
    """
    called = edited or function
    try:
        own = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return called
    named = {n: one for n, one in own.items() if one.kind in _BY_KEYWORD}
    keywords = [n for n in stub if n in named and named[n].kind is inspect.Parameter.KEYWORD_ONLY]
    # With only some of the names, there is no telling a new order from a new meaning.
    if named.keys() >= set(stub) and list(own)[: len(stub)] != list(stub):
        keywords = list(stub)
    if not keywords:
        return called

    def reordered(*arguments: object) -> object:
        given = dict(zip(stub, arguments, strict=True))
        by_keyword = {name: given.pop(name) for name in keywords}
        return called(*given.values(), **by_keyword)

    return reordered


def _answers(
    function: Callable[..., object], calls: Sequence[Arguments], home: object, watch: SolverWatch
) -> list[Answer] | Fault:
    def answer_to(index: int) -> Answer:
        watch.before_call(index)
        return to_answer(function(*map(fresh, calls[index])))

    answers = Answers()
    numbers = 0
    try:
        for index in range(len(calls)):
            answer = answer_to(index)
            if answer is not None:
                numbers += answer.size
                if numbers > MOST_NUMBERS:
                    raise UnusableValueError("too_large")
            answers.append(answer)
    except UnusableValueError as error:
        return Fault(error.kind, error.subject, call=len(answers))
    except KeyboardInterrupt:  # a kernel's stop button
        raise
    except BaseException as error:
        call = len(answers)
        answers.clear()  # in case memory is short
        return _misfit(function, calls[call]) or fault_from(error, home, call)
    try:
        answers.solver = watch.relied_on(answers, answer_to)
    except KeyboardInterrupt:
        raise
    except BaseException:  # a diagnosis ran out of time while calls were repeated
        pass
    return answers


def fresh(argument: Any) -> Any:
    if type(argument) is np.ndarray:
        return argument.copy()
    return argument if type(argument) in _UNCHANGEABLE else copy.deepcopy(argument)


def _misfit(function: Callable[..., object], arguments: Arguments) -> Fault | None:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    try:
        signature.bind(*arguments)
    except TypeError:
        return Fault("parameters", ", ".join(signature.parameters), str(len(arguments)))
    return None


def seed_global_generators() -> None:
    """Make a run repeatable. The seed is a constant, so it tells nothing of the checker's."""
    random.seed(0x5EED)
    np.random.seed(0x5EED)  # noqa: NPY002
    # Where `default_rng()` gets its entropy from.
    vars(np.random.bit_generator)["randbits"] = random.Random(0xF4E5).getrandbits


@contextmanager
def generators_kept() -> Iterator[None]:
    """Calls seed the global generators. Give other code its own streams back."""
    python, numpy = random.getstate(), np.random.get_state()  # noqa: NPY002
    entropy = vars(np.random.bit_generator)["randbits"]
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)  # noqa: NPY002
        vars(np.random.bit_generator)["randbits"] = entropy
