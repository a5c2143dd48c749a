"""The noiseless law on which a given binary learner does badly.

Draw the label of each input by a fair coin. A learner then errs half the time at an input that it
has not seen, so some labeling gives E L(g_n) >= sum_x P(x) (1 - P(x))^n/2 although L* = 0.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from algorithms.risks.joint_laws import iid_samples, require_few_samples
from algorithms.risks.learners import Learner
from algorithms.tables import Real, require_law

# Some pairs (x, y), and the risk that every labeling which agrees with them incurs.
_Mistakes = dict[frozenset[tuple[Any, Any]], Real]


def no_free_lunch_bound(inputs: Mapping[Any, Real], n: int) -> Real:
    """Return sum_x P(x) (1 - P(x))^n/2, which is (1 - 1/K)^n/2 on K equally likely inputs."""
    require_law(inputs.values(), "the law of the inputs")
    require_few_samples(1, n)
    return sum(p * (1 - p) ** n for p in inputs.values()) * Fraction(1, 2)


def mean_risk_over_labelings(
    learner: Learner, inputs: Mapping[Any, Real], n: int, labels: tuple[Any, Any] = (-1, 1)
) -> Real:
    """Return the mean of E L(g_n) over the 2^K labelings of the inputs {x: probability}."""
    mistakes = _mistakes(learner, inputs, n, labels)
    return sum(cost * Fraction(1, 2 ** len(pairs)) for pairs, cost in mistakes.items())


def no_free_lunch_law(
    learner: Learner, inputs: Mapping[Any, Real], n: int, labels: tuple[Any, Any] = (-1, 1)
) -> dict[tuple[Any, Any], Real]:
    """Return a law {(x, b(x)): P(x)} on which E L(g_n) is at least its mean over all labelings b.

    Each input in turn takes the label that keeps the mean over the remaining labelings highest.
    """
    mistakes = _mistakes(learner, inputs, n, labels)
    law = {}
    for x, probability in inputs.items():
        harm: dict[Any, Real] = dict.fromkeys(labels, 0)
        for (pairs, cost), y in product(mistakes.items(), labels):
            if (x, y) in pairs:
                harm[y] += cost * Fraction(1, 2 ** len(pairs))
        spared, chosen = sorted(labels, key=harm.__getitem__)
        law[x, chosen] = probability
        left: _Mistakes = defaultdict(int)
        for pairs, cost in mistakes.items():
            if (x, spared) not in pairs:
                left[pairs - {(x, chosen)}] += cost
        mistakes = left
    return law


def _mistakes(
    learner: Learner, inputs: Mapping[Any, Real], n: int, labels: tuple[Any, Any]
) -> _Mistakes:
    """Train on every noiseless sample, and note each true label that would make an error."""
    if len(labels) != 2 or labels[0] == labels[1]:
        raise ValueError(f"the labels must be two different values, not {labels!r}")
    require_few_samples(2 * len(inputs), n, len(inputs))
    mistakes: _Mistakes = defaultdict(int)
    for points, chance in iid_samples(inputs, n):
        distinct = list(dict.fromkeys(points))
        for values in product(labels, repeat=len(distinct)):
            seen = dict(zip(distinct, values, strict=True))
            g = learner([(x, seen[x]) for x in points])
            for x, probability in inputs.items():
                if (prediction := g(x)) not in labels:
                    raise ValueError(f"the learner predicts {prediction!r}, not one of {labels!r}")
                truth = labels[0] if prediction == labels[1] else labels[1]
                if seen.get(x, truth) == truth:
                    mistakes[frozenset({**seen, x: truth}.items())] += chance * probability
    return mistakes
