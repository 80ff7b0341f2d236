"""One run of autograding: what its students share, and what the instructor is told."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.exchange.default import Exchange

from grader.outputs.nbgrader.examiner import Examiner
from grader.outputs.nbgrader.locating import Located, locate
from grader.outputs.nbgrader.paper import Paper
from grader.running.workers import Workers
from grader.terminal.console import printable


class Run:
    """Whatever can refuse does so here, before nbgrader removes any earlier result."""

    def __init__(self, converter: Any, resources: ExitStack, *, confined: bool) -> None:
        self._converter = converter
        self._log = converter.log
        coursedir = converter.coursedir
        self._gradebook = resources.enter_context(Gradebook(coursedir.db_url, coursedir.course_id))
        self._examiners: dict[str, Examiner] = {}
        self._located: dict[tuple[str, str, str], Located] = {}
        self._papers: dict[tuple[str, str, str], Paper] = {}
        pattern = converter._format_source("(?P<assignment>.*)", "(?P<student>.*)", escape=True)
        for folder, files in converter.assignments.items():
            if named := re.match(pattern, folder):
                self._locate(named["assignment"], named["student"], files)
        ours = [one for one in self._examiners.values() if any(one.masters.values())]
        if ours:
            hidden = [*self._course_folders(), *(f for one in ours for f in one.secret_folders())]
            self._workers = resources.enter_context(Workers(confined, hidden))
            for examiner in ours:
                examiner.examinations  # noqa: B018

    def _locate(self, assignment: str, student: str, files: list[str]) -> None:
        """Give nbgrader the expected names, which it insists on. No submitted file is touched."""
        if assignment not in self._examiners:
            self._examiners[assignment] = Examiner(
                assignment, self._gradebook, self._converter.coursedir, self._log
            )
        masters = self._examiners[assignment].masters
        if not any(masters.values()):
            return
        for name, found in locate(list(map(Path, files)), masters).items():
            self._located[assignment, student, name] = found
            expected = str(found.file.with_name(f"{name}.ipynb"))
            files[:] = {*files, expected} - ({str(found.file)} - {expected})

    def _course_folders(self) -> Iterator[Path]:
        coursedir = self._converter.coursedir
        yield Path(coursedir.root)
        for step in ("source", "solution", "submitted", "autograded", "feedback"):
            yield Path(coursedir.root, getattr(coursedir, f"{step}_directory"))
        exchange = Exchange(parent=self._converter)
        yield from (Path(exchange.root), Path(exchange.cache))
        if self._gradebook.engine.name == "sqlite":
            yield Path(self._gradebook.engine.url.database)

    def paper(self, names: Mapping[str, str]) -> Paper | None:
        """None if the notebook is not one of ours."""
        key = names["assignment"], names["student"], names["notebook"]
        assignment, student, notebook = key
        examiner = self._examiners[assignment]
        if key not in self._papers and (master := examiner.masters.get(notebook)):
            self._papers[key] = Paper(
                self._gradebook.find_submission_notebook(notebook, assignment, student),
                self._gradebook,
                master,
                examiner.examinations[notebook],
                self._workers,
                self._located.get(key),
            )
        return self._papers.get(key)

    @property
    def grader_errors(self) -> bool:
        return any(paper.grader_errors for paper in self._papers.values())

    def summarise(self) -> None:
        """At the end, where nbgrader's own lines for each student do not bury it."""
        for (assignment, student, notebook), paper in self._papers.items():
            where = f"{student}/{assignment}/{notebook}"
            for remark in paper.remarks:
                self._log.warning("%s: %s", where, printable(remark))
            for error in paper.grader_errors:
                self._log.error("%s: GRADER ERROR, left for manual grading. %s", where, error)
