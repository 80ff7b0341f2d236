"""Written answers, as students really type them."""

import json
import re

import pytest

from grader.bank.catalogue import Bank
from grader.classroom.prose import prose_by_question
from grader.display.mathematics.untrusted import prose_html
from grader.handouts.notebooks import practice_notebook
from grader.handouts.stubs import stub_file
from grader.language import speaking
from grader.outputs.written_answers import Answer, own_words, prompts

# As release 0.1.0 wrote it, with no place for the answer.
OLD_STUB = '''\
# ── Question 2 ────────
# The statement.
#
# Written answer (not checked automatically):
# Is it
# efficient?{}


def f(x):
    """The docstring."""
    # A step of the code.
    return 1 +


# ── Question 3 ────────
# Another statement.
'''
ANSWER = r"No: $\theta$ isn't reached."


def answer(*cells):
    return own_words(prose_by_question(cells).get(2, ""), ["Is it efficient?"]).text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "typed",
    [
        " {}",
        "\n# {}",
        "\n\n#{}",
        '\n"""\n    {}\n"""',
        "\nanswer = r'''{}'''",
        '\nwritten_2 = "{}"',
        '\nwritten_2 = r"""\n{}\n',
    ],
)
def test_a_script(typed, newline):
    text = OLD_STUB.format(typed.format(ANSWER)).replace("\n", newline)
    assert answer((text, True)) == ANSWER


def test_a_comment_that_names_another_question_stays_in_its_answer():
    text = OLD_STUB.format("\n# Yes.\n# Question 3 shows it.")
    assert answer((text, True)) == "Yes.\nQuestion 3 shows it."


def test_a_prompt_that_was_since_reworded_is_set_apart():
    prose = prose_by_question([(OLD_STUB.format(f"\n# {ANSWER}"), True)])[2]
    assert own_words(prose, ["Does it reach the bound?"]) == Answer(ANSWER, "Is it\nefficient?")


STATEMENT = "## Question 2\n\nThe statement.\n\n**Written answer.** Is it efficient?"
BLANK = "*Double-click here and write your answer.*"


@pytest.mark.parametrize(
    "cells",
    [
        [(STATEMENT, False), (ANSWER, False)],
        [(STATEMENT, False), (f"{BLANK}\n{ANSWER}", False)],
        [(STATEMENT, False), (BLANK, False), ("def f(x):\n    return 1", True), (ANSWER, False)],
        [(STATEMENT, False), (ANSWER, True)],
        [(STATEMENT, False), ("YOUR ANSWER HERE", False), (f"# {ANSWER}", True)],
        [(f"{STATEMENT}\n\n{ANSWER}", False), (BLANK, False)],
        [(f"### Q2. {ANSWER}", False)],
    ],
)
def test_a_notebook(cells):
    assert answer(*cells) == ANSWER


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_untouched_stub_holds_an_answer(language):
    for exercise in list(Bank())[::4]:
        with speaking(language):
            cells = json.loads(practice_notebook(exercise))["cells"]
            script = [(stub_file(exercise), True)]
        notebook = [("".join(cell["source"]), cell["cell_type"] == "code") for cell in cells]
        known = prompts(exercise)
        for found in map(prose_by_question, (script, notebook)):
            assert {own_words(found[n], known[n]) for n in known} <= {Answer("")}, exercise.id


def test_formulas_are_drawn_and_all_else_is_text():
    html = prose_html(
        r"$a<b$, \(c\), $$\frac{1}{2}$$ <img src=x> [a](javascript:b) $\frac{$ "
        r"$\href{javascript:b}{c}$ $\text{<b>}$ $\style{position:fixed}{d}$ $\hspace{999em}e$"
    )
    tags = set(re.findall(r"<(\w+)", html))
    assert {"math", "mfrac"} <= tags and all(tag[0] == "m" for tag in tags - {"span", "wbr"})
    assert not re.search(r'href=|style="p|999em"', html)
    assert r"[a](javascript:b) $\frac{$" in html
