"""The instructor's version of a notebook, as `generate_assignment` left it in the gradebook."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbgrader.api import Notebook

from grader.handouts.notebooks import Cell, new_cell
from grader.outputs.nbgrader.graded_question import GradedQuestion
from grader.outputs.nbgrader.own_tests import split_test
from grader.outputs.nbgrader.source import nbgrader_metadata

_WRITTEN = re.compile(r".+-written_\d+")


@dataclass(frozen=True)
class Master:
    """Everything is by grade id, in the order of the notebook. Solution cells hold their stubs."""

    cells: dict[str, Cell]
    questions: dict[str, GradedQuestion]
    grade_ids: dict[str, str]  # by the gradebook's own key for a graded cell or a solution cell
    kernelspec: dict[str, Any]
    own_tests: dict[str, str]  # the code that the instructor added, which only a kernel can run
    lang: str

    @property
    def functions(self) -> set[str]:
        return {name for question in self.questions.values() for name in question.points}

    @property
    def given_code(self) -> list[str]:
        """The cells that students may not change, other than tests."""
        roles = ((cell, cell["metadata"]["nbgrader"]) for cell in self.cells.values())
        return [
            cell["source"]
            for cell, role in roles
            if cell["cell_type"] == "code" and not role["grade"] and not role["solution"]
        ]


def read_master(notebook: Notebook, source: Path) -> Master | None:
    """None unless the notebook has a test cell of ours, or only our written answers."""
    points = {cell.name: cell.max_score for cell in [*notebook.grade_cells, *notebook.task_cells]}
    solutions = {cell.name for cell in notebook.solution_cells}
    tasks = {cell.name for cell in notebook.task_cells}
    position, lang = _order_and_language(source)
    cells, questions, own_tests = {}, {}, {}
    for cell in sorted(notebook.source_cells, key=lambda one: position.get(one.name, -1)):
        role = nbgrader_metadata(
            cell.name, solution=cell.name in solutions, points=points.get(cell.name)
        )
        role |= {"locked": cell.locked, "checksum": cell.checksum, "cell_type": cell.cell_type}
        if cell.name in tasks:
            role |= {"task": True, "grade": False}
        cells[cell.name] = new_cell(cell.cell_type, "", nbgrader=role) | {"source": cell.source}
        if role["grade"] and not role["solution"] and cell.cell_type == "code":
            question, added = split_test(cell.source)
            if question:
                questions[cell.name] = question
            if added or not question:
                own_tests[cell.name] = added
    if not questions and (own_tests or not any(map(_WRITTEN.fullmatch, solutions))):
        return None
    lang = next((question.lang for question in questions.values()), lang)
    keyed = [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]
    grade_ids = {cell.id: cell.name for cell in keyed}
    kernelspec = json.loads(notebook.kernelspec or "{}")
    return Master(cells, questions, grade_ids, kernelspec, own_tests, lang)


def _order_and_language(source: Path) -> tuple[dict[str, int], str]:
    """The gradebook keeps no order. It only decides where a deleted cell is put back."""
    try:
        notebook = json.loads(source.read_bytes())
    except (OSError, ValueError):
        return {}, "en"
    roles = (cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"])
    lang = notebook.get("metadata", {}).get("rectoverso", {}).get("lang", "en")
    return {role.get("grade_id"): index for index, role in enumerate(roles)}, lang
