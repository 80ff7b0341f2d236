"""The verdicts and diagnoses that a file of answers gets, with no solutions at hand.

    python benchmarks/answers.py [FILE] [-e ID]... [--seeds N] [--list]

Each line of FILE is a JSON object with `exercise`, `function`, `name`, `source`, and a `label` of
"right" or "wrong". The default, answers.jsonl, was written from the stubs alone and is
model-labelled. Its code runs unconfined. Exits with 1 if a verdict is wrong.
"""

import json
import linecache
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean, median
from typing import Any

import click

from grader.bank.catalogue import Bank
from grader.results.examination import Examination
from grader.results.result import Result
from grader.running.live import LiveFunctions

ANSWERS = Path(__file__).with_name("answers.jsonl")


@dataclass(frozen=True)
class Outcome:
    name: str
    seed: int
    is_right: bool
    result: Result
    seconds: float  # of CPU, for the diagnosis

    @property
    def is_misjudged(self) -> bool:
        return self.result.status not in (("pass",) if self.is_right else ("fail", "error"))


@cache
def _examination(exercise: str, seed: int) -> Examination:
    return Examination(Bank()[exercise], seed)


def _cpu_seconds() -> float:
    """With that of the forks in which edits are tried."""
    return sum(os.times()[:4])


def outcomes(answer: dict[str, str], seeds: range) -> Iterator[Outcome]:
    name = f"{answer['exercise']}.{answer['function']}/{answer['name']}"
    source, names = answer["source"], dict[str, Any](__name__="answer")
    linecache.cache[name] = (0, None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), names)
    callee = LiveFunctions(names)
    for seed in seeds:
        examination = _examination(answer["exercise"], seed)
        judged = examination.judge_all(callee, "", [answer["function"]])
        start = _cpu_seconds()
        [result] = examination.explained(judged, callee)
        yield Outcome(name, seed, answer["label"] == "right", result, _cpu_seconds() - start)


def _undiagnosed(result: Result) -> str:
    """Without a diagnosis, the verdict's own reason may still say what is wrong."""
    if result.status == "error":
        return "none; the reason gives the exception's line, or what is unusable"
    is_bare = result.reason.startswith("It disagrees with the model")
    return "none" if is_bare else "none; the reason names the property that fails"


def report(found: list[Outcome]) -> None:
    for is_right, words in ((True, "right answers refused"), (False, "wrong answers passed")):
        tried = [one for one in found if one.is_right == is_right]
        missed = {one.name for one in tried if one.is_misjudged}
        click.echo(f"{len(missed)} of {len({one.name for one in tried})} {words} on some seed")
    failed = [one for one in found if not one.is_right and not one.is_misjudged]
    kinds = Counter(one.result.diagnosis_kind or _undiagnosed(one.result) for one in failed)
    diagnosed = sum(bool(one.result.diagnosis) for one in failed)
    for kind, count in [*kinds.most_common(), ("DIAGNOSED", diagnosed)] if failed else ():
        click.echo(f"{count:5}  {count / len(failed):6.1%}  {kind}")
    if seconds := [1e3 * one.seconds for one in failed]:
        click.echo(
            f"CPU for a diagnosis: mean {mean(seconds):.1f} ms, median {median(seconds):.1f} ms, "
            f"most {max(seconds):.0f} ms"
        )


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path), default=ANSWERS)
@click.option("-e", "--exercise", "ids", multiple=True, help="Only this exercise's answers.")
@click.option("--seed", default=1, show_default=True, help="The first seed.")
@click.option("--seeds", default=2, show_default=True, help="How many.")
@click.option("--list", "listing", is_flag=True, help="Print each diagnosis.")
def main(file: Path, ids: tuple[str, ...], seed: int, seeds: int, listing: bool) -> None:
    found = []
    for answer in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        if ids and answer["exercise"] not in ids:
            continue
        for one in outcomes(answer, range(seed, seed + seeds)):
            found.append(one)
            result = one.result
            if one.is_misjudged:
                label = answer["label"]
                click.echo(f"MISJUDGED {one.name} ({label}), seed {one.seed}: {result.status}")
                click.echo(f"  {result.reason} {result.example}".rstrip())
            elif listing and not one.is_right:
                click.echo(f"{one.name} [{result.status}] {result.diagnosis or result.reason}")
                for place, *pieces in result.code:
                    marked = (f"«{text}»" if at % 2 else text for at, text in enumerate(pieces))
                    click.echo(f"    {place}: {''.join(marked)}")
    report(found)
    raise SystemExit(int(any(one.is_misjudged for one in found)))


if __name__ == "__main__":
    main()
