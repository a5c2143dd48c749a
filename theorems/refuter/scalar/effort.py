"""What exact evaluation would cost at a point. Its own budget counts operations, not digits."""

import math
from collections.abc import Callable, Sequence

from theorems.evaluation.floats import compile_float
from theorems.numbers import EXACT_BITS
from theorems.refuter.scalar.region import Point
from theorems.refuter.scalar.simplest import meant
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Statement
from theorems.terms.term import Symbol


def compile_effort(statement: Statement, variables: Sequence[Symbol]) -> Callable[[Point], float]:
    """Roughly the bits of the longest rational, times the terms of the longest sum."""
    plain = statement.unfolded
    parts = [part for term in plain.hypotheses + plain.conclusions for part in term.subterms()]
    powers = [part.args[1] for part in parts if part.op == "pow"]
    ranges = [part.args[1] - part.args[0] for part in parts if part.op == "range"]
    lengths = [compile_float(term, variables) for term in ranges if not term.loose]
    exponents = [compile_float(term, variables) for term in powers if not term.loose]
    if any(term.loose for term in powers) or any(
        part.op in having(Trait.MULTIPLIES) for part in parts
    ):
        exponents += lengths

    def effort(point: Point) -> float:
        def largest(terms: list[Callable[[Sequence[float]], float]]) -> float:
            return max([1.0, *(abs(x) for term in terms if not math.isnan(x := term(point)))])

        bits = sum((x.numerator * x.denominator).bit_length() for x in map(meant, point))
        return min(max(bits, 1) * largest(exponents), EXACT_BITS) * largest(lengths)

    return effort
