import inspect
import json

import pytest

from grader.bank.catalogue import Bank
from grader.handouts.stubs import stub_file
from grader.language import LANGUAGES, speaking


def functions_of(stub):
    names = {}
    exec(stub, names)
    return {name: value for name, value in names.items() if inspect.isfunction(value)}


@pytest.mark.parametrize("exercise", list(Bank()), ids=lambda exercise: exercise.id)
def test_every_stub_runs_is_credited_and_answers_nothing(exercise):
    for language in LANGUAGES:
        with speaking(language):
            stub = stub_file(exercise)
        if exercise.about.is_original:
            assert "Written for this bank" in stub or "Rédigé pour cette banque" in stub
        else:
            assert "Olivier Rioul" in stub or "Anne Sabourin" in stub
        assert "import grader" not in stub and "from grader" not in stub
        functions = functions_of(stub)
        assert functions.keys() == {function.name for function in exercise.functions}
        for function in exercise.functions:
            with pytest.raises(NotImplementedError):
                functions[function.name](*function.parameters)


def test_a_stub_can_be_solved_alone(work):
    stub = (work / "toy_first.py").read_text(encoding="utf-8")
    for text in (
        "# Observe X₁",
        "# Estimate the extent.",
        "# Say why",
        "rectoverso hint toy_first",
    ):
        assert text in stub
    assert "Add them up" not in stub
    assert " ".join(functions_of(stub)["centre"].__doc__.split()) == (
        'The mean (1/n) ∑ᵢ xᵢ, in "quotes", """triple quotes""" and `a\\backslash`, "end"'
    )


def test_start_never_overwrites(run, work):
    (work / "toy_first.py").write_text("mine")
    (work / "toy_second.py").unlink()
    assert "kept: toy_first.py" in run("start", work).stdout
    assert (work / "toy_first.py").read_text() == "mine"
    assert (work / "toy_second.py").is_file()


def test_a_wrong_id_writes_nothing(run, tmp_path):
    run("start", "work", "pareto_review", "nothing", status=2)
    assert not (tmp_path / "work").exists()


def test_a_folder_that_cannot_be_made_gets_a_message(run, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in run("start", "file/work", "pareto_review", status=2).stderr


def test_a_folder_remembers_its_language_and_bank(run, bank, tmp_path, monkeypatch):
    run("start", "travail", "toy_first", "--lang", "fr", "--bank", bank)
    run("start", "travail", "toy_second", "--notebook")
    notebook = json.loads((tmp_path / "travail/toy_second.ipynb").read_text(encoding="utf-8"))
    assert "Jouet" in notebook["cells"][0]["source"][0]
    monkeypatch.chdir("travail")
    assert "Additionnez." in run("hint", "toy_first").stdout
    assert "Add them up." in run("hint", "toy_first", "--lang", "en").stdout


def test_a_bank_inside_the_folder_moves_with_it(run, bank, tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    run("start", "old", "toy_first", "--bank", bank.rename(tmp_path / "old/bank"))
    monkeypatch.chdir((tmp_path / "old").rename(tmp_path / "new"))
    assert "Toy" in run("show", "toy_first").stdout


@pytest.mark.parametrize("text", ["lang = fr", 'lang = "de"', "bank = 3", 'bank = "gone"', "a = 1"])
def test_damaged_settings_are_named(run, tmp_path, text):
    (tmp_path / "rectoverso.toml").write_text(text)
    assert "rectoverso.toml" in run("list", status=2).stderr
