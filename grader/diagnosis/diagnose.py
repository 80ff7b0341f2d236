"""From a failing function to what can be proved about it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from grader.bank.prepared import Prepared
from grader.calls import Answer, Arguments, Callee, Failure
from grader.checks.pointwise import Pointwise
from grader.checks.protocol import TOLERANCE
from grader.diagnosis.comparison import Comparison
from grader.diagnosis.finding import Finding
from grader.diagnosis.ignoring import ignored
from grader.diagnosis.patterns import WEAK, cause, symptom
from grader.diagnosis.repair import Budget, Repairer
from grader.diagnosis.slips import located
from grader.language import tr

Answers = Sequence[Answer]


@dataclass(frozen=True)
class Failing:
    prepared: Prepared
    reply: Answers
    callee: Callee
    fresh: Callable[[int], Prepared | None]  # the k-th trial after this one
    conform: Callable[[Answers, Prepared], list[Answer] | Failure]
    passing: Collection[str]  # the other functions that pass
    siblings: Iterable[Prepared]  # of the other functions that take the same arguments
    budget: Budget

    def ask(self, calls: Sequence[Arguments]) -> Answers | None:
        """None if a call fails: these inputs are ours, so the student hears nothing of it."""
        if self.budget.is_spent:
            return None
        with self.budget.waiting():
            reply = self.callee.call(self.prepared.function.name, calls, self.budget.seconds)
        return None if isinstance(reply, Failure) else reply

    def accepts(self, trial: Prepared, reply: Answers) -> bool:
        shaped = self.conform(reply, trial)
        return not isinstance(shaped, Failure) and trial.judge(shaped).passed


def diagnose(failing: Failing) -> Finding | None:
    """A place in the code, with the confusion behind it if the answers show one."""
    answers = failing.conform(failing.reply, failing.prepared)
    if isinstance(answers, Failure) or not isinstance(failing.prepared.trial.judge, Pointwise):
        return _repair(failing, answers)
    seen = [(failing.prepared, answers)]
    compared = Comparison(seen)
    found = cause(compared)
    if found and found.kind == "another quantity":
        return found  # its code is right for that quantity, so no line is to blame
    # Any edit that wipes the formula out would fit a right value that is 0 throughout.
    is_zero = all(map(compared.is_zero, range(len(answers))))
    repair = None if is_zero else _repair(failing, answers)
    if repair and not found:
        return repair
    # What holds on one trial by chance does not hold on the next.
    compared = Comparison(seen + _fresh_answers(failing))
    found = cause(compared)
    if repair:
        return replace(repair, text=f"{found.text} {repair.text}") if found else repair
    found = found or symptom(compared)
    if found and found.kind not in WEAK:
        return found
    is_mostly_wrong = compared.is_varied and 2 * len(compared.wrong) > len(compared.answers)
    sibling = _sibling(failing) if is_mostly_wrong else None
    return sibling or ignored(failing.prepared, answers, failing.ask) or found


def _sibling(failing: Failing) -> Finding | None:
    """The right answer to another question that takes the same inputs."""
    for other in () if failing.budget.is_spent else failing.siblings:
        reply = failing.ask(other.calls) if isinstance(other.trial.judge, Pointwise) else None
        if reply and failing.accepts(other, reply):
            name = other.function.name
            text = tr(
                f"It computes what {name} asks for. How do the two questions differ?",
                f"Elle calcule ce que demande {name}. En quoi les questions diffèrent-elles ?",
            )
            return Finding("another question's answer", text)
    return None


def _repair(failing: Failing, answers: Answers | Failure) -> Finding | None:
    editor = failing.callee.editor(failing.prepared.function.name)
    if editor is None or failing.budget.is_spent:
        return None
    repairer = Repairer(editor, failing.prepared, failing.fresh, failing.accepts, failing.budget)
    with closing(editor):
        proposal = repairer.repair(_wrong_calls(failing, answers), failing.passing)
    is_only_answer = isinstance(failing.prepared.trial.judge, Pointwise)
    return located(proposal, is_only_answer) if proposal else None


def _wrong_calls(failing: Failing, answers: Answers | Failure) -> list[int]:
    """The most ordinary first: at an edge, such as n = 1, many edits are right by accident."""
    prepared, judge = failing.prepared, failing.prepared.trial.judge
    if isinstance(answers, Failure):
        return [answers.call or 0]
    if not isinstance(judge, Pointwise):
        example = prepared.judge(answers).example
        return [example.case] if example else []
    cases = enumerate(prepared.order)
    wrong = [call for call, case in cases if judge.error(case, answers[call]) > TOLERANCE]
    wrong.sort(key=lambda i: sum(map(np.size, prepared.calls[i])) + prepared.cases[i].get("n", 0))
    return wrong[len(wrong) // 2 :] + wrong[: len(wrong) // 2]


def _fresh_answers(failing: Failing) -> list[tuple[Prepared, Answers]]:
    trial = None if failing.budget.is_spent else failing.fresh(1)
    if trial is None or (reply := failing.ask(trial.calls)) is None:
        return []
    answers = failing.conform(reply, trial)
    return [] if isinstance(answers, Failure) else [(trial, answers)]
