from pathlib import Path

import click

from grader.bank.assigned import assigned_bank
from grader.bank.catalogue import Bank
from grader.cli.bilingual import option, subcommand
from grader.cli.options import FOLDER, bank_option, chosen_assignment, lang_option, plan_option
from grader.cli.remembered import resume
from grader.content import EXERCISES
from grader.errors import UnusableInputError
from grader.handouts.site import INDEX, WORKED, has_solutions, write_site
from grader.language import Text, tr
from grader.terminal.console import printable


@subcommand(
    "site",
    Text(
        "Write the bank, or the named exercises, as pages that need no network.",
        "Publier la banque, ou les exercices nommés, en pages lisibles hors ligne.",
    ),
)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("ids", metavar="[ID]...", nargs=-1)
@option(
    "--worked",
    is_flag=True,
    help=Text(
        "Also write worked solutions, in DIR/solutions.",
        "Écrire aussi les corrigés, dans DIR/solutions.",
    ),
)
@option(
    "--solutions",
    type=FOLDER,
    help=Text(
        "What --worked reads. Default: solutions/ in the bank, else ./solutions.",
        "Les corrigés que lit --worked. Par défaut : solutions/ dans la banque, sinon ./solutions.",
    ),
)
@plan_option
@lang_option
@bank_option
def command(
    folder: Path,
    ids: tuple[str, ...],
    worked: bool,
    solutions: Path | None,
    plan: Path | None,
    lang: str | None,
    bank: Bank,
) -> None:
    bank = resume(Path(), lang, bank)
    if plan:
        assignment = chosen_assignment(bank, ids, plan, solutions or _default_solutions(bank))
        bank, ids = assigned_bank(bank, assignment), tuple(assignment.ids)
    bank = bank.only(ids) if ids else bank
    source = (solutions or _default_solutions(bank)) if worked else None
    if source:
        _require_solutions(bank, source, named=bool(ids))
    published = write_site(bank, folder, source)
    place, index = (printable(str(folder / name)) for name in (WORKED, INDEX))
    if names := printable(", ".join(published.withdrawn)):
        click.echo(
            tr(
                f"Removed from {place}, as this call does not ask for them: {names}.",
                f"Corrigés retirés de {place}, car cette commande ne les demande pas : {names}.",
            )
        )
    if count := len(published.solved):
        total = len(list(bank))
        click.echo(
            tr(
                f"Worked solutions in {place}: {count} of {total}. The index links to them.",
                f"Corrigés dans {place} : {count} sur {total}. Le sommaire y renvoie.",
            )
        )
    click.echo(tr(f"Open {index} in a browser.", f"Ouvrez {index} dans un navigateur."))


def _default_solutions(bank: Bank) -> Path:
    own = bank.folders[-1]
    return (Path() if own == EXERCISES else own.parent) / "solutions"


def _require_solutions(bank: Bank, source: Path, named: bool) -> None:
    """An instructor's folder seldom solves the built-in exercises, so only named ones must be."""
    missing = [one.id for one in bank if not has_solutions(one, source)]
    if missing and (named or len(missing) == len(list(bank))):
        which = ", ".join(missing) if named else tr("these exercises", "ces exercices")
        raise UnusableInputError(
            tr(
                f"{source} holds no solution for {which}. Name the folder with --solutions.",
                f"{source} ne contient aucun corrigé pour {which}. "
                "Indiquez le dossier avec --solutions.",
            )
        )
