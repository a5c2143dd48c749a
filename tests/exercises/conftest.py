import subprocess
import sys
from pathlib import Path

import pytest

from theorems.exercises.running.sandbox import NoSandbox, sandbox


@pytest.fixture
def command(tmp_path):
    """Run `theorems exercises ...` in an empty folder."""

    def run(*args, cwd=tmp_path, env=None):
        line = [sys.executable, "-m", "theorems", "exercises", *map(str, args)]
        done = subprocess.run(line, cwd=cwd, env=env, capture_output=True, text=True)
        assert "Traceback" not in done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def sandboxed():
    try:
        return sandbox()
    except NoSandbox as error:
        pytest.skip(f"no working sandbox: {error}")


@pytest.fixture(scope="session")
def lab():
    """The exercises of the manual's example, by name."""
    from theorems.exercises import sheets

    return {e.name: e for e in sheets.load(Path(__file__).parents[2] / "docs/examples/lab.py")}
