"""The grader's error rates over the whole bank, on fresh seeds.

    python benchmarks/calibration.py [ID...] [--help]

Prints each miss with its seed, then a table by kind of check. Exits with 1 if there was a miss.
"""

import os
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import click

from grader.audit.probes import probe, put_off
from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.bank.prepared import Prepared
from grader.bank.solutions import Solutions
from grader.calls import Failure
from grader.checks.protocol import FALSE_FAILURE
from grader.results.conformity import conform
from grader.results.examination import Examination, secret_seed
from grader.running.live import LiveFunctions

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
ERRORS = (0.0005, 0.0012, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)


@dataclass
class Tally:
    """What happened to the functions of one kind."""

    functions: set[str] = field(default_factory=set)
    calls: set[int] = field(default_factory=set)
    exact: bool = True
    right: int = 0
    wrong: int = 0
    misses: list[str] = field(default_factory=list)
    detected: float = 0  # the least of ERRORS that every function rejected on every seed

    def add(self, other: "Tally") -> None:
        self.functions |= other.functions
        self.calls |= other.calls
        self.exact &= other.exact
        self.right += other.right
        self.wrong += other.wrong
        self.misses += other.misses
        self.detected = max(self.detected, other.detected)


@cache
def _opened(exercise_id: str) -> tuple[Exercise, Solutions]:
    return Bank()[exercise_id], Solutions(SOLUTIONS, exercise_id)


def smallest_detected(prepared: Prepared, solutions: Solutions) -> float:
    """The least of ERRORS at which the reference is rejected, whichever way it is put off."""
    reply = LiveFunctions(solutions.reference).call(prepared.function.name, prepared.calls)
    answers = reply if isinstance(reply, Failure) else conform(reply, prepared)
    if isinstance(answers, Failure):
        return 0
    for error in ERRORS:
        tries = (conform(put_off(answers, off), prepared) for off in (error, -error))
        if all(isinstance(one, Failure) or not prepared.judge(one).passed for one in tries):
            return error
    return 1


def try_seed(exercise_id: str, seed: int, wrong_too: bool) -> dict[str, Tally]:
    exercise, solutions = _opened(exercise_id)
    examination = Examination(exercise, seed)
    tallies: dict[str, Tally] = defaultdict(Tally)
    for function in exercise.functions:
        check, name = exercise.checks[function.name], f"{exercise_id}.{function.name}"
        tally = Tally({name})
        for tried in probe(examination, function, solutions, wrong_too=wrong_too):
            tally.right += tried.is_right
            tally.wrong += not tried.is_right
            if not tried.as_expected:
                result = tried.result
                said = f"{result.status}. {result.reason} {result.measure}"
                tally.misses.append(f"{name}, {tried.name}, seed {seed}: {said}")
        prepared = examination.prepared(function)
        if isinstance(prepared, Prepared):
            tally.calls.add(len(prepared.calls))
            tally.exact = prepared.trial.exact
            if wrong_too and check.detects is not None:
                tally.detected = smallest_detected(prepared, solutions)
        tallies[check.kind].add(tally)
    return tallies


def _row(kind: str, tally: Tally) -> str:
    calls = "–".join(dict.fromkeys(f"{pick(tally.calls, default=0):,}" for pick in (min, max)))
    detected = f"{100 * tally.detected:g}%" if tally.detected else "n/a"
    bound = f"{FALSE_FAILURE:g}, {'exact' if tally.exact else 'approximate'}"
    counts = f"{tally.right:,} | {tally.wrong:,} | {len(tally.misses)}"
    return f"| {kind} | {len(tally.functions)} | {bound} | {detected} | {calls} | {counts} |"


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
@click.option("--seeds", default=200, show_default=True, help="For right answers.")
@click.option("--wrong-seeds", default=20, show_default=True, help="For wrong ones.")
@click.option("--jobs", default=os.cpu_count(), show_default=True)
def main(ids: tuple[str, ...], seeds: int, wrong_seeds: int, jobs: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    tasks = [
        (exercise.id, secret_seed(), turn < wrong_seeds)
        for turn in range(seeds)
        for exercise in Bank().select(ids)
    ]
    kinds: dict[str, Tally] = defaultdict(Tally)
    total = Tally()
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for done, tallies in enumerate(pool.map(try_seed, *zip(*tasks, strict=True)), 1):
            for kind, tally in tallies.items():
                kinds[kind].add(tally)
                total.add(tally)
                for miss in tally.misses:
                    click.echo(f"MISS {miss}")
            if done % 490 == 0:
                click.echo(f"{done} of {len(tasks)} runs", err=True)
    click.echo(
        "| Kind | Functions | False-failure bound | Smallest error always detected | Calls "
        "| Right answers tried | Wrong answers tried | Misses |\n|---|--:|---|--:|--:|--:|--:|--:|"
    )
    for kind, tally in sorted(kinds.items()):
        click.echo(_row(kind, tally))
    click.echo(
        f"\n{len(total.functions)} functions: {total.right:,} right answers on {seeds} seeds, "
        f"{total.wrong:,} wrong ones on {wrong_seeds}, {len(total.misses)} misses."
    )
    raise SystemExit(1 if total.misses else 0)


if __name__ == "__main__":
    main()
