"""Averages about all subsets of equally likely points, and about learners that memorize them.

While the draws are distinct, a supremum over the class is a sum of positive parts and a
memorizer's risk is a number, so the term can be written without the points. Each draw that repeats
an earlier one then moves such a part by a known amount, or by one within known bounds: its drift.
The number of repeats is independent of all else that is drawn.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from flint import arb

from theorems import numbers
from theorems.evaluation.families import AllSubsets, HammingBall
from theorems.evaluation.shapes import is_read
from theorems.numbers import ONE, Real, Undecided, Undefined
from theorems.terms.binding import apply, bind
from theorems.terms.term import (
    CONNECTIVES,
    RELATIONS,
    Term,
    make,
)
from theorems.theories.classes.memorizing.draws import OUTCOME, how_many
from theorems.theories.classes.memorizing.rewriting import Rewriting
from theorems.theories.probability import repeats, symmetry

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

_TOTAL = {*RELATIONS, *CONNECTIVES, *"add neg mul abs max min sum indicator if lambda E P".split()}
# Up to here, other laws give the exact value of what this one would only enclose.
_FEW_DRAWS, _FEW_SAMPLES = 12, 2000


def _has_a_value(evaluator: Evaluator, term: Term) -> bool:
    """Whether a rewritten term has one at every outcome and drift, by its shape."""
    if term.op in ("bound", "range") or is_read(term):
        return True
    if term.op == "div":
        top, bottom = term.args
        is_nonzero = not bottom.loose and numbers.sign(evaluator.real(bottom)) != 0
        return is_nonzero and _has_a_value(evaluator, top)
    if term.op in _TOTAL and (term.loose or term.op in (*RELATIONS, *CONNECTIVES, "lambda")):
        return all(_has_a_value(evaluator, arg) for arg in term.args)
    return not term.loose and evaluator.real(term) is not None


def _rewriting(evaluator: Evaluator, term: Term) -> Rewriting | None:
    domains = (line.domain for symbol, line in evaluator.learners.items() if symbol in term.symbols)
    for symbol in sorted(term.symbols.union(*[domain.symbols for domain in domains])):
        family = evaluator.world.values.get(symbol.name)
        if isinstance(family, AllSubsets | HammingBall) and family.width > 1:
            return Rewriting(evaluator, symbol.name, family)
    return None


def closed_value(evaluator: Evaluator, term: Term) -> Real | None:
    """The value of a closed sup or inf over all subsets, or the indicator of such a for-all."""
    rewriting = _rewriting(evaluator, term.args[0])
    if rewriting is None or not rewriting.is_over_the_class(term):
        return None
    with suppress(Undefined, Undecided):
        found = rewriting.over_the_class(term)
        if rewriting.is_closed(found):
            return evaluator.real(make("indicator", found) if term.op == "forall" else found)
    return None


def average(evaluator: Evaluator, op: str, body: Term, always: bool = False) -> Real | None:
    """P or E of `body`, whose one loose variable is the outcome. It may be a wide ball.

    Unless asked for `always`, there is none where a small world has an exact value by other laws.
    """
    if (rewriting := _rewriting(evaluator, body)) is None:
        return None
    with suppress(Undefined, Undecided):
        opened = apply(Term("lambda", (body,)), OUTCOME())
        if (plain := rewriting.at_a_test_point(op, opened, None)) is not None:
            op = "E"
        elif (plain := rewriting.rewritten(opened)) == opened:
            return None
        term = rewriting.with_drifts(make(op, bind(OUTCOME, plain, "ω")))
        draws, width, steps = how_many(rewriting.draws()), rewriting.family.width, rewriting.steps()
        is_exact = all(low == high for low, high in steps)
        if (
            not (is_exact or always)
            and draws <= _FEW_DRAWS
            and _is_small(evaluator, body, width**draws)
        ):
            return None
        is_random = any(is_read(t) and t.args[-1].data == OUTCOME for t in plain.subterms())
        is_exact &= draws <= (_FEW_DRAWS if is_random else repeats.MOST_EXACT_DRAWS)

        def enclosure(low: int, high: int) -> Real:
            ends = [(low * a, low * b, high * a, high * b) for a, b in steps]
            scope = tuple(
                e[0] if min(e) == max(e) else arb(min(e)).union(arb(max(e))) for e in ends
            )
            try:
                with evaluator.using_balls(any(isinstance(value, arb) for value in scope)):
                    return evaluator.real(term, scope)
            except Undecided:
                if is_exact or op != "P" or not _has_a_value(evaluator, term):
                    raise
                return arb(0).union(arb(ONE))

        evaluator.spend(draws if is_exact else 20)
        value = (repeats.exact_mean if is_exact else repeats.enclosed_mean)(draws, width, enclosure)
        evaluator.laws_used.add("repeats")
        return value
    return None


def _is_small(evaluator: Evaluator, body: Term, samples: int) -> bool:
    return samples <= _FEW_SAMPLES or symmetry.occupancy_patterns(evaluator, body, 0) is not None
