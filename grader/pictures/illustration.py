"""Adding plots to results, once every mark is settled."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from math import inf

import numpy as np

from grader.bank.prepared import Prepared
from grader.calls import Answer, Arguments, Editor, Failure, MeteredCallee
from grader.pictures.caller import Allowance, Caller
from grader.pictures.failed_plots import dispensable
from grader.pictures.gallery import Gallery
from grader.pictures.plot_geometry import Drawing, lay_out
from grader.results.conformity import conform
from grader.results.examination import Examination
from grader.results.result import Result


@dataclass(frozen=True)
class Effort:
    functions: int  # how many get plots, in one examination; those that fail come first
    plots: int  # for each of them
    seconds: float  # for all the further calls of a student's functions
    fine: bool


# A student waits for one report, and an instructor for a whole class.
IN_A_NOTEBOOK = Effort(functions=4, plots=2, seconds=3.0, fine=True)
IN_A_CLASS = Effort(functions=3, plots=1, seconds=0.03, fine=False)
IN_A_TEST_CELL = replace(IN_A_CLASS, functions=1)


class Illustrator:
    """A `Callee` that keeps the answers that are marked, to plot them later if need be."""

    def __init__(self, callee: MeteredCallee, effort: Effort) -> None:
        self._callee, self._effort = callee, effort
        self._allowance = Allowance(effort.seconds)
        self._versions: dict[str, int] = {}
        self._marked: dict[tuple[str, int], tuple[list[Answer], float]] = {}

    def select(self, function: str, parameters: Sequence[str], version: int) -> bool:
        if exists := self._callee.select(function, parameters, version):
            self._versions[function] = version
        return exists

    def obstacle(self, function: str, asked: Collection[str] = ()) -> Failure | None:
        return self._callee.obstacle(function, asked)

    def call(
        self, function: str, calls: Sequence[Arguments], seconds: float = inf
    ) -> list[Answer] | Failure:
        reply = self._callee.call(function, calls, seconds)
        if not isinstance(reply, Failure):
            self._marked.setdefault(
                (function, self._versions.get(function, 0)),
                (reply, self._callee.spent / len(calls)),
            )
        return reply

    def editor(self, function: str) -> Editor | None:
        return self._callee.editor(function)

    def illustrated(self, examination: Examination, results: Sequence[Result]) -> list[Result]:
        """The same results, some of them with plots."""
        functions = {function.name: function for function in examination.functions}
        chosen = [
            one.function for kind in ("fail", "pass") for one in results if one.status == kind
        ]

        def plots(name: str) -> list[Drawing]:
            prepared = examination.prepared(functions[name])
            assert isinstance(prepared, Prepared)
            with np.errstate(all="ignore"):
                return list(islice(self._drawings(prepared), self._effort.plots))

        drawn = ((name, found) for name in chosen if (found := plots(name)))
        kept = dict(islice(drawn, self._effort.functions))
        return [replace(one, plots=kept.get(one.function, ())) for one in results]

    def _drawings(self, prepared: Prepared) -> Iterator[Drawing]:
        with dispensable():
            function = prepared.function
            reply, pace = self._marked[function.name, self._versions.get(function.name, 0)]
            answers = conform(reply, prepared)
            assert not isinstance(answers, Failure)
            in_order = [answers[call] for call in np.argsort(prepared.order)]
            ask = Caller(
                self._callee,
                function.name,
                function.parameters,
                self._allowance,
                pace,
                function.whole,
            )
            for view in _gallery(prepared).views(in_order, ask, fine=self._effort.fine):
                with dispensable():
                    if plot := view():
                        yield lay_out(plot)


_gallery = lru_cache(maxsize=512)(Gallery)
