"""The functions that an exercise asks for, read from `exercise.py` without running it."""

import ast
import math
import operator
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from grader.bank.modules import syntax_fault
from grader.errors import AuthoringError


@dataclass(frozen=True)
class Function:
    name: str
    question: int
    points: float
    parameters: tuple[str, ...]
    signature: str  # such as "(x: Sample, mu: float) -> float | None"
    may_be_none: bool
    closed_form: bool = False  # an assignment refuses a general-purpose optimiser or quadrature
    whole: frozenset[str] = frozenset()  # the parameters annotated `int`


def read_functions(path: Path) -> tuple[Function, ...]:
    try:
        module = ast.parse(path.read_bytes(), filename=str(path))
    except (SyntaxError, ValueError) as error:
        raise syntax_fault(path, error) from error
    functions = tuple(
        _function(path, node, decorator)
        for node in module.body
        if isinstance(node, ast.FunctionDef)
        for decorator in node.decorator_list
        if isinstance(decorator, ast.Call) and ast.unparse(decorator.func) == "question"
    )
    for name, count in Counter(function.name for function in functions).items():
        if count > 1:
            raise AuthoringError(f"{path}: two questions ask for {name}. Give each its own name.")
    return functions


def _function(path: Path, node: ast.FunctionDef, decorator: ast.Call) -> Function:
    where = f"{path}, line {decorator.lineno}"
    options = {keyword.arg: keyword.value for keyword in decorator.keywords}
    try:
        number = operator.index(ast.literal_eval(decorator.args[0]))
        points = float(ast.literal_eval(options.get("points", ast.Constant(1))))
    except (ValueError, TypeError, IndexError) as error:
        raise AuthoringError(
            f"{where}: write the number and the points in figures, as in "
            "@question(2, crb(model), points=1.5)."
        ) from error
    if not 0 <= points < math.inf:
        raise AuthoringError(f"{where}: give {node.name} 0 points or more.")
    given = node.args
    if given.posonlyargs or given.kwonlyargs or given.vararg or given.kwarg or given.defaults:
        raise AuthoringError(f"{where}: give {node.name} plain arguments: no default, '*' or '/'.")
    if node.returns is None or not all(argument.annotation for argument in node.args.args):
        raise AuthoringError(f"{where}: annotate the arguments and the result of {node.name}.")
    returns = ast.unparse(node.returns)
    return Function(
        name=node.name,
        question=number,
        points=points,
        parameters=tuple(argument.arg for argument in node.args.args),
        signature=f"({ast.unparse(node.args)}) -> {returns}",
        may_be_none="None" in returns,
        whole=frozenset(
            one.arg for one in given.args if one.annotation and ast.unparse(one.annotation) == "int"
        ),
    )
