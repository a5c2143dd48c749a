"""A learner maps a sample of pairs (x, y) to a predictor. Its risk is random, with an exact law."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from algorithms.bayes import risk
from algorithms.joint_laws import iid_samples, input_law, require_few_samples
from algorithms.losses import zero_one_loss
from algorithms.tables import Real

Predictor = Callable[[Any], Any]
Learner = Callable[[Sequence[tuple[Any, Any]]], Predictor]


def memorize(sample: Iterable[tuple[Any, Any]], default: Any = 1) -> Predictor:
    """Return g(x) = the label seen most often with x, or `default` if x was never seen.

    Ties go to the label seen first. This minimizes the training error over all functions.
    """
    seen: dict[Any, Counter[Any]] = defaultdict(Counter)
    for x, y in sample:
        seen[x][y] += 1
    return lambda x: seen[x].most_common(1)[0][0] if x in seen else default


def learner_risk_law(
    learner: Learner,
    law: Mapping[tuple[Any, Any], Real],
    n: int,
    loss: Callable[[Any, Any], Real] = zero_one_loss,
) -> dict[Real, Real]:
    """Return the law {risk: probability} of L(g_n), by training on every sample of n pairs."""
    inputs = input_law(law)
    require_few_samples(sum(probability > 0 for probability in law.values()), n, len(inputs))
    risks: dict[Real, Real] = defaultdict(int)
    for sample, probability in iid_samples(law, n):
        g = learner(sample)
        risks[risk(law, {x: g(x) for x in inputs}, loss)] += probability
    return dict(sorted(risks.items()))


def expected_risk(
    learner: Learner,
    law: Mapping[tuple[Any, Any], Real],
    n: int,
    loss: Callable[[Any, Any], Real] = zero_one_loss,
) -> Real:
    """Return E L(g_n) = sum_D P(D) L(learner(D)), over the samples D of n pairs."""
    return sum(value * p for value, p in learner_risk_law(learner, law, n, loss).items())
