"""Under `nbgrader validate`, a test cell tells what autograding will find."""

import atexit
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from IPython.core.getipython import get_ipython

from grader.errors import UnusableInputError
from grader.results.examination import Examination
from grader.results.practice import rehearse
from grader.results.result import Result
from grader.running.submission import Submission, read_submission
from grader.running.workers import Workers

# As the kernel starts, since the notebook may move to another folder.
_FOLDER = Path(getattr(get_ipython(), "starting_dir", "")).absolute()


def rehearsed(examination: Examination) -> list[Result]:
    """Nothing if the notebook's file cannot be found."""
    submission = _running_notebook()
    return rehearse(examination, submission, _workers(), "notebook") if submission else []


def _running_notebook() -> Submission | None:
    """A kernel is not told its file, but it remembers the cells that it has run."""
    history = getattr(getattr(get_ipython(), "history_manager", None), "input_hist_raw", ())
    run = {source.strip() for source in history} - {""}
    files = sorted(_FOLDER.glob("*.ipynb"), key=lambda path: -path.lstat().st_mtime)
    for file in files if run else ():
        with suppress(UnusableInputError):
            submission = read_submission(file)
            if run <= {cell.source.strip() for cell in submission.cells}:
                return submission
    return None


@cache
def _workers() -> Workers:
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(Workers(confined=False))
