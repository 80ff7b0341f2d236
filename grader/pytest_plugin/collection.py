"""The tests of one answer file. The file itself runs in a worker, never in pytest."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
import pytest

from grader.errors import UnusableInputError
from grader.handouts.student_folder import is_answer_file, read_settings
from grader.language import speaking
from grader.results.examination import fresh_seed
from grader.results.practice import NoExerciseError, Practice, Work, read_work
from grader.running.workers import Workers
from grader.terminal.console import printable
from grader.terminal.verdicts import is_unwritten, summary, verdict
from pytest_rectoverso import SEED

_PRACTICE = pytest.StashKey[Practice]()


def answer_file(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Nothing for a file that answers no exercise, such as a student's own tests."""
    if not is_answer_file(path) or path.name.startswith("test_"):
        return None
    try:
        settings = read_settings(path.parent)
        with speaking(settings.lang):
            work = read_work(str(path), settings.open_bank(path.parent))
    except NoExerciseError:
        return None
    except UnusableInputError as error:
        return AnswerFile.from_parent(parent, path=path, work=error, lang="en")
    return AnswerFile.from_parent(parent, path=path, work=work, lang=settings.lang)


class AnswerFile(pytest.File):
    def __init__(self, *, work: Work | UnusableInputError, lang: str, **options: Any) -> None:
        super().__init__(**options)
        self.work, self.lang = work, lang

    def collect(self) -> Iterator[pytest.Item]:
        # A file that cannot be read is one failed test: a collection error would stop the others.
        work = self.work
        names = (
            [one.name for one in work.exercise.functions] if isinstance(work, Work) else ["read"]
        )
        for name in names:
            yield Answer.from_parent(self, name=name)


class Answer(pytest.Item):
    parent: AnswerFile

    def runtest(self) -> None:
        work = self.parent.work
        if not isinstance(work, Work):
            pytest.fail(printable(str(work)), pytrace=False)
        practice = _practice(self.config)
        with speaking(self.parent.lang):
            [result] = practice.mark(work, [self.name])
            if result.excused:
                pytest.skip(printable(result.reason))
            if result.status == "pass":
                if result.warning:
                    self.warn(pytest.PytestWarning(printable(f"{self.name}: {result.warning}")))
                return
            self.user_properties.append(("unwritten", is_unwritten(result)))
            lines = [*verdict(work.exercise, result), summary([result], practice.seed)]
        pytest.fail(click.unstyle("\n".join(lines)).strip(), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, UnusableInputError):
            return printable(str(excinfo.value))
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"{self.path.name}: {self.name}"


def _practice(config: pytest.Config) -> Practice:
    if _PRACTICE not in config.stash:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        workers = stack.enter_context(Workers(confined=False))
        seed = config.getoption("--rectoverso-seed")
        config.stash[SEED] = fresh_seed() if seed is None else seed
        config.stash[_PRACTICE] = Practice(workers, config.stash[SEED])
    return config.stash[_PRACTICE]
