"""The sandbox, on files and a loopback server that each test sets up."""

import os
import socket
import sys
from pathlib import Path

import pytest

import algorithms
import theorems
from theorems.exercises.running.host import Launcher, Stopped
from theorems.exercises.running.sandbox import sandbox


def run(launcher, body, *args, seconds=5):
    source = f"import os, socket, sys, time\ndef f(*args):\n    {body}"
    with launcher.running("answer.py", source, "f", seconds) as guest:
        return guest.call(*args)


def test_the_promised_packages_can_be_imported(sandboxed):
    assert run(sandboxed, "import numpy, scipy.special as s; return s.comb(4, 2)", seconds=20) == 6


def test_files_outside_are_out_of_sight(sandboxed, tmp_path):
    (tmp_path / "marks.csv").write_text("marks")
    paths = [str(tmp_path / "marks.csv"), theorems.__file__, algorithms.__file__]
    look = "return [os.path.exists(path) for path in args]"
    assert run(Launcher(), look, *paths) == [True] * 3
    assert run(sandboxed, look, *paths) == [False] * 3


def test_a_private_path_among_the_libraries_is_hidden(sandboxed, tmp_path, monkeypatch):
    course = tmp_path / "lib" / "course"
    course.mkdir(parents=True)
    (course / "sheet.py").write_text("solutions")
    module = sys.modules[sandbox.__module__]
    monkeypatch.setattr(module, "_LIBRARIES", (*module._LIBRARIES, str(course.parent)))
    assert run(sandbox(), "return os.listdir(args[0])", str(course)) == ["sheet.py"]
    assert run(sandbox([course]), "return os.listdir(args[0])", str(course)) == []


def test_the_environment_is_not_passed_on(sandboxed, monkeypatch):
    monkeypatch.setenv("COURSE_NOTE", "private")
    assert run(sandboxed, "return os.environ.get('COURSE_NOTE')") is None


def test_a_server_outside_cannot_be_reached(sandboxed):
    connect = "return socket.socket().connect_ex(('127.0.0.1', args[0]))"
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert run(Launcher(), connect, server.getsockname()[1]) == 0
        assert run(sandboxed, connect, server.getsockname()[1]) != 0


def test_nothing_written_is_left_behind(sandboxed, tmp_path):
    name = f"/tmp/{tmp_path.name}-{os.getpid()}"
    assert run(sandboxed, "return open(args[0], 'w').write('x')", name) == 1
    assert not Path(name).exists()
    assert not run(sandboxed, "return os.path.exists(args[0])", name)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "within 1 s"),
        ("return len(bytearray(2 << 30))", "MemoryError"),
        ("return os.fork()", "BlockingIOError"),
        ("while True: print('x' * 10_000)", "printed more than 1 MB"),
        ("return 'x' * 10**6", "too large"),
        ("open('/answer', 'w')", "Error"),
        ("[open(str(k), 'wb', 0).write(bytes(1 << 20)) for k in range(20)]", "No space"),
        ("sys.exit(0)", "SystemExit"),
        ("os._exit(0)", "ended Python"),
        ("os.abort()", "ended Python"),
    ],
)
def test_a_limit_stops_the_code(sandboxed, body, words):
    with pytest.raises(Stopped, match=words):
        run(sandboxed.more_patient(), body, seconds=1 if "within" in words else 5)


@pytest.mark.parametrize(
    "body",
    [
        "import matplotlib.pyplot as plt, math; return math.floor(2.5)",
        "from sklearn import svm; return 2",
        "try: import flint\n    except ImportError: return 2",
        "import importlib.util as u; return u.find_spec('sklearn') or 2",
    ],
)
def test_what_else_is_installed_changes_no_result(sandboxed, body):
    assert run(Launcher(), body) == run(sandboxed, body) == 2


def test_a_property_draws_the_same_cases_with_and_without_the_sandbox(sandboxed):
    source = """
from hypothesis import given, strategies as st
@given(st.integers(0, 2000), st.floats(0, 9))
def test(bound, n, x): bound(n=n, x=x)
"""

    def draws(launcher):
        with launcher.running("answer.py", source, "test", 20, examples=300) as guest:
            return list(iter(lambda: guest.exchange(None), ("value", None)))

    first = draws(Launcher())
    assert len(first) == 300 and first == draws(sandboxed)


def test_what_is_printed_is_not_a_result(sandboxed):
    assert run(sandboxed, """print('["value", 1]')""") is None
