"""A line on the terminal that says how far a long run has come."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")
Total = int | Callable[[], int] | None
_QUIET_SECONDS, _TICK_SECONDS = 0.7, 0.1
_BAR = 20


def with_progress(items: Iterable[T], total: Total, doing: str, json: bool = False) -> Iterator[T]:
    """The line stays below what is printed meanwhile. Only a long run calls `total`."""
    if json or not all(stream and stream.isatty() for stream in (sys.stdout, sys.stderr)):
        yield from items
        return
    line = _Line(total, doing)
    threading.Thread(target=line.keep_drawn, daemon=True).start()
    try:
        for item in items:
            with line.lock:
                line.draw("")
                line.done += 1
                yield item
    finally:
        with line.lock:
            line.has_ended.set()
            line.draw("")


class _Line:
    def __init__(self, total: Total, doing: str):
        self.total, self.doing = total, "".join(c if c.isprintable() else " " for c in doing)
        self.done = self.width = 0
        self.lock, self.has_ended = threading.Lock(), threading.Event()

    def keep_drawn(self) -> None:
        start = time.monotonic()
        if self.has_ended.wait(_QUIET_SECONDS):
            return
        total = self.total() if callable(self.total) else self.total
        while not self.has_ended.wait(_TICK_SECONDS):
            with self.lock:
                if not self.has_ended.is_set():
                    self.draw(self.text(total, time.monotonic() - start))

    def text(self, total: int | None, seconds: float) -> str:
        clock = "{}:{:02}".format(*divmod(int(seconds), 60))
        if not total:
            return f"{clock} {self.doing}"
        bar = "#" * (_BAR * min(self.done, total) // total)
        return f"[{bar:<{_BAR}}] {self.done}/{total} {clock} {self.doing}"

    def draw(self, text: str) -> None:
        with suppress(OSError):
            if text or self.width:
                # A line that wraps could not be erased.
                text = text[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
                sys.stderr.write(f"\r{text:<{self.width}}\r")
                sys.stderr.flush()
                self.width = len(text)
