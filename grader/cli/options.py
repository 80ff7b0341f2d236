"""The options that commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from grader.bank.assignment import Assignment, open_assignment
from grader.bank.catalogue import Bank, open_bank
from grader.cli.bilingual import option
from grader.errors import UnusableInputError
from grader.language import LANGUAGES, Text, speaking, tr
from grader.results.closed_forms import attainable

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _speak(context: click.Context, _: click.Parameter, language: str | None) -> str | None:
    if language:
        context.with_resource(speaking(language))
    return language


# The command receives None when the user did not choose, so that a folder's own choice can apply.
lang_option = option(
    "--lang",
    type=click.Choice(LANGUAGES),
    callback=_speak,
    is_eager=True,
    help=Text("The language.", "La langue."),
)

seed_option = option(
    "--seed",
    type=click.IntRange(min=0),
    help=Text(
        "Replay the data of an earlier run.", "Reprendre les données d'une exécution précédente."
    ),
)

notebook_option = option(
    "--notebook",
    is_flag=True,
    help=Text(
        "Write notebooks instead of Python files.",
        "Écrire des notebooks plutôt que des fichiers Python.",
    ),
)

# The command receives a path or None: pass it to `chosen_assignment`.
plan_option = option(
    "--plan",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=Text(
        "A TOML file that chooses the questions, their points and the rules.",
        "Un fichier TOML qui choisit les questions, leur barème et les règles.",
    ),
)


def chosen_assignment(
    bank: Bank, ids: Sequence[str], plan: Path | None, solutions: Path | None, written: bool = True
) -> Assignment:
    """The same ids and plan give the same assignment to every command."""
    return attainable(open_assignment(bank, ids, plan, written=written), solutions)


def bank_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give the command `bank`, a `Bank`."""

    @option(
        "--bank",
        type=FOLDER,
        help=Text(
            "Your own bank, beside the built-in exercises.",
            "Votre banque, en plus des exercices fournis.",
        ),
    )
    @option(
        "--no-builtin",
        is_flag=True,
        help=Text("Use the exercises of --bank alone.", "N'utiliser que les exercices de --bank."),
    )
    @wraps(command)
    def with_bank(bank: Path | None, no_builtin: bool, **options: Any) -> Any:
        if no_builtin and bank is None:
            raise UnusableInputError(
                tr("--no-builtin needs --bank.", "--no-builtin s'emploie avec --bank.")
            )
        click.get_current_context().meta["bank"] = bank
        return command(bank=open_bank(bank, alone=no_builtin), **options)

    return with_bank


def solutions_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give the command `solutions`, a folder or None. Put it below `bank_option`."""

    @option(
        "--solutions",
        type=FOLDER,
        help=Text(
            "The hidden solutions. Default: solutions/ in the bank, else ./solutions.",
            "Les corrigés. Par défaut : solutions/ dans la banque, sinon ./solutions.",
        ),
    )
    @wraps(command)
    def with_solutions(solutions: Path | None, **options: Any) -> Any:
        default = (click.get_current_context().meta.get("bank") or Path()) / "solutions"
        found = solutions or (default if default.is_dir() else None)
        return command(solutions=found and found.resolve(), **options)

    return with_solutions
