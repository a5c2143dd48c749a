"""`check --watch` and the line of progress, on real processes."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

from theorems.checking.caching import Remembering
from theorems.checking.workers import InProcess, Interrupted

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")
NOTES = 'import "lib/f.thm"\ntheorem a\n claim f(y) >= 0\ntheorem b\n claim x^3 >= 0\n'


def save(path, text):
    """As many editors do."""
    (draft := path.with_name("draft")).write_text(text)
    draft.replace(path)


@posix
def test_each_save_prints_what_has_changed(tmp_path):
    notes, imported = tmp_path / "notes.thm", tmp_path / "lib" / "f.thm"
    imported.parent.mkdir()
    save(imported, "definition f(x) = x^2\n")
    save(notes, NOTES)
    save(tmp_path / "main.tex", r"\input{part}")
    process = subprocess.Popen(
        [sys.executable, "-m", "theorems", "check", "--watch", "notes.thm", "main.tex"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def printed():
        lines = []
        while "watching" not in (line := process.stdout.readline()):
            assert line
            lines.append(" ".join(line.split()))
        return [line for line in lines if "theorem " in line or line.startswith(("as ", "part"))]

    try:
        assert printed() == ["notes.thm:2 proved theorem a", "notes.thm:4 refuted theorem b"]
        notes.write_text("# A comment.\n" + NOTES)
        assert printed() == ["as before: notes.thm:5 (refuted)"]
        save(notes, NOTES.replace("x^3", "x^4"))
        assert printed() == ["notes.thm:4 proved theorem b"]
        save(imported, "definition f(x) = x^3\n")
        assert printed() == ["notes.thm:2 refuted theorem a"]
        save(tmp_path / "part.tex", "$1 + 1 = 2$")
        assert printed() == ["part.tex:1 proved 1 + 1 == 2", "as before: notes.thm:2 (refuted)"]
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[0], process.returncode) == ("", 130)
    finally:
        process.kill()


@pytest.mark.parametrize("words", [["x^2 >= 0"], ["-"], ["a.thm", "--certificate", "c.json"]])
def test_only_files_can_be_watched(theorems, words):
    run = theorems("check", "--watch", *words)
    assert run.code == 2
    assert "--watch" in run.err


def doubled(number):
    if number < 0:
        raise Interrupted("the worker crashed")
    return 2 * number


def test_a_round_runs_only_new_tasks_and_those_that_crashed():
    ran = []

    class Noting(InProcess):
        def run(self, task, timeout):
            ran.extend(task.args)
            return task()

    memory = Remembering(Noting())
    for numbers, is_complete in [
        ((1, 2, -1), True),
        ((2, 3, -1), True),
        ((1,), False),
        ((3,), True),
    ]:
        for number in numbers:
            with suppress(Interrupted):
                assert memory.run(partial(doubled, number), 1) == 2 * number
        memory = memory.succeeded(is_complete)
    assert ran == [1, 2, -1, 3, -1, 1]


@posix
@pytest.mark.parametrize(
    ("json", "piped", "is_shown"),
    [(False, False, True), (True, False, False), (False, True, False)],
)
def test_progress_is_shown_only_on_a_terminal(json, piped, is_shown):
    program = f"""
import time
from theorems.cli import progress
progress._QUIET_SECONDS = progress._TICK_SECONDS = 0.001
counted = []
def slowly():
    yield 1
    for _ in range({1000 if is_shown else 10}):
        time.sleep(0.01 * (len(counted) < 2))
    yield 2
real = progress._Line.text
progress._Line.text = lambda line, *args: counted.extend([1] * line.done) or real(line, *args)
for item in progress.with_progress(slowly(), lambda: 2, "checking", {json}):
    print(item)
"""
    screen, terminal = os.openpty()
    out = subprocess.DEVNULL if piped else terminal
    with subprocess.Popen([sys.executable, "-c", program], stdout=out, stderr=terminal):
        os.close(terminal)
        text = b""
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                text += chunk
    os.close(screen)
    assert (b"[##########          ] 1/2" in text) == is_shown
    # Whatever was drawn on a line has been erased before a result is printed there.
    left = [line.rpartition(b"\r")[2] for line in text.split(b"\r\n")]
    assert left == ([b""] if piped else [b"1", b"2", b""])
