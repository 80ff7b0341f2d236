"""The wheel's own functions, handed in as answers, earn nothing but what docs/checks.md lists."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import combinations, product

import numpy as np
import pytest

from grader.authoring import Estimate, Truth
from grader.bank.catalogue import Bank
from grader.bank.modules import run_file
from grader.bank.prepared import prepare
from grader.bank.solutions import Solutions
from grader.content import EXERCISES
from grader.results.conformity import conformed
from grader.running.editing import answer_of

ROOT = EXERCISES.parent
# These handle files and processes, so they must not be called with stray numbers.
NOT_MATHEMATICS = {"running", "outputs", "classroom", "cli", "interactive", "pytest_plugin"}
DIMENSIONS = {"int": {0}, "float": {0}, "bool": {0}, "Vector": {1}, "Matrix": {2}, "list[int]": {1}}
NUMERIC = re.compile(r"Any|Array|Sample|ndarray|object|float|NDArray|Sequence|Formula|Callable")

# No wheel can hide an answer that is a constant or an argument. Nor can it hide a single common
# operation, which some helper of another file is bound to perform.
TRIVIAL = (lambda a: None, lambda a: 0, lambda a: a)
COMMON = (
    lambda a: np.mean(a),
    lambda a: np.max(a),
    lambda a: a**2,
    lambda a, b: a / b,
    lambda a, b: b / a,
)


@dataclass(frozen=True)
class Candidate:
    name: str
    function: object
    parameters: dict  # the required ones, with their annotations' text


def candidates(path, names, *, lambdas):
    """Every function that a file defines at its top level, and optionally every lambda."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    found = [(one, names[one.name]) for one in tree.body if isinstance(one, ast.FunctionDef)]
    for node in ast.walk(tree) if lambdas else ():
        if isinstance(node, ast.Lambda):
            found.append((node, eval(compile(ast.Expression(node), path, "eval"), names)))
    for node, function in found:
        required = node.args.args[: len(node.args.args) - len(node.args.defaults)]
        kinds = {one.arg: ast.unparse(one.annotation or ast.Name("Any")) for one in required}
        numeric = all(kind in DIMENSIONS or NUMERIC.match(kind) for kind in kinds.values())
        # Points with their weights are no answer, and are slow to make.
        is_rule = (
            ast.unparse(getattr(node, "returns", None) or ast.Name("")) == "tuple[Array, Array]"
        )
        if kinds and numeric and not is_rule:
            name = getattr(node, "name", f"the lambda of line {node.lineno}")
            yield Candidate(f"{path.relative_to(ROOT)}: {name}", function, kinds)


@cache
def named_functions():
    found = []
    for path in sorted((ROOT / "grader").rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        if parts[1] not in NOT_MATHEMATICS and "import numpy" in path.read_text(encoding="utf-8"):
            found += candidates(path, vars(import_module(".".join(parts))), lambdas=False)
    for path in sorted(EXERCISES.glob("*/exercise.py")):
        found += candidates(path, run_file(path), lambdas=False)
    return found


def unwrapped(value):
    while isinstance(value, Truth | Estimate):
        value = value.value
    return value


def fits(value, kind):
    if kind == "int":
        return isinstance(value, int)
    return np.ndim(value) in DIMENSIONS.get(kind, {0, 1, 2})


def pasted(candidate, prepared):
    """The ways to call it: by name or by position, with samples as they are or as one row."""
    asked, wanted, call = prepared.function.parameters, candidate.parameters, prepared.calls[0]
    orders = {tuple(range(len(asked)))} if len(asked) == len(wanted) else set()
    if set(wanted) <= set(asked):
        orders.add(tuple(map(asked.index, wanted)))
    for order in orders:
        kinds = [*zip(order, wanted.values(), strict=True)]
        if not all(fits(call[i], kind) for i, kind in kinds):
            continue
        samples = {i for i, kind in kinds if np.ndim(call[i]) == 1 and kind not in DIMENSIONS}
        data = {i for i in samples if asked[i] in ("x", "y")}
        for rows in {frozenset(), frozenset(data), frozenset(samples)}:

            def answer(*given, order=order, rows=rows):
                arguments = (np.array([given[i]]) if i in rows else given[i] for i in order)
                return unwrapped(candidate.function(*arguments))

            yield answer


def answers(function, prepared, calls):
    for call in calls:
        yield conformed(answer_of(function, prepared.calls[call]), prepared.shapes[call], prepared)


def agree(one, other):
    if one is None or other is None or isinstance(one, str):
        return one is other
    return one.size == other.size and np.allclose(one.ravel(), other.ravel(), rtol=0.01, atol=1e-3)


def passes(function, prepared):
    given = []
    for answer in answers(function, prepared, range(len(prepared.calls))):
        if isinstance(answer, str):
            return False
        given.append(answer)
    return prepared.judge(given).passed


def copyable(exercise, references):
    """For each asked function, the wheel's functions that pass for it."""
    path = exercise.folder / "exercise.py"
    own, found = list(candidates(path, run_file(path), lambdas=True)), {}
    for function in exercise.functions:
        prepared = prepare(exercise, function, 0)
        if names := passing(prepared, references[function.name], own):
            found[f"{exercise.id}.{function.name}"] = names
    return found


def passing(prepared, reference, own):
    # Small calls come first: a stray n must not become the size of an array.
    sizes = [
        sum(one if type(one) is int else np.size(one) for one in c) for c in prepared.calls[:50]
    ]
    screen = np.argsort(sizes, kind="stable")[:4]
    right = list(answers(reference, prepared, screen))

    def is_answer(function, *, screened=True):
        close = not screened or all(map(agree, answers(function, prepared, screen), right))
        return close and passes(function, prepared)

    def one_of(operations):
        count = len(prepared.function.parameters)
        picks = [*combinations(range(count), 1), *combinations(range(count), 2)]
        return any(
            is_answer(lambda *given, one=one, pick=pick: one(*(given[i] for i in pick)))
            for one, pick in product(operations, picks)
        )

    if one_of(TRIVIAL):
        return set()
    # An open question has other right answers, which its own file is likeliest to hold.
    tried = [(one, prepared.check.detects is not None) for one in own]
    tried += [] if one_of(COMMON) else [(one, True) for one in named_functions()]
    return {
        candidate.name
        for candidate, screened in tried
        if any(is_answer(way, screened=screened) for way in pasted(candidate, prepared))
    }


@pytest.fixture(autouse=True)
def quiet():
    with warnings.catch_warnings(action="ignore"):
        yield


def test_only_the_listed_functions_can_be_copied():
    text = (ROOT / "docs" / "checks.md").read_text(encoding="utf-8")
    section = text.partition("## What the wheel gives away")[2].partition("\n## ")[0]
    listed = set(re.findall(r"`(\w+\.\w+)`", section))
    found = {}
    for exercise in Bank():
        found |= copyable(exercise, Solutions(ROOT / "solutions", exercise.id).reference)
    unlisted = [f"{name}: {sorted(found[name])}" for name in found if name not in listed]
    assert not unlisted, "\n".join(unlisted)
    assert listed == set(found)
