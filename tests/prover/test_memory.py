import gc
import weakref

from theorems.checking.proving import Attempt, Task
from theorems.notation import read_block
from theorems.prover import Effort


def test_a_finished_search_frees_its_solver_without_the_collector():
    statement = read_block("theorem t\n  given x > -1\n  show log(1 + x) <= x").statement
    effort = Effort(1_000_000)
    solver = weakref.ref(effort.polynomials)
    gc.disable()
    try:
        assert Attempt(Task(statement), effort).run() is not None
        assert solver() is None
    finally:
        gc.enable()
