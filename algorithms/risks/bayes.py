"""Risk and the optimal rules under a finite joint law {(x, y): probability}."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from algorithms.losses import zero_one_loss
from algorithms.risks.joint_laws import label_law, likelihoods, posteriors, require_joint_law
from algorithms.tables import Real

X = TypeVar("X")
Y = TypeVar("Y")


def majority_rule(law: Mapping[tuple[X, Y], Real]) -> dict[X, Y]:
    """Return g(x) = argmax_y P(Y = y), whatever x is. Ties go to the largest label."""
    prior = label_law(law)
    return _argmax_rule(law, prior, lambda _, y: prior[y])


def likelihood_rule(law: Mapping[tuple[X, Y], Real]) -> dict[X, Y]:
    """Return g(x) = argmax_y P(X = x | Y = y). Ties go to the largest label that can occur."""
    given = likelihoods(law)
    return _argmax_rule(law, given, lambda x, y: given[y].get(x, 0))


def bayes_rule(law: Mapping[tuple[X, Y], Real]) -> dict[X, Y]:
    """Return g*(x) = argmax_y P(X = x, Y = y). Ties go to the largest label of the law."""
    require_joint_law(law)
    return _argmax_rule(law, {y for _, y in law}, lambda x, y: law.get((x, y), 0))


def regression_function(law: Mapping[tuple[X, Any], Real]) -> dict[X, Real]:
    """Return eta(x) = sum_y y P(y | x), for each x of positive probability."""
    given = posteriors(law)
    try:
        return {x: sum(y * p for y, p in given[x].items()) for x in given}
    except TypeError as error:
        raise ValueError("the labels must be numbers, to have a mean") from error


def risk(
    law: Mapping[tuple[X, Y], Real],
    rule: Mapping[X, Any],
    loss: Callable[[Any, Y], Real] = zero_one_loss,
) -> Real:
    """Return L(g) = sum_(x, y) P(x, y) loss(g(x), y)."""
    require_joint_law(law)
    atoms = {pair: probability for pair, probability in law.items() if probability > 0}
    for x, _ in atoms:
        if x not in rule:
            raise ValueError(f"the rule has no prediction at {x!r}, which has positive probability")
    return sum(probability * loss(rule[x], y) for (x, y), probability in atoms.items())


def bayes_risk(law: Mapping[tuple[X, Y], Real]) -> Real:
    """Return L* = L(g*), the least 0-1 risk of any rule."""
    return risk(law, bayes_rule(law))


def _argmax_rule(
    law: Mapping[tuple[X, Y], Real], labels: Iterable[Any], score: Callable[[X, Y], Real]
) -> dict[X, Y]:
    try:
        descending: list[Y] = sorted(labels, reverse=True)
    except TypeError as error:
        raise ValueError("the labels must be comparable, to break ties") from error

    def best(x: X) -> Y:
        return max(descending, key=lambda y: score(x, y))

    return {x: best(x) for x in dict.fromkeys(x for x, _ in law)}
