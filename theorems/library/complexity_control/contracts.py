"""The class that structural risk minimization selects."""

from fractions import Fraction

from theorems.library.contract import ROUNDING, Check
from theorems.library.worlds import table

# The evaluator's samples are too short for any class but the smallest to win, so n is drawn anew.
_SIZES = (1, 10, 100, 1_000, 10_000)
_CHOICES = 8


def _penalty(check: Check, dimension: int, n: int) -> float:
    return check.value(check.term("r", 1), V=table({}, dimension), n=Fraction(n))


def srm_choice(check: Check) -> None:
    """No class has a smaller sum of its risk and the statement's r."""
    random = check.random
    dimensions, n = random.sample(range(1, 9), 4), random.choice(_SIZES)
    penalties = [_penalty(check, dimension, n) for dimension in dimensions]
    for _ in range(_CHOICES):
        risks = [Fraction(random.randint(0, n), n) for _ in dimensions]
        totals = [risk + penalty for risk, penalty in zip(risks, penalties, strict=True)]
        chosen = check.integer(check.call(risks, dimensions, n))
        if not 0 <= chosen < len(totals):
            check.broken(f"returned {chosen}, which is not the index of a class")
        if totals[chosen] > min(totals) + ROUNDING:
            check.broken(
                f"returned {chosen}, whose penalized risk is {totals[chosen]:.6g}, "
                f"but class {totals.index(min(totals))} has {min(totals):.6g}"
            )
