from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.bilingual import subcommand
from grader.cli.options import (
    bank_option,
    chosen_assignment,
    lang_option,
    plan_option,
    seed_option,
    solutions_option,
)
from grader.errors import UnusableInputError
from grader.language import Text, tr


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
@solutions_option
def command(
    path: Path,
    ids: tuple[str, ...],
    plan: Path | None,
    seed: int | None,
    lang: str | None,
    bank: Bank,
    solutions: Path | None,
) -> None:
    from grader.outputs.gradescope.bundle import recorded_seed, write_bundle
    from grader.results.examination import secret_seed

    if path.suffix.lower() != ".zip":
        raise UnusableInputError(
            tr(
                f"Give the zip to write first, such as autograder.zip, not {path}.",
                f"Donnez d'abord le zip à écrire, comme autograder.zip, et non {path}.",
            )
        )
    assignment = chosen_assignment(bank, ids, plan, solutions, written=False)
    if not assignment.automatic().selections:
        raise UnusableInputError(
            tr(
                "The assignment has only written answers: no function to run.",
                "Le devoir n'a que des réponses rédigées : aucune fonction à exécuter.",
            )
        )
    earlier = recorded_seed(path) if path.exists() else secret_seed()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bundle(path, bank, assignment, earlier if seed is None else seed, solutions)
    except OSError as error:
        raise UnusableInputError(
            tr(
                f"{path} cannot be written: {error.strerror}.",
                f"Impossible d'écrire {path} : {error.strerror}.",
            )
        ) from error
    points = sum(function.points for one in assignment for function in one.functions)
    click.echo(
        tr(
            f"Wrote {path}. Set the assignment's autograder points to {points:g}.",
            f"{path} est écrit. Réglez « Autograder Points » sur {points:g}.",
        )
    )
    if written := [(one.exercise.id, part) for one in assignment for part in one.written]:
        more = sum(part.points for _, part in written)
        click.echo(
            tr(
                f"The plan's written answers are worth {more:g} more. Enable manual grading, and "
                "add a question for each to the outline:",
                f"Les réponses rédigées du plan valent {more:g} de plus. Activez la correction "
                "manuelle, et ajoutez une question pour chacune dans « Edit Outline » :",
            )
        )
        for exercise_id, part in written:
            click.echo(f"  {exercise_id}.{part.name}: {part.points:g}")
    click.echo(
        tr(
            "The zip holds the secret seed: do not give it to students.",
            "Le zip contient la graine secrète : ne le donnez pas aux étudiants.",
        )
    )
