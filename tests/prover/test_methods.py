import pytest

from tests.benchmarks import methods
from theorems.checking.proving import Attempt, Task
from theorems.notation import read_block
from theorems.prover import Effort, memory
from theorems.prover.statistics import TALLIES

SAMPLE = "integer n; random X[1..n]; given n >= 1; "
DOUBLE_SUM = "f(sum(sum(a[i, j], i, 1, n), j, 1, m)) == f(sum(sum(a[i, j], j, 1, m), i, 1, n))"


def searched(text):
    TALLIES.clear()
    memory.forget()
    effort = Effort(1_000_000)
    return Attempt(Task(read_block(text.replace("; ", "\n")).statement), effort).run(), effort


@pytest.mark.parametrize(
    ("method", "text"),
    [
        ("disjunction", "claim x <= 0 or log(1 + x) >= x - x^2/2"),
        ("congruence", f"function f; integer n, m; claim {DOUBLE_SUM}"),
        ("size by cases", "random X; given c > 0; claim E[X*indicator(abs(X) <= c)] < oo"),
        (
            "finite by cases",
            "independent X, Y, Z; given E[X] < oo, E[Y] < oo; claim E[if(Z > 0, X*Y, X)] < oo",
        ),
        (
            "impossible cases",
            SAMPLE + "claim P(sum(X[i], i, 1, n)/n > t) <= P(sup(X[i], i, 1, n) > t)",
        ),
    ],
)
def test_a_method_that_the_library_never_needs_proves_a_step_of_its_kind(method, text):
    assert searched(text)[0]
    assert TALLIES[method].successes


def test_work_is_put_down_to_one_method_only():
    _, effort = searched("given x >= 0; claim exp(x) >= 1 + x + x^2/2")
    assert TALLIES["derivative"].successes >= 1
    assert all(0 <= tally.successes <= tally.tries for tally in TALLIES.values())
    assert 0.9 * effort.spent < sum(tally.work for tally in TALLIES.values()) <= effort.spent


def test_the_benchmark_has_a_row_for_methods_tried_or_not(capsys):
    methods.main(["markov"])
    printed = capsys.readouterr().out
    assert "| approximants | 0 | 0 | 0 | 0.0% |" in printed
    assert "| body by body | 0 |" not in printed and "| body by body |" in printed
