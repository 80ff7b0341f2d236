"""Inputs that a check should draw and does not, found by mutating the reference.

A mutant that passes the check, yet is wrong on an input that the exercise allows, is a wrong
answer that earns its marks.
"""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np

from grader.bank.prepared import Prepared
from grader.calls import Answer, Arguments
from grader.checks.pointwise import Pointwise
from grader.checks.protocol import TOLERANCE
from grader.edits.program import Edit, Program
from grader.edits.replacements import removals, replacements
from grader.edits.shortcuts import shortcuts
from grader.results import phrasing
from grader.results.conformity import conformed
from grader.running.editing import answer_of, observed
from grader.running.live import unnoticed

# A mutant that is off by less is nearly right, wherever the check's tolerance happens to fall.
_PLAINLY = 20 * TOLERANCE
# Among hundreds of mutants, one that passes on a single seed may only have been lucky.
_LEAST_PASSES = 2
_OBSERVED_CALLS = 60
FEWEST_INPUTS = 100


@dataclass(frozen=True)
class Effort:
    seeds: int  # whose inputs make up the larger set
    screens: int  # a mutant that fails on this many first seeds is not tried further
    calls: int  # of one function's mutants, past which the search ends


QUICK, LONG = Effort(8, 3, 30_000), Effort(100, 12, 2_000_000)


class _OutOfCallsError(Exception):
    pass


class GapSearch:
    """For one function, on the trials of several seeds."""

    def __init__(self, reference: object, trials: Sequence[Prepared], effort: Effort) -> None:
        self._reference, self._trials = reference, trials
        self._calls_left = effort.calls
        # A question with many right answers can be judged only once all its calls are made.
        self._screens = effort.screens if _judge_by_call(trials[0]) else 1

    def gaps(self) -> list[str]:
        """One for each witness: several mutants often fall into the same gap."""
        found: dict[str, str] = {}
        with unnoticed(), np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            program = observed(self._reference, self._trials[0].calls[:_OBSERVED_CALLS])
            with suppress(_OutOfCallsError):
                for gap, witness in self._search(program) if program else ():
                    found.setdefault(witness, f"{gap}, but {witness}")
        return list(found.values())

    def _search(self, program: Program) -> Iterator[tuple[str, str]]:
        for edit in chain(shortcuts(program), removals(program), replacements(program)):
            with program.edited([edit]):
                refusing = self._refusing(program)
                passes = len(self._trials) - len(refusing)
                if passes < _LEAST_PASSES:
                    continue
                refusals = ((one, self._refusal(program, one, _PLAINLY)) for one in refusing)
                trial, witness = next((one for one in refusals if one[1]), (None, None))
            # The limits on a mutant's work must not be what refuses it.
            if trial and witness and not self._refusal(program, trial, TOLERANCE):
                yield f"{_told(edit)} passes on {passes} of {len(self._trials)} seeds", witness()

    def _refusing(self, mutant: Program) -> Sequence[Prepared]:
        refusing = []
        for tried, trial in enumerate(self._trials, 1):
            if self._refusal(mutant, trial, TOLERANCE):
                refusing.append(trial)
            if len(refusing) == tried == self._screens:
                return self._trials
        return refusing

    def _refusal(self, mutant: Program, trial: Prepared, error: float) -> Callable[[], str] | None:
        """Why the check refuses the mutant, if it does. Most reasons are never put into words."""
        judge, answers = _judge_by_call(trial), []
        for call, arguments in enumerate(trial.calls):
            answer = conformed(self._answer(mutant, arguments), trial.shapes[call], trial)
            if isinstance(answer, str) or (
                judge and judge.error(trial.order[call], answer) > error
            ):
                return lambda: f"it is wrong for {phrasing.call(trial, call)}."
            answers.append(answer)
        if judge or (verdict := trial.judge(answers)).passed:
            return None
        example = phrasing.example(trial, verdict.example, answers)
        return lambda: f"another refuses it: {verdict.reason} {example}".strip()

    def _answer(self, mutant: Program, arguments: Arguments) -> Answer:
        answer = answer_of(mutant, arguments)
        self._calls_left -= 1 + mutant.steps.taken // 4
        if self._calls_left < 0:
            raise _OutOfCallsError
        return answer


def _judge_by_call(trial: Prepared) -> Pointwise | None:
    return trial.trial.judge if isinstance(trial.trial.judge, Pointwise) else None


def _told(edit: Edit) -> str:
    site, how = edit.changes[0][0], edit.how
    operands = [one for one in ast.iter_child_nodes(site.node) if isinstance(one, ast.expr)]
    texts = dict(zip("eabcd", map(_bracketed, [site.node, *operands]), strict=False))
    if edit.sort != "variable":  # whose name could be one of those letters
        how = re.sub(r"\b[a-e]\b", lambda letter: texts.get(letter[0], letter[0]), how)
    where = f"line {site.scope.source.line_number(site.node.lineno)} of the reference"
    return f"with {'each ' * (len(edit.marked) > 1)}`{site.text}` -> `{how}` ({where}) it"


def _bracketed(node: ast.AST) -> str:
    is_compound = isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.UnaryOp)
    return f"({ast.unparse(node)})" if is_compound else ast.unparse(node)


def possible_inputs(trials: Sequence[Prepared]) -> float:
    """How many different calls a check can make: Chao's estimate, from repeats among seeds."""
    seen = Counter(call for trial in trials for call in set(map(_fingerprint, trial.calls)))
    once, twice = (sum(count == times for count in seen.values()) for times in (1, 2))
    return len(seen) + once * (once - 1) / (2 * (twice + 1))


def _fingerprint(call: Arguments) -> tuple[object, ...]:
    return tuple(one.tobytes() if isinstance(one, np.ndarray) else repr(one) for one in call)


def are_listable(trials: Sequence[Prepared]) -> bool:
    """Whether verdicts, which show one right value each, could soon have shown them all."""
    return bool(_judge_by_call(trials[0])) and possible_inputs(trials) < FEWEST_INPUTS
