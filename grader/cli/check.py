from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.bilingual import option, subcommand
from grader.cli.options import bank_option, lang_option, seed_option
from grader.cli.remembered import resume
from grader.errors import UnusableInputError, did_you_mean
from grader.handouts.student_folder import answer_files
from grader.language import Text, tr
from grader.running.workers import Workers


@subcommand(
    "check",
    Text(
        "Check Python files, notebooks or folders (by default, this one).\n\n"
        "The exit status is 0 if every function passes, 1 if not, and 2 if a file cannot be "
        "used.",
        "Vérifier des fichiers Python, des notebooks ou des dossiers (par défaut, celui-ci).\n\n"
        "Le code de sortie vaut 0 si toutes les fonctions sont justes, 1 sinon, et 2 si un "
        "fichier est inutilisable.",
    ),
)
@click.argument("paths", metavar="PATH...", nargs=-1)
@seed_option
@option(
    "--json",
    "as_json",
    is_flag=True,
    help=Text("Print JSON, for scripts.", "Répondre en JSON, pour les scripts."),
)
@option(
    "--watch",
    is_flag=True,
    help=Text(
        "Check again each time a file is saved.", "Revérifier à chaque enregistrement d'un fichier."
    ),
)
@lang_option
@bank_option
def command(
    paths: Sequence[str], seed: int | None, as_json: bool, watch: bool, lang: str | None, bank: Bank
) -> None:
    paths = paths or ["."]
    bank = resume(_home(Path(paths[0])), lang, bank)
    for path in map(Path, paths):
        _require(path)
    with Workers(confined=False) as workers:
        # Imported only now, so that the workers load their libraries while we load ours.
        from grader.cli.checking import Checking
        from grader.results.examination import fresh_seed
        from grader.results.practice import Practice

        practice = Practice(workers, fresh_seed() if seed is None else seed)
        checking = Checking(paths, bank, practice, as_json)
        if not watch:
            raise click.exceptions.Exit(checking.run())

        from grader.cli.watching import check_each_save

        with suppress(KeyboardInterrupt):
            check_each_save(checking)


def _home(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def _require(path: Path) -> None:
    if not path.exists():
        neighbours = answer_files(path.parent) if path.parent.is_dir() else []
        raise UnusableInputError(
            tr(f"There is no file or folder {path}.", f"Le fichier ou dossier {path} n'existe pas.")
            + did_you_mean(path.name, (file.name for file in neighbours))
        )
