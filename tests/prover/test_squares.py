"""Sums of squares are exact identities, and false inequalities have none."""

from math import prod

import pytest
from flint import fmpq, fmpq_mpoly_ctx

from theorems.prover.squares import decomposition

RING = fmpq_mpoly_ctx.get(("x", 4), "lex")
a, b, c, d = RING.gens()
ONE = RING.constant(1)
MOTZKIN = a**4 * b**2 + a**2 * b**4 + c**6 - 3 * (a * b * c) ** 2
SCHUR = a * (a - b) * (a - c) + b * (b - a) * (b - c) + c * (c - a) * (c - b)
NORM = a**2 + b**2 + c**2

TRUE = {
    "zero": (0 * a, [], []),
    "even monomials": (a**2 * b**4 + 3 * c, [c], []),
    "a quadratic form": (NORM - a * b - b * c - c * a, [], []),
    "a square": ((3 * a * b - 7 * c + 1) ** 2, [], []),
    "a quartic with room": (a**4 + b**4 + 1 - a * b - a, [], []),
    "four means": (a**4 + b**4 + c**4 + d**4 - 4 * a * b * c * d, [], []),
    "irrational zeros": (NORM**2 - 3 * (a**3 * b + b**3 * c + c**3 * a), [], []),
    "Motzkin's with a multiplier": (MOTZKIN * NORM, [], []),
    "three means": (a**3 + b**3 + c**3 - 3 * a * b * c, [a, b, c], []),
    "Schur's with a multiplier": (SCHUR * (a + b + c), [a, b, c], []),
    "a circle": (1 - a * b - a + b, [], [a**2 + b**2 - 1]),
    "a simplex": (1 - 27 * a * b * c, [a, b, c], [a + b + c - 1]),
    "a box": (1 - a - b + a * b, [1 - a, 1 - b, a, b], []),
    "a zero of fourth order": (
        (a - b) ** 4 + (a - 1) ** 2 * (b - 2 * c) ** 2 + (c - a) ** 6,
        [],
        [],
    ),
    "Cauchy-Schwarz": (1 - a * c - b * d, [1 - a**2 - b**2, 1 - c**2 - d**2], []),
    "an irrational constant": (d * (a**2 + 2 * b**2) - 4 * a * b, [d], [d**2 - 2]),
    "two equations": (2 - 3 * a**2, [], [a + b + c, NORM - 1]),
    "equations alone": (a - b, [], [a * c - 1, b * c - 1]),
    "a disc and a line that miss": (-ONE, [1 - a**2 - b**2, a + b - 2], []),
    "no real root": (-ONE, [], [a**2 + a + 1]),
    "a negative number": (-ONE, [a, -2 * ONE], []),
    "hypotheses that force an equation": (a * b, [a, -a, b - 1], []),
    "long numbers": (10**6 * a**4 - 2000 * a**2 * b + b**2 + (a - fmpq(1, 7)) ** 2, [], []),
}
FALSE = {
    "a negative number": (-ONE, [], []),
    "an indefinite form": (a**2 + b**2 - 3 * a * b, [], []),
    "no square term": (a * b, [], []),
    "nearly true": (a**4 + b**4 + c**4 + d**4 - (4 + fmpq(1, 10**12)) * a * b * c * d, [], []),
    "a missing sign": (a**3 + b**3 + c**3 - 3 * a * b * c, [a, b], []),
    "a disc and a line that touch": (-ONE, [2 - a**2 - b**2, a + b - 2], []),
    "a hypothesis that is 0": (a, [b, 0 * b], [b]),
}


@pytest.mark.parametrize("name", TRUE)
def test_the_identity_is_exact(name):
    target, nonnegative, zero = TRUE[name]
    squares, multipliers = decomposition(target, nonnegative, zero, lambda _: None)
    assert all(weight > 0 for weight, _, _ in squares)
    total = sum(w * root**2 * prod(nonnegative[i] for i in at) for w, root, at in squares)
    assert target == total + sum(m * z for m, z in zip(multipliers, zero, strict=True))


@pytest.mark.parametrize("name", FALSE)
def test_a_false_inequality_has_no_squares(name):
    assert decomposition(*FALSE[name], lambda _: None) is None


def test_the_same_problem_takes_the_same_work_and_gets_the_same_squares():
    first, second = [], []
    problem = TRUE["a simplex"]
    assert decomposition(*problem, first.append) == decomposition(*problem, second.append)
    assert first == second
