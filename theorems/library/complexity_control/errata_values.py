"""The numbers behind the errata on sieves and on structural risk minimization."""

from fractions import Fraction
from functools import partial
from itertools import product

from algorithms.risks.bayes import bayes_rule, risk
from algorithms.risks.learners import learner_risk_law, memorize
from algorithms.tables import Real


def fine_histogram() -> dict[str, Real]:
    n = 3
    law = {(cell, 1): Fraction(1, 2**n) for cell in range(2**n)}
    risks = learner_risk_law(partial(memorize, default=-1), law, n, ordered=False)
    return {"least_risk": min(risks), "bayes_risk": risk(law, bayes_rule(law))}


def better_class() -> dict[str, Real]:
    """A sample is its number k of ones. A rule errs at 1 if it says 1, and at 2 if it says -1."""
    n, law = 4_000, {(1, -1): Fraction(1, 2), (2, 1): Fraction(1, 2)}
    errors = (min(a * k + b * (n - k) for a, b in product((0, 1), (0, 1))) for k in range(n + 1))
    return {
        "n": n,
        "first_class": min(risk(law, {1: label, 2: -1}) for label in (-1, 1)),
        "second_class": Fraction(max(errors), n),
    }
