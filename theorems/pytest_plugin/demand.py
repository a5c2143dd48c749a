"""A runner that checks a block only when it is asked for, by a test or by a block below it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

from theorems.checking.workers import InProcess

T = TypeVar("T")
# How many blocks may wait on each other, well within Python's stack.
_DEPTH = 20


class OnDemand(InProcess):
    """Serves one file. Checking it returns at once, and leaves a future a block in `results`."""

    def __init__(self, workers: Callable[[], InProcess]):
        self.workers = workers
        self.started: list[Future[Any]] = []
        self.results: list[Future[Any]] = []
        self.depth = 0

    def run(self, task: Callable[[], T], timeout: float) -> T:
        return self.workers().run(task, timeout)

    def start(self, job: Callable[[], T]) -> Future[T]:
        position = len(self.started)

        def nested() -> T:
            self.depth += 1
            try:
                if self.depth == _DEPTH:
                    # Taken from the top, each job finds what it needs already done.
                    for earlier in self.started[:position]:
                        earlier.result()
                return job()
            finally:
                self.depth -= 1

        self.started.append(future := _Deferred(nested))
        return future

    def in_order(self, futures: Iterable[Future[T]]) -> Iterator[T]:
        self.results = list(futures)
        return super().in_order(self.results)


class _Deferred(Future[T]):
    def __init__(self, job: Callable[[], T]):
        super().__init__()
        self.job = job

    def result(self, timeout: float | None = None) -> T:
        if not self.done():
            self.set_result(self.job())
        return super().result()
