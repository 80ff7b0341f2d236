"""A loop, crash or blow-up costs one function, with the fork server and without it."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from grader.calls import Formula
from grader.running.limits import Limits
from grader.running.submission import Submission
from grader.running.workers import Workers

GOOD = "def f(x):\n    return x.mean()\n"


def submit(*cells):
    return Submission.from_cells(cells, "work")


@pytest.fixture(scope="module", params=["native", "portable"])
def either(request, short_limits):
    with Workers(False, limits=short_limits, portable=request.param == "portable") as workers:
        yield workers


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n  try: sum(range(99))\n  except BaseException: pass", "of computing"),
        ("time.sleep(1000)", "sleeping or waiting"),
        ("os._exit(0)", "status 0"),
        ("__import__('ctypes').string_at(0)", "crashed"),
        ("keep.append(b'1' * 2**27); time.sleep(1000)", "out of memory"),
        ("[os.write(fd, b'junk' * 99) for fd in (3, 4)[os.path.exists('/dev/fd/4'):]]", "channel"),
    ],
)
def test_an_accident_costs_only_its_function(either, calls, body, words):
    with either.load(submit(f"import os, time\nkeep = []\ndef bad(x):\n {body}", GOOD)) as callee:
        failure = callee.call("bad", calls)
        assert (failure.status, failure.crashed) == ("error", True)
        assert words in failure.reason
        assert callee.call("f", calls) == [2, 6]


def test_a_submission_has_one_process_and_a_scratch_folder(either, calls):
    code = "import os\nopen('mine', 'w')\ndef f(x): return os.getpid(), len(os.listdir())\ng = f"
    with either.load(submit(code)) as callee:
        (pid, files), _ = callee.call("f", calls)
        assert callee.call("g", calls)[0].tolist() == [pid, 1] == [pid, files]
        worker = psutil.Process(int(pid))
        scratch = worker.cwd()
    worker.wait(60)
    with either.load(submit(GOOD)) as callee:
        callee.call("f", calls)
    assert not os.path.exists(scratch)  # noqa: PTH110


def test_formulas_and_generators_arrive_fresh(either):
    shift = 2.0
    formula = Formula("exp(t) + 2", lambda t: np.exp(t) + shift)
    calls = [(formula, np.random.default_rng(5))] * 2
    with either.load(submit("def f(g, rng): return g(0) + rng.random()")) as callee:
        assert callee.call("f", calls) == [3 + np.random.default_rng(5).random()] * 2


def test_a_generator_does_not_bring_its_seed(workers):
    code = (
        "def f(rng): return rng.bit_generator.seed_seq.entropy == 5, rng.spawn(1)[0].random() < 1"
    )
    with workers.load(submit(code)) as callee:
        assert callee.call("f", [(np.random.default_rng(5),)])[0].tolist() == [0, 1]


@pytest.mark.parametrize("slow", ["while True: pass", "time.sleep(1000)", "b = [0] * 10**10"])
def test_a_long_top_level_statement_runs_once(impatient, calls, tmp_path, slow):
    log = tmp_path / "log"
    cells = [
        f"import os, time\nif True:\n    open({str(log)!r}, 'a').write('.')\n    {slow}",
        "k = 1\ndef f(x): return k * x.mean()\ndef bad(x): os._exit(1)",
    ]
    with impatient.load(submit(*cells)) as callee:
        assert callee.call("bad", calls).crashed
        assert callee.call("f", calls) == [2, 6]
    assert log.read_text() == "."


def test_many_long_statements_do_not_add_up(run, impatient):
    assert run("while True: pass\n" * 500, "k = 1\ndef f(x): return k", on=impatient) == [1, 1]


def test_a_table_that_a_function_needs_gets_more_time_than_a_simulation(run):
    slow = """
        import time
        table = []
        def fill():
            start = time.process_time()
            while time.process_time() < start + 0.3: pass
            table.append(4)
        fill()
        def f(x): return table[0]
    """
    with Workers(False, limits=Limits(other_seconds=0)) as workers:
        assert run(slow, on=workers) == [4, 4]


def test_a_table_left_unfinished_is_named_as_the_cause(run, impatient):
    failure = run("t = []\nwhile True: t.clear()\ndef f(x): return t[0]", on=impatient)
    assert "line 2, `while True: t.clear()`: It was stopped" in failure.reason


def test_slow_imports_are_not_counted(run, impatient):
    assert run("def f(x):\n    import scipy.stats\n    return 1", on=impatient) == [1, 1]


def test_only_what_is_imported_is_preloaded(run):
    with Workers(False) as workers:
        assert run("import sys\nf = lambda x: 'scipy' in sys.modules", on=workers) == [0, 0]


def test_the_default_limits_leave_room_for_slow_honest_answers():
    limits = Limits()
    assert limits.for_calls(200) >= 1.5 * 200 * 0.02
    assert limits.for_calls(10**4) >= 1.5 * 10**4 * 0.001
    assert limits.for_calls(10**9) + limits.needed_seconds <= 30


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_waiting_for_a_processor_is_not_counted(run, impatient):
    core = min(os.sched_getaffinity(0))
    # Linux may share a core among sessions rather than processes, and then ignores niceness.
    spin = [sys.executable, "-c", "while True: pass"]
    hogs = [subprocess.Popen(spin, start_new_session=True) for _ in range(5)]
    starved = f"""
        import os, time
        def f(x):
            os.sched_setaffinity(0, [{core}])
            end = time.monotonic() + 0.3
            while time.monotonic() < end: pass
            return 1
    """
    try:
        for hog in hogs:
            os.sched_setaffinity(hog.pid, [core])
        assert run(starved, on=impatient) == [1, 1]  # twice the limit, in wall time
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def test_a_function_meets_the_same_state_whatever_ran_before(workers, calls):
    code = """import numpy as np
