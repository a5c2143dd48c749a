"""Ctrl-C, `kill`, a crashed worker and a closed pipe, on real processes."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from theorems.exercises import bundled

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
LONG = "".join(f"theorem t{k}\n claim cosh(x) <= exp(x^2/2) + {k}\n" for k in range(500))
COMMANDS = {
    "check": ["check", "long.thm", "--jobs=2"],
    "verify": ["verify", "--jobs=2"],
    "loss": ["loss", "abs(1 - t)^5"],
    "docs": ["docs", "site", "long.thm", "--jobs=2"],
}


def eventually(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.1)
    pytest.fail("it never happened")


def processes():
    """The id, parent, group and command line of each living process."""
    line = ["ps", "-Aww", *(f"-o{key}=" for key in ("pid", "ppid", "pgid", "stat", "args"))]
    rows = (row.split(None, 4) for row in subprocess.check_output(line).splitlines())
    return [(int(a), int(b), int(c), args) for a, b, c, state, args in rows if state[:1] != b"Z"]


class Running(subprocess.Popen):
    def members(self):
        return {pid: args for pid, _, group, args in processes() if group == self.pid}

    def workers(self):
        assert self.poll() is None, self.communicate()
        return [pid for pid, parent, _, _ in processes() if parent == self.pid]

    def press_ctrl_c(self):
        os.killpg(self.pid, signal.SIGINT)

    def ending(self):
        """The exit code, once no worker is left and nothing has complained."""
        self.out, self.err = self.communicate(timeout=120)
        assert b"Traceback" not in self.err
        eventually(lambda: not self.members())
        return self.returncode


@pytest.fixture
def start(tmp_path):
    (tmp_path / "long.thm").write_text(LONG)
    started = []

    def run(*args, python=("-m", "theorems")):
        process = Running(
            [sys.executable, *python, *args],
            cwd=tmp_path,
            bufsize=0,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        return process

    yield run
    for process in started:
        if process.members():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("command", COMMANDS)
def test_ctrl_c_while_a_worker_starts_leaves_nothing(start, tmp_path, command):
    process = start(*COMMANDS[command])
    eventually(process.workers)
    process.press_ctrl_c()
    assert (process.ending(), process.err) == (130, b"")
    assert os.listdir(tmp_path) == ["long.thm"]


@pytest.mark.parametrize("module", ["click", "flint"])
def test_ctrl_c_during_an_import_gives_no_traceback(start, module):
    program = f"""
import signal, sys
from theorems.cli import main
def interrupt(event, args):
    if event == "import" and args[0] == "{module}":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
main()
"""
    process = start("check", "x^2 >= 0", python=("-c", program))
    assert (process.ending(), process.err) == (130, b"")


@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_run_that_is_stopped_leaves_whole_lines_and_no_certificate(start, tmp_path, name, code):
    process = start(*COMMANDS["check"], "--json", "--certificate", "proofs.json")
    first = process.stdout.readline()
    process.send_signal(getattr(signal, name))
    assert (process.ending(), process.err) == (code, b"")
    assert {json.loads(line)["file"] for line in (first + process.out).splitlines()} == {"long.thm"}
    assert os.listdir(tmp_path) == ["long.thm"]


def test_a_worker_that_is_stuck_in_c_ends_after_its_parent(start):
    program = """
from functools import partial
from theorems.checking.workers import Workers
with Workers(1, preload="os") as workers:
    workers.run(partial(exec, "import os; os.kill(os.getppid(), 9); sum(range(10**15))"), 0.5)
"""
    assert start(python=("-c", program)).ending() == -9


def test_a_closed_pipe_ends_the_run_quietly(start):
    process = start(*COMMANDS["check"])
    process.stdout.readline()
    process.stdout.close()
    assert (process.ending(), process.err) == (141, b"")


def test_a_killed_worker_costs_one_step(start, tmp_path):
    # No proof of the first step exists, so the search for one is still running at the kill.
    two_steps = "integer n\ngiven n >= 1\nclaim sin(n)^2 > 0\nclaim n > 0"
    (tmp_path / "two.thm").write_text(two_steps)
    process = start("check", "x^2 >= 0", "two.thm", "--json", "--jobs=1", "--timeout=600")
    process.stdout.readline()
    time.sleep(0.3)
    os.kill(*process.workers(), signal.SIGKILL)
    assert process.ending() == 3
    lost, following = json.loads(process.out)["steps"]
    assert (lost["verdict"], following["verdict"]) == ("unknown", "proved")
    assert "the worker crashed (it was killed" in lost["detail"]


@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_stopping_a_grading_ends_the_students_code_too(start, tmp_path, name, code):
    exercise = bundled("minimize-empirical-risk")
    (tmp_path / "in/ada").mkdir(parents=True)
    (tmp_path / "in/ada" / exercise.file).write_text("import time; time.sleep(600)\n")
    process = start("exercises", "grade", "in", exercise.name, "--out=out", "--unsafe-run-code")

    def students():
        workers = process.workers()
        return {pid for pid, parent, _, _ in processes() if parent in workers}

    running = eventually(students)
    process.send_signal(getattr(signal, name))
    assert process.ending() == code
    eventually(lambda: not running & {pid for pid, *_ in processes()})
    assert not [path for path in (tmp_path / "out").rglob("*") if path.is_file()]


def test_ctrl_c_waits_for_files_that_belong_together(start):
    program = """
import signal
from theorems.cli.terminal import uninterrupted
try:
    with uninterrupted():
        signal.raise_signal(signal.SIGINT)
        print("written")
except KeyboardInterrupt:
    print("stopped")
"""
    process = start(python=("-c", program))
    assert (process.ending(), process.out.split()) == (0, [b"written", b"stopped"])
