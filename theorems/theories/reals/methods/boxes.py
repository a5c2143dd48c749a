"""Arb balls: for a constant, and on a box where the goal has slack."""

from contextlib import suppress
from functools import partial, reduce

from theorems.kernel import Proof, Refused
from theorems.prover import hypotheses, limits
from theorems.prover.algebra import unknowns
from theorems.prover.arrays import np
from theorems.prover.context import Context
from theorems.prover.proofs import derive, instance, need
from theorems.prover.samples import Samples
from theorems.prover.table import Method, Stage, Table
from theorems.terms.term import Term, make, number
from theorems.theories.reals.methods import anchoring, bisection

_TRIED_POINTS = 2_000


def _by_digits(context: Context, goal: Term, depth: int) -> Proof | None:
    term = goal.args[1]
    for bits in (128, 2048):
        with suppress(ArithmeticError, Refused):
            return derive(goal, instance("enclosure", term, bits, 0), opaque=(term,))
    return None


def _variables(term: Term) -> list[Term]:
    return [unknown for unknown in unknowns(term) if unknown.symbols]


def _has_slack(context: Context, term: Term, box: list[Term]) -> bool:
    """At random points of the box, many of them on its faces."""
    random, drawn = np.random.default_rng(0), {}
    for x, low, high in zip(box[::3], box[1::3], box[2::3], strict=True):
        shares = np.clip(random.uniform(-0.2, 1.2, _TRIED_POINTS), 0, 1)
        drawn[x] = float(low.data) + shares * float(high.data - low.data)
    return bool(Samples(_TRIED_POINTS, drawn, context.effort.spend).signs(term)[0].all())


def _by_boxes(context: Context, goal: Term, depth: int) -> Proof | None:
    term, variables = goal.args[1], _variables(goal)
    box, facts = [], []
    for x in variables:
        box.append(x)
        for k, side in enumerate((-1, 1)):
            bound = need(anchoring.bound(context, term, x, side))
            end, shown = anchoring.rounded(bound.conclusion.args[k], side)
            box.append(number(end))
            facts += [bound, *shown]
    # Where the goal fails in the box, a hypothesis must fail too.
    limiting = [
        fact
        for fact in hypotheses.usable(context, term)
        if fact.conclusion.op in ("le", "lt")
        and len(own := set(_variables(fact.conclusion))) > 1
        and own.issubset(variables)
    ]
    excesses = [fact.conclusion.args[0] - fact.conclusion.args[1] for fact in limiting]
    either = reduce(partial(make, "max"), excesses, term)
    positive = next((t for t in (term, either) if _has_slack(context, t, box)), None)
    for boxes in limits.BOXES[: depth + 1] if positive is not None else ():
        search = partial(_enclosure, context, term if positive is term else either, boxes, box)
        if proof := context.once(("boxes", term, boxes), search):
            used = limiting * (positive is not term)
            return derive(goal, proof, *facts, *used, opaque=(term, *variables))
    return None


def _enclosure(context: Context, term: Term, boxes: int, box: list[Term]) -> Proof | None:
    context.effort.spend(limits.BOX_PART_COST * boxes * bisection.parts(term))
    with suppress(ArithmeticError, Refused):
        return instance("enclosure", term, 64, boxes, *box)
    return None


def _has_few_variables(context: Context, goal: Term) -> bool:
    return 0 < len(_variables(goal)) <= limits.BOX_UNKNOWNS


TABLE = Table(
    [
        Method("digits", Stage.CONSTANT, 10, _by_digits),
        Method("boxes", Stage.REAL, 57, _by_boxes, fits=_has_few_variables),
    ]
)
