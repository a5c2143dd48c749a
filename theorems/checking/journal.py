"""What the searches of one task answered, in order, so that the task can run again without them.

A journal stands in for the searches alone, and is trusted no more than they are. All that judges
their answers runs again.
"""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from theorems.checking.known import Known, Library
from theorems.checking.verdicts import Verdict

T = TypeVar("T")
_MOST_BYTES = 30_000_000


class Unusable(Exception):
    """A journal is damaged, or does not fit its task."""


@dataclass
class _Journal:
    """An answer is plain data, or None for a search that has to run each time."""

    to_replay: Iterator[Any] | None = None
    answers: list[Any] = field(default_factory=list)


_current: ContextVar[_Journal | None] = ContextVar("journal", default=None)
_cited: ContextVar[Sequence[str] | None] = ContextVar("cited", default=None)


def recorded(task: Callable[[], T], key: str) -> tuple[T, bytes]:
    """The task's value, and its journal, which is empty if there is nothing to keep."""
    with _setting(_current, journal := _Journal()):
        value = task()
    if all(answer is None for answer in journal.answers):
        return value, b""
    text = json.dumps({"key": key, "answers": journal.answers}, separators=(",", ":"))
    return value, zlib.compress(text.encode())


def replayed(task: Callable[[], T], key: str, data: bytes) -> T:
    """Raises Unusable."""
    try:
        stream = zlib.decompressobj()
        kept = json.loads(stream.decompress(data, _MOST_BYTES))
        # Only at its end does the stream compare its checksum.
        if not stream.eof or kept["key"] != key:
            raise Unusable
        answers = iter(kept["answers"])
    except (zlib.error, ValueError, TypeError, LookupError, RecursionError) as error:
        raise Unusable from error
    with _setting(_current, _Journal(answers)):
        return task()


def answer(search: Callable[[], T], write: Callable[[T], Any], read: Callable[[Any], T]) -> T:
    """What `search` finds. `read` must check what it is given, and may raise any error."""
    if (journal := _current.get()) is None:
        return search()
    with _setting(_current, None):
        if journal.to_replay is None:
            journal.answers.append(None)
            found = search()
            with suppress(Unusable):
                journal.answers[-1] = write(found)
            return found
        try:
            if (kept := next(journal.to_replay)) is not None:
                return read(kept)
        except Exception as error:
            raise Unusable from error
        return search()


def remark(search: Callable[[], str]) -> str:
    """A line on where a search that found nothing has stopped. No verdict depends on it."""

    def line(text: object) -> str:
        if not (isinstance(text, str) and text.isprintable()):
            raise Unusable
        return text

    return answer(search, line, line)


@contextmanager
def citing(names: Sequence[str]) -> Iterator[None]:
    """Meanwhile a `Narrowed` library offers only these results."""
    with _setting(_cited, names):
        yield


@dataclass(frozen=True)
class Narrowed:
    """Reading every statement of a library takes longer than to check a proof that cites one."""

    library: Library

    def named(self, name: str) -> Sequence[Known]:
        return self.library.named(name)

    def proved(self) -> Sequence[Known]:
        if (names := _cited.get()) is None:
            return self.library.proved()
        found: list[Known] = []
        for name in names:
            with suppress(LookupError):
                found += self.named(name)
        return [known for known in found if known.verdict == Verdict.PROVED]


@contextmanager
def _setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
