"""Marks that feedback cannot give away.

A secret trial decides whether a function passes, and nothing else of it leaves this module. Every
word and number of a verdict comes from trials that never give marks.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.bank.exercise import Exercise
from grader.bank.hidden_reference import for_marks
from grader.bank.signatures import Function
from grader.calls import Callee
from grader.language import tr
from grader.results.examination import Examination, no_closed_form
from grader.results.result import Result

# Trials searched for an example when the first shows nothing: some that a class shares, then some
# drawn for one piece of work, which nobody can have seen and pasted.
_SHARED_SPARES, _OWN_SPARES = 3, 5


def derived_seed(*parts: object) -> int:
    """Too large to be a seed that anyone types, or one that a diagnosis counts up to."""
    return int.from_bytes(hashlib.sha256(ascii(parts).encode()).digest())


class Assessment:
    """One exercise's trials, prepared once for a whole class. `shown` is that of `check --seed`."""

    def __init__(
        self,
        exercise: Exercise,
        seed: int,
        functions: Iterable[Function] | None = None,
        solutions: Path | None = None,
    ) -> None:
        exercise = for_marks(exercise, solutions)
        self.shown = Examination(exercise, seed, functions, solutions)
        self.exercise, self.functions = exercise, self.shown.functions
        self._seed, self._solutions = seed, solutions
        self._secret = self._examination("marking")
        self._spares = [self._examination("spare", number) for number in range(_SHARED_SPARES)]

    def prepare(self) -> None:
        """The secret trials, which every submission meets."""
        for function in self.functions:
            self._secret.prepared(function)

    def marks(self, callee: Callee, file: str, only: Collection[str] = ()) -> list[Result]:
        """Code can remember its arguments, so nothing that `callee` says later may be shown."""
        return [_bare(result) for result, _ in self._secret.judge_all(callee, file, only)]

    def explained(self, marks: Sequence[Result], callee: Callee, work: str) -> list[Result]:
        """The same marks with their verdicts, from a `callee` that has met no secret trial.

        `work` is any text that changes when the submission does.
        """
        if not marks:
            return []
        verdicts = self.shown.mark(callee, marks[0].file, [mark.function for mark in marks])
        return [
            _combined(mark, self._witness(mark, verdict, callee, work))
            for mark, verdict in zip(marks, verdicts, strict=True)
        ]

    def _witness(self, mark: Result, verdict: Result, callee: Callee, work: str) -> Result:
        """A verdict that shows why the mark was lost, if any trial gives one."""
        if mark.status in ("fail", "error") and verdict.status == "pass" and not mark.crashed:
            for examination in self._further(work):
                [found] = examination.mark(callee, mark.file, [mark.function])
                if found.status != "pass":
                    return replace(found, further=True)
        return verdict

    def _further(self, work: str) -> Iterator[Examination]:
        yield from self._spares
        yield from (self._examination("own", work, number) for number in range(_OWN_SPARES))

    def _examination(self, *purpose: object) -> Examination:
        seed = derived_seed(self._seed, *purpose)
        return Examination(self.exercise, seed, self.functions, self._solutions)


def _bare(result: Result) -> Result:
    """Built from a list of what may be told, so that a new field of `Result` starts hidden."""
    return Result(
        result.file,
        result.exercise,
        result.question,
        result.function,
        result.status,
        result.points,
        result.calls,
        claim=result.claim,
        reason=_reason(result),
        crashed=result.crashed,
        solver=result.solver,  # with the next, for the instructor alone
        likeness=result.likeness,
        incident=result.reason if result.status == "grader_error" else "",
    )


def _reason(result: Result) -> str:
    if result.status == "pass":
        return ""
    if result.status == "grader_error":
        return tr(
            "The grader failed, so this says nothing about your answer.",
            "Le correcteur a échoué : cela ne dit rien de votre réponse.",
        )
    if result.solver:
        return no_closed_form(tr("a numerical solver", "méthodes numériques"))
    if result.crashed:
        return tr(
            "It ran out of time or memory, or ended its process, on the secret inputs that give "
            "the marks.",
            "Elle a manqué de temps ou de mémoire, ou a arrêté son processus, sur les entrées "
            "secrètes qui servent à la notation.",
        )
    return tr(
        "It does not pass on the secret inputs that give the marks. Look for a rare case that it "
        "handles wrongly: `check` draws new inputs at each run.",
        "Elle échoue sur les entrées secrètes qui servent à la notation. Cherchez un cas rare "
        "qu'elle traite mal : `check` tire de nouvelles entrées à chaque exécution.",
    )


def _combined(mark: Result, verdict: Result) -> Result:
    """The verdict, if it tells the same story as the mark."""
    if verdict.status == "grader_error" and mark.status != "grader_error":
        return replace(mark, incident=verdict.reason)
    if any((mark.status == one) != (verdict.status == one) for one in ("pass", "grader_error")):
        return mark
    verdict = replace(verdict, solver=mark.solver, likeness=mark.likeness)
    return replace(verdict, crashed=mark.crashed or verdict.crashed, incident=mark.incident)
