"""The branches for Windows, taken on any system. There, only the clock stops a student's code."""

import sys
from types import SimpleNamespace

import pytest

from theorems.exercises.running import guest, host

AS_ON_WINDOWS = f"""
import runpy, sys
main = runpy.run_path({guest.__file__!r})["main"]
sys.platform, sys.modules["resource"] = "win32", None
main()
"""


def test_code_answers_and_is_stopped_with_no_posix_call(monkeypatch):
    monkeypatch.setattr(host, "sys", SimpleNamespace(platform="win32", path=host.sys.path))
    monkeypatch.setattr(host, "signal", None)
    monkeypatch.delattr("os.killpg", raising=False)
    launcher = host.Launcher((sys.executable, "-SB", "-c", AS_ON_WINDOWS))
    source = "import time\ndef wait(seconds):\n    time.sleep(seconds)\n    return 'é'"
    with launcher.running("wait.py", source, "wait", seconds=1) as running:
        assert running.call(0) == "é"
        with pytest.raises(host.OutOfTime, match="no answer within 3 s"):
            running.call(60)
