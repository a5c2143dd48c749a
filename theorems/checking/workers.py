"""Where a step runs: in the caller's process, or in a worker that can be killed."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from multiprocessing import resource_tracker
from typing import Any, TypeVar

T = TypeVar("T")
# Jobs under way for each worker. Many of them only wait for an earlier one.
_AHEAD = 8


class Interrupted(Exception):
    """A task ran out of time or crashed. The message says which."""

    def __init__(self, message: str, seconds: float = 0.0):
        super().__init__(message)
        self.seconds = seconds


class BadRequest(ValueError):
    """A task found that what was asked makes no sense. Unlike a crash, this stops the run."""


class InProcess:
    """Runs everything here and now, bounded by work budgets alone."""

    def run(self, task: Callable[[], T], timeout: float) -> T:
        return task()

    def start(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(job())
        return future

    def in_order(self, futures: Iterable[Future[T]]) -> Iterator[T]:
        return (future.result() for future in futures)


class Workers(InProcess):
    """Jobs are threads that only wait; the tasks that they run go to spawned processes."""

    def __init__(self, jobs: int, preload: str = "theorems.checking.steps"):
        from pebble import ProcessPool

        self.jobs = jobs
        context = multiprocessing.get_context("spawn")
        self.pool = ProcessPool(
            jobs, initializer=_prepare_worker, initargs=[preload], context=context
        )
        self.threads = ThreadPoolExecutor(_AHEAD * jobs, initializer=_block_interrupts)
        self.running: set[Future[Any]] = set()

    def run(self, task: Callable[[], T], timeout: float) -> T:
        from pebble import ProcessExpired

        future = self.pool.schedule(task, timeout=timeout)
        self.running.add(future)
        try:
            result: T = future.result()
        except TimeoutError:
            raise Interrupted(f"no answer within {timeout:g} s: raise --timeout", timeout) from None
        except ProcessExpired as error:
            raise Interrupted(f"the worker crashed with exit code {error.exitcode}") from None
        except BadRequest:
            raise
        except Exception as error:
            raise Interrupted(f"the worker crashed with {error!r}") from None
        finally:
            self.running.discard(future)
        return result

    def start(self, job: Callable[[], T]) -> Future[T]:
        return self.threads.submit(job)

    def in_order(self, futures: Iterable[Future[T]]) -> Iterator[T]:
        """Results in input order, starting only a few jobs ahead so that memory stays flat."""
        window: deque[Future[T]] = deque()
        for future in futures:
            window.append(future)
            while window and (window[0].done() or len(window) > _AHEAD * self.jobs):
                yield window.popleft().result()
        yield from (future.result() for future in window)

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        self.pool.stop()  # type: ignore[no-untyped-call]
        for future in list(self.running):
            future.cancel()
        self.pool.join()


def _block_interrupts() -> None:
    # Workers inherit this from the thread that starts them, so it covers their first moments too.
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Starting it later would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _prepare_worker(preload: str) -> None:
    # Ctrl-C is the parent's to handle, and imports must not count against a step's time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Standard output is the parent's too, whatever a user's algorithm prints.
    os.dup2(2, 1)
    import_module(preload)
