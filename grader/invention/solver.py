"""Loading the package that derives solutions. It is in the solutions folder, not in the wheel."""

import sys
from collections.abc import Callable
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

from grader.bank.solutions import SOLVER, Solutions
from grader.invention.problems import Problem
from grader.language import tr

# It gives the text of each of a problem's files in a solutions folder.
Solver = Callable[[Problem, Solutions], dict[Path, str]]

_MODULE = "rectoverso_solver"


def obstacle(solutions: Path) -> str:
    """Why this folder cannot derive solutions. Empty if it can."""
    if not (solutions / SOLVER / "__init__.py").is_file():
        return tr(
            "To derive solutions, give --solutions the repository's solutions folder.",
            "Pour calculer les corrigés, donnez à --solutions le dossier solutions du dépôt.",
        )
    if find_spec("sympy") is None:
        return tr(
            "To derive solutions, install SymPy: pip install sympy",
            "Pour calculer les corrigés, installez SymPy : pip install sympy",
        )
    return ""


def load_solver(solutions: Path) -> Solver:
    spec = spec_from_file_location(_MODULE, solutions / SOLVER / "__init__.py")
    assert spec and spec.loader
    sys.modules[_MODULE] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    solver: Solver = module.solution_files
    return solver
