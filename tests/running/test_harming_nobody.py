"""The scratch folder's quota and removal, and faults of the machine."""

import multiprocessing
import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from grader.running import scratch
from grader.running.limits import MIB, SCRATCH_BYTES, SCRATCH_FILES, Limits
from grader.running.submission import Submission
from grader.running.workers import Workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the fork server")

HEADER = "import itertools, os, tempfile, time\nimport numpy as np\nkeep = []\n"
SAVES = "def saves(x):\n    np.save('x.npy', x)\n    return np.load('x.npy').mean()\n"
FAMILY = "def family(x): return os.getpid(), os.getppid()\n"
HOGS = {
    "many large files": "open(str(i), 'wb').write(bytes(2**20))",
    "one growing file": "open('log', 'ab').write(bytes(2**20))",
    "empty files": "open(str(i), 'w').close()",
    "nested folders": "os.mkdir('a', 0o300); os.chdir('a')",
    "long paths": "os.mkdir('a' * 250); os.chdir('a' * 250)",
    "unlinked files": "keep.append(tempfile.TemporaryFile()); keep[-1].write(bytes(2**20))",
    "memory maps": "np.memmap(str(i), 'u1', 'w+', shape=2**22)[:] = 1",
}


def submit(*cells):
    return Submission.from_cells([HEADER, SAVES, FAMILY, *cells], "work")


def family(callee, calls):
    return [psutil.Process(int(pid)) for pid in callee.call("family", calls)[0]]


@pytest.fixture(scope="module")
def unconfined():
    with Workers(False) as workers:
        yield workers


@pytest.mark.parametrize("confined", [True, False])
@pytest.mark.parametrize("hog", HOGS)
def test_the_quota_costs_only_the_function_that_passes_it(request, calls, hog, confined):
    steps = SCRATCH_FILES + 50 if hog in ("empty files", "nested folders", "long paths") else 40
    work = submit(f"def hog(x):\n  for i in range({steps}):\n    {HOGS[hog]}\n  return 1")
    with request.getfixturevalue("workers" if confined else "unconfined").load(work) as callee:
        failure = callee.call("hog", calls[:1])
        assert (failure.status, failure.crashed) == ("error", True)
        assert "32 MiB in 1000 files" in failure.reason
        assert callee.call("saves", calls) == [2, 6]


def test_the_quota_is_never_passed_on_the_disk(workers, calls, monkeypatch):
    hog = f"def hog(x):\n  for i in itertools.count():\n    {HOGS['many large files']}"
    with workers.load(submit(hog)) as callee:
        folder = Path(family(callee, calls)[0].cwd())
        worker = callee._top.start().worker
        ending, sizes = worker.stop, []
        measure = lambda: sizes.extend(path.stat().st_size for path in folder.iterdir())  # noqa: E731
        monkeypatch.setattr(worker, "stop", lambda: (measure(), ending()))
        callee.call("hog", calls)
    assert sum(sizes) == SCRATCH_BYTES


def test_room_that_is_given_back_can_be_used_again(workers):
    code = """def f(size):
    with tempfile.TemporaryFile() as file, open(os.devnull, "wb") as sink:
        return file.write(bytes(size)) + 0 * sink.write(bytes(2 * size))"""
    sizes = [20 * MIB] * 3 + [1] * SCRATCH_FILES
    with workers.load(submit(code)) as callee:
        assert callee.call("f", [(size,) for size in sizes]) == sizes


def test_a_folder_is_removed_however_deep_and_closed(tmp_path, monkeypatch):
    outside = tmp_path / "outside"
    outside.mkdir(0o750)
    (outside / "kept").touch()
    with scratch.temporary_folder(str(tmp_path)) as folder:
        monkeypatch.chdir(folder)
        Path("link").symlink_to(outside)
        for _ in range(1500):
            Path("inner").mkdir(0o300)
            os.chdir("inner")
    assert sorted(tmp_path.rglob("*")) == [outside, outside / "kept"]
    assert outside.stat().st_mode & 0o777 == 0o750


def test_what_a_killed_run_left_is_removed_by_the_next_but_not_what_is_in_use(tmp_path):
    script = "import os, sys; from grader.running.scratch import temporary_folder as held\n"
    script += "with held(sys.argv[1]) as folder: (folder / 'work').touch(); os._exit(0)"
    with scratch.temporary_folder(str(tmp_path)) as in_use:
        subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
        assert len(list(tmp_path.iterdir())) == 2
        with scratch.temporary_folder(str(tmp_path)) as another:
            assert set(tmp_path.iterdir()) == {in_use, another}


@pytest.mark.parametrize("where", ["def f(x): return saves(x)", "m = saves(np.ones(1)); f = saves"])
def test_a_full_disk_is_waited_out_and_is_never_a_mark(workers, calls, monkeypatch, where):
    full, real = SimpleNamespace(f_bavail=0, f_frsize=4096), os.statvfs
    monkeypatch.setattr(workers, "limits", Limits(pauses=(0, 0)))
    states = [full, full]
    monkeypatch.setattr(os, "statvfs", lambda path: states.pop() if states else real(path))
    with workers.load(submit(where)) as callee:
        assert callee.call("f", calls) == [2, 6]
    monkeypatch.setattr(os, "statvfs", lambda path: full)
    with workers.load(submit(where)) as callee:
        failure = callee.call("f", calls)
    assert failure.status == "grader_error"
    assert "is full" in failure.reason


def test_a_write_that_the_disk_refuses_is_no_mark_either(unconfined, calls, monkeypatch):
    monkeypatch.setattr(unconfined, "limits", Limits(pauses=(0,)))
    with unconfined.load(submit("def f(x): os.write(os.open('/dev/full', 1), b'1')")) as callee:
        assert callee.call("f", calls).status == "grader_error"
        assert callee.call("saves", calls) == [2, 6]


@pytest.mark.parametrize("victim", ["worker", "server"])
def test_a_process_killed_from_outside_costs_nothing(workers, calls, victim):
    with workers.load(submit("def f(x): time.sleep(0.1); return 1")) as callee:
        killer = threading.Timer(0.05, family(callee, calls)[victim == "server"].kill)
        killer.start()
        assert callee.call("f", calls) == [1, 1]
        killer.join()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_of_the_grader_replaces_a_dead_server(calls, tmp_path, monkeypatch):
    def job():
        with workers.load(submit()) as callee:
            sys.exit(callee.call("saves", calls) != [2, 6])

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with Workers(False) as workers:
        with workers.load(submit()) as callee:
            family(callee, calls)[1].kill()
        [abandoned] = tmp_path.iterdir()
        fork = multiprocessing.get_context("fork").Process(target=job)
        fork.start()
        fork.join()
    assert (fork.exitcode, abandoned.exists()) == (0, False)
