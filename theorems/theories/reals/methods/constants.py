"""What z3 is told of a constant such as pi or log(2)."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from theorems import numbers
from theorems.kernel import Proof, Refused
from theorems.prover.proofs import instance
from theorems.terms.term import Term, number
from theorems.theories.reals.enclosure import enclose


def enclosures(constant: Term) -> Iterator[Proof]:
    """Rational bounds on a constant, to seven digits."""
    with suppress(ArithmeticError, Refused), numbers.precision(128):
        value = float(numbers.ball(enclose(constant, {})))
        if 1e-30 < abs(value) < 1e30:
            low, high = (Fraction(f"{value + side * abs(value) * 1e-6:.7g}") for side in (-1, 1))
            gaps = constant - number(low), number(high) - constant
            yield from (instance("enclosure", gap, 128, 0) for gap in gaps)
