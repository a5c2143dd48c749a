"""Limits in a world, where a sequence or a function is constant off finitely many points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from theorems.evaluation import sets
from theorems.evaluation.shapes import Scope, is_bound, only_looked_up
from theorems.evaluation.truth import Truth
from theorems.numbers import ZERO, Real, Undecided, Undefined, compare, floor
from theorems.terms.term import INFINITY, Term, is_infinite
from theorems.theories.analysis.filters import target_of

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator


def _shift(term: Term, index: int = 0) -> int | None:
    """If the variable is only looked up, with some integers added: the largest of those."""
    if only_looked_up(term, index):
        return 0
    if term.op == "bound":
        return None
    is_table = (
        term.op == "symbol" and not term.data.is_random and not term.data.name.startswith("@")
    )
    found = []
    for arg in term.args:
        if is_table and arg.op == "add" and is_bound(arg.args[0], index) and len(arg.args) == 2:
            step = arg.args[1].args[0] if arg.args[1].op == "neg" else arg.args[1]
            found.append(int(abs(step.data)) + 1 if step.op == "number" else None)
        else:
            found.append(
                0
                if is_table and is_bound(arg, index)
                else _shift(arg, index + (term.op == "lambda"))
            )
    return None if None in found else max(filter(None, found), default=0)


def _far(evaluator: Evaluator, term: Term, scope: Scope) -> Scope | None:
    """A point from which on the body no longer changes. None if the set does not go on."""
    domain, body, growing = term.args[0], term.args[1].args[0], term.args[2]
    if only_looked_up(growing.args[0], 0):
        # It is bounded, if it has values.
        points, is_all = sets.candidates(evaluator, domain, growing.args[0], scope)
        if is_all and all(evaluator.real(growing.args[0], (x, *scope)) is not None for x in points):
            return None
    if domain.op == "filter":
        guard = domain.args[1].args[0]
        both = term.args[1].with_args((Term("tuple", (guard, body)),))
        far = _far(evaluator, term.with_args((domain.args[0], both, growing)), scope)
        return far if far is not None and sets.holds(evaluator, guard, far) else None
    target, shift = target_of(growing), _shift(body)
    is_plain = domain.op in ("reals", "integers") or (domain.op, target) == ("onward", INFINITY)
    if target is None or shift is None or not is_plain:
        raise Undecided("a limit of a formula cannot be computed")
    marks = evaluator.points()
    if is_infinite(target):
        ends = (evaluator.real(end, scope) for end in domain.args)
        beyond = max(abs(floor(x)) for x in (*marks, *ends)) + shift + 2
        return beyond if target == INFINITY else -beyond, *scope
    point = evaluator.real(target, scope)
    if shift or domain.op != "reals" or not isinstance(point, fmpq):
        raise Undecided("a limit of a formula cannot be computed")
    return (point + min((x for x in marks if x > point), default=point + 1)) / 2, *scope


def eventually(evaluator: Evaluator, term: Term, scope: Scope) -> Truth:
    far = _far(evaluator, term, scope)
    return Truth.TRUE if far is None else evaluator.truth(term.args[1].args[0], far)


def limit(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    if (far := _far(evaluator, term, scope)) is None:
        raise Undefined(f"{evaluator.text(term)} has no value: its set does not go on")
    return evaluator.real(term.args[1].args[0], far)


def series(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    indices, body = term.args[0], term.args[1].args[0]
    low, shift = floor(evaluator.real(indices.args[0], scope)), _shift(body)
    if shift is None:
        raise Undecided("a series of a formula cannot be computed")
    far = max(low, floor(evaluator.points()[-1]) + shift + 1)
    evaluator.spend(int(far - low))
    values = [evaluator.real(body, (fmpq(k), *scope)) for k in range(int(low), int(far) + 1)]
    if compare(values[-1], ZERO):
        raise Undefined(f"{evaluator.text(term)} has no value: it diverges")
    return evaluator.total(values)
