"""The long search for gaps in the checks' inputs, over the whole bank.

    python benchmarks/gaps.py [ID...] [--quick]

Prints each gap and the CPU time of the audit. Exits with 1 if there is a gap.
"""

import time

import click

from grader.audit.gaps import LONG, QUICK
from grader.audit.validation import validate
from grader.bank.catalogue import Bank
from grader.content import EXERCISES


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
@click.option("--quick", is_flag=True, help="The form that `validate` runs by default.")
def main(ids: tuple[str, ...], quick: bool) -> None:
    exercises, found = Bank().select(ids), 0
    for exercise in exercises:
        audit = validate(exercise, EXERCISES.parent / "solutions", [0], QUICK if quick else LONG)
        for gap in audit.faults + audit.gaps:
            click.echo(gap.removeprefix(f"{EXERCISES}/"))
            found += 1
    click.echo(f"{found} gaps in {len(exercises)} exercises; {time.process_time():.0f} s of CPU.")
    raise SystemExit(1 if found else 0)


if __name__ == "__main__":
    main()
