"""A learner maps a sample of pairs (x, y) to a predictor. Its risk is random, with an exact law."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from algorithms.losses import absolute_error, zero_one_loss
from algorithms.risks.bayes import risk
from algorithms.risks.joint_laws import iid_samples, input_law, require_few_samples, sorted_samples
from algorithms.tables import Real

Predictor = Callable[[Any], Any]
Learner = Callable[[Sequence[tuple[Any, Any]]], Predictor]


def memorize(sample: Iterable[tuple[Any, Any]], default: Any = 1) -> Predictor:
    """Return g(x) = the label seen most often with x, or `default` if x was never seen.

    Ties go to the largest label. This is the histogram rule with one cell for each input, and it
    minimizes the training error over all functions.
    """
    counts = Counter((x, y) for x, y in sample)
    labels: dict[Any, list[tuple[int, Any]]] = defaultdict(list)
    for (x, y), count in counts.items():
        labels[x].append((count, y))
    try:
        rule = {x: max(seen)[1] for x, seen in labels.items()}
    except TypeError as error:
        raise ValueError("the labels must be comparable, to break ties") from error
    return lambda x: rule.get(x, default)


def one_nearest_neighbor(
    sample: Iterable[tuple[Any, Any]], distance: Callable[[Any, Any], Real] = absolute_error
) -> Predictor:
    """Return g(x) = y_i, for the first i that minimizes distance(x_i, x)."""
    examples = list(sample)
    if not examples:
        raise ValueError("the sample is empty: it needs at least one pair (x, y)")
    return lambda x: min(examples, key=lambda example: distance(example[0], x))[1]


def learner_risk_law(
    learner: Learner,
    law: Mapping[tuple[Any, Any], Real],
    n: int,
    loss: Callable[[Any, Any], Real] = zero_one_loss,
    *,
    ordered: bool = True,
) -> dict[Real, Real]:
    """Return the law {risk: probability} of L(g_n), by training on every sample of n pairs.

    For a learner that ignores the order of its sample, `ordered=False` needs far fewer samples.
    """
    inputs = input_law(law)
    require_few_samples(sum(p > 0 for p in law.values()), n, len(inputs), ordered)
    rules: dict[tuple[Any, ...], Real] = defaultdict(int)
    for sample, probability in (iid_samples if ordered else sorted_samples)(law, n):
        rules[tuple(map(learner(sample), inputs))] += probability
    risks: dict[Real, Real] = defaultdict(int)
    for predictions, probability in rules.items():
        risks[risk(law, dict(zip(inputs, predictions, strict=True)), loss)] += probability
    return dict(sorted(risks.items()))


def expected_risk(
    learner: Learner,
    law: Mapping[tuple[Any, Any], Real],
    n: int,
    loss: Callable[[Any, Any], Real] = zero_one_loss,
    *,
    ordered: bool = True,
) -> Real:
    """Return E L(g_n) = sum_D P(D) L(learner(D)), over the samples D of n pairs."""
    risks = learner_risk_law(learner, law, n, loss, ordered=ordered)
    return sum(value * probability for value, probability in risks.items())
