"""Plain `pytest` in a folder made by `start`: one test for each function of each exercise.

pytest loads this module in every project, so it imports nothing more until it meets such a folder.
"""

from collections.abc import Generator, Sequence
from pathlib import Path

import pytest

SEED = pytest.StashKey[int]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("rectoverso").addoption(
        "--rectoverso-seed", type=int, metavar="N", help="Replay the data of an earlier run."
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, Sequence[pytest.Collector], Sequence[pytest.Collector]]:
    collectors = yield
    if not (file_path.parent / "rectoverso.toml").is_file():
        return collectors
    from grader.pytest_plugin.collection import answer_file

    # Ours replace pytest's own, which would import a file named on the command line.
    answers = answer_file(file_path, parent)
    return collectors if answers is None else [answers]


def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    """An unwritten function fails the run, but is counted apart and gets no report."""
    if report.when == "call" and ("unwritten", True) in report.user_properties:
        return "todo", "_", "TODO"
    return None


def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> None:
    if SEED in config.stash:
        terminalreporter.write_line(f"--rectoverso-seed={config.stash[SEED]}")
