"""The perceptron's activation and its loss, as terms."""

import math
from typing import Any

from theorems.library.contract import short
from theorems.library.outputs import Computation, Place, Unsuited
from theorems.library.patterns import match
from theorems.library.surrogate_losses.quantities import LARGEST_SCORE
from theorems.numbers import Real
from theorems.terms.term import Term


def _value(at: Place, score: float, *more: Any) -> Any:
    if abs(score) > LARGEST_SCORE:
        raise Unsuited
    result = at.check.call(score, *more)
    if not isinstance(result, tuple | list) or len(result) != 2:
        at.check.broken(f"returned {short(result)}, which is not a value and its derivative")
    return result[0]


def sigmoid(term: Term) -> Computation | None:
    if not (found := match(term, "1/(1 + exp(-t))")):
        return None
    return lambda at: at.output(_value(at, float(at.number(found["t"]))), "the sigmoid")


def cross_entropy(term: Term) -> Computation | None:
    if not (found := match(term, "-y*log(p) - (1 - y)*log(1 - p)")):
        return None

    def compute(at: Place) -> Real:
        p, y = at.number(found["p"]), at.number(found["y"])
        if y not in (0, 1) or not 0 < p < 1:
            raise Unsuited
        return at.output(_value(at, math.log(p / (1 - p)), y), "the cross-entropy")

    return compute
