"""The four answers to a condition, and running out of work."""

from collections.abc import Iterable
from enum import Enum


class Truth(Enum):
    TRUE = "true"
    FALSE = "false"
    UNDEFINED = "undefined"
    UNDECIDED = "undecided"

    def __bool__(self) -> bool:
        raise TypeError("a Truth has four values: compare it with `is`")


class OutOfWork(Exception):
    """The world is too large for the work allowed."""


# The signs of left - right at which each relation holds.
ACCEPTED = {"le": (-1, 0), "lt": (-1,), "eq": (0,), "ne": (-1, 1), "ge": (0, 1), "gt": (1,)}
_NEGATION = {Truth.TRUE: Truth.FALSE, Truth.FALSE: Truth.TRUE}


def negation(truth: Truth) -> Truth:
    return _NEGATION.get(truth, truth)


def every(truths: Iterable[Truth]) -> Truth:
    """Strong Kleene conjunction. An undecided part might be false, so it outweighs an undefined."""
    result = Truth.TRUE
    for truth in truths:
        if truth is Truth.FALSE:
            return truth
        if truth is Truth.UNDECIDED or result is Truth.TRUE:
            result = truth
    return result
