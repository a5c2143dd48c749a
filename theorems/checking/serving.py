"""What a worker process does: it answers tasks, and reports one that is stuck."""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO, NoReturn

from theorems.checking.processes import (
    GRACE_SECONDS,
    LONGEST_SECONDS,
    TICK_SECONDS,
    BadRequest,
    Interrupted,
    Stuck,
    overrun,
    send,
)

# A task that takes less than this share of a core is waiting for something, not short of a turn.
_IDLE_SHARE = 0.01
# Elapsed time for a second of processor time, where the system has no timer for the latter.
_SLOWDOWN = 10
# Terms are many and seldom in cycles, so the usual 700 spends much time and frees little.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Ended(BaseException):
    """Not an Exception, which a task might catch."""


def serve(preload: str) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_RDWR)
    # The pipes are kept from a user's algorithm, whatever it reads or prints.
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def unwind(*_: object) -> NoReturn:
        # With SIG_IGN, Python would report a second signal that is already on its way.
        signal.signal(signal.SIGTERM, lambda *_: None)
        os.dup2(nowhere, 2)
        raise _Ended

    # The workers already share the cores, and numpy's idle threads would spin on them.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[incoming, tasks], daemon=True).start()
    import_module(preload)
    gc.freeze()
    gc.enable()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        signal.signal(signal.SIGTERM, unwind)
        while True:
            _answer(answers, tasks.get())
    except (_Ended, OSError):
        os._exit(128 + signal.SIGTERM)
    except SystemExit as exit:
        os._exit(exit.code if isinstance(exit.code, int) else 1)


def _listen(incoming: IO[bytes], tasks: SimpleQueue[bytes]) -> NoReturn:
    """Pass on the tasks, and end with the parent."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            tasks.put(pickle.load(incoming))
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def _answer(answers: IO[bytes], message: bytes) -> None:
    try:
        task, timeout = pickle.loads(message)
        with _watched(answers, timeout):
            value = task()
        send(answers, (value, None))
    except BadRequest as error:
        send(answers, (None, error))
    except Exception as error:
        send(answers, (None, Interrupted(f"the worker crashed with {error!r}")))


@contextmanager
def _watched(answers: IO[bytes], seconds: float) -> Iterator[None]:
    """Tell the parent once the task has computed for so long, or has waited for so long."""
    done, start = threading.Event(), time.process_time()

    def watch() -> None:
        idle, mark = 0.0, 0.0
        while not done.wait(TICK_SECONDS):
            used = time.process_time() - time.thread_time() - start
            # Ticks are counted, so that time under Ctrl-Z or a closed lid is not.
            idle, mark = (idle, mark) if used < mark + _IDLE_SHARE * seconds else (0.0, used)
            idle += TICK_SECONDS
            if used > seconds or idle > seconds:
                waited = Stuck(f"stopped after it had been idle for {seconds:g} s", seconds)
                with suppress(OSError):
                    send(answers, (None, overrun(seconds) if used > seconds else waited))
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
        faulthandler.dump_traceback_later(min(_SLOWDOWN * seconds, LONGEST_SECONDS), exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()