def g(x):
    np.seterr(all="raise"); np.random.seed(1)
    return 0
def f(x): return np.random.rand() + np.exp(-1e4)
"""
    with workers.load(submit(code)) as callee:
        alone = callee.call("f", calls)
        callee.call("g", calls)
        assert callee.call("f", calls) == alone


def test_threads_share_workers_without_mixing_answers(workers, calls):
    def answer(number):
        with workers.load(submit(f"def f(x): return {number}")) as callee:
            return callee.call("f", calls)[0]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(answer, range(24))) == list(range(24))


def test_large_arguments_and_answers_pass(workers):
    x = np.arange(10.0**6)
    with workers.load(submit("def f(x): return x")) as callee:
        assert np.array_equal(callee.call("f", [(x,)])[0], x)


@pytest.mark.skipif(sys.platform != "linux", reason="the fork server")
def test_a_fork_server_that_dies_is_replaced(calls):
    with Workers(False) as workers:
        with workers.load(submit("import os\nf = lambda x: os.getppid()")) as callee:
            server = psutil.Process(int(callee.call("f", calls)[0]))
        server.send_signal(signal.SIGKILL)
        os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
        with workers.load(submit(GOOD)) as callee:
            assert callee.call("f", calls) == [2, 6]


@pytest.mark.parametrize("portable", [False, True])
def test_no_worker_outlives_a_grader_that_is_killed(portable, tmp_path):
    script = f"""
from grader.running.submission import Submission
from grader.running.workers import Workers
work = Submission.from_cells(["import os\\nf = os.getpid\\ndef g():\\n  while True: pass"], "work")
with Workers(False, portable={portable}) as workers, workers.load(work) as callee:
    print(int(callee.call("f", [()])[0]), flush=True)
    callee.call("g", [()])
"""
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], stdout=-1, env=environment) as grader:
        worker = psutil.Process(int(grader.stdout.readline()))
        grader.kill()
    deadline = time.monotonic() + 60
    with pytest.raises(psutil.NoSuchProcess):
        while time.monotonic() < deadline:
            if worker.status() == psutil.STATUS_ZOMBIE:  # a container may have nobody to reap it
                raise psutil.NoSuchProcess(worker.pid)
            time.sleep(0.02)


def test_a_worker_kept_ready_serves_one_submission(either, calls):
    work = submit("import os, sys\ndef f(x): return os.getpid(), 'fractions' in sys.modules")
    either.keep_ready({"fractions", "cloudpickle"}, calls)
    answers = []
    for _ in range(2):
        with either.load(work) as callee:
            answers.append(callee.call("f", calls)[0])
    assert answers[0][1]
    assert answers[0][0] != answers[1][0]
