"""The work of all the evaluators that one search makes, added up."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

# What it takes to make an evaluator, in the units of its work.
_SETUP = 30


class _Evaluator(Protocol):
    work: int  # what it has left


class Meter:
    def __init__(self, work: float):
        self.left = work
        self.uncounted: list[tuple[_Evaluator, int]] = []

    @property
    def is_spent(self) -> bool:
        """To be asked between evaluations."""
        while self.uncounted:
            evaluator, allowed = self.uncounted.pop()
            self.left -= _SETUP + allowed - max(0, evaluator.work)
        return self.left < 0


_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered(work: float) -> Iterator[Meter]:
    token = _METER.set(meter := Meter(work))
    try:
        yield meter
    finally:
        _METER.reset(token)


def enroll(evaluator: _Evaluator) -> None:
    if (meter := _METER.get()) and meter.left < math.inf:
        meter.uncounted.append((evaluator, evaluator.work))
