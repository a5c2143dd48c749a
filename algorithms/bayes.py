"""Risk and the Bayes rule under a finite joint law {(x, y): probability}."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from algorithms.losses import zero_one_loss
from algorithms.tables import Real, require_law

X = TypeVar("X")
Y = TypeVar("Y")


def bayes_rule(law: Mapping[tuple[X, Y], Real]) -> dict[X, Y]:
    """Return g*(x) = argmax_y P(X = x, Y = y). Ties go to the largest label of the law."""
    _require_joint_law(law)
    labels: set[Any] = {y for _, y in law}
    try:
        descending = sorted(labels, reverse=True)
    except TypeError as error:
        raise ValueError("the labels must be comparable, to break ties") from error

    def likeliest(x: X) -> Y:
        label: Y = max(descending, key=lambda y: law.get((x, y), 0))
        return label

    return {x: likeliest(x) for x in dict.fromkeys(x for x, _ in law)}


def risk(
    law: Mapping[tuple[X, Y], Real],
    rule: Mapping[X, Any],
    loss: Callable[[Any, Y], Real] = zero_one_loss,
) -> Real:
    """Return L(g) = sum_(x, y) P(x, y) loss(g(x), y)."""
    _require_joint_law(law)
    atoms = {pair: probability for pair, probability in law.items() if probability > 0}
    for x, _ in atoms:
        if x not in rule:
            raise ValueError(f"the rule has no prediction at {x!r}, which has positive probability")
    return sum(probability * loss(rule[x], y) for (x, y), probability in atoms.items())


def bayes_risk(law: Mapping[tuple[X, Y], Real]) -> Real:
    """Return L* = L(g*), the least 0-1 risk of any rule."""
    return risk(law, bayes_rule(law))


def _require_joint_law(law: Mapping[Any, Real]) -> None:
    for pair in law:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise ValueError(f"the keys of a joint law are pairs (x, y), not {pair!r}")
    require_law(law.values(), "the law")
