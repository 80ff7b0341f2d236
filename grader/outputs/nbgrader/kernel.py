"""A test cell in a kernel: a student's own, `nbgrader validate`, or nbgrader's stock Execute."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from IPython.display import publish_display_data

from grader.bank.catalogue import open_bank
from grader.interactive.cells import interruptible, with_cells_to_run
from grader.language import speaking
from grader.outputs.nbgrader.cell_report import as_bundle, as_text
from grader.outputs.nbgrader.graded_question import GradedQuestion
from grader.outputs.nbgrader.validating import rehearsed
from grader.pictures.illustration import IN_A_NOTEBOOK, Illustrator
from grader.results.examination import Examination, fresh_seed
from grader.running.live import LiveFunctions


def mark_question(
    exercise: str,
    points: dict[str, float],
    lang: str = "en",
    bank: str | None = None,
    closed_forms: Sequence[str] = (),
) -> float | None:
    """Check the caller's functions on fresh data, show the verdicts and return the score."""
    question = GradedQuestion(exercise, points, lang, bank, closed_forms)
    namespace = sys._getframe(1).f_globals
    functions = Illustrator(LiveFunctions(namespace), IN_A_NOTEBOOK)
    execution = os.environ.get("NBGRADER_EXECUTION")
    with speaking(lang), interruptible():
        with _no_stderr():
            found = open_bank(Path(bank) if bank else None)[exercise]
            examination = Examination(found, fresh_seed(), question.functions(found))
            results = rehearsed(examination) if execution == "validate" else []
            results = results or examination.mark(functions, "notebook")
            if not execution:  # under nbgrader, plots would eat into the cell's time limit
                results = with_cells_to_run(functions.illustrated(examination, results), namespace)
        if execution == "validate":
            # It shows only stderr, and would hold a score against points that may have been edited.
            if any(result.status != "pass" or result.warning for result in results):
                print(as_text(results), file=sys.stderr, flush=True)
            return None
        publish_display_data(as_bundle(results))
    return question.score(results, question.total)


@contextmanager
def _no_stderr() -> Iterator[None]:
    """nbgrader zeroes a cell for one character there, even from compiled code or an old handler."""
    stream, saved = sys.stderr, os.dup(2)
    with Path(os.devnull).open("w") as sink, warnings.catch_warnings(action="ignore"):
        os.dup2(sink.fileno(), 2)
        # A logging handler keeps the stream itself, so replacing `sys.stderr` would miss it.
        stream.write = sink.write  # type: ignore[method-assign]
        try:
            yield
        finally:
            del stream.write
            os.dup2(saved, 2)
            os.close(saved)
