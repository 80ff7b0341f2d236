"""A class of distinct notebooks, put together from the references, variants and mistakes."""

import ast
import json
import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from grader.bank.exercise import Exercise
from grader.bank.reference_code import prerequisites
from grader.bank.solutions import Solutions

# The style of each student in turn, so that a small class costs the same a student as a large one.
USUAL = ("right", "looping", "slip", "right", "right")
STRUGGLING = (
    *("right", "looping", "mistaken", "right", "unfinished"),
    *("right", "looping", "mistaken", "mistaken", "optimiser"),
)
_LIBRARY = re.compile(r"\b(optimize|integrate|stats)\.")


def write_class(
    released: Path,
    solutions: Solutions,
    exercise: Exercise,
    to: list[Path],
    styles: Sequence[str] = USUAL,
) -> None:
    """Fill in the released notebook once for each of the folders. No two have a cell in common.

    A "slip" gets one function wrong, and a "mistaken" student about three in ten.
    """
    answers = answers_by_style(solutions, exercise)
    mistakable = [one.name for one in exercise.functions if answers[one.name, "mistaken"]]
    for number, folder in enumerate(to):
        rng, style = random.Random(number), styles[number % len(styles)]
        slip = rng.choice(mistakable) if style == "slip" else None
        notebook = json.loads(released.read_bytes())
        for cell in notebook["cells"]:
            name = cell["metadata"]["nbgrader"]["grade_id"].partition("-def-")[2]
            if not name or (style == "unfinished" and rng.random() < 0.5):
                continue
            usual = style == "mistaken" and rng.random() > 0.3
            kind = "mistaken" if name == slip else "right" if usual else style
            code = rng.choice(answers[name, kind] or answers[name, "right"])
            cell["source"] = _made_unique(code, f"{rng.getrandbits(64):x}")
        folder.mkdir(parents=True)
        (folder / released.name).write_text(json.dumps(notebook), encoding="utf-8")


def _made_unique(code: str, docstring: str) -> str:
    """In its syntax tree as well as its text, so that no cache can take one cell for another."""
    tree = ast.parse(code)
    for function in tree.body:
        if isinstance(function, ast.FunctionDef):
            function.body.insert(0, ast.Expr(ast.Constant(docstring)))
    return ast.unparse(tree)


def answers_by_style(solutions: Solutions, exercise: Exercise) -> dict[tuple[str, str], list[str]]:
    """The cells that a student of each style may write for each function."""
    answers: dict[tuple[str, str], list[str]] = defaultdict(list)
    parameters = {function.name: ", ".join(function.parameters) for function in exercise.functions}
    reference = ast.parse(solutions.reference_file.read_bytes()).body
    for node in reference:
        if isinstance(node, ast.FunctionDef) and node.name in parameters:
            answers[node.name, "right"].append(_cell(node, reference))
    variants = ast.parse(solutions.variants_file.read_bytes())
    listed = (item for n in ast.walk(variants) if isinstance(n, ast.List) for item in n.elts)
    for item in listed:
        match item:
            case ast.Call(ast.Name("Right" | "Wrong" as kind), [ast.Constant(str(name)), _, f, *_]):
                call = (
                    f"def {name}({parameters[name]}): return ({ast.unparse(f)})({parameters[name]})"
                )
                cell = _cell(ast.parse(call).body[0], variants.body)
                how = "optimiser" if _LIBRARY.search(cell) else "looping"
                answers[name, "mistaken" if kind == "Wrong" else how].append(cell)
    return answers


def _cell(definition: ast.stmt, module: list[ast.stmt]) -> str:
    """The notebook's first cell already defines what the bank's files import from `grader`."""
    own = [s for s in module if not (isinstance(s, ast.ImportFrom) and "grader" in str(s.module))]
    return "\n".join(map(ast.unparse, [*prerequisites([definition], own, set()), definition]))
