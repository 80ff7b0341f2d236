"""Plain `pytest` in a folder made by `start`: one test for each function of each exercise.

pytest loads this module in every project, and some have a `grader.py` of their own. So it stands
outside our package, and imports none of it until it meets such a folder.
"""

import sys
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
    _import_our_package()
    from grader.pytest_plugin.collection import answer_file

    # Ours replace pytest's own, which would import a file named on the command line.
    answers = answer_file(file_path, parent)
    return collectors if answers is None else [answers]


def _import_our_package() -> None:
    """`python -m pytest` looks in the present folder first."""
    sys.path.insert(0, str(Path(__file__).parent))
    try:
        import grader  # noqa: F401
    finally:
        del sys.path[0]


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
