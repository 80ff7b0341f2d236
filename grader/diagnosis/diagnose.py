"""From a failing function to what can be proved about it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from grader.bank.prepared import Prepared
from grader.calls import Answer, Arguments, Callee, Failure
from grader.checks.pointwise import Pointwise
from grader.diagnosis.comparison import Comparison
from grader.diagnosis.finding import Finding
from grader.diagnosis.patterns import approximation, cause, symptom
from grader.diagnosis.regions import region
from grader.diagnosis.repair import Budget, Repairer, is_judged_by_call, is_right
from grader.diagnosis.sensitivity import Sensitivity
from grader.diagnosis.slips import located, traced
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
    if isinstance(answers, Failure):
        repair, trace = _places(failing, answers)
        return repair or trace
    if isinstance(failing.prepared.trial.judge, Pointwise):
        return _of_one_right_value(failing, answers)
    return _of_open_question(failing, answers)


def _of_open_question(failing: Failing, answers: Answers) -> Finding | None:
    repair, trace = _places(failing, answers)
    if repair:
        return repair
    sensitivity = Sensitivity(failing.prepared, answers, failing.ask, failing.budget)
    found = sensitivity.blind() or _sibling(failing)
    if not is_judged_by_call(failing.prepared):
        return found
    if not found:
        seen = [(failing.prepared, answers), *_fresh_answers(failing)]
        cases = [case for trial, _ in seen for case in trial.cases]
        rights = [is_right(trial, *one) for trial, reply in seen for one in enumerate(reply)]
        wrong = [call for call, right in enumerate(rights) if not right]
        found = region(failing.prepared.function.parameters, cases, wrong)
    return _together(found, trace) if trace else found


def _of_one_right_value(failing: Failing, answers: Answers) -> Finding | None:
    seen = [(failing.prepared, answers)]
    compared = Comparison(seen)
    found = cause(compared)
    if found and found.kind == "another quantity":
        return found  # its code is right for that quantity, so no line is to blame
    # Any edit that wipes the formula out would fit a right value that is 0 throughout.
    is_zero = all(map(compared.is_zero, range(len(answers))))
    repair, trace = (None, None) if is_zero else _places(failing, answers)
    if repair and not found:
        return repair
    # What holds on one trial by chance does not hold on the next.
    compared = Comparison(seen + _fresh_answers(failing))
    found = cause(compared)
    if repair:
        return _together(found, repair)
    is_mostly_wrong = compared.is_varied and 2 * len(compared.wrong) > len(compared.answers)
    sensitivity = Sensitivity(failing.prepared, answers, failing.ask, failing.budget)
    found = found or symptom(compared)
    if not found or found.kind == "factor in n":
        found = (_sibling(failing) if is_mostly_wrong else None) or found
    finite = compared.without_limits()
    found = (
        found
        or sensitivity.ignored(finite)
        or sensitivity.remainder(finite)
        or region(compared.parameters, compared.cases, compared.wrong)
        or approximation(finite)
    )
    return _together(found, trace) if trace else found


def _together(found: Finding | None, place: Finding) -> Finding:
    return replace(place, text=f"{found.text} {place.text}") if found else place


def _sibling(failing: Failing) -> Finding | None:
    """The right answer to another question that takes the same inputs."""
    for other in () if failing.budget.is_spent else failing.siblings:
        if failing.budget.is_spent:
            break
        reply = failing.ask(other.calls) if isinstance(other.trial.judge, Pointwise) else None
        if reply and failing.accepts(other, reply):
            name = other.function.name
            text = tr(
                f"It computes what {name} asks for. How do the two questions differ?",
                f"Elle calcule ce que demande {name}. En quoi les questions diffèrent-elles ?",
            )
            return Finding("another question's answer", text)
    return None


def _places(failing: Failing, answers: Answers | Failure) -> tuple[Finding | None, Finding | None]:
    """Where an edit repairs it; where a run of it points to."""
    editor = failing.callee.editor(failing.prepared.function.name)
    if editor is None or failing.budget.is_spent:
        return None, None
    repairer = Repairer(editor, failing.prepared, failing.fresh, failing.accepts, failing.budget)
    with closing(editor):
        repair, trace = repairer.repair(_wrong_calls(failing.prepared, answers), failing.passing)
    if trace and trace.sorts[0].endswith("branch") and isinstance(answers, Failure):
        trace = None  # only the first wrong call is known
    is_only_answer = isinstance(failing.prepared.trial.judge, Pointwise)
    return located(repair, is_only_answer) if repair else None, traced(trace) if trace else None


def _wrong_calls(prepared: Prepared, answers: Answers | Failure) -> list[int]:
    """The most ordinary first: at an edge, such as n = 1, many edits are right by accident."""
    if isinstance(answers, Failure):
        return [answers.call or 0]
    if not is_judged_by_call(prepared):
        example = prepared.judge(answers).example
        return [example.case] if example else []
    wrong = [call for call, one in enumerate(answers) if not is_right(prepared, call, one)]
    wrong.sort(key=lambda i: sum(map(np.size, prepared.calls[i])) + prepared.cases[i].get("n", 0))
    return wrong[len(wrong) // 2 :] + wrong[: len(wrong) // 2]


def _fresh_answers(failing: Failing) -> list[tuple[Prepared, Answers]]:
    trial = None if failing.budget.is_spent else failing.fresh(1)
    if trial is None or (reply := failing.ask(trial.calls)) is None:
        return []
    answers = failing.conform(reply, trial)
    return [] if isinstance(answers, Failure) else [(trial, answers)]
