"""One run of autograding: what its students share, and what the instructor is told."""

import glob
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from grader.language import speaking
from grader.outputs.nbgrader import secret_paths
from grader.outputs.nbgrader.database import review_zeros, shared_gradebook
from grader.outputs.nbgrader.examiner import Examiner
from grader.outputs.nbgrader.locating import Located, locate
from grader.outputs.nbgrader.marking_ahead import Ahead
from grader.outputs.nbgrader.renamed_feedback import forward_feedback
from grader.outputs.nbgrader.resuming import Progress
from grader.outputs.nbgrader.student_notebook import StudentNotebook
from grader.running.scratch import temporary_folder
from grader.running.workers import Workers
from grader.terminal.console import printable

_Key = tuple[str, str, str]  # assignment, student, notebook

_REFUSAL = re.compile(r'"evalue": "(\[Errno 13\] Permission denied.{0,200}?)",?$', re.MULTILINE)


class Run:
    """Whatever can refuse does so here, before nbgrader removes any earlier result."""

    def __init__(self, converter: Any, resources: ExitStack, *, confined: bool) -> None:
        self._converter = converter
        self._log = converter.log
        self._gradebook = resources.enter_context(shared_gradebook(converter.coursedir))
        self._progress = Progress(converter, self._gradebook)
        converter.init_destination = self._progress.begin
        converter.set_permissions = partial(self._finish, converter.set_permissions)
        self._remarks: list[tuple[str, str]] = []
        self.grader_errors: list[tuple[str, str]] = []
        self._refused: set[_Key] = set()
        self._find_overlooked()
        self._examiners: dict[str, Examiner] = {}
        self._located: dict[tuple[str, str], dict[str, Located]] = {}
        self._scratch = resources.enter_context(temporary_folder())
        self._papers: dict[_Key, StudentNotebook] = {}
        pattern = converter._format_source("(?P<assignment>.*)", "(?P<student>.*)", escape=True)
        students = []
        for folder, files in sorted(converter.assignments.items()):
            if named := re.match(pattern, folder):
                self._locate(named["assignment"], named["student"], Path(folder), files)
                students.append((named["assignment"], named["student"], files))
            if not files:
                del converter.assignments[folder]
                if converter.coursedir.notebook_id == "*":
                    remark = "No file answers the assignment, so this student has no mark."
                    self._remarks.append((folder, remark))
        ours = [one for one in self._examiners.values() if any(one.masters.values())]
        if ours:
            hidden = [self._scratch, *secret_paths.in_the_course(converter)]
            self._workers = resources.enter_context(Workers(confined, hidden))
            for examiner in ours:
                examiner.examinations  # noqa: B018
        # Not beside a kernel, whose cells are timed by the clock.
        expected = [] if self.needs_kernels else self._expected(students)
        for assignment in {key[0] for key in expected}:
            self._examiners[assignment].prepare()
        self._ahead = resources.enter_context(closing(Ahead(self._examined, expected)))

    def _find_overlooked(self) -> None:
        """nbgrader takes a folder's name for a pattern, and so finds nothing in `group[2]`."""
        converter, coursedir = self._converter, self._converter.coursedir
        pattern = converter._format_source(coursedir.assignment_id, coursedir.student_id)
        for folder in glob.glob(pattern):  # noqa: PTH207
            if glob.escape(folder) != folder:
                converter.assignments.pop(folder, None)
                if files := sorted(Path(folder).glob(f"{coursedir.notebook_id}.ipynb")):
                    converter.assignments[folder] = list(map(str, files))
                    remark = "nbgrader's generate_feedback skips a name that holds [, ? or *."
                    self._remarks.append((folder, remark))
            if Path(folder).is_dir():  # the work may be a script, or in a zip
                converter.assignments.setdefault(folder, [])

    @property
    def needs_kernels(self) -> bool:
        masters = (master for one in self._examiners.values() for master in one.masters.values())
        return any(master is None or master.own_tests for master in masters)

    def _locate(self, assignment: str, student: str, folder: Path, files: list[str]) -> None:
        """Give nbgrader the expected names, which it insists on. No submitted file is touched."""
        if assignment not in self._examiners:
            self._examiners[assignment] = Examiner(
                assignment, self._gradebook, self._converter.coursedir, self._log
            )
        masters = self._examiners[assignment].masters
        if not any(masters.values()) or {Path(file).stem for file in files} == masters.keys():
            return
        for name, found in self._files_of(assignment, student).items():
            if (found.uploads or found.trouble) and fnmatch(
                name, self._converter.coursedir.notebook_id
            ):
                known = {str(folder / one.name) for one in found.uploads}
                others = {file for file in files if file not in known or Path(file).stem in masters}
                files[:] = sorted({*others, str(folder / f"{name}.ipynb")})

    def _files_of(self, assignment: str, student: str) -> dict[str, Located]:
        if (assignment, student) not in self._located:
            masters = self._examiners[assignment].masters
            folder = Path(self._converter._format_source(assignment, student))
            with speaking(next(master.lang for master in masters.values() if master)):
                self._located[assignment, student] = locate(folder, masters, self._scratch)
        return self._located[assignment, student]

    def _expected(self, students: Sequence[tuple[str, str, list[str]]]) -> list[_Key]:
        """The papers that nbgrader will ask for, in its order."""
        return [
            (assignment, student, Path(file).stem)
            for assignment, student, files in students
            if self._progress.expects(assignment, student)
            for file in sorted(files)
            if self._examiners[assignment].masters.get(Path(file).stem)
        ]

    def _examined(self, key: _Key) -> StudentNotebook:
        assignment, student, notebook = key
        examiner, located = self._examiners[assignment], self._files_of(assignment, student)
        master = examiner.masters[notebook]
        assert master
        assessments = examiner.examinations[notebook]
        return StudentNotebook(notebook, master, located[notebook], assessments, self._workers)

    def paper(self, names: Mapping[str, str]) -> StudentNotebook | None:
        """None if the notebook is not one of ours."""
        key = _key(names)
        if key not in self._papers and self._examiners[key[0]].masters.get(key[2]):
            self._papers[key] = self._ahead.take(key)
        return self._papers.get(key)

    def save(self, names: Mapping[str, str], execute: Callable[[NotebookNode], None]) -> bool:
        """Says whether the paper is late."""
        assignment, student, notebook = key = _key(names)
        row = self._gradebook.find_submission_notebook(notebook, assignment, student)
        late = bool(row.assignment.total_seconds_late > 0)
        self._papers[key].save(self._gradebook, row, execute)
        return late

    def note_refusals(self, names: Mapping[str, str], executed: str) -> None:
        """The instructor's own code may be what wanted the file."""
        if refusal := _REFUSAL.search(executed):
            where = "{student}/{assignment}/{notebook}".format_map(names)
            remark = (
                f"The kernel was refused a file ({refusal[1]}), so its zeros are left for manual "
                "grading. If your notebook needs that file, set "
                "c.RectoversoExporter.kernel_readable or kernel_writable, and use --force."
            )
            self._remarks.append((where, remark))
            self._refused.add(_key(names))

    def _finish(self, set_permissions: Callable[..., None], assignment: str, student: str) -> None:
        set_permissions(assignment, student)
        for notebook in self._examiners[assignment].masters:
            key = assignment, student, notebook
            if key in self._refused:
                review_zeros(self._gradebook, *key)
            if paper := self._papers.pop(key, None):
                self._conclude(key, paper)
        self._progress.finish(assignment, student)

    def _conclude(self, key: _Key, paper: StudentNotebook) -> None:
        assignment, student, notebook = key
        where = f"{student}/{assignment}/{notebook}"
        self._remarks += [(where, remark) for remark in paper.remarks]
        self.grader_errors += [(where, error) for error in paper.grader_errors]
        if paper.grader_errors:
            self._progress.try_again(assignment, student)
        submitted = Path(self._converter._format_source(assignment, student), paper.submitted)
        with suppress(OSError):  # an exchange that is not ours to write in
            forward_feedback(self._converter, submitted, notebook)

    def summarise(self) -> None:
        """At the end, where nbgrader's own lines for each student do not bury it."""
        for where, remark in self._remarks:
            self._log.warning("%s: %s", printable(where), printable(remark))
        for where, error in self.grader_errors:
            self._log.error("%s: GRADER ERROR, left for manual grading. %s", where, error)


def _key(names: Mapping[str, str]) -> _Key:
    return names["assignment"], names["student"], names["notebook"]
