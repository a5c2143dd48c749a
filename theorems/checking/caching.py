"""Runners that know a task again by all that it is given: from the cache, or from memory."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, partial
from importlib.util import find_spec
from types import FunctionType
from typing import Any, TypeGuard, TypeVar

from theorems.checking import journal
from theorems.checking.cache import Cache, user_cache
from theorems.checking.processes import OutOfTime, overrun
from theorems.checking.workers import InProcess, Interrupted
from theorems.terms.term import Term

T = TypeVar("T")
# Where a block stands, and what is shown of it, play no part in a search.
_IGNORED = frozenset({"line", "explain", "keep_proofs", "repair"})
_LIBRARIES = ("flint", "numpy", "z3")


def cached(runner: InProcess, is_wanted: bool = True) -> InProcess:
    """With the user's cache, unless that is turned off."""
    kept = user_cache() if is_wanted else None
    return runner if kept is None else Cached(runner, kept)


class Wrapping(InProcess):
    """A runner that leaves the scheduling of jobs to another."""

    def __init__(self, runner: InProcess):
        self.runner = runner

    def start(self, job: Callable[[], T]) -> Future[T]:
        return self.runner.start(job)

    def in_order(self, futures: Iterable[Future[T]]) -> Iterator[T]:
        return self.runner.in_order(futures)


class Cached(Wrapping):
    def __init__(self, runner: InProcess, kept: Cache):
        super().__init__(runner)
        self.kept, self.version = kept, _version()

    def run(self, task: Callable[[], T], timeout: float) -> T:
        key = digest((self.version, task, timeout))
        entry = self.kept.get(key)
        # Memory also runs out for what a worker held before, so only this limit is remembered.
        stopped = f"{key} out of time".encode()
        if entry == stopped:
            raise OutOfTime(str(overrun(timeout)))
        if entry:
            # A worker reports an unusable journal as a crash, and a bad one may also meet a limit.
            with suppress(journal.Unusable, Interrupted):
                return self.runner.run(partial(journal.replayed, task, key, entry), timeout)
        try:
            value, entry = self.runner.run(partial(journal.recorded, task, key), timeout)
        except OutOfTime:
            self.kept.put(key, stopped)
            raise
        if entry:
            self.kept.put(key, entry)
        return value


class Remembering(Wrapping):
    """Serves one round of `--watch`. What this process has checked, it need not check again."""

    def __init__(self, runner: InProcess, earlier: dict[str, Future[Any]] | None = None):
        super().__init__(runner)
        self.earlier = earlier or {}
        self.asked: dict[str, Future[Any]] = {}
        self.is_over = False

    def succeeded(self, is_complete: bool) -> Remembering:
        """The next round's. Jobs of this one that are still under way start no other task."""
        self.is_over = True
        return Remembering(self.runner, self.asked if is_complete else self.earlier | self.asked)

    def run(self, task: Callable[[], T], timeout: float) -> T:
        if self.is_over:
            raise CancelledError
        key = digest((task, timeout))
        own: Future[T] = Future()
        earlier = self.earlier.get(key)
        future: Future[T] = self.asked.setdefault(key, earlier if _stands(earlier) else own)
        if future is own:
            try:
                own.set_result(self.runner.run(task, timeout))
            except BaseException as error:
                own.set_exception(error)
        return future.result()


def _stands(future: Future[Any] | None) -> TypeGuard[Future[Any]]:
    """A crash, or a lack of memory, may not happen again."""
    error = future.exception() if future and future.done() else None
    return future is not None and isinstance(error, OutOfTime | None)


def digest(value: object) -> str:
    """The same for equal tasks in every process, which a pickle is not."""
    rows: dict[object, int] = {}
    row_of: dict[int, int] = {}

    def plain(part: object) -> object:
        match part:
            case Term(op, args, data):
                if id(part) not in row_of:
                    row = op, tuple(map(plain, args)), plain(data), part.hint
                    row_of[id(part)] = rows.setdefault(row, len(rows))
                return row_of[id(part)]
            case None | str() | int() | float():
                return part
            case Fraction():
                return f"{part.numerator:x}/{part.denominator:x}"
            case tuple() | list():
                return tuple(map(plain, part))
            case frozenset():
                return plain(sorted(part))
            case dict():
                return plain(list(part.items()))
            case partial():
                return plain((part.func, part.args, part.keywords))
            case FunctionType():
                return part.__module__, part.__qualname__
            case _ if is_dataclass(part):
                names = (field.name for field in fields(part) if field.name not in _IGNORED)
                return type(part).__name__, *(plain(getattr(part, name)) for name in names)
        raise TypeError(f"a task with a {type(part).__name__} has no key")

    return hashlib.sha256(ascii((plain(value), list(rows))).encode()).hexdigest()


@cache
def _version() -> str:
    """Changes with any file of the checker or its library, and with the solvers installed."""
    paths = [spec.origin for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    for folder, inner, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        inner[:] = [name for name in inner if name not in ("__pycache__", "site", "stored_proofs")]
        paths += [os.path.join(folder, name) for name in names if name.endswith((".py", ".thm"))]
    stamps = [(path, (s := os.lstat(path)).st_size, s.st_mtime_ns) for path in sorted(paths)]
    return hashlib.sha256(ascii((sys.version, stamps)).encode()).hexdigest()
