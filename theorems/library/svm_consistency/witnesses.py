"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from collections.abc import Sequence
from fractions import Fraction

from theorems.evaluation.world import Family, Rule, Sample, Value, World
from theorems.library.worlds import Number, constant_learner, family, law, table, vectors, world


def scores_world(scores: Sequence[Number], p: Number, **values: Number | Value) -> World:
    """F holds these scores, and the label is 1 with probability p."""
    labels = Sample(("X", "Y"), law({(0, 1): p, (0, -1): 1 - Fraction(p)}))
    space = vectors(Phi={0: (1,)}, w={k: (score,) for k, score in enumerate(scores)})
    # Elsewhere a member takes its first value, which must be 0, as the feature is there.
    points = ((Fraction(1),), (Fraction(0),))
    members = Family(points, [(Fraction(0), Fraction(score)) for score in scores])
    return world(labels, F=members, **space, **values)


def constant_scores(
    scores: Sequence[Number], centers: Sequence[Number], p: Number, **values: Number
) -> World:
    """A part of a ball, and the centers that cover it."""
    c = table({(j, 0): center for j, center in enumerate(centers, 1)})
    return scores_world(scores, p, c=c, N=len(centers), kappa=1, **values)


def fixed_learner(score: Number, p: Number, **values: Number | Value) -> World:
    return scores_world([score], p, h=constant_learner(0), **values)


def exact_machine(n: int, p: Number, lam: Fraction, **values: Number | Value) -> World:
    """The SVM in closed form: the mean label over 2 lam, clipped to [-1, 1]."""
    means = (Fraction(2 * ones - n, n) for ones in range(n + 1))
    scores = [max(Fraction(-1), min(Fraction(1), mean / (2 * lam))) for mean in means]
    h = Rule(lambda sources: sources[1].count(1), "the SVM")
    return scores_world(scores, p, h=h, n=n, lam=lam, **values)


WORLDS = {
    "hinge-loss-range": world(**vectors(g=(-1,), Phi={0: (1,)}), x=0, y=1, r=1, kappa=1),
    "svm-excess-tail: without A(u) + lam*norm(u)^2 <= Astar + eps/3": fixed_learner(
        -1, n=1, p=1, lam="1/10", gap=0, eps="1/2", **vectors(u=(-1,))
    ),
    "gaussian-entropy-range": world(F=family((1,), (-1,)), x=0, eps="19/20", c=100, d=1),
}
