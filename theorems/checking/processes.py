"""One worker process, and both ends of its pipe.

The ready-made pools share a queue, so a worker that is killed at the wrong moment breaks them all.
"""

from __future__ import annotations

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn

# For a task to clean up, as by ending a student's process, before its worker is killed.
_GRACE_SECONDS = 0.5
# How long after its limit a task ends its own worker, if the parent is no longer there to do so.
_BACKSTOP_SECONDS = 5
# The system's timers overflow not far beyond.
_LONGEST_SECONDS = 2e6
# Terms are many and seldom in cycles, so the usual 700 spends much time and frees little.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# Starting a process also reaps the others, and only one thread can learn an exit code.
_CHILDREN = threading.Lock()


class Interrupted(Exception):
    """A task ran out of time or crashed. The message says which."""

    def __init__(self, message: str, seconds: float = 0.0):
        super().__init__(message)
        self.seconds = seconds


class BadRequest(ValueError):
    """A task found that what was asked makes no sense. Unlike a crash, this stops the run."""


class Worker:
    def __init__(self, preload: str):
        context = multiprocessing.get_context("spawn")
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=_serve, args=[other_end, preload])
        self.tasks_done = 0
        with other_end, _CHILDREN, _interrupts_blocked():
            self.process.start()

    @property
    def is_alive(self) -> bool:
        return not wait([self.process.sentinel], 0)

    def run(self, task: Callable[[], Any], timeout: float) -> Any:
        """Raises Interrupted or BadRequest."""
        timeout = min(timeout, _LONGEST_SECONDS)
        try:
            self.pipe.send((task, timeout))
            # The clock starts once the worker has imported what the task needs.
            self.pipe.recv()
            if not self.pipe.poll(timeout):
                self.stop()
                raise Interrupted(f"no answer within {timeout:g} s: raise --timeout", timeout)
            value, failure = self.pipe.recv()
        except (EOFError, OSError):
            wait([self.process.sentinel], _GRACE_SECONDS)
            self.stop()
            raise Interrupted(f"the worker crashed {_ending(self.process.exitcode)}") from None
        except RecursionError:
            raise Interrupted("this is nested too deeply to be sent to a worker") from None
        self.tasks_done += 1
        if failure:
            raise failure
        return value

    def stop(self) -> None:
        self.process.terminate()
        if not wait([self.process.sentinel], _GRACE_SECONDS):
            self.process.kill()
        with _CHILDREN:
            self.process.join()


def _ending(code: int | None) -> str:
    if code == -9:
        return "(it was killed, perhaps for lack of memory)"
    return f"on signal {-code}" if code and code < 0 else f"with exit code {code}"


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Ctrl-C is the parent's to handle. A worker inherits this, so it covers its first moments."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Ended(BaseException):
    """Not an Exception, which a task might catch."""


def _serve(pipe: Connection, preload: str) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    # Standard output is the parent's, whatever a user's algorithm prints.
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def unwind(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.dup2(nowhere, 2)
        raise _Ended

    # The workers already share the cores, and numpy's idle threads would spin on them.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    threading.Thread(target=_end_with_parent, daemon=True).start()
    import_module(preload)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        signal.signal(signal.SIGTERM, unwind)
        while True:
            task, timeout = pipe.recv()
            pipe.send("started")
            # Unlike a thread of Python, this timer also runs while a call into C never returns.
            faulthandler.dump_traceback_later(timeout + _BACKSTOP_SECONDS, file=nowhere, exit=True)
            _answer(pipe, task)
            faulthandler.cancel_dump_traceback_later()
    except (_Ended, EOFError, OSError):
        os._exit(128 + signal.SIGTERM)


def _answer(pipe: Connection, task: Callable[[], Any]) -> None:
    try:
        pipe.send((task(), None))
    except BadRequest as error:
        pipe.send((None, error))
    except Exception as error:
        pipe.send((None, Interrupted(f"the worker crashed with {error!r}")))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)
