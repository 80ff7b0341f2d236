import json
import re
import shlex
import signal
import subprocess
import sys

import pytest

RIGHT = {"centre": "sum(x) / len(x)", "extent": "max(x) - min(x)"}


def test_a_pass_gives_its_statistic_and_bound(run, answer):
    answer("toy_first.py", **RIGHT)
    output = run("check", "work/toy_first.py", "--seed", 7).stdout
    for text in ("3/3", "largest gap = ", "(tolerance 0.001)", "seed 7"):
        assert text in output


def test_the_printed_seed_replays_a_failure(run, answer):
    answer("toy_first.py", centre="x[0]")
    output = run("check", "work/toy_first.py", status=1).stdout
    assert "centre(x=np.array([" in output
    assert "rectoverso hint toy_first 1" in output
    seed = re.search(r"seed (\d+)", output)[1]
    assert run("check", "work/toy_first.py", "--seed", seed, status=1).stdout == output


def test_the_suggested_hint_works_from_outside_the_folder(run, answer):
    answer("toy_first.py", centre="x[0]")
    run("start", "work", "--lang", "fr")
    suggested = re.search(r"rectoverso (hint .*)", run("check", "work", status=1).stdout)[1]
    assert "Additionnez." in run(*shlex.split(suggested)).stdout


def test_json_has_a_row_for_every_function_of_files_and_notebooks(run, work, answer):
    answer("renamed.py", centre="0", extent="1 / 0")
    run("start", "work", "toy_second", "--notebook")
    files = ["./work/renamed.py", "work/toy_second.ipynb"]
    document = json.loads(run("check", *files, "--json", "--seed", 0, status=1).stdout)
    assert (document["version"], document["seed"]) == (1, 0)
    assert [(row["file"], row["exercise"], row["status"]) for row in document["results"]] == [
        (files[0], "toy_first", "fail"),
        (files[0], "toy_first", "error"),
        (files[1], "toy_second", "todo"),
        (files[1], "toy_second", "todo"),
    ]


def test_a_folder_shows_progress_and_the_next_step(run, work, answer):
    (work / "notes.py").write_text("print('not an exercise')")
    answer("toy_second.py", centre=RIGHT["centre"])
    output = run("check", "work", status=1).stdout
    assert "toy_first" not in output
    assert "exercises 0/2, functions 1/4" in output
    assert "Next: write breadth in" in output

    answer("toy_first.py", **RIGHT)
    (work / "toy_second.py").unlink()
    output = run("check", "work").stdout
    assert "exercises 1/2, functions 2/4" in output
    assert "Next: rectoverso start work toy_second" in output


def test_a_misspelt_function_is_not_lost_among_the_unwritten(run, answer):
    answer("toy_first.py", center="0")
    assert "center" in run("check", "work", status=1).stdout


def test_an_unreadable_file_does_not_stop_the_others(run, work, answer):
    answer("toy_first.py", **RIGHT)
    (work / "toy_second.ipynb").write_text("{")
    result = run("check", "work", status=2)
    assert "toy_second.ipynb" in result.stderr
    assert "3/3" in result.stdout


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("work/toy_first", "Did you mean toy_first.py?"),
        ("work/toy_secnd.py", "Did you mean toy_second.py?"),
        ("work/empty", "There is no exercise"),
    ],
)
def test_an_unusable_path_is_explained(run, work, path, message):
    (work / "empty").mkdir()
    (work / "toy_secnd.py").touch()
    assert message in " ".join(run("check", path, status=2).stderr.split())


def test_a_students_text_stays_text(work, answer):
    raising = r"def fail(): raise ValueError('[red]a\x1b[2Jb\x9b\u202ec')"
    answer("toy_first.py", raising, centre="fail()")
    command = [sys.executable, "-m", "grader", "check", "toy_first.py"]
    output = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8").stdout
    assert "[red]a" in output
    assert "[2Jb" in output  # an escape sequence would have been stripped, or obeyed
    assert not {"\x1b", "\x9b", "\u202e"} & set(output)


@pytest.mark.skipif(sys.platform == "win32", reason="stops the command with SIGINT")
def test_watch_checks_each_save_on_the_same_data(work, answer):
    command = [sys.executable, "-m", "grader", "check", "--watch", "--json"]
    with subprocess.Popen(command, cwd=work, stdout=subprocess.PIPE) as watcher:
        try:
            before = json.loads(watcher.stdout.readline())
            answer(".draft", **RIGHT)
            (work / ".draft").replace(work / "toy_first.py")
            after = json.loads(watcher.stdout.readline())
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait(timeout=60) == 0
        finally:
            watcher.kill()
    assert [row["status"] for row in before["results"]] == ["todo"] * 4
    assert [row["status"] for row in after["results"]] == ["pass", "pass", "todo", "todo"]
    assert after["seed"] == before["seed"]
