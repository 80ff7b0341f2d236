"""An exercise as a Jupyter notebook, for practice or as the source of an nbgrader assignment."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from grader.bank.assigned import as_assigned
from grader.bank.assignment import Selection, Written
from grader.bank.exercise import Exercise
from grader.bank.signatures import Function
from grader.display.rendering import render
from grader.handouts.stubs import credit, function_stub, stub_header
from grader.language import current_language, tr

# Plain JSON rather than nbformat's nodes, whose import would double the time of `start`.
Cell = dict[str, Any]

KERNELSPEC = {"display_name": "Python 3", "language": "python", "name": "python3"}


def practice_notebook(exercise: Exercise) -> str:
    """The text of a notebook in the current language, the same at every call."""
    return Layout(Selection.whole(exercise)).text()


def new_cell(kind: str, source: str, **metadata: object) -> Cell:
    cell: Cell = {"cell_type": kind, "metadata": metadata, "source": source.strip("\n")}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def new_notebook(cells: Sequence[Cell], **metadata: object) -> dict[str, Any]:
    return {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": KERNELSPEC, "language_info": {"name": "python"}, **metadata},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


class Layout:
    """The order of the cells. A course changes what each kind of cell holds, and nothing else."""

    graded = False

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.exercise = as_assigned(selection)

    def text(self) -> str:
        cells = [cell | {"source": cell["source"].splitlines(True)} for cell in self._cells()]
        about = {"exercise": self.exercise.id, "lang": current_language()}
        notebook = new_notebook(cells, rectoverso=about)
        return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"

    def _cells(self) -> Iterator[Cell]:
        wording = self.exercise.wording()
        opening = render(
            "notebook/opening.md.j2",
            wording=wording,
            credit=credit(self.exercise),
            graded=self.graded,
        )
        yield self.given("opening", "markdown", opening)
        yield self.given("imports", "code", stub_header(self.exercise))
        for question in wording.questions:
            number = question.number
            functions = [one for one in self.selection.functions if one.question == number]
            statement = render("notebook/question.md.j2", question=question, functions=functions)
            yield self.given(f"q{number}", "markdown", statement)
            if functions:
                yield from self.functions(number, functions)
            # Last, as a written answer often discusses what the functions found.
            for written in (one for one in self.selection.written if one.question == number):
                prompt = f"**{tr('Written answer.', 'Réponse rédigée.')}** {question.written}"
                yield self.given(f"q{number}-prompt", "markdown", prompt)
                yield self.written_answer(written)

    def given(self, name: str, kind: str, source: str) -> Cell:
        return new_cell(kind, source)

    def written_answer(self, written: Written) -> Cell:
        prompt = tr(
            "*Double-click here and write your answer.*",
            "*Double-cliquez ici et rédigez votre réponse.*",
        )
        return new_cell("markdown", prompt)

    def functions(self, question: int, functions: Sequence[Function]) -> Iterator[Cell]:
        """A cell for each check, as a cell shows only its last value."""
        options = f'exercise="{self.exercise.id}", lang="{current_language()}"'
        for function in functions:
            yield new_cell("code", function_stub(self.exercise, function, in_a_cell=True))
            closed = ", closed_form=True" if function.closed_form else ""
            call = f"check({function.name}, {options}{closed})"
            yield new_cell("code", f"from grader import check\n\n{call}")
