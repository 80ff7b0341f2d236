"""A missing translation fails here."""

import ast
import re
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

from grader.bank.catalogue import Bank
from grader.handouts.stubs import stub_file
from grader.language import speaking

ROOT = Path(__file__).parents[2]
ENGLISH = re.compile(
    r"\b(the|and|of|with|is|are|your|you|than|that|this|it|returns|returned|hints?|seed)\b(?![_(=])",
    re.IGNORECASE,
)


def english_in(text):
    """Common English words, outside code and formulas."""
    return ENGLISH.findall(
        re.sub(r"`[^`]*`|\$[^$]*\$|rectoverso \w+|--[\w-]+|\{[^{}]*\}", "", text)
    )


def faults(english, french):
    """Each side is its literal text and its number of placeholders."""
    (english, english_slots), (french, french_slots) = english, french
    if english_slots != french_slots:
        yield "the placeholders differ"
    if not english_slots and bool(english.strip()) != bool(french.strip()):
        yield "one side is empty"
    if words := english_in(french):
        yield f"English in the French: {words}"


def side(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "{}".join(part.value for part in parts if isinstance(part, ast.Constant))
    slots = {ast.unparse(part.value) for part in parts if isinstance(part, ast.FormattedValue)}
    return text, len(slots | set(re.findall(r"\{[a-z_]{2,}\}", re.sub(r"\$[^$]*\$", "", text))))


def python_faults(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("tr", "Text"):
            sides = [*call.args, *(keyword.value for keyword in call.keywords)]
            if all(isinstance(one, ast.Constant | ast.JoinedStr) for one in sides):
                yield from (f"line {call.lineno}: {fault}" for fault in faults(*map(side, sides)))


@pytest.mark.parametrize(
    "call", ['tr("a", "")', 'Text(f"{n} calls", "appels")', 'tr("It is off.", "It is off.")']
)
def test_a_missing_translation_is_noticed(call):
    assert list(python_faults(call))


@pytest.mark.parametrize("folder", ["grader", "exercises", "solutions"])
def test_both_sides_of_every_message_agree(folder):
    found = [
        f"{path}, {fault}"
        for path in (ROOT / folder).rglob("*.py")
        for fault in python_faults(path.read_bytes())
    ]
    assert found == []


def test_both_sides_of_every_message_in_a_template_agree():
    found = [
        f"{path}, line {call.lineno}: {fault}"
        for path in (ROOT / "templates").rglob("*.j2")
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call)
        if getattr(call.node, "name", "") == "tr"
        and all(isinstance(argument, nodes.Const) for argument in call.args)
        for fault in faults(*((one.value, one.value.count("%")) for one in call.args))
    ]
    assert found == []


@pytest.mark.parametrize("exercise", list(Bank()), ids=lambda exercise: exercise.id)
def test_no_english_is_left_in_an_exercise(exercise):
    assert english_in((exercise.folder / "fr.md").read_text(encoding="utf-8")) == []
    with speaking("fr"):
        assert english_in(stub_file(exercise)) == []
        assert english_in("\n".join(str(check.claim) for check in exercise.checks.values())) == []


def test_no_english_is_left_in_verdicts_or_commands(run, tmp_path, monkeypatch):
    outputs = [run("start", "travail", "pareto_review", "--lang", "fr").output]
    monkeypatch.chdir("travail")
    with Path("pareto_review.py").open("a", encoding="utf-8") as file:
        file.write("def ml_mse(theta, n): return theta\ndef unbiased(x, u): return x\n")
    outputs += [
        run("check", status=1).output,
        run("check", "absent.py", status=2).output,
        run("show", "pareto_review").output,
        run("hint", "pareto_review").output,
        run("list").output,
    ]
    assert "Problème :" in outputs[1]
    assert english_in("\n".join(outputs)) == []


def test_no_english_is_left_in_the_pages(run, bank, tmp_path):
    run("site", "pages", "--lang", "fr", "--bank", bank, "--no-builtin")
    for page in (tmp_path / "pages").iterdir():
        html = page.read_text(encoding="utf-8")
        assert '<html lang="fr">' in html
        assert english_in(re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", html)) == []
