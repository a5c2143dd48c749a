"""psi: a closed form if the kernel proves H and an affine H-minus, else a table."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, takewhile
from typing import NamedTuple

from algorithms.losses.calibration_gap import psi_transform
from theorems.checking.steps import Settings
from theorems.evaluation.floats import compile_precise
from theorems.surrogates import guessing, minima
from theorems.surrogates.answers import BEYOND_FLOATS, Answer, Evidence
from theorems.surrogates.calibration import imitation
from theorems.surrogates.citing import TheoremProver, function_of
from theorems.surrogates.claims import Instance, LossProver, at_most, below, claim, equal
from theorems.surrogates.convexity import X, Y, tangent
from theorems.surrogates.margin import MarginLoss, P, S, T, U, written
from theorems.surrogates.minima import HALF, Candidate, Piece
from theorems.terms.binding import substitute
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO, Operand, Symbol, Term, lift, make
from theorems.terms.text import to_text

Table = tuple[tuple[float, float], ...]
_ROWS = [Fraction(k, 10) for k in range(11)]
_STEPS = 100
_RATES = 4, 10**4
_N, _Q = Symbol("n")(), (1 + U) / 2
_FROM_HALF = at_most(HALF, P), at_most(P, 1)
_INEQUALITY = "so psi(L(sign g) - L*) <= A(g) - A* for every score g, as psi-inequality says"


class _Attained(NamedTuple):
    """A score as a function of n, and the claims by which its risk is within K/n of the least."""

    score: Term
    reasons: list[Instance]


class _Least(NamedTuple):
    """H at (1 + u)/2, where u meets `given`. `lower` says that no score goes below it."""

    given: list[Term]
    value: Term
    lower: Instance
    attained: _Attained


def closed_form(
    loss: MarginLoss, settings: Settings, is_nonnegative: bool
) -> tuple[Answer, Table] | None:
    prover = TheoremProver(loss, settings, is_nonnegative)
    if not (found := _vanishing(prover) or _from_minima(prover)):
        return None
    psi, detail = found
    value = compile_precise(psi, [U.data])
    answer = prover.conclusion(to_text(psi), f"{detail}\n{_INEQUALITY}")
    return answer, _table(lambda u: float(value([u])))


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


def _vanishing(prover: TheoremProver) -> tuple[Term, str] | None:
    if found := imitation(prover, P, _FROM_HALF):
        values, given = {"wrong": function_of(T, found[0])}, [at_most(0, U), at_most(U, 1)]
        if prover.concludes("psi-inequality/zero", values, [(found[1], {P: _Q})], given=given):
            return ZERO, "whatever p is, the wrong sign does as well as the right one"
    return None


def _from_minima(prover: TheoremProver) -> tuple[Term, str] | None:
    if not guessing.is_small(prover.loss):
        return None
    among = minima.candidates(prover.loss)
    free, wrongs = minima.pieces(among, False), minima.pieces(among, True)
    if not free or len(wrongs) != 1:
        return None
    (wrong,) = wrongs
    floor = claim(at_most(wrong.least, prover.loss.risk(S)), given=[*_FROM_HALF, at_most(S, 0)])
    if not all(map(prover.is_plausible, [floor, *(_lower_bound(prover.loss, p) for p in free)])):
        return None
    with suppress(*guessing.FAILURES):
        cheapest = _attained(prover, wrong, _FROM_HALF)
        found = chain((_least(prover, piece) for piece in free), [_at_one(prover, among)])
        parts = [part for part in takewhile(bool, found) if part]
        if not cheapest or len(parts) <= len(free):
            return None
        psi = _gap(free, wrong, parts[-1].value)
        if all(_is_psi(prover, psi, part, wrong, floor, cheapest) for part in parts):
            return psi, "\n".join([*(_said("H", piece) for piece in free), _said("H-", wrong)])
    return None


def _is_psi(
    prover: TheoremProver,
    psi: Term,
    part: _Least,
    wrong: Piece,
    floor: Statement,
    cheapest: _Attained,
) -> bool:
    """On one part of (0, 1]. At 0, the formula is 0, as the psi of every loss is."""
    values: dict[str, Operand] = {"h": part.value, "K": _RATES[-1]}
    values |= {"a": _at(wrong.least, P, 1), "b": _at(wrong.least, P, 0)}
    values |= {
        "best": function_of(_N, part.attained.score),
        "wrong": function_of(_N, cheapest.score),
    }
    gap = claim(equal(psi, _at(wrong.least, P, _Q) - part.value), given=part.given)
    reasons: list[list[Instance]] = [[(floor, {})], cheapest.reasons]
    reasons += [part.lower], part.attained.reasons
    return prover.proves(claim(equal(_at(psi, U, 0), 0))) and prover.concludes(
        "psi-inequality/closed-form",
        values,
        *reasons,
        plain=[(gap, {})],
        given=[*part.given, equal(Y, psi)],
    )


def _range(low: Fraction, high: Fraction, x: Term = P) -> list[Term]:
    return [below(low, x), below(x, 1) if high == 1 else at_most(x, high)]


def _lower_bound(loss: MarginLoss, piece: Piece) -> Statement:
    return claim(at_most(piece.least, loss.risk(T)), given=_range(piece.low, piece.high))


def _attained(prover: LossProver, piece: Piece, given: Sequence[Term]) -> _Attained | None:
    """The piece's score reaches its formula, or scores toward infinity approach it."""
    best = piece.best
    same = claim(equal(best.risk, piece.least), given=given)
    if not prover.proves(same):
        return None
    if best.score is not None:
        return _Attained(_at(best.score, P, _Q), [(same, {P: _Q})])
    rising, falling = _approach(prover, 1), _approach(prover, -1)
    if not (rising and falling):
        return None
    score, positive = (_N, _N) if best.side > 0 else (-_N, make("neg", -_N))
    return _Attained(score, [(same, {P: _Q}), (rising, {T: positive}), (falling, {T: _N})])


