"""Is the loss a nonnegative function, and is it convex?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from theorems.checking import counterexamples
from theorems.checking.proving import Task
from theorems.checking.results import StepResult
from theorems.checking.steps import Settings, unknown
from theorems.checking.verdicts import Verdict
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.refuter import Case, refute
from theorems.surrogates import guessing
from theorems.surrogates.answers import Answer, BadLoss, Evidence
from theorems.surrogates.claims import LossProver, at_most, claim
from theorems.surrogates.margin import MarginLoss, T
from theorems.terms.binding import substitute
from theorems.terms.statement import Statement
from theorems.terms.term import Symbol, Term

X, Y, W = (Symbol(name)() for name in "xyw")
_MEAN = W * X + (1 - W) * Y
_JUDGED_WORK = 20_000


def nonnegativity(loss: MarginLoss, settings: Settings) -> Answer:
    """Raises BadLoss at a point where the loss is negative, or has no value."""
    statement, prover = claim(at_most(0, loss.term)), LossProver(loss, settings)
    probes = sorted(loss.probes, key=lambda t: (t.denominator + abs(t.numerator), t))
    case = _first_fault(statement, ({loss.variable.name: t} for t in probes))
    if not case and prover.proves(statement):
        return prover.answer(True)
    answer = case or _tested(statement, settings)
    if isinstance(answer, Answer):
        return answer
    fault = _described(statement, answer)
    if fault.verdict == Verdict.UNDEFINED:
        raise BadLoss(f"a loss needs a value at every margin, but {fault.detail}")
    where = "".join(f" at {k} = {v}" for k, v in (fault.counterexample or {}).items())
    raise BadLoss(f"a loss is never negative, but{where} this one is {answer.judgement.right}")


def convexity(loss: MarginLoss, settings: Settings) -> Answer:
    prover, statement = LossProver(loss, settings), chord(loss)
    case = _first_fault(statement, _bulges(loss)) or counterexamples.quick_search(statement, 0)[0]
    if not case and proves_convexity(prover):
        return prover.answer(True)
    answer = case or _tested(statement, settings)
    if isinstance(answer, Answer):
        return answer
    fault = _described(statement, answer)
    if fault.verdict == Verdict.UNDEFINED:
        raise BadLoss(f"a loss needs a value at every margin, but {fault.detail}")
    detail = f"phi(w*x + (1 - w)*y) <= w*phi(x) + (1 - w)*phi(y) fails\n{fault.detail}"
    return Answer(False, Evidence.REFUTED, detail, fault.to_json()["counterexample"])


def chord(loss: MarginLoss) -> Statement:
    below = at_most(loss(_MEAN), W * loss(X) + (1 - W) * loss(Y))
    return claim(below, given=[at_most(0, W), at_most(W, 1)])


def proves_convexity(prover: LossProver) -> bool:
    loss = prover.loss
    if (slope := guessing.slope(loss)) is not None:
        instances = [(tangent(loss, slope), {X: _MEAN, T: end}) for end in (X, Y)]
        opaque = [*map(loss, (X, Y, _MEAN)), substitute(slope, {T.data: _MEAN})]
        if prover.follows(chord(loss), instances, opaque):
            return True
    return prover.proves(chord(loss))


def tangent(loss: MarginLoss, slope: Term) -> Statement:
    """The loss at t is above its tangent at x."""
    return claim(at_most(loss(X) + substitute(slope, {T.data: X}) * (T - X), loss(T)))


def _bulges(loss: MarginLoss) -> Iterator[dict[str, Fraction]]:
    """Chords that the graph seems to cross, the plainest first. A far kink escapes the refuter."""
    for reach in (Fraction(1), Fraction(1, 4), Fraction(1, 1000)):
        for t in sorted(loss.probes, key=lambda t: (t.denominator + abs(t.numerator), t)):
            left, middle, right = (loss.approximate(t + k * reach) for k in (-1, 0, 1))
            if 2 * middle > left + right:
                yield {"x": t - reach, "y": t + reach, "w": Fraction(1, 2)}


def _first_fault(statement: Statement, points: Iterable[dict[str, Fraction]]) -> Case | None:
    for world in map(World, points):
        judgement = judge(statement, world, _JUDGED_WORK)
        if judgement.status in (Status.FAILS, Status.UNDEFINED):
            return Case(world, judgement)
    return None


def _tested(statement: Statement, settings: Settings) -> Case | Answer:
    report = refute(statement, examples=settings.examples, seed=settings.seed)
    if report.counterexample:
        return report.counterexample
    if not report.informative:
        return Answer(None, Evidence.UNKNOWN, "no proof, and no case in which it could have failed")
    cases = f"{report.cases} cases, {report.informative} informative"
    return Answer(True, Evidence.TESTED, f"no proof; no counterexample in {cases}")


def _described(statement: Statement, case: Case) -> StepResult:
    return counterexamples.fault(unknown(1, Task(statement)), statement, case)
