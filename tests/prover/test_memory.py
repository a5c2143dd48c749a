import gc
import weakref

from theorems.checking.proving import Attempt, Task
from theorems.notation import read_block
from theorems.prover import Effort, memory


def test_a_finished_search_frees_its_solver_without_the_collector():
    statement = read_block("theorem t\n  given x > -1\n  show log(1 + x) <= x").statement
    effort = Effort(1_000_000)
    solver = weakref.ref(effort.solver)
    gc.disable()
    try:
        assert Attempt(Task(statement), effort).run() is not None
        assert solver() is None
    finally:
        gc.enable()


def test_forgetting_lets_go_of_what_was_remembered():
    made = memory.remembered(lambda _: Effort(0))
    kept = weakref.ref(made(1))
    assert made(1) is kept()
    memory.forget()
    assert kept() is None


def test_a_remembered_answer_costs_the_work_that_it_first_took():
    def spent_on(claim):
        effort = Effort(1_000_000)
        assert effort.follows([], read_block(f"claim {claim}").statement.conclusions[0], 10_000)
        return effort.spent, effort.solver.work

    memory.forget()
    first, steps = spent_on("2*x*y <= x^2 + y^2")
    assert steps > 0
    assert spent_on("2*u*v <= u^2 + v^2") == (first, 0)


def test_a_search_leaves_the_collector_as_it_found_it():
    before = gc.get_threshold()
    with memory.seldom_collected():
        assert gc.get_threshold() > before
    assert gc.get_threshold() == before
