"""Where a step runs: in the caller's process, or in a worker that can be killed."""

from __future__ import annotations

import atexit
import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from functools import cache, cached_property, partial
from itertools import count
from queue import Empty, LifoQueue
from typing import Self, TypeVar

from theorems.checking.forking import can_fork
from theorems.checking.processes import BadRequest, Interrupted, Worker
from theorems.checking.serving import serve

__all__ = ["BadRequest", "InProcess", "Interrupted", "Pool", "Workers", "shared_pool"]

T = TypeVar("T")
# Jobs under way for each worker. Many of them only wait for an earlier one.
_AHEAD = 8
# A worker is then replaced, so that the searches' caches do not grow with the length of a file.
TASKS_FOR_A_WORKER = 500
# So is one that has come to hold this much, so that earlier tasks cannot cost the next its memory.
_KEPT_MEGABYTES = 250
# Where tasks have no limit, it may hold more: a new one would import scikit-learn and sympy again.
_KEPT_WITHOUT_LIMIT = 500
# Each worker has the prover to import, which takes longer than a few easy steps.
_SECONDS_WITH_ONE_WORKER, _TASKS_WITH_ONE_WORKER = 0.4, 12


def memory_for(timeout: float) -> float:
    """In megabytes. A search keeps most of what it makes, so a longer one needs more."""
    return max(400, 10 * timeout)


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


class Pool(InProcess):
    """Jobs run in the caller's thread, and their tasks in up to `size` worker processes.

    A task's `timeout` is in processor time, which the machine's load does not change. With
    `wall_clock`, for a caller that has a real deadline, it is in elapsed time too. A worker imports
    `preload` as it starts, and may take `megabytes` of memory. With `forking` it is a copy of
    this process where that is safe, so such a pool is not for code that must not see our data.
    """

    def __init__(
        self,
        size: int,
        preload: str = "theorems.api.claims",
        wall_clock: bool = False,
        megabytes: Callable[[float], float] = memory_for,
        forking: bool = False,
    ):
        self.size, self.preload, self.forking = size, preload, forking
        self.wall_clock, self.megabytes = wall_clock, megabytes
        self.workers: dict[int, Worker] = {}
        self.free: LifoQueue[int] = LifoQueue()
        self.free.put(0)
        self.tasks_asked = count(1)
        self.unused = list(reversed(range(1, size)))
        self.starting = threading.Lock()
        self.is_closed = False

    def run(self, task: Callable[[], T], timeout: float) -> T:
        elapsed = timeout if self.wall_clock else math.inf
        place = self._place()
        try:
            result: T = self._worker(place).run(task, timeout, elapsed, self.megabytes(timeout))
        finally:
            self.free.put(place)
        return result

    @cached_property
    def _grows_at(self) -> float:
        return time.monotonic() + _SECONDS_WITH_ONE_WORKER * self.forking

    def _place(self) -> int:
        is_few = next(self.tasks_asked) <= _TASKS_WITH_ONE_WORKER
        try:
            return self.free.get(timeout=is_few * max(0, self._grows_at - time.monotonic()))
        except Empty:
            with self.starting:
                if self.unused:
                    return self.unused.pop()
            return self.free.get()

    def _worker(self, place: int) -> Worker:
        if worker := self.workers.get(place):
            kept = _KEPT_MEGABYTES if self.megabytes(0) < math.inf else _KEPT_WITHOUT_LIMIT
            is_worn = worker.tasks_done >= TASKS_FOR_A_WORKER or worker.megabytes > kept
            if worker.is_alive and not is_worn:
                return worker
            worker.stop()
        with self.starting:
            if self.is_closed:
                raise CancelledError
            copied = partial(serve, self.preload) if self.forking and can_fork() else None
            self.workers[place] = Worker(self.preload, copied)
        return self.workers[place]

    def close(self) -> None:
        with self.starting:
            self.is_closed = True
        for worker in self.workers.values():
            worker.process.terminate()
        for worker in self.workers.values():
            worker.stop()

    def __enter__(self) -> Self:
        """A new Python starts now, while the caller does its own imports. A fork waits for them."""
        if not (self.forking and can_fork()):
            self._worker(0)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Workers(Pool):
    """Jobs are threads that only wait, so that the tasks of several run at once."""

    def fork(self, workers: int) -> None:
        """Start so many as copies, if that is safe. It no longer is once a job has started."""
        for place in range(workers if self.forking and can_fork() else 0):
            self._worker(place)

    @cached_property
    def threads(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(_AHEAD * self.size)

    def start(self, job: Callable[[], T]) -> Future[T]:
        return self.threads.submit(job)

    def in_order(self, futures: Iterable[Future[T]]) -> Iterator[T]:
        """Results in input order, starting only a few jobs ahead so that memory stays flat."""
        window: deque[Future[T]] = deque()
        for future in futures:
            window.append(future)
            while window and (window[0].done() or len(window) > _AHEAD * self.size):
                yield _awaited(window.popleft())
        yield from map(_awaited, window)

    def close(self) -> None:
        if "threads" in vars(self):
            self.threads.shutdown(wait=False, cancel_futures=True)
        super().close()


def shared_pool() -> Pool:
    """The workers behind Python's functions, which stay for the next call."""
    return _pool_of(os.getpid())


@cache
def _pool_of(process: int) -> Pool:
    """A forked process must not write to its parent's workers."""
    pool = Pool(min(os.cpu_count() or 1, 8), forking=True)
    atexit.register(pool.close)
    return pool


def _awaited(future: Future[T]) -> T:
    """On Windows, Ctrl-C cannot end a wait that has no timeout."""
    while not wait([future], timeout=0.2).done:
        continue
    return future.result()
