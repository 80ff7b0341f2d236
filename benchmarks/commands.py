"""What a student waits for, as ratios to `python -c "import scipy.stats"` in the same run.

    python benchmarks/commands.py [ID...] [--help]

Each time is the median wall time of a whole process. An exercise is checked with its reference,
with other right answers that loop, and with those that call an optimiser or another SciPy routine.
`check --watch` is timed from a save to its verdict, in one process that stays.
"""

import compileall
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

import click
import psutil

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
        self._folder, self.repeats = folder, repeats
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
        return self.seconds(*arguments, repeats=self.repeats) / self.baseline


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
@click.option("--repeats", default=3, show_default=True)
@click.option("--watch-only", is_flag=True, help="Measure `check --watch` alone.")
def main(ids: tuple[str, ...], repeats: int, watch_only: bool) -> None:
    # As pip does for SciPy and for our wheel: a clone may have been told to keep no bytecode.
    for package in ("grader", "exercises"):
        compileall.compile_dir(SOLUTIONS.parent / package, quiet=1)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clock = Clock(folder, repeats)
        click.echo(f"import scipy.stats: {clock.baseline:.2f} s")
        _watch(clock, folder, [one for one in Bank().select(ids) if one.functions])
        if watch_only:
            return
        click.echo(
            "\n| `check` of | Reference | Looping | With SciPy | Mistaken |\n|---|--:|--:|--:|--:|"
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


def _watch(clock: Clock, folder: Path, exercises: Sequence[Exercise]) -> None:
    """From a save to its verdict, with every stub in the folder and the references typed in."""
    clock.run("-m", "grader", "start", "watched", *(exercise.id for exercise in exercises))
    command = [sys.executable, "-m", "grader", "check", "--watch", "--json"]
    ratios = {}
    with psutil.Popen(command, cwd=folder / "watched", stdout=PIPE, stderr=DEVNULL) as watcher:
        try:
            watcher.stdout.readline()
            for exercise in exercises:
                times = [_save(watcher, exercise, folder / "watched") for _ in range(clock.repeats)]
                ratios[exercise.id] = times[0], statistics.median(times)
        finally:
            watcher.terminate()
    click.echo("\n| `check --watch`, save to verdict | Slowest | Ratio | Median exercise |")
    click.echo("|---|---|--:|--:|")
    for column, label in enumerate(("the first save", "any save")):
        found = {name: times[column] / clock.baseline for name, times in ratios.items()}
        slowest, median = max(found, key=found.__getitem__), statistics.median(found.values())
        click.echo(f"| {label} | {slowest} | {found[slowest]:.2f} | {median:.2f} |")


def _save(watcher: psutil.Popen, exercise: Exercise, folder: Path) -> float:
    # A student takes longer to type than the watcher takes to get ready.
    while any(one.cpu_percent(0.15) > 20 for one in (watcher, *watcher.children())):
        pass
    path = folder / f"{exercise.id}.py"
    source = f"{submission(exercise, 'right')}\nsaved_at = {time.time()}\n"
    start = time.perf_counter()
    path.write_text(source, encoding="utf-8")
    line = watcher.stdout.readline()
    seconds = time.perf_counter() - start
    rows = [row for row in json.loads(line)["results"] if row["exercise"] == exercise.id]
    if {row["status"] for row in rows} != {"pass"}:
        raise click.ClickException(f"{exercise.id}, watched:\n{rows}")
    return seconds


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