def _least(prover: LossProver, piece: Piece) -> _Least | None:
    """No score goes below the formula, and some reach or approach it."""
    loss, score, given = prover.loss, piece.best.score, _range(piece.low, piece.high)
    lower = _lower_bound(loss, piece)
    if not (attained := _attained(prover, piece, given)):
        return None
    if score is not None and score.symbols and (slope := guessing.slope(loss)) is not None:
        # The risk is above its tangent at the score, and that tangent is level.
        right, left = (substitute(slope, {T.data: x}) for x in (score, -score))
        level = claim(equal(P * right, (1 - P) * left), given=given)
        line, reached = tangent(loss, slope), attained.reasons[0][0]
        lemmas = [(line, {X: score}), (line, {X: -score, T: -T}), (level, {}), (reached, {})]
        opaque = [*map(loss, (score, -score, T, -T)), right, left, score, piece.least]
        if _has_tangents(loss):
            prover.follows(lower, lemmas, opaque)
    tilts = _range(2 * piece.low - 1, 2 * piece.high - 1, U)
    found = _Least(tilts, _at(piece.least, P, _Q), (lower, {P: _Q}), attained)
    return found if prover.proves(lower) else None


def _has_tangents(loss: MarginLoss) -> bool:
    """Whether it looks convex."""
    values = [loss.approximate(k / 2) for k in range(-16, 17)]
    triples = zip(values, values[1:], values[2:], strict=False)
    return all(2 * b <= (a + c) * (1 + 1e-12) for a, b, c in triples)


def _approach(prover: LossProver, side: int) -> Statement | None:
    """A proved claim that the loss is at most its guessed limit plus K/t, far on that side."""
    if (limit := minima.limit(prover.loss, side)) is None:
        return None
    far = prover.loss(T if side > 0 else -T)
    guesses = (claim(at_most(far, limit + k / T), given=[at_most(1, T)]) for k in _RATES)
    return next(filter(prover.proves, guesses), None)


def _at_one(prover: LossProver, among: Sequence[Candidate]) -> _Least | None:
    """The least risk at p = 1, which is the infimum of the loss itself."""
    loss, given = prover.loss, [equal(U, 1)]
    best = min(among, key=lambda candidate: candidate.height(1.0, False))
    if best.score is not None:
        score = _at(best.score, P, 1)
        least = guessing.tidy(loss(score))
        lower, reached = claim(at_most(least, loss(T))), claim(equal(loss(score), least))
        if prover.proves(lower, reached):
            return _Least(given, least, (lower, {}), _Attained(score, [(reached, {})]))
    for side, score in ((1, _N), (-1, -_N)):
        if (limit := minima.limit(loss, side)) is not None:
            lower = claim(at_most(limit, loss(T)))
            if prover.proves(lower) and (far := _approach(prover, side)):
                return _Least(given, limit, (lower, {}), _Attained(score, [(far, {T: _N})]))
    return None


def _gap(free: Sequence[Piece], wrong: Piece, infimum: Term) -> Term:
    """A guess at H-minus less H, as one formula in u."""
    psi = guessing.in_tilt(wrong.least - free[-1].least)
    for piece in reversed(free[:-1]):
        if (formula := guessing.in_tilt(wrong.least - piece.least)) != psi:
            psi = make("if", at_most(U, written(2 * piece.high - 1)), formula, psi)
    value = compile_precise(psi, [U.data])
    if not value([0.0]).is_finite():
        psi = make("if", make("gt", U, 0), psi, 0)
    if not value([1.0]).is_finite():
        psi = make("if", below(U, 1), psi, guessing.tidy(_at(wrong.least, P, 1) - infimum))
    return psi


def _at(term: Term, variable: Term, value: Operand) -> Term:
    return substitute(term, {variable.data: lift(value)})


def _said(name: str, piece: Piece) -> str:
    best = piece.best
    toward = f"as the score goes to {'-' * (best.side < 0)}infinity"
    where = toward if best.score is None else f"at the score {to_text(best.score)}"
    span = f"{piece.low} < p {'<' if piece.high == 1 else '<='} {piece.high}"
    return f"{name}(p) = {to_text(piece.least)} for {span}, {where}"
