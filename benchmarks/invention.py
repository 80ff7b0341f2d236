"""Invented exercises: misses in validation, speed, variety, and what copying earns.

python benchmarks/invention.py [--count 1040] [--thorough 30] [--students 40] [--seed 0]
"""

import argparse
import contextlib
import time
import warnings
from collections.abc import Iterator
from itertools import islice, permutations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from grader.audit.validation import validate
from grader.bank.exercise import Exercise
from grader.bank.solutions import Solutions
from grader.invention.bank_writing import banked
from grader.invention.problems import Problem, exam_problems, practice_problems
from grader.invention.questions import LEVELS
from grader.invention.solver import Solver, load_solver
from grader.results.examination import Examination
from grader.running.live import LiveFunctions

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
# Inputs that every model is given. Each support holds at least one of the samples.
SAMPLES = ([0.21, 0.55, 0.83], [5.5, 6.25, 9.0], [1, 0, 1], [3, 4, 4], [1, 2, 2], [5, 4, 5])
THETAS = (0.23, 1.4, 3.7)


class Misses(list[str]):
    def __call__(self, problem: Problem, faults: list[str]) -> None:
        self.append(problem.id)
        print(f"MISS {problem.id} ({problem.model.family.name})", *faults, sep="\n  ", flush=True)


def at_every_level(seed: int) -> Iterator[Problem]:
    """Each level in turn, and never the same model twice."""
    seen = set()
    streams = (practice_problems(seed + 1000 * level, (), level) for level in LEVELS)
    for problem in (one for each in zip(*streams, strict=True) for one in each):
        if (model := (problem.model.density, problem.model.support)) not in seen:
            seen.add(model)
            yield problem


def answers(exercise: Exercise, bank: Path) -> tuple[str, ...]:
    """What the likelihood alone gives on the common inputs: no prior, wording or level enters."""
    reference = Solutions(bank / "solutions", exercise.id).reference
    found = []
    for x, theta in ((np.array(x, float), np.float64(t)) for x in SAMPLES for t in THETAS):
        for name, arguments in (("ml", (x,)), ("score", (theta, x))):
            with contextlib.suppress(KeyError, TypeError, ZeroDivisionError):
                found.append(f"{reference[name](*arguments):.6g}")
    return tuple(found)


def invent(bank: Path, solver: Solver, options: argparse.Namespace) -> None:
    misses, problems = Misses(), list(islice(at_every_level(options.seed), options.count))
    exercises = []
    for exercise in banked(problems, bank, solver, misses):
        exercises.append(exercise)
        if len(exercises) % 100 == 0:
            print(f"{len(exercises)} written in {time.process_time():.0f} s of CPU", flush=True)
    print(f"Invented: {len(problems)} in {time.process_time():.0f} s. Misses: {len(misses)}.")
    print("Families:", len({problem.model.family.name for problem in problems}))
    print(f"Models that differ in their answers: {len({answers(one, bank) for one in exercises})}")
    faulty = 0
    for exercise in exercises[: options.thorough]:
        audit = validate(exercise, bank / "solutions", range(1, 4))
        for fault in (*audit.faults, *audit.gaps):
            print(f"  {fault}")
        faulty += bool(audit.faults or audit.gaps)
    print(f"At fault in the whole of `validate`, on other seeds: {faulty} of {options.thorough}")


def copy(bank: Path, solver: Solver, level: int, options: argparse.Namespace) -> None:
    """Every student of an exam hands in every other's solution."""
    problems = exam_problems(options.seed, (), level)
    exercises = list(islice(banked(problems, bank, solver, Misses()), options.students))
    examinations = {one.id: Examination(one, options.seed) for one in exercises}
    references = {one.id: Solutions(bank / "solutions", one.id).reference for one in exercises}
    shares = []
    for own, other in permutations(examinations, 2):
        results = [
            one for one, _ in examinations[own].judge_all(LiveFunctions(references[other]), "")
        ]
        shares.append(sum(one.score for one in results) / sum(one.points for one in results))
    print(
        f"Level {level}, {len(exercises)} students: a neighbour's solution earns "
        f"{fmean(shares):.1%} on average and {max(shares):.0%} at most; a fifth or more in "
        f"{sum(share >= 0.2 for share in shares)} of {len(shares)} pairs"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("count", 1040), ("thorough", 30), ("students", 40), ("seed", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options, solver = parser.parse_args(), load_solver(SOLUTIONS)
    warnings.simplefilter("ignore", RuntimeWarning)  # formulas meet data of another model
    with TemporaryDirectory() as folder:
        if options.count:
            invent(Path(folder), solver, options)
        for level in LEVELS if options.students else ():
            copy(Path(folder), solver, level, options)


if __name__ == "__main__":
    main()
