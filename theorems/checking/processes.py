"""One worker process, as its parent sees it. `serving.py` is the other end.

The ready-made pools share a queue, so a worker that is killed at the wrong moment breaks them all.
`multiprocessing` would also run the caller's script again, unless that has a `__main__` guard.
"""

from __future__ import annotations

import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, cast

from theorems.checking.forking import Fork, resident_megabytes

# For a task to clean up, as by ending a student's process, before its worker is killed.
GRACE_SECONDS = 0.5
# How often a task's time and memory are looked at.
TICK_SECONDS = 0.05
# The system's timers overflow not far beyond.
LONGEST_SECONDS = 2e6
_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[2:];"
    " from theorems.checking.serving import serve; serve(sys.argv[1])"
)


class Interrupted(Exception):
    """A task ran out of time or memory, or crashed. The message says which."""

    def __init__(self, message: str, seconds: float = 0.0):
        super().__init__(message)
        self.seconds = seconds


class Stuck(Interrupted):
    """The task had not ended, so its worker is ended."""


class OutOfTime(Stuck):
    """Of processor time."""


class OutOfMemory(Stuck):
    pass


class BadRequest(ValueError):
    """A task found that what was asked makes no sense. Unlike a crash, this stops the run."""


def overrun(seconds: float) -> Stuck:
    return OutOfTime(f"stopped after {seconds:g} s of processor time: raise --timeout", seconds)


def out_of_memory(megabytes: float) -> Stuck:
    return OutOfMemory(f"stopped at its limit of {megabytes:.0f} MB of memory")


def send(pipe: IO[bytes], message: object) -> None:
    """Pickled twice, so that what cannot be packed or unpacked leaves the pipe in order."""
    pickle.dump(pickle.dumps(message), pipe)
    pipe.flush()


class Worker:
    """A new Python that imports `preload`, or else a fork that runs `serve`."""

    def __init__(self, preload: str, serve: Callable[[], object] | None = None):
        self.process: Fork | subprocess.Popen[bytes]
        with _interrupts_blocked():
            if serve:
                self.process = Fork(serve)
            else:
                self.process = subprocess.Popen(
                    [sys.executable, "-c", _PROGRAM, preload, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
        self.tasks = cast("IO[bytes]", self.process.stdin)
        self.answers = cast("IO[bytes]", self.process.stdout)
        self.tasks_done = 0

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    @property
    def megabytes(self) -> float:
        return resident_megabytes(self.process.pid)

    def run(self, task: Callable[[], Any], timeout: float, elapsed: float, megabytes: float) -> Any:
        """`timeout` limits processor time. Raises Interrupted or BadRequest."""
        timeout = min(timeout, LONGEST_SECONDS)
        try:
            with self._killed_past(elapsed, megabytes):
                send(self.tasks, (task, timeout))
                answer = pickle.load(self.answers)
            value, failure = pickle.loads(answer)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(GRACE_SECONDS)
            self.stop()
            raise _ending(self.process.wait(), timeout) from None
        except RecursionError:
            raise Interrupted("this is nested too deeply to be sent to a worker") from None
        except BaseException:
            # After Ctrl-C in a notebook, this task's answer must not be taken for the next one's.
            self.stop()
            raise
        self.tasks_done += 1
        if isinstance(failure, Stuck):
            self.stop()
        if failure:
            raise failure
        return value

    @contextmanager
    def _killed_past(self, elapsed: float, megabytes: float) -> Iterator[None]:
        done, end = threading.Event(), time.monotonic() + elapsed
        passed: list[Stuck] = []

        def watch() -> None:
            while not passed and not done.wait(TICK_SECONDS):
                if self.megabytes > megabytes:
                    passed.append(out_of_memory(megabytes))
                    self.process.kill()
                elif time.monotonic() > end:
                    passed.append(Stuck(f"no answer within {elapsed:g} s", elapsed))
                    self._end()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
            if passed:
                raise passed[0] from None

    def _end(self) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(GRACE_SECONDS)
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        self._end()
        for pipe in (self.tasks, self.answers):
            with suppress(OSError):
                pipe.close()


def _ending(code: int, timeout: float) -> Interrupted:
    if hasattr(signal, "SIGPROF") and code == -signal.SIGPROF:
        return overrun(timeout)
    if code == -9:
        return Interrupted("the worker crashed (it was killed, perhaps for lack of memory)")
    how = f"on signal {-code}" if code < 0 else f"with exit code {code}"
    return Interrupted(f"the worker crashed {how}")


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Ctrl-C is the parent's to handle. A worker inherits this, so it covers its first moments."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
