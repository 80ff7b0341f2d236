"""Results as they read in a terminal."""

from collections.abc import Iterator, Sequence

import click

from grader.bank.exercise import Exercise
from grader.display.statuses import LOOKS, total
from grader.display.verdict_lines import verdict_lines
from grader.language import tr
from grader.results.result import Result
from grader.running.explanations import describe
from grader.running.faults import Fault
from grader.terminal.console import hanging, printable, styled, width
from grader.terminal.exercise_text import hint_command, title

_MARGIN = " " * 6


def verdicts(exercise: Exercise, results: Sequence[Result], name: str) -> Iterator[str]:
    """One file's results. The functions that are simply not written share a line."""
    yield f"{styled(name, bold=True)} · {styled(title(exercise))} · {total(results)}"
    for result in results:
        if not is_unwritten(result):
            yield from verdict(exercise, result)
    if unwritten := [result.function for result in results if is_unwritten(result)]:
        look = LOOKS["todo"]
        lead = styled(f"  {look.symbol} {look.label}{tr(':', ' :')} ", look.terminal_colour)
        yield hanging(lead, ", ".join(unwritten))


def verdict(exercise: Exercise, result: Result) -> Iterator[str]:
    look = LOOKS[result.status]
    name = styled(f"Q{result.question} {result.function}", bold=result.status != "pass")
    symbol, label = (styled(str(s), look.terminal_colour) for s in (look.symbol, look.label))
    heading = f"  {symbol} {name}  {label}"
    measured = f"{heading}  {styled(result.measure, dim=True)}"
    has_room = result.measure and len(click.unstyle(measured)) <= width()
    yield measured if result.status == "pass" and has_room else heading
    for line in verdict_lines(result):
        text = "\n".join(filter(None, (line.call, line.text)))
        yield hanging(_lead(line.lead), text, dim=line.faint)
        for place, *pieces in line.code:
            yield from _marked(place, pieces)
    for command in hints_for(exercise, [result]):
        yield _lead(tr("Hint:", "Indication :")) + command


def hints_for(exercise: Exercise, results: Sequence[Result]) -> list[str]:
    """The command for each failed question that has hints."""
    failed = {result.question for result in results if result.status == "fail"}
    return [
        hint_command(exercise, question.number)
        for question in exercise.wording().questions
        if question.hints and question.number in failed
    ]


def _marked(place: str, pieces: Sequence[str]) -> Iterator[str]:
    """A line of code with carets under it, folded together where the terminal is narrow."""
    indent = " " * len(click.unstyle(_lead(" ")))
    shown = [printable(piece).replace("\t", " ") for piece in pieces]
    code = "".join(shown)
    carets = "".join(" ^"[at % 2] * len(piece) for at, piece in enumerate(shown))
    room = max(width() - len(indent) - 2, 20)
    yield indent + styled(f"{place}{tr(':', ' :')}", dim=True)
    for start in range(0, len(code), room):
        yield f"{indent}  {code[start : start + room]}"
        if under := carets[start : start + room].rstrip():
            yield f"{indent}  {styled(under, 'red', bold=True)}"


def _lead(heading: str) -> str:
    return _MARGIN + styled(heading and tr(f"{heading:<10} ", f"{heading:<12} "), dim=True)


def is_unwritten(result: Result) -> bool:
    """Untouched or absent, with nothing more to say: no misspelt name, for instance."""
    plain = (describe(Fault(kind), result.function) for kind in ("untouched", "absent"))
    return result.status == "todo" and result.reason in plain


def summary(results: Sequence[Result], seed: int) -> str:
    counts = (
        styled(
            tr(f"{look.symbol} {count} {look.label}", f"{look.symbol} {look.label} : {count}"),
            look.terminal_colour,
        )
        for status, look in LOOKS.items()
        if (count := sum(result.status == status for result in results))
    )
    replay = tr(f"seed {seed}", f"graine {seed}")
    return f"{'  '.join(counts)}  |  {total(results)} points  |  {replay}"
