"""`from grader import check`: verdicts on the live functions of a notebook or a prompt."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from numbers import Integral
from os import PathLike
from pathlib import Path

import click

from grader.bank.assigned import under_plan_comment
from grader.bank.catalogue import Bank, open_bank
from grader.bank.exercise import Exercise
from grader.bank.signatures import Function
from grader.display.rendering import render
from grader.errors import UnusableInputError, did_you_mean
from grader.handouts.student_folder import read_settings
from grader.interactive.cells import explain_missing_names, interruptible, with_cells_to_run
from grader.language import LANGUAGES, speaking, tr
from grader.pictures.illustration import IN_A_NOTEBOOK, Illustrator
from grader.results.examination import Examination, fresh_seed
from grader.results.result import Result, counted
from grader.running.live import LiveFunctions
from grader.terminal.verdicts import hints_for, summary, verdicts

explain_missing_names()


@dataclass(frozen=True, repr=False)
class Report:
    """Shows itself as a table with plots in a notebook, else as text. True if all passed."""

    exercise: Exercise
    results: tuple[Result, ...]
    seed: int
    lang: str
    _illustrated: Callable[[], Sequence[Result]] = field(compare=False)

    @property
    def passed(self) -> bool:
        return all(result.status == "pass" for result in self.results)

    @property
    def score(self) -> float:
        return sum(result.score for result in self.results)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        with speaking(self.lang):
            lines = verdicts(self.exercise, self.results, self.exercise.id)
            return click.unstyle("\n".join([*lines, summary(self.results, self.seed)]))

    def _repr_html_(self) -> str:
        with speaking(self.lang), interruptible():
            hints = list(map(click.unstyle, hints_for(self.exercise, self.results)))
            return render("report.html.j2", report=self, results=self._illustrated(), hints=hints)


def check(
    target: Callable[..., object] | str,
    *,
    exercise: str | None = None,
    seed: int | None = None,
    lang: str | None = None,
    bank: str | PathLike[str] | None = None,
    closed_form: bool = False,
) -> Report:
    """Check one function, or every function of an exercise given by its id.

    Give `exercise` where several exercises ask for a function of that name. `lang` and `bank`
    default to those that the current folder remembers. `closed_form` refuses an answer that a
    general-purpose optimiser or quadrature finds, as the folder's plan may do already.
    """
    namespace: Mapping[str, object] = sys._getframe(1).f_globals
    lang = language_here(lang)
    with speaking(lang), interruptible():
        catalogue = bank_here(bank)
        inputs = namespace.get("In")  # the cells that IPython has run, the stub's plan among them
        code = "\n".join(map(str, reversed(inputs))) if isinstance(inputs, list) else ""
        if isinstance(target, str):
            found = under_plan_comment(catalogue[target], code, catalogue)
            functions = found.functions
        else:
            found, function = _identify(target, namespace, catalogue, exercise)
            found = under_plan_comment(found, code, catalogue)
            function = next((one for one in found.functions if one.name == function.name), function)
            functions, namespace = (function,), {function.name: target}
        if closed_form:
            free = found.about.numerical or ()
            functions = tuple(replace(one, closed_form=one.name not in free) for one in functions)
        seed = fresh_seed() if seed is None else seed
        check_seed(seed)
        examination = Examination(found, seed, functions)
        # A copy, so that a report shown later plots the functions that it marked.
        illustrator = Illustrator(LiveFunctions(dict(namespace)), IN_A_NOTEBOOK)
        marked = counted(examination.mark(illustrator, found.id))
        results = tuple(with_cells_to_run(marked, namespace))
    illustrated = cache(partial(illustrator.illustrated, examination, results))
    return Report(found, results, seed, lang, illustrated)


def language_here(lang: str | None) -> str:
    lang = lang or read_settings(Path()).lang
    if lang not in LANGUAGES:
        raise UnusableInputError(f"lang={lang!r}: choose among {', '.join(LANGUAGES)}.")
    return lang


def bank_here(bank: str | PathLike[str] | None) -> Bank:
    return read_settings(Path()).open_bank(Path()) if bank is None else open_bank(Path(bank))


def check_seed(seed: object) -> None:
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise UnusableInputError(
            tr("The seed is a whole number, 0 or more.", "La graine est un entier positif ou nul.")
        )


def _identify(
    target: object, namespace: Mapping[str, object], bank: Bank, exercise: str | None
) -> tuple[Exercise, Function]:
    if not callable(target):
        raise UnusableInputError(
            tr(
                "Give check the function itself, without calling it: check(f), not check(f(x)).",
                "Passez à check la fonction, sans l'appeler : check(f), et non check(f(x)).",
            )
        )
    # A lambda or a decorated function knows no useful name, but the notebook does.
    names = [name for name, value in namespace.items() if value is target]
    names.insert(0, getattr(target, "__name__", type(target).__name__))
    asked = [(one, f) for one in bank.select([exercise] if exercise else []) for f in one.functions]
    for name in names:
        matches = [(one, function) for one, function in asked if function.name == name]
        if len(matches) == 1:
            return matches[0]
        if matches:
            calls = ", ".join(f'check({name}, exercise="{one.id}")' for one, _ in matches)
            raise UnusableInputError(
                tr(
                    f"Several exercises ask for {name}. Choose one: {calls}.",
                    f"Plusieurs exercices demandent {name}. Choisissez : {calls}.",
                )
            )
    where = f" ({exercise})" if exercise else ""
    raise UnusableInputError(
        tr(
            f"No question asks for a function named {names[0]}{where}.",
            f"Aucune question ne demande de fonction {names[0]}{where}.",
        )
        + did_you_mean(names[0], (function.name for _, function in asked))
    )
