"""A worker as a copy of this process, which spares it the imports that were already made."""

import mmap
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

# What the copy inherits counts against its limit on memory.
_MOST_MEGABYTES = 100
_RECURSION = 1000
# The parent's streams. Dropped, they would write what it has buffered a second time.
_streams: list[object] = []


def resident_megabytes(pid: int) -> float:
    """Only Linux tells it. 0 elsewhere."""
    try:
        pages = Path(f"/proc/{pid}/statm").read_text().split()[1]
    except (OSError, IndexError):
        return 0
    return int(pages) * mmap.PAGESIZE / 1e6


def can_fork() -> bool:
    """Another thread could leave a lock held in the copy, and so could macOS's own libraries.

    A caller that uses numpy or z3 may have changed their global settings.
    """
    is_small = sys.platform == "linux" and 0 < resident_megabytes(os.getpid()) < _MOST_MEGABYTES
    is_plain = "numpy" not in sys.modules and "z3" not in sys.modules
    return is_small and is_plain and len(os.listdir("/proc/self/task")) == 1


class Fork:
    """Runs `program` in a copy, with pipes for its input and output, as `Popen` runs a command."""

    def __init__(self, program: Callable[[], object]):
        (incoming, tasks), (answers, outgoing) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.close(tasks)
                os.dup2(incoming, 0)
                os.dup2(outgoing, 1)
                _start_afresh()
                program()
            finally:
                os._exit(1)
        os.close(incoming)
        os.close(outgoing)
        self.stdin, self.stdout = os.fdopen(tasks, "wb"), os.fdopen(answers, "rb")
        self.returncode: int | None = None
        self._reaping = threading.Lock()

    def poll(self) -> int | None:
        with self._reaping:
            if self.returncode is None:
                try:
                    pid, status = os.waitpid(self.pid, os.WNOHANG)
                except ChildProcessError:  # The caller ignores SIGCHLD, so no status is kept.
                    pid, status = self.pid, 0
                self.returncode = os.waitstatus_to_exitcode(status) if pid else None
            return self.returncode

    def wait(self, timeout: float = float("inf")) -> int:
        end = time.monotonic() + timeout
        while (code := self.poll()) is None:
            if time.monotonic() > end:
                raise subprocess.TimeoutExpired("a worker", timeout)
            time.sleep(0.001)
        return code

    def terminate(self) -> None:
        self._signal(signal.SIGTERM)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)


def _start_afresh() -> None:
    """Let go of the parent's files, handlers and settings, as a new process would."""
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    _streams.extend([sys.stdout, sys.stderr])
    sys.stdout = sys.stderr = os.fdopen(2, "w", 1, errors="backslashreplace", closefd=False)
    warnings.simplefilter("ignore")  # The caller may have made them errors.
    if flint := sys.modules.get("flint"):
        flint.ctx.default()
    sys.settrace(None)
    sys.setprofile(None)
    sys.setrecursionlimit(_RECURSION + sum(1 for _ in traceback.walk_stack(None)))
    # The numbers stay taken, since objects of the parent may yet close them.
    inherited = [int(name) for name in os.listdir("/proc/self/fd")]
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in inherited:
        if descriptor > 2 and descriptor != nowhere:
            os.dup2(nowhere, descriptor, inheritable=False)
