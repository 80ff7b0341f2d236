"""The files of a problem that students receive."""

import re

from grader import authoring
from grader.display.rendering import render
from grader.invention.formulas import latex, logarithm, python
from grader.invention.models import Model, Span
from grader.invention.problems import Problem
from grader.invention.questions import LARGER
from grader.invention.symbols import OBSERVATION, PHI, THETA, X
from grader.language import LANGUAGES, speaking


def exercise_files(problem: Problem) -> dict[str, str]:
    files = {
        "about.toml": render("invented/about.toml.j2", problem=problem),
        "exercise.py": _checks(problem),
    }
    for language in LANGUAGES:
        with speaking(language):
            files[f"{language}.md"] = render(f"invented/{language}.md.j2", **notation(problem))
    return files


def notation(problem: Problem) -> dict[str, object]:
    """What a statement shows, in LaTeX. `change` and `phi` are empty where they rename nothing."""
    model, prior = problem.model, problem.prior
    y, phi = model.transformation.y, model.parametrisation.phi
    return {
        "problem": problem,
        "model": model,
        "density": latex(model.density),
        "support": _counts(model) if model.is_discrete else model.support.condition(X),
        "support_of_data": model.support.condition(OBSERVATION),
        "whole_line": model.support == Span(None, None),
        "space": model.space.condition(THETA),
        "bounded_space": bool(model.space.low and model.space.high),
        "change": "" if y == X else latex(y.replace({X: OBSERVATION}), inline=True),
        "phi": "" if phi == THETA else latex(phi, inline=True),
        "prior": prior and latex(prior.kernel),
        "prior_support": prior and prior.support.condition(THETA),
        "larger": LARGER,
    }


def with_imports(code: str) -> str:
    """The code, below the imports that it needs."""
    used = set(re.findall(r"(?<![\w.\"])[A-Za-z]\w*(?=[.(,)]| \|)", code))
    public = sorted(used & set(authoring.__all__), key=lambda name: (not name.isupper(), name))
    libraries = ["import numpy as np\n"] * ("np" in used)
    libraries += ["from scipy import special\n"] * ("special" in used)
    ours = "".join(f"    {name},\n" for name in public)
    blocks = ["".join(libraries), f"from grader.authoring import (\n{ours})\n" if ours else ""]
    return "\n".join(filter(None, blocks)) + "\n\n" + code


def _counts(model: Model) -> str:
    low, high = (end and latex(end) for end in (model.support.low, model.support.high))
    first = int(low or 0)
    if high and int(high) - first < 4:
        return "x = " + ", ".join(map(str, range(first, int(high) + 1)))
    return rf"x = {first}, {first + 1}, \dots" + (f", {high}" if high else "")


def _checks(problem: Problem) -> str:
    model, prior = problem.model, problem.prior
    phi = model.parametrisation.phi
    code = render(
        "invented/exercise.py.j2",
        problem=problem,
        model=model,
        log_density=python(logarithm(model.density, X if model.is_discrete else None)),
        support=_interval(model.support),
        space=_interval(model.space),
        phi=python(phi),
        draw=python(model.quantile.replace({PHI: phi})) if model.quantile else model.family.sampler,
        x=python(model.transformation.x),
        log_prior=prior and python(logarithm(prior.kernel)),
        prior_support=prior and _interval(prior.support),
        larger=LARGER,
    )
    return with_imports(code)


def _interval(span: Span) -> str:
    low = python(span.low) if span.low else "-np.inf"
    high = python(span.high) if span.high else "np.inf"
    written = f"Interval({low}, {high}{'' if any(span.closed) else ', closed=False'})"
    return {
        "Interval(-np.inf, np.inf, closed=False)": "REALS",
        "Interval(0, np.inf, closed=False)": "POSITIVE",
    }.get(written, written)
