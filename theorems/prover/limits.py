"""Every number that tunes the search. None of them bears on whether a proof is valid.

A unit of work is about a microsecond on a laptop.
"""

from __future__ import annotations

DEEPEST = 6
# The work of a look at depth 0, and of the first turn of a branch that has rivals.
SHALLOW_TURN, FIRST_TURN = 100_000, 300_000
# The work after which the likely branches join the likeliest, and after which the others do.
EARLY_START, LATE_START = 200_000, 700_000
# Each `Var` writes its body twice, and each `or` says again where its parts have values.
STATEMENT_PARTS = 2_000_000
# A unit of work is about a microsecond on a laptop.
Z3_CALL, Z3_STEP = 500, 0.4
# z3 does not count all of its work, so a call also ends after this much processor time.
Z3_SECONDS = 3.0
# Such a call counts as these many steps.
Z3_STOPPED = int(Z3_SECONDS * 450_000 / Z3_STEP)
Z3_QUICK, Z3_PATIENT = 20_000, 150_000
UNSAMPLED_QUESTIONS = 4
Z3_TRIMMING = 100_000
FIRST_SHARE, FULL_SHARE = 100_000, 250_000
BINDER_SHARES, QUICK_BINDER_SHARES = (80_000, 400_000, 1_500_000), (60_000, 200_000)
COMPARED_ATOMS = 6
SIGN_WORK = 60_000
# Writing a polynomial out is not counted as work, and no proof gains by a longer one.
MONOMIALS = 2_000
EXPANDED_POWER = 12
BASIS_POWER = 40
REWRITE_ROUNDS = 6
REWRITE_SIZE = 30
GUESSES, TRIED_GUESSES = 12, 4
HYPOTHESIS_DEPTH = 2
HYPOTHESIS_PRIORITY, UNNAMED_RESULTS, UNNAMED_WORK = 10, 6, 120_000
INDUCTION_PRIORITY = 20
FINITE_INSTANCES = 6
INSTANCE_ROUNDS, INSTANCES = 6, 60
# How many times a term is taken apart, and the work after which that is given up.
FINITENESS_DEPTH, FINITENESS_WORK = 7, 150_000
SQUARED_FACTORS = 4
# Other contexts seldom know more about a mean, and each failure is costly.
FINITENESS_FAILURES = 2
MAGNITUDE_CASES = 3
DERIVATIVE_PLANS, DERIVATIVE_POINTS, DERIVATIVE_SHARE = 4, 100, 50_000
UNROLLED_TERMS = 12
PAIRED_ATOMS = 4
PAIRED_VECTORS = 3
BOXES = (150, 1_500)


UNIFYING = 10


LITERAL_SHARES = 40_000, 250_000
