"""Empirical risk minimization over a finite class."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from algorithms.tables import Real, Table, mean, width

X = TypeVar("X")
Y = TypeVar("Y")
Prediction = TypeVar("Prediction")


def empirical_risk(losses: Sequence[Real]) -> Real:
    """Return L_n(g) = (1/n) sum_i losses[i], from one predictor's losses."""
    return mean(losses)


def erm(losses: Table) -> int:
    """Return argmin_g (1/n) sum_i losses[g][i], the first index on ties."""
    width(losses, "the loss table")
    risks = [empirical_risk(row) for row in losses]
    return risks.index(min(risks))


def loss_table(
    predictors: Iterable[Callable[[X], Prediction]],
    sample: Iterable[tuple[X, Y]],
    loss: Callable[[Prediction, Y], Real],
) -> list[list[Real]]:
    """Return the table losses[g][i] = loss(g(x_i), y_i)."""
    examples = list(sample)
    if not examples:
        raise ValueError("the sample is empty: it needs at least one pair (x, y)")
    losses = [[loss(g(x), y) for x, y in examples] for g in predictors]
    width(losses, "the loss table")
    return losses
