import os
import signal
import sys
import threading
import time
from functools import partial

import pytest

from theorems.checking.workers import BadRequest, Interrupted, Workers


def test_a_hang_or_a_crash_costs_one_task():
    with Workers(1, preload="os") as workers:
        with pytest.raises(Interrupted, match="had been idle"):
            workers.run(partial(time.sleep, 600), timeout=0.2)
        with pytest.raises(Interrupted, match="crashed with exit code 7"):
            workers.run(partial(os._exit, 7), timeout=60)
        with pytest.raises(Interrupted, match="crashed with ZeroDivisionError"):
            workers.run(partial(divmod, 1, 0), timeout=60)
        assert workers.run(partial(divmod, 7, 2), timeout=60) == (3, 1)


def test_results_come_in_input_order():
    def job(k):
        time.sleep(0.02 * (k % 3 == 0))
        return k

    with Workers(2, preload="os") as workers:
        futures = (workers.start(partial(job, k)) for k in range(40))
        assert list(workers.in_order(futures)) == list(range(40))


def test_a_worker_that_dies_between_tasks_costs_none():
    with Workers(1, preload="os") as workers:
        first = workers.run(os.getpid, timeout=60)
        workers.workers[0].process.kill()
        workers.workers[0].process.wait()
        assert workers.run(os.getpid, timeout=60) != first


def test_a_worker_is_replaced_after_its_share_of_tasks(monkeypatch):
    monkeypatch.setattr("theorems.checking.workers.TASKS_FOR_A_WORKER", 2)
    with Workers(1, preload="os") as workers:
        a, b, c, d = (workers.run(os.getpid, timeout=1e9) for _ in range(4))
    assert a == b != c == d


def test_a_bad_request_is_no_crash():
    task = "from theorems.checking.workers import BadRequest; raise BadRequest('no such role')"
    with Workers(1, preload="os") as workers, pytest.raises(BadRequest, match="no such role"):
        workers.run(partial(exec, task), timeout=60)


@pytest.mark.parametrize("endless", ["while True: pass", "sum(range(10**15))"])
def test_a_task_that_computes_for_ever_is_stopped_in_python_or_in_c(endless):
    with Workers(1, preload="os") as workers:
        with pytest.raises(Interrupted, match="of processor time"):
            workers.run(partial(exec, endless), timeout=0.1)
        assert workers.run(partial(divmod, 7, 2), timeout=60) == (3, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_time_in_which_a_worker_is_kept_from_running_does_not_count():
    with Workers(1, preload="os") as workers:
        pid = workers.run(os.getpid, timeout=60)
        threading.Timer(1.5, os.kill, [pid, signal.SIGCONT]).start()
        held = "import os, signal; os.kill(os.getpid(), signal.SIGSTOP); sum(range(10**6))"
        assert workers.run(partial(exec, held), timeout=0.5) is None


def test_a_real_deadline_is_kept_on_request():
    workers = Workers(1, preload="os", wall_clock=True)
    with workers, pytest.raises(Interrupted, match="no answer within"):
        workers.run(partial(time.sleep, 600), timeout=0.01)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a worker's memory")
def test_a_task_that_takes_too_much_memory_costs_one_task():
    greedy = "import time; kept = b'x' * 10**8; time.sleep(600)"
    with Workers(1, preload="os", megabytes=lambda _: 80) as workers:
        with pytest.raises(Interrupted, match="80 MB of memory"):
            workers.run(partial(exec, greedy), timeout=60)
        assert workers.run(partial(divmod, 7, 2), timeout=60) == (3, 1)
