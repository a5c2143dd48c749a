import os
import time
from functools import partial

import pytest

from theorems.checking.workers import Interrupted, Workers


def test_a_hang_or_a_crash_costs_one_task():
    with Workers(1) as workers:
        with pytest.raises(Interrupted, match="no answer within"):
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

    with Workers(2) as workers:
        futures = (workers.start(partial(job, k)) for k in range(40))
        assert list(workers.in_order(futures)) == list(range(40))
