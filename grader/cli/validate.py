from pathlib import Path

import click

from grader.audit.bank_files import is_builtin, stray_files
from grader.audit.gaps import LONG, QUICK
from grader.audit.validation import SEEDS, validate
from grader.bank.catalogue import Bank
from grader.cli.bilingual import option, subcommand
from grader.cli.options import bank_option, lang_option, solutions_option
from grader.errors import UnusableInputError
from grader.language import Text
from grader.terminal.console import printable


@subcommand(
    "validate",
    Text(
        "Audit exercises against their solutions. With --bank, the default is that bank's own.",
        "Contrôler des exercices à l'aide de leurs corrigés. Avec --bank, ce sont par défaut "
        "ceux de cette banque.",
    ),
)
@click.argument("ids", nargs=-1, metavar="[ID]...")
@option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    help=Text("The first seed to try.", "La première graine à essayer."),
)
@option(
    "--seeds",
    type=click.IntRange(min=1),
    default=SEEDS,
    show_default=True,
    help=Text("How many.", "Le nombre de graines."),
)
@lang_option
@option(
    "--long",
    is_flag=True,
    help=Text(
        "Search far longer for gaps in the inputs.",
        "Chercher bien plus longtemps les lacunes des entrées.",
    ),
)
@bank_option
@solutions_option
def command(
    ids: tuple[str, ...],
    seed: int,
    seeds: int,
    long: bool,
    lang: str | None,
    bank: Bank,
    solutions: Path | None,
) -> None:
    if solutions is None:
        raise UnusableInputError("There is no solutions folder here. Give --bank or --solutions.")
    own = bank.folders[-1]
    exercises = bank.select(ids) if ids else list(Bank([own]))
    if not exercises:
        raise UnusableInputError(f"{own} holds no exercise. Write one with `rectoverso new`.")
    faults = 0
    for exercise in exercises:
        audit = validate(exercise, solutions, range(seed, seed + seeds), LONG if long else QUICK)
        # An instructor's bank that has such gaps is still usable.
        if is_builtin(exercise):
            audit.faults += audit.gaps
        mark = click.style("FAIL", fg="red") if audit.faults else click.style("ok  ", fg="green")
        click.echo(
            f"{mark} {exercise.id}: {audit.accepted} right answers accepted, "
            f"{audit.rejected} wrong ones rejected"
        )
        for fault in audit.faults:
            click.echo(f"  {printable(fault)}")
        for name, error in audit.coarse.items():
            click.echo(f"  {name} rests on simulation: it is sure to see an error of {error:.1%}.")
        for gap in () if is_builtin(exercise) else audit.gaps:
            click.echo(f"  {click.style('Warning:', fg='yellow')} {printable(gap)}")
        faults += len(audit.faults)
    for stray in () if ids else stray_files(own, solutions):
        click.echo(printable(stray))
        faults += 1
    click.echo(f"Exercises: {len(exercises)}. Seeds: {seeds}. Faults: {faults}.")
    raise SystemExit(1 if faults else 0)
