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
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn

# For a task to clean up, as by ending a student's process, before its worker is killed.
_GRACE_SECONDS = 0.5
# How often a worker looks at its processor time.
_TICK_SECONDS = 0.05
# A task that takes less than this share of a core is waiting for something, not short of a turn.
_IDLE_SHARE = 0.01
# Elapsed time for a second of processor time, where the system has no timer for the latter.
_SLOWDOWN = 10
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


class _Stuck(Interrupted):
    """The task is still running, so its worker must be ended."""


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

    def run(self, task: Callable[[], Any], timeout: float, wall_clock: bool = False) -> Any:
        """Raises Interrupted or BadRequest."""
        timeout = min(timeout, _LONGEST_SECONDS)
        try:
            self.pipe.send((task, timeout))
            if wall_clock and not self.pipe.poll(timeout):
                value, failure = None, _Stuck(f"no answer within {timeout:g} s", timeout)
            else:
                value, failure = self.pipe.recv()
        except (EOFError, OSError):
            wait([self.process.sentinel], _GRACE_SECONDS)
            self.stop()
            if hasattr(signal, "SIGPROF") and self.process.exitcode == -signal.SIGPROF:
                raise _overrun(timeout) from None
            raise Interrupted(f"the worker crashed {_ending(self.process.exitcode)}") from None
        except RecursionError:
            raise Interrupted("this is nested too deeply to be sent to a worker") from None
        self.tasks_done += 1
        if isinstance(failure, _Stuck):
            self.stop()
        if failure:
            raise failure
        return value

    def stop(self) -> None:
        self.process.terminate()
        if not wait([self.process.sentinel], _GRACE_SECONDS):
            self.process.kill()
        with _CHILDREN:
            self.process.join()


def _overrun(seconds: float) -> _Stuck:
    return _Stuck(f"stopped after {seconds:g} s of processor time: raise --timeout", seconds)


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
            _answer(pipe, task, timeout)
    except (_Ended, EOFError, OSError):
        os._exit(128 + signal.SIGTERM)


def _answer(pipe: Connection, task: Callable[[], Any], timeout: float) -> None:
    try:
        with _watched(pipe, timeout):
            value = task()
        pipe.send((value, None))
    except BadRequest as error:
        pipe.send((None, error))
    except Exception as error:
        pipe.send((None, Interrupted(f"the worker crashed with {error!r}")))


@contextmanager
def _watched(pipe: Connection, seconds: float) -> Iterator[None]:
    """Tell the parent once the task has computed for so long, or has waited for so long."""
    done, start = threading.Event(), time.process_time()

    def watch() -> None:
        idle, mark = 0.0, 0.0
        while not done.wait(_TICK_SECONDS):
            used = time.process_time() - time.thread_time() - start
            # Ticks are counted, so that time under Ctrl-Z or a closed lid is not.
            idle, mark = (idle, mark) if used < mark + _IDLE_SHARE * seconds else (0.0, used)
            idle += _TICK_SECONDS
            if used > seconds or idle > seconds:
                waited = _Stuck(f"stopped after it had been idle for {seconds:g} s", seconds)
                with suppress(OSError):
                    pipe.send((None, _overrun(seconds) if used > seconds else waited))
                return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    _end_after(1.05 * seconds + 1)
    try:
        yield
    finally:
        done.set()
        watcher.join()
        _end_after(0)


def _end_after(seconds: float) -> None:
    """Unlike a thread of Python, this also works while a call into C never returns. 0 cancels."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(min(_SLOWDOWN * seconds, _LONGEST_SECONDS), exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)
