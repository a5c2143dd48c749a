"""Is the loss calibrated? By symmetry only p > 1/2 is looked at, where a score <= 0 is wrong."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from algorithms.losses.calibration_gap import uncalibrated_at
from theorems.checking.steps import Settings
from theorems.evaluation.floats import compile_precise
from theorems.surrogates import convexity, guessing, minima
from theorems.surrogates.answers import BEYOND_FLOATS, Answer, Evidence
from theorems.surrogates.citing import TheoremProver, function_of
from theorems.surrogates.claims import Instance, at_most, below, claim
from theorems.surrogates.margin import MarginLoss, P, S, T, written
from theorems.surrogates.minima import HALF
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO, Term, make
from theorems.terms.text import to_text

_LIKELIER = (below(HALF, P), at_most(P, 1))
# A slight kink at 0 shows only near 1/2.
_SUSPECTS = [Fraction(3, 4), Fraction(1), *(HALF + Fraction(1, 10**k) for k in (1, 2, 3, 5, 9))]


def by_kernel(
    loss: MarginLoss, settings: Settings, is_nonnegative: bool, is_convex: bool
) -> Answer | None:
    """The last two say what has been proved of the loss."""
    prover = TheoremProver(loss, settings, is_nonnegative)
    answer = _refuted(prover) or _by_parabola(prover) or _by_witness(prover)
    if answer or not is_convex:
        return answer
    return _by_criterion(TheoremProver(loss, settings, is_nonnegative))


def by_floats(loss: MarginLoss) -> Answer:
    if loss.approximate(0) == math.inf:
        return BEYOND_FLOATS
    p = uncalibrated_at(loss.approximate)
    found = "H-(p) > H(p) at each p that was tried" if p is None else f"H-(p) = H(p) at p = {p:g}"
    return Answer(p is None, Evidence.NUMERICAL, f"no proof; in floats, {found}")


def imitation(
    prover: TheoremProver, p: Term, given: Sequence[Term] = ()
) -> tuple[Term, Statement] | None:
    """A wrong score, as a term in t, with the proved claim that it does as well as any t > 0."""
    loss = prover.loss
    for score in (ZERO, -T, *(written(t) for t in reversed(loss.corners) if t < 0)):
        as_good = claim(at_most(loss.risk(score, p), loss.risk(T, p)), given=[*given, below(0, T)])
        if prover.proves(as_good):
            return score, as_good
    return None


def _refuted(prover: TheoremProver) -> Answer | None:
    for p in _SUSPECTS:
        if found := imitation(prover, written(p)):
            score, as_good = found
            values = {"q": written(p), "wrong": function_of(T, score)}
            if prover.concludes("calibration/imitation", values, [(as_good, {})]):
                detail = f"the wrong score {to_text(score)} does as well as each score t > 0"
                return prover.conclusion(False, f"at p = {p}, {detail}", {"p": str(p)})
    return None


def _separation(loss: MarginLoss, score: Term, floor: Term) -> tuple[Statement, Statement]:
    """Together these are H(p) < H-(p): a score is below a floor under all the wrong scores."""
    return (
        claim(below(loss.risk(score), floor), given=_LIKELIER),
        claim(at_most(floor, loss.risk(S)), given=[*_LIKELIER, at_most(S, 0)]),
    )


def _separated(prover: TheoremProver, score: Term, floor: Term, name: str) -> Answer | None:
    values = {"score": function_of(P, score), "low": function_of(P, floor)}
    beats, above = _separation(prover.loss, score, floor)
    if not prover.concludes("calibration/witness", values, [(beats, {})], [(above, {})]):
        return None
    detail = f"for p > 1/2, each score <= 0 risks at least {name}"
    return prover.conclusion(True, f"{detail}, and the score {to_text(score)} risks less")


def _by_parabola(prover: TheoremProver) -> Answer | None:
    """The loss is above a falling line through (0, phi(0)), and near 0 below a parabola."""
    loss = prover.loss
    if (guess := _near_zero(loss, 2)) is None:
        return None
    slope, reach, bend = guess
    line = loss(0) + slope * T
    above = claim(at_most(line, loss(T)), below(slope, 0))
    under = claim(at_most(loss(T), line + bend * T**2), given=_within(reach))
    steepness = -float(compile_precise(slope, [])([]))
    step = min(reach, Fraction(2) ** math.floor(math.log2(steepness / bend) - 1))
    score = _tilt(step)
    small = claim(below(slope + bend * written(step), 0))
    beats, floor = _separation(loss, score, loss(0))
    opaque = [*map(loss, (S, -S, score, -score))]
    if (
        prover.is_plausible(under)
        and prover.follows(floor, [(above, {T: S}), (above, {T: -S})], opaque)
        and prover.follows(beats, [(under, {T: score}), (under, {T: -score}), (small, {})], opaque)
    ):
        return _separated(prover, score, loss(0), "phi(0)")
    return None


def _by_witness(prover: TheoremProver) -> Answer | None:
    loss = prover.loss
    fixed = [written(t) for t in (*loss.corners, *loss.between) if t > 0]
    scores = [*fixed, _tilt(Fraction(1)), _tilt(Fraction(1, 8))]
    for floor in _floors(loss):
        for score in scores:
            if prover.proves(*reversed(_separation(loss, score, floor))):
                return _separated(prover, score, floor, to_text(floor))
    return None


def _floors(loss: MarginLoss) -> Iterator[Term]:
    """Guesses at H-minus."""
    with suppress(*guessing.FAILURES):
        is_small = guessing.is_small(loss)
        wrong = minima.pieces(minima.candidates(loss), True) if is_small else []
        if wrong:
            floor = wrong[-1].least
            for piece in reversed(wrong[:-1]):
                floor = make("if", at_most(P, piece.high), piece.least, floor)
            yield floor
    yield loss(0)


def _by_criterion(prover: TheoremProver) -> Answer | None:
    """The remainder of a falling line is at most K |t|^(3/2), so that line is the tangent."""
    loss = prover.loss
    if (guess := _near_zero(loss, 1.5)) is None:
        return None
    slope, reach, bend = guess
    line, slack = loss(0) + slope * T, bend * make("abs", T) ** make("div", 3, 2)
    near = claim(
        at_most(line - slack, loss(T)), at_most(loss(T), line + slack), given=_within(reach)
    )
    falls = claim(below(slope, 0))
    values = {"g": slope, "reach": written(reach), "K": written(Fraction(bend))}
    reasons: list[list[Instance]] = [[(convexity.chord(loss), {})], [(near, {})]]
    if (
        prover.proves(falls, near)
        and convexity.proves_convexity(prover)
        and prover.concludes("convex-calibration/remainder", values, *reasons, plain=[(falls, {})])
    ):
        return prover.conclusion(True, f"it is convex, and phi'(0) = {to_text(slope)} < 0")
    return None


def _tilt(scale: Fraction) -> Term:
    score = 2 * P - 1 if scale.numerator == 1 else scale.numerator * (2 * P - 1)
    return score if scale.denominator == 1 else score / scale.denominator


def _within(reach: Fraction) -> list[Term]:
    return [at_most(written(-reach), T), at_most(T, reach)]


def _near_zero(loss: MarginLoss, order: float) -> tuple[Term, Fraction, int] | None:
    """Guess a negative slope at 0, a reach, and a K with remainder <= K |t|^order within it."""
    if (slope := guessing.slope_at_zero(loss)) is None:
        return None
    reach = min([HALF, *(t / 2 for t in loss.corners if t > 0)])
    at_zero = float(compile_precise(slope, [])([]))
    remainder = compile_precise(loss(T) - loss(0) - slope * T, [T.data])
    points = [side * reach / 4**k for k in range(8) for side in (1, -1)]
    bends = [abs(float(remainder([t]))) / float(abs(t)) ** order for t in points]
    if not (-math.inf < at_zero < 0 and math.isfinite(sum(bends))):
        return None
    return slope, reach, math.ceil(2 * max(bends) + 1e-9)
