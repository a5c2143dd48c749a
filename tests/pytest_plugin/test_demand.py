from functools import partial

from theorems.api.claims import check_all
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.notation import read_blocks
from theorems.pytest_plugin.demand import OnDemand


def test_a_block_is_checked_with_what_it_cites_and_nothing_else():
    text = "theorem a\n claim x^2 >= 0\ntheorem b\n claim 1 <= 2\ntheorem c\n claim y^2 >= -1 by a"
    runner = OnDemand(InProcess)
    check_all(read_blocks(text), Settings(), runner)
    assert [result.done() for result in runner.results] == [False, False, False]
    assert runner.results[2].result().verdict == "proved"
    assert [result.done() for result in runner.results] == [True, False, True]


def test_a_long_line_of_citations_runs_each_job_once_within_the_stack():
    runner, futures, runs = OnDemand(InProcess), [], []

    def job(position):
        runs.append(position)
        return futures[position - 1].result() + 1 if position else 0

    futures += [runner.start(partial(job, position)) for position in range(2000)]
    assert futures[-1].result() == 1999
    assert sorted(runs) == list(range(2000))
