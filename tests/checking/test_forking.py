"""Workers that are copies of their parent. pytest is too large to fork, so these run programs."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
START = """
import os, sys, threading, time
from functools import partial
from theorems.checking.forking import Fork
from theorems.checking.workers import Interrupted, Pool
pool = Pool(1, "os", megabytes=lambda _: 80, forking=True)
def run(code, timeout=60):
    try:
        return pool.run(partial(eval, code), timeout)
    except Interrupted as error:
        return error
    finally:
        while len(os.listdir("/proc/self/task")) > threading.active_count():
            time.sleep(0.01)
"""


def printed(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_a_fork_has_the_limits_of_any_worker():
    program = """
for code in ["sum(range(10**15))", "(b'x' * 10**8, time.sleep(600))", "os._exit(7)", "1 + 1"]:
    code = code.replace("time.", "__import__('time').")
    print(run(code, 0.1 if "sum" in code else 60), type(pool.workers[0].process) is Fork)
"""
    endless, greedy, crashed, easy = printed(START + program)
    assert endless.endswith("of processor time: raise --timeout True")
    assert greedy.endswith("80 MB of memory True")
    assert crashed.endswith("exit code 7 True")
    assert easy == "2 True"


def test_a_fork_keeps_no_file_of_its_parent_open_and_repeats_no_output():
    program = """
sys.stdout = open(1, "w", closefd=False)
print("once")
reading, writing = os.pipe()
run("1")
os.close(writing)
print(os.read(reading, 1))
"""
    assert printed(START + program) == ["once", "b''"]


def test_a_process_with_threads_starts_a_new_python():
    program = """
threading.Thread(target=time.sleep, args=[600], daemon=True).start()
print(run("1 + 1"), type(pool.workers[0].process) is Fork)
"""
    assert printed(START + program) == ["2 False"]


def test_an_easy_search_does_without_numpy_and_the_library():
    program = """
import sys
from theorems.api.claims import check_all, read_claim
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
for claim in ("1 + x <= exp(x)", "random X\\nclaim E[2*X + 1] == 2*E[X] + 1"):
    print(next(check_all(read_claim(claim, [], []), Settings(), InProcess())).verdict)
print([name for name in ("numpy", "scipy", "sympy", "theorems.library") if name in sys.modules])
"""
    assert printed(program) == ["proved", "proved", "[]"]


def test_the_command_imports_nothing_slow_for_the_worker_or_for_other_commands():
    program = """
import sys
from theorems.cli import main
sys.argv[1:] = ["check", "1 + x <= exp(x)"]
try:
    main()
finally:
    slow = "numpy z3 sympy watchfiles markdown_it theorems.library theorems.prover.search".split()
    print([name for name in slow if name in sys.modules])
"""
    assert printed(program) == ["proved      1 + x <= exp(x)", "[]"]
