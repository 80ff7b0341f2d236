"""The one class that a course's configuration names.

nbgrader builds its exporter once a run and sends each notebook through it twice, to sanitize and
to autograde. Ours swaps the preprocessors of each pass for notebooks of the bank alone. A list of
preprocessors could do neither that, nor read a renamed or damaged file, nor share work in a run.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, cast

import nbformat
from nbconvert.exporters import NotebookExporter
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat import NotebookNode
from nbgrader import preprocessors as stock
from nbgrader.converters.base import NbGraderException
from traitlets import Bool, List, Unicode

from grader.errors import UnusableInputError
from grader.outputs.nbgrader.autograde_run import Run
from grader.outputs.nbgrader.confined_execute import ConfinedKernels
from grader.running.workers import ConfinementError

_UNCONFINED = (
    " To grade anyway, and let submitted code read and change the course's files, set "
    "c.RectoversoExporter.unconfined = True in nbgrader_config.py."
)

_WITH_A_KERNEL = (ExecutePreprocessor, stock.IgnorePattern, stock.LimitOutput)
# What `Run` does in their place. An instructor's own preprocessors still run, after ours.
_REPLACED = {
    stock.ClearOutput,
    stock.DeduplicateIds,
    stock.OverwriteKernelspec,
    stock.OverwriteCells,
    stock.CheckCellMetadata,
    stock.IgnorePattern,
    stock.LimitOutput,
    stock.SaveAutoGrades,
}


class RectoversoExporter(NotebookExporter):
    unconfined = Bool(
        False, help="Grade even where submitted code cannot be kept from the course's files."
    ).tag(config=True)
    kernel_readable = List(
        Unicode(), help="Files and folders inside the course that your own notebooks may read."
    ).tag(config=True)
    kernel_writable = List(
        Unicode(), help="Folders that your own notebooks may write in, beside their own."
    ).tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._converter = cast(Any, self.parent)
        self._kernels: ConfinedKernels | None = None
        # nbgrader's hooks fire for each student, and it has none for a whole run.
        self._converter.convert_notebooks = partial(self._grade, self._converter.convert_notebooks)

    def _grade(self, convert_notebooks: Callable[[], None]) -> None:
        with ExitStack() as resources:
            try:
                self._run = Run(self._converter, resources, confined=not self.unconfined)
                if self._run.needs_kernels and not self.unconfined:
                    opened = self.kernel_readable, self.kernel_writable
                    self._kernels = ConfinedKernels(self._converter, *opened)
            except UnusableInputError as error:
                advice = _UNCONFINED if isinstance(error, ConfinementError) else ""
                self._converter.log.error("Nothing was graded. %s%s", error, advice)
                raise NbGraderException(str(error)) from error
            try:
                convert_notebooks()
            finally:
                self._run.summarise()
        if self._run.grader_errors:
            raise NbGraderException("The grader failed on some test cells: see the log.")

    def from_filename(
        self, filename: str, resources: dict[str, Any] | None = None, **options: Any
    ) -> tuple[Any, dict[str, Any]]:
        assert resources is not None
        file, names, sanitizing = Path(filename), resources["nbgrader"], self._converter._sanitizing
        paper = self._run.paper(names)
        if paper is None:
            with ExitStack() as confinement:
                if not sanitizing:
                    self._confine(confinement, file.parent)
                text, resources = super().from_filename(filename, resources, **options)
            self._run.note_refusals(names, str(text))
            return text, resources
        resources["metadata"] = {"name": file.stem, "path": str(file.parent)}
        late = not sanitizing and self._run.save(names, partial(self._execute, resources))
        self._preprocessors = [one for one in self._preprocessors if _still_runs(one, late)]
        if self._preprocessors:
            text, resources = self.from_notebook_node(paper.notebook, resources, **options)
            paper.notebook = nbformat.v4.reads(text)
            return text, resources
        # The second pass takes the notebook from memory, and replaces what the first one wrote.
        written = "" if sanitizing else nbformat.v4.writes(paper.notebook) + "\n"
        return written, self._init_resources(resources)

    def _confine(self, confinement: ExitStack, folder: Path) -> None:
        if not self.unconfined:
            assert self._kernels
            confinement.enter_context(self._kernels.confining(self._preprocessors, folder))

    def _execute(self, resources: dict[str, Any], notebook: NotebookNode) -> None:
        """Run one of our notebooks, in place, as nbgrader would run any other."""
        steps = [one for one in self._preprocessors if isinstance(one, _WITH_A_KERNEL)]
        if not any(isinstance(one, ExecutePreprocessor) and one.enabled for one in steps):
            raise RuntimeError("the configuration has no Execute")
        with ExitStack() as confinement:
            self._confine(confinement, Path(resources["metadata"]["path"]))
            for step in steps:
                step(notebook, resources)
        self._run.note_refusals(resources["nbgrader"], nbformat.v4.writes(notebook))


def _still_runs(preprocessor: Any, late: bool) -> bool:
    if type(preprocessor) is stock.AssignLatePenalties:
        return late
    replaced = type(preprocessor) in _REPLACED or isinstance(preprocessor, ExecutePreprocessor)
    return not replaced and getattr(preprocessor, "enabled", True)
