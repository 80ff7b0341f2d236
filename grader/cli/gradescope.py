from pathlib import Path

import click

from grader.bank.assignment import open_assignment
from grader.bank.catalogue import Bank
from grader.cli.bilingual import subcommand
from grader.cli.options import bank_option, lang_option, plan_option, seed_option
from grader.errors import UnusableInputError
from grader.language import Text


@subcommand(
    "gradescope",
    Text(
        "Write a Gradescope autograder, for all exercises by default.",
        "Écrire un correcteur pour Gradescope, par défaut pour tous les exercices.",
    ),
)
@click.argument("path", metavar="ZIP", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("ids", metavar="[ID]...", nargs=-1)
@plan_option
@seed_option
@lang_option
@bank_option
def command(
    path: Path,
    ids: tuple[str, ...],
    plan: Path | None,
    seed: int | None,
    lang: str | None,
    bank: Bank,
) -> None:
    from grader.outputs.gradescope.bundle import recorded_seed, write_bundle
    from grader.results.examination import secret_seed

    if path.suffix.lower() != ".zip":
        raise UnusableInputError(
            f"Give the zip to write first, such as autograder.zip, not {path}."
        )
    assignment = open_assignment(bank, ids, plan).automatic()
    earlier = recorded_seed(path) if path.exists() else secret_seed()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bundle(path, bank, assignment, earlier if seed is None else seed)
    except OSError as error:
        raise UnusableInputError(f"{path} cannot be written: {error.strerror}.") from error
    points = sum(function.points for one in assignment for function in one.functions)
    click.echo(f"Wrote {path}. Set the assignment's autograder points to {points:g}.")
    click.echo("The zip holds the secret seed: do not give it to students.")
