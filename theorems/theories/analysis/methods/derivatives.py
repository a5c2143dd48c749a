"""Limits of slopes. An unknown function that has a derivative is expanded to the first order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from theorems.kernel import Proof
from theorems.prover.algebra import atoms_of
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, derive, instance, left, logic, right
from theorems.terms.binding import apply, replace
from theorems.terms.formulas import both, eq
from theorems.terms.term import REALS, Sort, Term, make
from theorems.theories.analysis.filters import slopes, target_of, toward
from theorems.theories.analysis.methods import known
from theorems.theories.analysis.methods.expansions import Expansions
from theorems.theories.analysis.methods.known import Limit
from theorems.theories.analysis.methods.tails import Approach
from theorems.theories.reals.calculus import regular


def differentiated(function: Term, growing: Term) -> Term | None:
    """The function whose slopes these are, from the point of the approach."""
    match function.args[0], target_of(growing):
        case Term("div", (Term("add", (value, _)), _)), Term() as point:
            f = known.lifted(function, value)
            return f if slopes(f, point) == function else None
    return None


def _inner(term: Term) -> dict[Term, Term]:
    """The derivatives among its atoms, each with its function."""
    limits = (atom for atom in atoms_of(term) if atom.op == "lim" and atom.args[0] == REALS)
    return {atom: f for atom in limits if (f := differentiated(*atom.args[1:])) is not None}


def _is_smooth(f: Term, x: Term) -> Term:
    inner = _inner(apply(f, x)).values()
    return both(*(_is_smooth(g, x) for g in inner)) if inner else regular(apply(f, x), x, True)


def _value(tail: Expansions, derivative: Term, f: Term) -> Proof:
    context = tail.context
    if tail.moves(derivative):
        context = tail.inside.knowing(map(tail.holds, conjuncts(_is_smooth(f, tail.x))))
    inner = type(tail)(context, Approach.of(derivative), tail.depth)
    proof = _of_slope(inner, inner.at(derivative.args[1])).proof
    return logic(proof.conclusion.args[1], proof)


def _of_slope(tail: Expansions, slope: Term) -> Limit:
    """Its value is left as the kernel writes it, so that it can be differentiated again."""
    f, gap = differentiated(tail.function(slope), tail.approach.growing), slope.args[1]
    if f is None:
        raise Stuck
    if equations := [_value(tail, *pair) for pair in _inner(slope).items()]:
        plain = replace(slope, {left(equation): right(equation) for equation in equations})
        return tail.same(_of_slope(tail, plain), tail.ring(slope, plain, equations))
    taylor = tail.taylor(f, point := tail.of_variable(), 1)
    rest, identity = Limit.of(taylor), logic(taylor.conclusion.args[0], taylor)
    at_x = instance("specialize", identity.conclusion, tail.x, given=[identity])
    opaque = tail.term(rest), tail.at(f), apply(f, point.value), gap
    return tail.same(rest, derive(eq(slope, opaque[0]), at_x, tail.nonzero(gap), opaque=opaque))


def linearized(tail: Expansions, call: Term) -> Proof:
    """f(u) == f(a) + r*(u - a), where u tends to a and r to the known derivative there."""
    f, inner = tail.unary(call)
    u, a = tail.term(inner), inner.value
    function, approach = slopes(f, a), Approach(REALS, toward(a))
    stated = known.stated_limits(tail.context), known.instances(tail.context, function, toward(a))
    for d in (limit for each in stated for limit in each):
        if (d.function, d.approach, d.infinity) == (function, approach, 0):
            rest = make("if", eq(u, a), d.value, apply(function, u))
            values = {"f": f, "u": u, "r": rest, "a": a, "d": d.value}
            opaque = call, apply(f, a), u, a, d.value
            given = [d.proof, inner.proof]
            tail.found[rest] = Limit.of(tail.lemma("limit-of-slopes", given, [], opaque, **values))
            goal = eq(call, apply(f, a) + rest * (u - a))
            return derive(goal, instance("congruence", call, apply(f, a)), opaque=opaque)
    raise Stuck


def ways(tail: Expansions, term: Term) -> Iterator[Callable[[], Limit]]:
    if term.op == "div":
        yield partial(_of_slope, tail, term)
    elif term.op == "symbol" and Sort.REAL in term.data.arguments:
        yield lambda: tail.rewritten(linearized(tail, term))
    elif term in (inner := _inner(term)):
        yield lambda: tail.rewritten(_value(tail, term, inner[term]))
