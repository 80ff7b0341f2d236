"""Calling an edited function, which may fail in any way."""

from collections.abc import Collection, Sequence

import numpy as np

from grader.calls import Answer, Arguments
from grader.edits.guards import TooMuchWork
from grader.edits.program import Program
from grader.running.answers import to_answer
from grader.running.calling import _fresh

FAILED = np.array(np.nan)


def answer_of(program: Program, arguments: Arguments) -> Answer:
    """NaN, which no check accepts, stands for any failure."""
    try:
        return to_answer(program(*map(_fresh, arguments)))
    except (Exception, SystemExit, TooMuchWork):
        return FAILED


def observed(
    function: object, calls: Sequence[Arguments], trusted: Collection[object] = ()
) -> Program | None:
    """The function made ready for edits. None if its text cannot be had."""
    try:
        program = Program(function, trusted)
    except LookupError:
        return None
    with program.observing():
        for arguments in calls:
            answer_of(program, arguments)
    return program
