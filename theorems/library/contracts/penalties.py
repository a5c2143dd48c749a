"""The penalty of structural risk minimization, and the class that it selects."""

from fractions import Fraction

from theorems.library.contracts.audition import ROUNDING, Audition
from theorems.library.worlds import table

# The evaluator's samples are too short for any class but the smallest to win, so n is drawn anew.
_SIZES = (1, 10, 100, 1_000, 10_000)
_CHOICES = 8


def _penalty(audition: Audition, dimension: int, n: int) -> float:
    return audition.value(audition.term("r", 1), V=table({}, dimension), n=Fraction(n))


def srm_penalty(audition: Audition) -> None:
    """It equals the statement's r."""
    dimension, n = audition.random.randint(1, 20), audition.random.choice(_SIZES)
    audition.expect(audition.call(dimension, n), _penalty(audition, dimension, n), "r")


def srm_choice(audition: Audition) -> None:
    """No class has a smaller sum of its risk and the statement's r."""
    random = audition.random
    dimensions, n = random.sample(range(1, 9), 4), random.choice(_SIZES)
    penalties = [_penalty(audition, dimension, n) for dimension in dimensions]
    for _ in range(_CHOICES):
        risks = [Fraction(random.randint(0, n), n) for _ in dimensions]
        totals = [risk + penalty for risk, penalty in zip(risks, penalties, strict=True)]
        chosen = audition.integer(audition.call(risks, dimensions, n))
        if not 0 <= chosen < len(totals):
            audition.broken(f"returned {chosen}, which is not the index of a class")
        if totals[chosen] > min(totals) + ROUNDING:
            audition.broken(
                f"returned {chosen}, whose penalized risk is {totals[chosen]:.6g}, "
                f"but class {totals.index(min(totals))} has {min(totals):.6g}"
            )
