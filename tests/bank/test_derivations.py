import pytest

from grader.bank.solutions import Derivation, Solutions
from grader.errors import AuthoringError
from grader.language import speaking


def solutions(folder, **texts):
    hidden = Solutions(folder, "one")
    for name, text in texts.items():
        path = hidden.written_file if name == "written" else hidden.worked_file(name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    return hidden


def test_the_model_answer_is_the_part_set_apart_or_else_the_whole(tmp_path):
    hidden = solutions(
        tmp_path, en="## Question 1\nAll.\n## Question 2\nSteps.\n### Written answer\nProse.\n"
    )
    assert [hidden.model_answer(number) for number in (1, 2, 3)] == ["All.", "Prose.", ""]


def test_a_question_missing_in_one_language_comes_in_the_other(tmp_path):
    hidden = solutions(
        tmp_path, en="## Question 1\nYes.\n## Question 2\nNo.", fr="## Question 1\nOui."
    )
    assert hidden.model_answer(1) == "Yes."
    with speaking("fr"):
        assert [hidden.model_answer(1), hidden.model_answer(2)] == ["Oui.", "No."]


def test_a_file_of_model_answers_alone_completes_the_derivations(tmp_path):
    written = "## Notes\nMine.\n## Question 1\nProse.\n### Scale\n1 point.\n## Question 2\nMore."
    assert solutions(tmp_path, written=written, en="## Question 1\nSteps.").derivations() == {
        1: Derivation("Steps.", "Prose.\n### Scale\n1 point."),
        2: Derivation("", "More."),
    }


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        ("## Q1\nSteps.", "as '## Question N'"),
        ("## Question 1\nA.\n## Question 1\nB.", "keep one"),
        ("## Question 1\n### Writen answer\nB.", "### Written answer"),
    ],
)
def test_no_text_is_lost_to_a_wrong_heading(tmp_path, text, repair):
    with pytest.raises(AuthoringError, match=repair):
        solutions(tmp_path, en=text).derivations()
