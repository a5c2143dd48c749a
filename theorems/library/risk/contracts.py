"""The optimal rules, as the classifier of a statement."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction

from theorems.evaluation.world import Point, Table, World
from theorems.library.contract import ROUNDING, Check, short
from theorems.library.observation import looked_up, unwrapped
from theorems.library.worlds import table

# From P(X = x, Y = y) and P(Y = y).
Score = Callable[[Fraction, Fraction], Fraction]


def bayes_rule(check: Check) -> None:
    """As the score g, its labels leave no excess of error."""
    law = check.small_law("X", "Y")
    if not law or any(y not in (-1, 1) for _, y in law):
        return
    pairs = {unwrapped(atom): weight for atom, weight in law.items()}
    rule = check.call(pairs)
    if not isinstance(rule, Mapping):
        check.broken(f"returned {short(rule)}, which is not a mapping from x to a label")
    labels = {x: check.real(rule.get(x), f"maps {x} to") for x, _ in pairs}
    if not set(labels.values()) <= {-1, 1}:
        check.broken(f"returned {short(rule)}, with a label other than -1 and 1")
    excess = check.value(check.term("excess"), g=table({x: int(labels[x]) for x in labels}))
    if excess > ROUNDING:
        check.broken(f"returned {short(rule)}, whose risk is {excess:.6g} above the least")


def majority_rule(check: Check) -> World | None:
    """It gives every input one label, which maximizes P(y)."""
    return _maximizing(check, "prior", lambda _, prior: prior, is_constant=True)


def likelihood_rule(check: Check) -> World | None:
    """Its label at x maximizes P(x | y)."""
    return _maximizing(check, "likelihood", lambda joint, prior: joint / prior)


def multiclass_bayes_rule(check: Check) -> World | None:
    """Its label at x maximizes P(y | x)."""
    return _maximizing(check, "posterior", lambda joint, _: joint)


def _maximizing(check: Check, name: str, score: Score, is_constant: bool = False) -> World | None:
    law = check.small_law("X", "Y") if "g" in check.world.values else None
    if not law or any(y.denominator > 1 or not 1 <= y <= check.number("k") for _, y in law):
        return None
    prior: dict[Fraction, Fraction] = defaultdict(Fraction)
    for (_, y), weight in law.items():
        prior[y] += weight
    rule = check.call({unwrapped(atom): weight for atom, weight in law.items()})
    if not isinstance(rule, Mapping):
        check.broken(f"returned {short(rule)}, which is not a mapping from x to a label")
    g, takes_over = check.given("g", Table), True
    labels: dict[Point, Fraction] = {}
    mistakes = []
    for x in dict.fromkeys(x for x, _ in law):
        scores = {y: score(law.get((x, y), Fraction(0)), prior[y]) for y in prior}
        best = [y for y in scores if scores[y] == max(scores.values())]
        if (label := check.real(rule.get(x), f"maps {x} to")) not in prior:
            check.broken(f"maps {x} to {label:g}, which is not a label of the law")
        if label not in best:
            wrong = f"maps {x} to {label:g}, but {best[0]} has a greater {name}"
            mistakes.append(check.mistake(wrong))
        labels[(x,)] = Fraction(label)
        takes_over &= looked_up(g, x) in best
    if is_constant and len(set(labels.values())) > 1:
        check.broken(f"returned {short(rule)}, which is not constant")
    if not (takes_over or mistakes):
        return None
    # The statements call m the label of one input: x, or else any.
    x = check.number("x") if "x" in check.world.values else next(iter(labels))[0]
    replaced = Table(labels, g.default)
    world = check.with_values(g=replaced, m=looked_up(replaced, x))
    if mistakes:
        check.reject(mistakes[0], world, "g", "m")
    return world
