import json
import subprocess
import sys

import pytest


class Run:
    def __init__(self, done):
        self.code, self.out, self.err = done.returncode, done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in self.err

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def theorems(tmp_path):
    """Run the command in an empty folder."""

    def run(*args, stdin=b""):
        command = [sys.executable, "-m", "theorems", *args]
        return Run(subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True))

    return run
