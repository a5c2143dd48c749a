"""Guess the least conditional risk for p above 1/2, as formulas in p on a few intervals."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from theorems.evaluation.floats import compile_precise
from theorems.surrogates import guessing
from theorems.surrogates.margin import MarginLoss, P, boundary, written
from theorems.terms.term import Term

HALF, ONE = Fraction(1, 2), Fraction(1)
# None is a simple fraction, where two candidates may tie.
_CHANCES = [0.50013, *(0.5 + (k + 0.37) / 64 for k in range(32)), 0.99987]
_TIE = 1e-13
_FAR = 2.0**70
_MOST_PIECES = 4


@dataclass(frozen=True)
class Candidate:
    """A score and its risk. Without a score, the risk is the limit toward `side` * infinity."""

    risk: Term
    score: Term | None = None
    side: int = 0

    @cached_property
    def _compiled(self) -> list[Callable[[Sequence[float]], object]]:
        score = written(Fraction(self.side)) if self.score is None else self.score
        return [compile_precise(term, [P.data]) for term in (score, self.risk)]

    def height(self, p: float, wrong_sign: bool) -> float:
        score, risk = (float(value([p])) for value in self._compiled)  # type: ignore[arg-type]
        return math.inf if math.isnan(score + risk) or (wrong_sign and score > 0) else risk


@dataclass(frozen=True)
class Piece:
    """For low < p <= high, short of 1, the best candidate and a short formula for its risk."""

    low: Fraction
    high: Fraction
    best: Candidate
    least: Term


def candidates(loss: MarginLoss) -> list[Candidate]:
    """The plainest first, since it wins a tie."""
    fixed = [*sorted(loss.corners, key=lambda t: (abs(t), -t)), *reversed(loss.between)]
    scores = [*map(written, fixed), *guessing.stationary_scores(loss)]
    return [*(Candidate(loss.risk(score), score) for score in scores), *_limits(loss)]


def limit(loss: MarginLoss, side: int) -> Term | None:
    value = loss.approximate(side * _FAR)
    return written(Fraction(value).limit_denominator(1000)) if value < math.sqrt(_FAR) else None


def _limits(loss: MarginLoss) -> Iterator[Candidate]:
    for side in (1, -1):
        right, wrong = limit(loss, side), limit(loss, -side)
        if right is not None and wrong is not None:
            yield Candidate(P * right + (1 - P) * wrong, side=side)


def pieces(among: Sequence[Candidate], wrong_sign: bool) -> list[Piece]:
    """The lower envelope of the candidates, or nothing if it is too intricate."""

    def best(p: float) -> int:
        heights = [candidate.height(p, wrong_sign) for candidate in among]
        return next(i for i, h in enumerate(heights) if h <= min(heights) * (1 + _TIE))

    winners = [(p, best(p)) for p in _CHANCES]
    changes = [(p, q, later) for (p, index), (q, later) in pairwise(winners) if index != later]
    if len(changes) < _MOST_PIECES:
        cuts = [Fraction(boundary(best, p, q)).limit_denominator(200) for p, q, _ in changes]
        chosen = [among[winners[0][1]], *(among[index] for _, _, index in changes)]
        with suppress(*guessing.FAILURES):
            return [
                Piece(low, high, winner, guessing.tidy(winner.risk, (low + high) / 2))
                for (low, high), winner in zip(pairwise([HALF, *cuts, ONE]), chosen, strict=True)
                if low < high
            ]
    return []
