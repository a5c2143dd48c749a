"""Rules that give each input a label of greatest score, for labels in 1..k.

Wherever the case's g is such a rule, the implementation's rule takes its place.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction

from theorems.evaluation.world import Point, Table, World
from theorems.library.contracts.audition import Audition, short
from theorems.library.contracts.observation import looked_up, unwrapped

# From P(X = x, Y = y) and P(Y = y).
Score = Callable[[Fraction, Fraction], Fraction]


def majority_rule(audition: Audition) -> World | None:
    """It gives every input one label, which maximizes P(y)."""
    return _maximizing(audition, "prior", lambda _, prior: prior, is_constant=True)


def likelihood_rule(audition: Audition) -> World | None:
    """Its label at x maximizes P(x | y)."""
    return _maximizing(audition, "likelihood", lambda joint, prior: joint / prior)


def multiclass_bayes_rule(audition: Audition) -> World | None:
    """Its label at x maximizes P(y | x)."""
    return _maximizing(audition, "posterior", lambda joint, _: joint)


def _maximizing(
    audition: Audition, name: str, score: Score, is_constant: bool = False
) -> World | None:
    law = audition.small_law("X", "Y") if "g" in audition.world.values else None
    if not law or any(y.denominator > 1 or not 1 <= y <= audition.number("k") for _, y in law):
        return None
    prior: dict[Fraction, Fraction] = defaultdict(Fraction)
    for (_, y), weight in law.items():
        prior[y] += weight
    rule = audition.call({unwrapped(atom): weight for atom, weight in law.items()})
    if not isinstance(rule, Mapping):
        audition.broken(f"returned {short(rule)}, which is not a mapping from x to a label")
    g, takes_over = audition.given("g", Table), True
    labels: dict[Point, Fraction] = {}
    for x in dict.fromkeys(x for x, _ in law):
        scores = {y: score(law.get((x, y), Fraction(0)), prior[y]) for y in prior}
        best = [y for y in scores if scores[y] == max(scores.values())]
        if (label := audition.real(rule.get(x), f"maps {x} to")) not in best:
            audition.broken(f"maps {x} to {label:g}, but {best[0]} has a greater {name}")
        labels[(x,)] = Fraction(label)
        takes_over &= looked_up(g, x) in best
    if is_constant and len(set(labels.values())) > 1:
        audition.broken(f"returned {short(rule)}, which is not constant")
    if not takes_over:
        return None
    # The statements call m the label of one input: x, or else any.
    x = audition.number("x") if "x" in audition.world.values else next(iter(labels))[0]
    replaced = Table(labels, g.default)
    return audition.with_values(g=replaced, m=looked_up(replaced, x))
