"""What the notebooks of every exercise hold, before and after nbgrader's release."""

import ast
import json

import nbformat
import pytest
from nbgrader.preprocessors import ClearSolutions
from nbgrader_courses import EXERCISE, FILE, SOLUTIONS, Notebook

from grader.bank.assignment import Selection
from grader.bank.catalogue import Bank
from grader.bank.reference_code import function_bodies
from grader.bank.solutions import Solutions
from grader.handouts.notebooks import practice_notebook
from grader.language import speaking
from grader.outputs.nbgrader.source import SourceLayout

every_exercise = pytest.mark.parametrize("exercise", list(Bank()), ids=lambda one: one.id)


def source(exercise, solutions):
    layout = SourceLayout(
        Selection.whole(exercise), solutions, None, ("BEGIN SOLUTION", "END SOLUTION")
    )
    return nbformat.reads(layout.text(), as_version=4)


@every_exercise
def test_a_practice_notebook_holds_the_whole_exercise(exercise):
    with speaking("fr"):
        text, wording = practice_notebook(exercise), exercise.wording()
        assert text == practice_notebook(exercise)
    nbformat.validate(json.loads(text))
    cells = [cell.source for cell in nbformat.reads(text, as_version=4).cells]
    whole = "\n".join(cells)
    for question in wording.questions:
        assert question.statement in whole
        assert all(f"</summary>\n\n{hint}\n\n<" in whole for hint in question.hints)
    assert whole.count("Double-cliquez") == sum(bool(one.written) for one in wording.questions)
    for function in exercise.functions:
        assert f"def {function.name}{function.signature}:" in whole.replace('"', "")
        assert f'check({function.name}, exercise="{exercise.id}", lang="fr")' in whole


@every_exercise
def test_a_release_is_the_same_with_solutions_and_without(exercise):
    full, bare = source(exercise, SOLUTIONS), source(exercise, None)
    assert full != bare
    for cell in full.cells:
        if cell.cell_type == "code":
            compile(cell.source, exercise.id, "exec")
    assert ClearSolutions().preprocess(full, {})[0] == ClearSolutions().preprocess(bare, {})[0]


def test_model_answers_are_in_the_source_alone(released):
    answer = Solutions(SOLUTIONS, EXERCISE).model_answer(6)
    assert Notebook(released / "source" / "ps1" / FILE)["written_6"]["source"] == answer
    release = Notebook(released / "release" / "ps1" / FILE)
    assert release["written_6"]["source"] == "YOUR ANSWER HERE"
    (definition,) = ast.parse(release["def-ml"]["source"]).body
    assert list(map(ast.unparse, definition.body[1:])) == ["raise NotImplementedError()"]


def test_a_reference_takes_its_helpers_and_no_others_into_its_body(tmp_path):
    (tmp_path / "one.py").write_text(
        "import math\nimport os\nTWO = 2\nx = 'unrelated'\n"
        "def root(x): return math.sqrt(TWO * x)\n"
        "def asked(x):\n    'Docstring.'\n    return root(x)\n"
    )
    body = function_bodies(Solutions(tmp_path, "one"), {"asked"})["asked"]
    names = {}
    exec(f"def asked(x):\n{body}", names)
    assert names["asked"](8) == 4
    assert "import os" not in body
