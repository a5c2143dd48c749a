"""For experiments: the library's bounds at given numbers, and exact binomial tails."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path

from flint import fmpz

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Value
from theorems.library.catalog import BUILT_IN
from theorems.library.experiments import Trial
from theorems.library.worlds import Number, world
from theorems.notation import read_block
from theorems.terms.statement import Statement
from theorems.terms.term import Symbol, Term, make


@cache
def claim_with(file: str, claim: str) -> Term:
    """A claim that may use the definitions of a file of the library, with these unfolded."""
    block = read_block(f'import "{file}"\nclaim {claim}', path=Path(__file__))
    return block.statement.unfolded.conclusions[0]


def bound_of(id: str) -> Term:
    return BUILT_IN.get(id).main.statement.conclusions[0].args[1]


def radius_of(id: str) -> Term:
    return BUILT_IN.get(id).main.statement.definitions[Symbol("r")]


def is_true(claim: Term, **values: Number | Value) -> bool:
    return judge(Statement((), (), (claim,)), world(**values)).status == Status.HOLDS


def chance(counts: Iterable[int], n: int, p: Fraction) -> Fraction:
    """That the number of successes in n trials is one of these."""
    a, b = p.numerator, p.denominator
    ways = sum(fmpz.bin_uiui(n, k) * fmpz(a) ** k * fmpz(b - a) ** (n - k) for k in counts)
    return Fraction(int(ways), b**n)


def tail_trial(tail: Fraction, bound: Term, p: Fraction, **values: Number | Value) -> Trial:
    informative = tail > 0 and is_true(make("lt", bound, 1), **values)
    return Trial(is_true(make("le", tail, bound), **values), {**values, "p": p}, informative)
