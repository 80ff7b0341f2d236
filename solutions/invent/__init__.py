"""Solves invented exercises with SymPy. `rectoverso invent` loads it from the solutions folder."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.bank.solutions import Solutions
from grader.invention.exercise_files import notation, with_imports
from grader.invention.formulas import Formula, latex, python
from grader.invention.models import Model
from grader.invention.problems import Problem
from grader.invention.symbols import PHI, REST, THETA
from grader.language import LANGUAGES, speaking

from .bias import Bias
from .likelihood import Likelihood
from .posterior import Posterior


def solution_files(problem: Problem, solutions: Solutions) -> dict[Path, str]:
    likelihood = Likelihood(problem.model)
    context = notation(problem) | {
        "usual_density": latex(_usual_density(problem.model)),
        "like": likelihood,
        "risk": Bias(likelihood),
        "post": problem.prior and Posterior(likelihood, problem.prior),
        "tex": lambda expression: latex(likelihood.tidy(expression)),
        "inline": lambda expression: latex(likelihood.tidy(expression), inline=True),
        "code": lambda expression: python(likelihood.tidy(expression)),
    }

    def render(name: str) -> str:
        return _environment().get_template(f"{name}.j2").render(context)

    files = {
        solutions.reference_file: with_imports(render("reference.py")),
        solutions.variants_file: with_imports(render("variants.py")),
    }
    for language in LANGUAGES:
        with speaking(language):
            files[solutions.worked_file(language)] = render(f"worked.{language}.md").lstrip()
    return files


def _usual_density(model: Model) -> Formula:
    phi = THETA if model.parametrisation.phi == THETA else PHI
    return model.family.density.replace({PHI: phi, REST: 1 - phi})


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["of_sample"] = _of_sample
    return environment


def _of_sample(code: str) -> str:
    """Code in terms of the size and the statistic, as code in terms of the sample."""
    return re.sub(r"\bs\b", "statistic(x)", re.sub(r"\bn\b", "len(x)", code))
