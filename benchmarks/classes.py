"""What a class costs to grade, with `grade` and in nbgrader, beside stock nbgrader.

    python benchmarks/classes.py [--help]

Our times are those of whole commands. Stock nbgrader's leave out its start-up, as if its class were
endless, so the ratios are on the low side. Exits with 1 if two ways of grading disagree on a mark.
"""

import csv
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import click
import nbformat
import psutil

from benchmarks.made_up_class import STRUGGLING, USUAL, write_class
from grader.bank.catalogue import Bank
from grader.bank.solutions import Solutions
from grader.handouts.notebooks import new_cell, new_notebook
from grader.outputs.nbgrader.assignment_record import record_path
from grader.outputs.nbgrader.source import nbgrader_metadata

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
LIGHT, HEAVY = "pareto_review", "efficient_estimators"
# The same data at every run, so that runs can be compared.
SEED = 1

Marks = dict[str, float]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    memory: float = 0  # of the command and all its processes, in MiB

    def each(self, students: int, start_up: "Cost | None" = None) -> "Cost":
        fixed = start_up or Cost(0, 0)
        wall, cpu = self.wall - fixed.wall, self.cpu - fixed.cpu
        return Cost(wall / students, cpu / students, self.memory)


def run(folder: Path, module: str, *arguments: object, weigh: bool = False) -> Cost:
    """With `weigh`, also watch memory, which takes a little time itself."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    cpu, start, peak = _children_cpu(), time.perf_counter(), 0
    with TemporaryFile("w+") as log:
        process = psutil.Popen(
            command, cwd=folder, stdout=log, stderr=log, env=os.environ | {"PATH": path}
        )
        while weigh and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(map(_memory, [process, *process.children(recursive=True)])))
            time.sleep(0.2)
        if process.wait():
            log.seek(0)
            raise click.ClickException(f"{' '.join(command)} failed:\n{log.read()[-3000:]}")
    return Cost(time.perf_counter() - start, _children_cpu() - cpu, peak / 2**20)


def _memory(process: psutil.Process) -> int:
    """With its share of the pages that forks have in common; nothing if it has just ended."""
    with suppress(psutil.NoSuchProcess):
        return int(process.memory_full_info().pss)
    return 0


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Course:
    """One exercise as a released assignment. Each measurement works on a copy."""

    def __init__(self, scratch: Path, exercise_id: str) -> None:
        self._scratch = scratch
        self._id = exercise_id
        self._model = scratch / exercise_id
        options = ("--assignment", "ps", "--solutions", SOLUTIONS)
        run(scratch, "grader", "course", self._model, exercise_id, *options)
        record = record_path(self._model, "ps")
        record.write_text(json.dumps(json.loads(record.read_text()) | {"seed": SEED}))
        run(self._model, "nbgrader", "generate_assignment", "ps")

    @contextmanager
    def _class(self, students: int, styles: Sequence[str] = USUAL) -> Iterator[Path]:
        with TemporaryDirectory(dir=self._scratch) as name:
            course = shutil.copytree(self._model, Path(name, "course"))
            released = course / "release" / "ps" / f"{self._id}.ipynb"
            folders = _folders(course, students)
            write_class(released, Solutions(SOLUTIONS, self._id), Bank()[self._id], folders, styles)
            yield course

    def grade(
        self, students: int, *options: object, weigh: bool = False, styles: Sequence[str] = USUAL
    ) -> tuple[Cost, Marks]:
        with self._class(students, styles) as course:
            settings = ("--out", "out", "--seed", SEED, "--solutions", SOLUTIONS, *options)
            cost = run(course, "grader", "grade", "submitted", *settings, weigh=weigh)
            marks: Marks = Counter()  # type: ignore[assignment]
            for row in json.loads((course / "out" / "results.json").read_bytes())["results"]:
                marks[row["student"]] += row["score"]
        return cost.each(students), marks

    def autograde(self, students: int, *, stock: bool) -> tuple[Cost, Cost, Marks]:
        """The cost of a student within the whole command, and without its start-up."""
        with self._class(students) as course:
            if stock:
                (course / "nbgrader_config.py").write_text("")
            whole, net = _autograde(course, students)
            run(course, "nbgrader", "export")
            with (course / "grades.csv").open() as file:
                rows = list(csv.DictReader(file))
        return whole, net, {row["student_id"]: float(row["score"]) for row in rows}


def _folders(course: Path, students: int) -> list[Path]:
    return [course / "submitted" / f"student_{number:04}" / "ps" for number in range(students)]


def _autograde(course: Path, students: int) -> tuple[Cost, Cost]:
    """The second run skips everyone, and so measures the start-up."""
    whole, start_up = (run(course, "nbgrader", "autograde", "ps") for _ in range(2))
    return whole.each(students), whole.each(students, start_up)


def trivial_notebook(scratch: Path, students: int) -> Cost:
    """The least that stock nbgrader can cost for a notebook that uses SciPy."""
    course = scratch / "trivial"
    test = new_cell("code", "assert True", nbgrader=nbgrader_metadata("test", points=1))
    notebook = new_notebook([new_cell("code", "import scipy.stats"), test])
    (course / "source" / "ps").mkdir(parents=True)
    nbformat.write(nbformat.from_dict(notebook), course / "source" / "ps" / "trivial.ipynb")
    run(course, "nbgrader", "generate_assignment", "ps")
    for folder in _folders(course, students):
        shutil.copytree(course / "release" / "ps", folder)
    return _autograde(course, students)[1]


@contextmanager
def loaded_machine() -> Iterator[None]:
    spin = [sys.executable, "-c", "while True: pass"]
    spinners = [subprocess.Popen(spin) for _ in range(2 * (os.cpu_count() or 1))]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def show(label: str, students: int, cost: Cost, baseline: Cost | None = None) -> None:
    line = f"{label:<46}{students:>9}{cost.wall:>9.3f}{cost.cpu:>9.3f}"
    if baseline:
        line += f"{baseline.wall / cost.wall:>9.1f}x{baseline.cpu / cost.cpu:>9.1f}x"
    click.echo(line + (f"   peak {cost.memory:.0f} MiB" if cost.memory else ""))


def agree(label: str, *all_marks: Marks) -> bool:
    students = set.intersection(*map(set, all_marks))
    differ = sorted(s for s in students if len({round(marks[s], 9) for marks in all_marks}) > 1)
    verdict = f"DIFFERENT for {', '.join(differ)}" if differ else "the same"
    click.echo(f"  marks of {len(students)} students, {label}: {verdict}")
    return bool(students) and not differ


@click.command(context_settings={"show_default": True})
@click.option("--students", default=1000, help="For `grade`.")
@click.option("--nbgrader-students", default=60, help="For nbgrader with our configuration.")
@click.option("--stock-students", default=10, help="For stock nbgrader.")
@click.option("--scale", type=(int, int), default=(100, 10_000), help="Two sizes, for memory.")
@click.option("--load-students", default=20, help="For one job, many, and a loaded machine.")
def main(
    students: int,
    nbgrader_students: int,
    stock_students: int,
    scale: tuple[int, int],
    load_students: int,
) -> None:
    """Print the seconds that a student costs, and how many times faster than stock that is."""
    heading = f"{'students':>9}{'wall s':>9}{'CPU s':>9}{'wall gain':>10}{'CPU gain':>10}"
    click.echo(f"{f'{os.cpu_count()} cores':<46}{heading}")
    agreements = []
    with TemporaryDirectory() as name:
        trivial = trivial_notebook(Path(name), stock_students)
        show("stock nbgrader, import scipy.stats alone", stock_students, trivial)
        courses = {one: Course(Path(name), one) for one in (LIGHT, HEAVY)}
        for exercise_id, course in courses.items():
            click.echo(exercise_id)
            graded, marks = course.grade(students)
            show("  grade, with pages, a fifth with a slip", students, graded, trivial)
            graded, _ = course.grade(students, styles=STRUGGLING)
            show("  grade, with pages, a struggling class", students, graded, trivial)
            _, stock, stock_marks = course.autograde(stock_students, stock=True)
            show("  nbgrader autograde, stock Execute", stock_students, stock)
            ours, net, our_marks = course.autograde(nbgrader_students, stock=False)
            show("  nbgrader autograde, our configuration", nbgrader_students, ours, stock)
            show("    without its start-up, as for stock", nbgrader_students, net, stock)
            agreements.append(agree("grade and our configuration", marks, our_marks))
            agreements.append(agree("grade and stock Execute", marks, stock_marks))
        click.echo(f"{LIGHT}, as the class grows")
        light = courses[LIGHT]
        for size in scale:
            show("  grade", size, light.grade(size, weigh=True)[0], trivial)
        runs = [light.grade(load_students, "--jobs", jobs)[1] for jobs in (1, 4)]
        with loaded_machine():
            runs.append(light.grade(load_students)[1])
        agreements.append(agree("one job, four, and under load", *runs))
    sys.exit(not all(agreements))


if __name__ == "__main__":
    main()
