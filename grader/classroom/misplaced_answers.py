"""Answers that are wrong for a student's own problem of an exam, and right for a classmate's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from grader.bank.prepared import Prepared
from grader.bank.signatures import Function
from grader.calls import Answer, Callee, Failure
from grader.checks.pointwise import Pointwise
from grader.checks.protocol import TOLERANCE
from grader.classroom.attribution import Attribution
from grader.classroom.exam import Exam
from grader.classroom.ledger import Ledger, fingerprint
from grader.classroom.reports import StudentReport
from grader.classroom.uploads import Upload
from grader.results.examination import Examination
from grader.results.result import Result
from grader.running.workers import Workers


class MisplacedAnswers:
    """It runs a student's failing functions on classmates' problems, and needs no solutions."""

    def __init__(self, exam: Exam, ledger: Ledger, workers: Workers) -> None:
        self._ledger, self._workers = ledger, workers
        self._owners = {seat.exercise: seat.student for seat in exam.seats}
        self._examinations = [Examination(problem, ledger.seed) for problem in exam.problems]
        # Two models often share an answer that takes no data, or that may be None.
        self._telling = {
            one.name: one
            for one in exam.any_problem.functions
            if "x" in one.parameters and not one.may_be_none
        }

    def flagged(self, report: StudentReport, files: Attribution) -> tuple[StudentReport, list[str]]:
        """With the keys under which the ledger holds what was found."""
        fits: dict[str, tuple[str, ...]] = {}
        keys = []
        for upload in files.readable.get(report.problem, ()):
            wrong = [
                one.function
                for one in report.results
                if one.file == upload.origin and one.function in self._telling
                if one.status in ("fail", "error") and not one.crashed
            ]
            if wrong:
                keys.append(fingerprint([*self._owners], report.problem, upload.fingerprint, wrong))
                for found in self._recalled(keys[-1], upload, report.problem, wrong):
                    owner = self._owners[found.exercise]
                    fits[owner] = (*fits.get(owner, ()), found.function)
        return replace(report, fits=fits), keys

    def _recalled(self, key: str, upload: Upload, own: str, names: Sequence[str]) -> list[Result]:
        found = self._ledger.recall(key)
        if found is None:
            with self._workers.load(upload.read()) as callee, np.errstate(all="ignore"):
                found = [one for name in names for one in self._passes(callee, name, own)]
            self._ledger.record(key, found)
        return found

    def _passes(self, callee: Callee, name: str, own: str) -> Iterator[Result]:
        """One call for each classmate, then the whole check for those whom it does not rule out."""
        function = self._telling[name]
        others = [
            (examination, prepared, prepared.trial.judge)
            for examination in self._examinations
            if examination.exercise.id != own
            and isinstance(prepared := examination.prepared(function), Prepared)
            and isinstance(prepared.trial.judge, Pointwise)
        ]
        callee.select(function.name, function.parameters, 0)
        answers = _each_answer(callee, function, [prepared for _, prepared, _ in others])
        for (examination, prepared, judge), answer in zip(others, answers, strict=False):
            if answer is None or answer.size != 1 or not np.isfinite(answer).all():
                continue
            if judge.error(prepared.order[0], answer.reshape(())) <= TOLERANCE:
                result, _ = examination.judge(function, callee, "")
                yield from [result] * (result.status == "pass")


def _each_answer(callee: Callee, function: Function, trials: Sequence[Prepared]) -> list[Answer]:
    """To the first call of each trial; None where it raises. A crash ends the list."""
    reply = callee.call(function.name, [one.calls[0] for one in trials]) if trials else []
    if not isinstance(reply, Failure):
        return reply
    answers: list[Answer] = []
    for one in trials if reply.call is not None and not reply.crashed else ():
        reply = callee.call(function.name, one.calls[:1])
        if isinstance(reply, Failure) and reply.crashed:
            break
        answers.append(None if isinstance(reply, Failure) else reply[0])
    return answers
