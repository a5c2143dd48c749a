"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from fractions import Fraction
from functools import partial
from itertools import product

from algorithms.risks.bayes import bayes_rule, risk
from algorithms.risks.learners import learner_risk_law, memorize
from theorems.evaluation.world import Family, Point, Rule, Sample, World
from theorems.library.worlds import (
    Number,
    coin,
    constant_learner,
    family,
    law,
    pair,
    single,
    table,
    world,
)

_POINTS = tuple((Fraction(j), Fraction(z)) for j in (1, 2) for z in (0, 1))


def _pairs(*rows: tuple[int, int, int, int]) -> Family:
    return Family(_POINTS, tuple(tuple(map(Fraction, row)) for row in rows))


def two_classes(n: int, p: Number, dimensions: tuple[int, int], **values: Number) -> World:
    """For a coin z, class 1 has the loss z, and class 2 also has 1 - z. h is ERM in each."""

    def minimizer(sources: tuple[Point, ...]) -> int:
        return int(2 * sources[0].count(1) > n)

    return world(
        Sample(("Z",), coin(p)),
        F=_pairs((0, 1, 0, 1), (0, 1, 1, 0)),
        h=Rule(minimizer, "the minimizer of Pn in each class"),
        V=table({1: dimensions[0], 2: dimensions[1]}),
        n=n,
        K=2,
        **values,
    )


def two_candidates(m: int, held_out: int, p: Number, **values: Number) -> World:
    """For a coin z, the losses are z and 1 - z. The training part decides which comes first."""
    return world(
        *(Sample((name,), coin(p)) for name in "UZ"),
        F=_pairs((0, 1, 1, 0), (1, 0, 0, 1)),
        h=Rule(lambda sources: int(2 * sources[0].count(1) > m), "the majority of U goes first"),
        m=m,
        l=held_out,
        K=2,
        **values,
    )


def one_example(p: Number, others: Number, **values: Number) -> World:
    """One model whose loss is a coin. The other classes have the least penalized risk `others`."""
    draws = Sample(("Z",), coin(p)), single("Others", law({others: 1}))
    return world(*draws, F=family((0, 1)), h=constant_learner(0), n=1, **values)


def fine_histogram() -> World:
    n = 3
    law = {(cell, 1): Fraction(1, 2**n) for cell in range(2**n)}
    risks = learner_risk_law(partial(memorize, default=-1), law, n, ordered=False)
    return world(least_risk=Fraction(min(risks)), bayes_risk=Fraction(risk(law, bayes_rule(law))))


def better_class() -> World:
    """A sample is its number k of ones. A rule errs at 1 if it says 1, and at 2 if it says -1."""
    n, law = 4_000, {(1, -1): Fraction(1, 2), (2, 1): Fraction(1, 2)}
    errors = (min(a * k + b * (n - k) for a, b in product((0, 1), (0, 1))) for k in range(n + 1))
    first = min(risk(law, {1: label, 2: -1}) for label in (-1, 1))
    return world(n=n, first_class=Fraction(first), second_class=Fraction(max(errors), n))


WORLDS = {
    "regression-sieve: schedule: d*log(x)/n for d*B^2*log(x)/n": world(n=10, d=1, B=100, eps=100),
    "target-truncation: ^1 for ^(1/p)": world(pair({(0, 2): 1}), g=table({}), p=2, M=1),
    "srm-missing-n": world(n=2, K=3),
    "srm-n-times-r": world(n=10**6, V=1, eps=1),
    "holdout-selection: (2*(m + l))) for (2*l))": two_candidates(12, 1, "1/10", delta="1/12"),
    "sieve-index": fine_histogram,
    "srm-limsup-equality": better_class,
}
