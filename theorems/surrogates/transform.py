"""psi: a closed form if the kernel proves H, H-minus and their difference, else a table."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from algorithms.losses.calibration_gap import psi_transform
from theorems.checking.steps import Settings
from theorems.evaluation.floats import compile_precise
from theorems.surrogates import guessing, minima
from theorems.surrogates.answers import BEYOND_FLOATS, Answer, Evidence
from theorems.surrogates.calibration import imitation
from theorems.surrogates.claims import LossProver, at_most, below, claim, equal
from theorems.surrogates.convexity import W, X, Y, tangent
from theorems.surrogates.margin import MarginLoss, P, T, U, written
from theorems.surrogates.minima import HALF, Candidate, Piece
from theorems.terms.binding import substitute
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO, Operand, Term, lift, make
from theorems.terms.text import to_text

Table = tuple[tuple[float, float], ...]
_ROWS = [Fraction(k, 10) for k in range(11)]
_STEPS = 100


def closed_form(loss: MarginLoss, settings: Settings) -> tuple[Answer, Table] | None:
    prover = LossProver(loss, settings)
    if imitation(prover, P, [at_most(HALF, P), at_most(P, 1)]) is not None:
        psi, detail = ZERO, "whatever p is, the wrong sign does as well as the right one"
    elif found := _from_minima(prover):
        psi, detail = found
    else:
        return None
    value = compile_precise(psi, [U.data])
    return prover.answer(to_text(psi), detail), _table(lambda u: float(value([u])))


def tabulated(loss: MarginLoss) -> tuple[Answer, Table]:
    if loss.approximate(0) == math.inf:
        return BEYOND_FLOATS, ()
    psi = psi_transform(loss.approximate, _STEPS)
    detail = "no closed form was proved; these values come from a search in floats"
    return Answer(None, Evidence.NUMERICAL, detail), _table(psi)


def _table(psi: Callable[[Fraction], float]) -> Table:
    """psi(0) is 0 by definition, whatever rounding makes of it."""
    rows = tuple((float(u), float(f"{psi(u):.9g}") if u else 0.0) for u in _ROWS)
    return rows if all(math.isfinite(value) for _, value in rows) else ()


def _from_minima(prover: LossProver) -> tuple[Term, str] | None:
    if not guessing.is_small(prover.loss):
        return None
    among = minima.candidates(prover.loss)
    free, wrong = minima.pieces(among, False), minima.pieces(among, True)
    if not (free and wrong):
        return None
    bounds = [(piece, False) for piece in free] + [(piece, True) for piece in wrong]
    if not all(prover.is_plausible(_lower_bound(prover.loss, *bound)) for bound in bounds):
        return None
    if not all(_is_least(prover, *bound) for bound in bounds):
        return None
    with suppress(*guessing.FAILURES):
        psi = _gap(prover, free, wrong, among)
        if psi is not None and _is_convex(prover, psi, wrong):
            lines = [*(_said("H", p) for p in free), *(_said("H-", p) for p in wrong)]
            return psi, "\n".join(lines)
    return None


def _range(low: Fraction, high: Fraction, x: Term = P) -> list[Term]:
    return [below(low, x), below(x, 1) if high == 1 else at_most(x, high)]


def _lower_bound(loss: MarginLoss, piece: Piece, wrong_sign: bool) -> Statement:
    given = [*_range(piece.low, piece.high), *[at_most(T, 0)] * wrong_sign]
    return claim(at_most(piece.least, loss.risk(T)), given=given)


def _is_least(prover: LossProver, piece: Piece, wrong_sign: bool) -> bool:
    """No score of that sign goes below the formula, and some reach or approach it."""
    loss, score, given = prover.loss, piece.best.score, _range(piece.low, piece.high)
    lower = _lower_bound(loss, piece, wrong_sign)
    if score is None:
        side = piece.best.side
        limits = all(_approaches(prover, end) for end in (1, -1))
        same = claim(equal(piece.best.risk, piece.least), given=given)
        return not (wrong_sign and side > 0) and limits and prover.proves(same, lower)
    signs = [at_most(score, 0)] * wrong_sign
    reached = claim(equal(loss.risk(score), piece.least), *signs, given=given)
    if not prover.proves(reached):
        return False
    if score.symbols and (slope := guessing.slope(loss)) is not None:
        # The risk is above its tangent at the score, and that tangent is level.
        right, left = (substitute(slope, {T.data: x}) for x in (score, -score))
        level = claim(equal(P * right, (1 - P) * left), given=given)
        line = tangent(loss, slope)
        lemmas = [(line, {X: score}), (line, {X: -score, T: -T}), (level, {}), (reached, {})]
        opaque = [*map(loss, (score, -score, T, -T)), right, left, score, piece.least]
        if _has_tangents(loss) and prover.follows(lower, lemmas, opaque):
            return True
    return prover.proves(lower)


def _has_tangents(loss: MarginLoss) -> bool:
    """Whether it looks convex."""
    values = [loss.approximate(k / 2) for k in range(-16, 17)]
    triples = zip(values, values[1:], values[2:], strict=False)
    return all(2 * b <= (a + c) * (1 + 1e-12) for a, b, c in triples)


def _approaches(prover: LossProver, side: int) -> bool:
    """The loss is at most its guessed limit plus K/t, for all t >= 1 on that side."""
    if (limit := minima.limit(prover.loss, side)) is None:
        return False
    far = prover.loss(T if side > 0 else -T)
    guesses = (claim(at_most(far, limit + k / T), given=[at_most(1, T)]) for k in (4, 10**4))
    return any(map(prover.proves, guesses))


def _infimum(prover: LossProver, among: Sequence[Candidate], wrong_sign: bool) -> Term | None:
    """The least risk at p = 1, which is the infimum of the loss itself."""
    loss, signs = prover.loss, [at_most(T, 0)] * wrong_sign
    best = min(among, key=lambda candidate: candidate.height(1.0, wrong_sign))
    if best.score is not None:
        score = _at(best.score, P, 1)
        least = guessing.tidy(loss(score))
        reached = claim(equal(loss(score), least), *[at_most(score, 0)] * wrong_sign)
        if prover.proves(claim(at_most(least, loss(T)), given=signs), reached):
            return least
    for side in (-1,) if wrong_sign else (1, -1):
        limit = minima.limit(loss, side)
        is_below = limit is not None and prover.proves(claim(at_most(limit, loss(T)), given=signs))
        if is_below and _approaches(prover, side):
            return limit
    return None


def _gap(
    prover: LossProver, free: Sequence[Piece], wrong: Sequence[Piece], among: Sequence[Candidate]
) -> Term | None:
    """H-minus less H, as one formula in u that the kernel has checked on all of [0, 1]."""
    cuts = sorted({HALF, *(piece.high for piece in (*free, *wrong))})
    gaps = [
        (low, high, _on(wrong, high).least - _on(free, high).least) for low, high in pairwise(cuts)
    ]
    psi = guessing.in_tilt(gaps[-1][2])
    for _, high, gap in reversed(gaps[:-1]):
        if (formula := guessing.in_tilt(gap)) != psi:
            psi = make("if", at_most(U, written(2 * high - 1)), formula, psi)
    least, least_wrong = _infimum(prover, among, False), _infimum(prover, among, True)
    if least is None or least_wrong is None:
        return None
    value = compile_precise(psi, [U.data])
    if not value([0.0]).is_finite():
        psi = make("if", make("gt", U, 0), psi, 0)
    if not value([1.0]).is_finite():
        psi = make("if", below(U, 1), psi, guessing.tidy(least_wrong - least))
    checks = [claim(equal(_at(psi, U, 0), 0), equal(_at(psi, U, 1), least_wrong - least))]
    for low, high, gap in gaps:
        given = _range(2 * low - 1, 2 * high - 1, U)
        checks.append(claim(equal(psi, _at(gap, P, (1 + U) / 2)), given=given))
    return psi if prover.proves(*checks) else None


def _is_convex(prover: LossProver, psi: Term, wrong: Sequence[Piece]) -> bool:
    """Then the gap is its own envelope. H is concave, so an affine H-minus is enough.

    The library proves that concavity as calibration/concave.
    """
    score = wrong[0].best.score
    if len(wrong) == 1 and (score is None or not score.symbols):
        return True
    chord = at_most(_at(psi, U, W * X + (1 - W) * Y), W * _at(psi, U, X) + (1 - W) * _at(psi, U, Y))
    unit = [bound for x in (W, X, Y) for bound in (at_most(0, x), at_most(x, 1))]
    return prover.proves(claim(chord, given=unit))


def _on(pieces: Sequence[Piece], p: Fraction) -> Piece:
    return next(piece for piece in pieces if piece.low < p <= piece.high)


def _at(term: Term, variable: Term, value: Operand) -> Term:
    return substitute(term, {variable.data: lift(value)})


def _said(name: str, piece: Piece) -> str:
    best = piece.best
    toward = f"as the score goes to {'-' * (best.side < 0)}infinity"
    where = toward if best.score is None else f"at the score {to_text(best.score)}"
    span = f"{piece.low} < p {'<' if piece.high == 1 else '<='} {piece.high}"
    return f"{name}(p) = {to_text(piece.least)} for {span}, {where}"
