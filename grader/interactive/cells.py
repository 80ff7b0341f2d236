"""Which cell to run: what goes wrong in a notebook only, where cells run in any order."""

import linecache
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from types import CodeType, TracebackType
from typing import Any

from grader.errors import UnusableInputError
from grader.handouts.stubs import HEADER_NAMES
from grader.handouts.student_folder import read_settings
from grader.language import LANGUAGES, speaking, tr
from grader.results.result import Result
from grader.terminal.verdicts import is_unwritten


class Interrupted(KeyboardInterrupt):
    """Still an interruption, so that "Run All" stops."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def interruptible() -> Iterator[None]:
    """The stop button shows the student's line, in place of a traceback through the grader."""
    try:
        yield
    except KeyboardInterrupt as stop:
        if _shell() is None:
            raise
        raise Interrupted(_where_it_stopped(stop.__traceback__)) from None


def _where_it_stopped(trace: TracebackType | None) -> str:
    own = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace) if _cell(frame.f_code)]
    if not own:
        return tr(
            "Interrupted. Run the cell again to start over.",
            "Interrompu. Réexécutez la cellule pour recommencer.",
        )
    code, line = own[-1]
    name, cell = code.co_name, _cell(code)
    place = tr(
        f"Interrupted in {name}, at line {line} of cell {cell}:",
        f"Interrompu dans {name}, à la ligne {line} de la cellule {cell} :",
    )
    advice = tr(
        "Look for a loop that never ends, or that is slow: your function is called many times.",
        "Cherchez une boucle infinie, ou trop lente : votre fonction est appelée de nombreuses "
        "fois.",
    )
    return f"{place}\n    {linecache.getline(code.co_filename, line).strip()}\n{advice}"


def with_cells_to_run(results: Sequence[Result], namespace: Mapping[str, object]) -> list[Result]:
    """The same marks. The kernel holds what was last run, which may not be what is on screen."""
    if _shell() is None:
        return list(results)
    return [_advised(result, namespace.get(result.function)) for result in results]


def _advised(result: Result, function: object) -> Result:
    if result.status in ("pass", "grader_error"):
        return result
    if function is None and is_unwritten(result):
        return replace(result, reason=_run_definition(result.function))
    if any(f"NameError: name '{name}'" in result.reason for name in HEADER_NAMES):
        return replace(result, reason=f"{_run_imports()} {result.reason}")
    cell = _cell(getattr(function, "__code__", None))
    if not cell:
        return result
    if result.status == "todo":
        advice = tr(
            f"Write your answer in cell {cell}. If it is there already, run that cell again, then "
            "this one.",
            f"Écrivez votre réponse dans la cellule {cell}. Si elle y est déjà, réexécutez cette "
            "cellule, puis celle-ci.",
        )
        return replace(result, reason=advice if is_unwritten(result) else result.reason)
    version = tr(
        f"your code of cell {cell}: run it again after an edit",
        f"votre code de la cellule {cell} : réexécutez-la après une modification",
    )
    return replace(result, setting=" · ".join(filter(None, (result.setting, version))))


def _run_definition(name: str) -> str:
    return tr(
        f"Run the cell that defines {name}, then this one again.",
        f"Exécutez la cellule qui définit {name}, puis de nouveau celle-ci.",
    )


def _run_imports() -> str:
    return tr(
        "Run the notebook's first code cell, which holds the imports, then this one again.",
        "Exécutez la première cellule de code du notebook, celle des imports, puis de nouveau "
        "celle-ci.",
    )


def explain_missing_names() -> None:
    """`check(f)` fails before it is called if f is not defined, so IPython has to tell us."""
    shell = _shell()
    if shell is not None and not shell.custom_exceptions:  # a user's own handler stays
        shell.set_custom_exc((NameError,), _show_missing_name)


def _show_missing_name(
    shell: Any, kind: type, error: NameError, trace: TracebackType, tb_offset: int | None = None
) -> None:
    *_, (frame, number) = traceback.walk_tb(trace)
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    with speaking(_language_of(line)):
        advice = ""
        if error.name in HEADER_NAMES and line.startswith("def "):
            advice = _run_imports()
        elif line.startswith((f"check({error.name},", f"check({error.name})")):
            advice = _run_definition(str(error.name))
    if advice:
        vars(error)["_render_traceback_"] = lambda: [advice]
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)


def _language_of(line: str) -> str:
    for language in LANGUAGES:
        if f'lang="{language}"' in line:
            return language
    with suppress(UnusableInputError):
        return read_settings(Path()).lang
    return LANGUAGES[0]


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def _cell(code: CodeType | None) -> str:
    """The label in the margin of the cell that compiled this code, such as [7]."""
    label = getattr(_shell().compile, "format_code_name", None)  # Colab's IPython 7 keeps none
    named = code and label and label(code.co_filename)
    return named[1].removeprefix("In").strip() if named else ""
