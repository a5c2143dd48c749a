"""The two functions of a perceptron that return a value with its derivative."""

import math
from fractions import Fraction
from typing import Any

from theorems.evaluation.world import Table
from theorems.library.contracts.audition import Audition, short
from theorems.library.contracts.observation import looked_up

_LARGEST_SCORE = 30


def _expect_pair(audition: Audition, result: Any, value: float, slope: float) -> None:
    if not isinstance(result, tuple | list) or len(result) != 2:
        audition.broken(f"returned {short(result)}, which is not a value and its derivative")
    audition.expect(result[0], value, "the value")
    audition.expect(result[1], slope, "the derivative")


def sigmoid(audition: Audition) -> None:
    """It equals the statement's `sigma` and `slope`."""
    if "slope" in audition.definitions and abs(x := audition.number("x")) <= _LARGEST_SCORE:
        value, slope = (audition.value(audition.term(name, x)) for name in ("sigma", "slope"))
        _expect_pair(audition, audition.call(float(x)), value, slope)


def cross_entropy(audition: Audition) -> None:
    """At the score whose sigmoid is g[1], it equals the statement's `cost`."""
    p, y = (looked_up(audition.given(name, Table), Fraction(1)) for name in "gy")
    if y in (0, 1) and min(p, 1 - p) > math.exp(-_LARGEST_SCORE):
        result = audition.call(math.log(p / (1 - p)), int(y))
        _expect_pair(audition, result, audition.value(audition.term("cost", p, y)), float(p - y))
