"""What a student waits for, as ratios to `python -c "import scipy.stats"` in the same run.

    python benchmarks/commands.py [ID...] [--help]

Each time is the median wall time of a whole process. An exercise is checked with its reference,
with other right answers that loop, and with those that call an optimiser or another SciPy routine.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.calibration import SOLUTIONS
from benchmarks.made_up_class import answers_by_style
from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.bank.solutions import Solutions
from grader.handouts.stubs import stub_header

STYLES = ("right", "looping", "optimiser", "mistaken")
_HEADER = "import numpy as np\nArray = Sample = Vector = Matrix = np.ndarray\n"


def submission(exercise: Exercise, style: str) -> str:
    solutions = Solutions(SOLUTIONS, exercise.id)
    if style == "right":
        return solutions.reference_file.read_text(encoding="utf-8")
    answers = answers_by_style(solutions, exercise)
    cells = [(answers[f.name, style] or answers[f.name, "right"])[0] for f in exercise.functions]
    return "\n".join([_HEADER, stub_header(exercise), *cells])


class Clock:
    def __init__(self, folder: Path, repeats: int) -> None:
        self._folder, self._repeats = folder, repeats
        self.baseline = self.seconds("-c", "import scipy.stats", repeats=9)

    def run(self, *arguments: str) -> str:
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, encoding="utf-8")
        if done.returncode > 1:
            raise click.ClickException(f"{' '.join(command)} failed:\n{done.stderr}")
        return done.stdout

    def seconds(self, *arguments: str, repeats: int) -> float:
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            self.output = self.run(*arguments)
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    def ratio(self, *arguments: str) -> float:
        return self.seconds(*arguments, repeats=self._repeats) / self.baseline


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
@click.option("--repeats", default=3, show_default=True)
def main(ids: tuple[str, ...], repeats: int) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clock = Clock(folder, repeats)
        click.echo(f"import scipy.stats: {clock.baseline:.2f} s\n")
        click.echo(
            "| `check` of | Reference | Looping | With SciPy | Mistaken |\n|---|--:|--:|--:|--:|"
        )
        slowest = (0.0, "")
        for exercise in Bank().select(ids):
            ratios = []
            for style in STYLES:
                path = folder / f"{exercise.id}.py"
                path.write_text(submission(exercise, style), encoding="utf-8")
                ratios.append(clock.ratio("-m", "grader", "check", path.name, "--json"))
                statuses = {row["status"] for row in json.loads(clock.output)["results"]}
                if style != "mistaken" and statuses != {"pass"}:
                    raise click.ClickException(f"{exercise.id}, {style}:\n{clock.output}")
            slowest = max(slowest, (ratios[0], exercise.id))
            click.echo(f"| {exercise.id} | {' | '.join(f'{one:.2f}' for one in ratios)} |")
        _other_interfaces(clock, folder, Bank()[slowest[1]])


def _other_interfaces(clock: Clock, folder: Path, exercise: Exercise) -> None:
    clock.run("-m", "grader", "start", "work", exercise.id)
    source = submission(exercise, "right")
    (folder / "work" / f"{exercise.id}.py").write_text(source, encoding="utf-8")
    in_kernel = f"{source}\nfrom grader import check\ncheck({exercise.id!r})._repr_html_()"
    click.echo("\n| Interface | Ratio |\n|---|--:|")
    for label, arguments in {
        "`list`": ["-m", "grader", "list"],
        f"`show {exercise.id}`": ["-m", "grader", "show", exercise.id],
        f"`hint {exercise.id} 1`": ["-m", "grader", "hint", exercise.id, "1"],
        f"`check` of {exercise.id}, to the terminal": ["-m", "grader", "check", "work"],
        "the same through `from grader import check`, imports included": ["-c", in_kernel],
        "the same through `pytest`": ["-m", "pytest", "work"],
        "`site`, the whole bank": ["-m", "grader", "site", "pages"],
    }.items():
        click.echo(f"| {label} | {clock.ratio(*arguments):.2f} |")


if __name__ == "__main__":
    main()
