"""Where a step runs: in the caller's process, or in a worker that can be killed."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from queue import LifoQueue
from typing import TypeVar

from theorems.checking.processes import BadRequest, Interrupted, Worker

__all__ = ["BadRequest", "InProcess", "Interrupted", "Workers"]

T = TypeVar("T")
# Jobs under way for each worker. Many of them only wait for an earlier one.
_AHEAD = 8
# A worker is then replaced, so that the searches' caches do not grow with the length of a file.
TASKS_FOR_A_WORKER = 500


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
    """Jobs are threads that only wait; the tasks that they run go to spawned processes.

    The first worker starts on entry, and imports `preload` while the caller does its own imports.
    The others start when they are needed.

    A task's `timeout` is in processor time, which the machine's load does not change. With
    `wall_clock`, for a caller that has a real deadline, it is in elapsed time too.
    """

    def __init__(self, jobs: int, preload: str = "theorems.api.claims", wall_clock: bool = False):
        self.jobs, self.preload, self.wall_clock = jobs, preload, wall_clock
        self.threads = ThreadPoolExecutor(_AHEAD * jobs)
        self.workers: dict[int, Worker] = {}
        self.free: LifoQueue[int] = LifoQueue()
        for place in reversed(range(jobs)):
            self.free.put(place)
        self.hiring = threading.Lock()
        self.is_closed = False

    def run(self, task: Callable[[], T], timeout: float) -> T:
        place = self.free.get()
        try:
            result: T = self._worker(place).run(task, timeout, self.wall_clock)
        finally:
            self.free.put(place)
        return result

    def _worker(self, place: int) -> Worker:
        worker = self.workers.get(place)
        if worker and worker.is_alive and worker.tasks_done < TASKS_FOR_A_WORKER:
            return worker
        if worker:
            worker.stop()
        with self.hiring:
            if self.is_closed:
                raise CancelledError
            self.workers[place] = Worker(self.preload)
        return self.workers[place]

    def start(self, job: Callable[[], T]) -> Future[T]:
        return self.threads.submit(job)

    def in_order(self, futures: Iterable[Future[T]]) -> Iterator[T]:
        """Results in input order, starting only a few jobs ahead so that memory stays flat."""
        window: deque[Future[T]] = deque()
        for future in futures:
            window.append(future)
            while window and (window[0].done() or len(window) > _AHEAD * self.jobs):
                yield _awaited(window.popleft())
        yield from map(_awaited, window)

    def __enter__(self) -> Workers:
        self._worker(0)
        return self

    def __exit__(self, *_: object) -> None:
        with self.hiring:
            self.is_closed = True
        self.threads.shutdown(wait=False, cancel_futures=True)
        for worker in self.workers.values():
            worker.process.terminate()
        for worker in self.workers.values():
            worker.stop()


def _awaited(future: Future[T]) -> T:
    """On Windows, Ctrl-C cannot end a wait that has no timeout."""
    while not wait([future], timeout=0.2).done:
        continue
    return future.result()
