"""Induction on an integer, from a bound on it or from another integer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import goals, hypotheses, limits, normal
from theorems.prover.algebra import all_atoms, solutions, tidy
from theorems.prover.context import Context
from theorems.prover.ordering import in_order
from theorems.prover.proofs import (
    Stuck,
    assume,
    conditions_of,
    derive,
    discharge,
    instance,
    logic,
    need,
    transfer,
)
from theorems.terms.binding import bind, substitute
from theorems.terms.formulas import both, implies, le, no
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, REALS, Sort, Symbol, Term, make

_INDEX = Symbol("k~0", Sort.INTEGER)


def _starts(context: Context, goal: Term, n: Term) -> Iterator[tuple[Term, int]]:
    """Where to start, and which way to count: from a bound on n, or from another integer."""
    marks = []
    for fact in hypotheses.usable(context, n):
        if fact.conclusion.op in ("le", "lt"):
            roots = solutions(fact.conclusion.args[1] - fact.conclusion.args[0], n)
            marks += [tidy(root + k) for root in roots for k in (0, 1, -1)]
    marks = [
        mark for mark in dict.fromkeys(marks) if is_integer(mark) and n.data not in mark.symbols
    ]
    others = [
        s()
        for s in in_order(goal.symbols)
        if s.sort == Sort.INTEGER and not s.arguments and s != n.data
    ]
    for way in (1, -1):
        bounds = [m for m in [*marks, *others] if goals.quickly(context, le(way * m, way * n))]
        for bound in bounds:
            if not any(
                goals.quickly(context, le(way * bound + 1, way * other)) for other in bounds
            ):
                yield bound, way
    yield from (
        (other, 0)
        for other in others
        if not any(goals.quickly(context, le(*p)) for p in ((other, n), (n, other)))
    )


def induct(context: Context, goal: Term, n: Symbol, general: Sequence[Symbol], depth: int) -> Proof:
    """Walk from a bound to n, while the hypotheses keep speaking of n. Raises Stuck."""
    for start, way in _starts(context, goal, n()):
        with suppress(Stuck):
            if way:
                return _walk(context, goal, n, general, start, way, depth)
            either_way = partial(_walk_either_way, goal, n, general, start, depth)
            return need(goals.by_cases(context, goal, le(start, n()), either_way))
    raise Stuck


def _walk_either_way(
    goal: Term, n: Symbol, general: Sequence[Symbol], start: Term, depth: int, case: Context
) -> Proof:
    way = -1 if no(le(start, n())) in case.known else 1
    return _walk(case, goal, n, general, start, way, depth)


def _walk(
    context: Context,
    goal: Term,
    n: Symbol,
    general: Sequence[Symbol],
    start: Term,
    way: int,
    depth: int,
) -> Proof:
    def signed(term: Term) -> Term:
        return term if way > 0 else -term

    relations = [p for f, p in context.known.items() if f.op in ("le", "lt", "eq", "not")]
    plain = (
        p
        for p in relations
        if all(a.op == "symbol" and not a.args for a in all_atoms(p.conclusion))
    )
    about = [fact for fact in plain if not fact.conclusion.symbols.isdisjoint(general)]
    claim = implies(both(*(fact.conclusion for fact in about)), goal)
    for symbol in reversed(general):
        claim = make(
            "forall", INTEGERS if symbol.sort == Sort.INTEGER else REALS, bind(symbol, claim)
        )
    claim = implies(le(_INDEX(), signed(n())), substitute(claim, {n: signed(_INDEX())}))
    args = bind(_INDEX, claim, n.name), signed(start), signed(n())
    base, step, bound = conditions_of("induction", *args)

    def inherit(inside: Context, formula: Term) -> Proof | None:
        (counted, hypothesis), (within, wanted) = formula.args[0].args, formula.args[1].args
        case = inside.assuming(counted).assuming(within)
        earlier = need(goals.quickly(case, hypothesis.args[0]))
        had = hypothesis.args[1]
        attempts = (
            _by_difference(case, wanted, assume(had), d)
            or goals.prove(case.assuming(had), wanted, d)
            for d in range(depth + 1)
        )
        with context.effort.without_notes():
            proof = next(filter(None, attempts), None)
        if proof is None:
            context.effort.note_failure(implies(had, wanted), case.known, limits.INDUCTION_PRIORITY)
            raise Stuck
        steps = (discharge(counted, discharge(within, p)) for p in (earlier, discharge(had, proof)))
        return logic(formula, *steps)

    given = [
        need(goals.deepening(context, base, depth)),
        need(goals.for_all(context, step, inherit)),
    ]
    proof = instance("induction", *args, given=[*given, need(goals.quickly(context, bound))])
    proof = logic(
        proof.conclusion.args[1], proof, need(goals.quickly(context, proof.conclusion.args[0]))
    )
    for symbol in general:
        proof = instance("specialize", proof.conclusion, symbol(), given=[proof])
    reached = substitute(goal, {n: signed(signed(n()))})
    proof = logic(
        reached,
        proof,
        *(
            need(goals.quickly(context, substitute(f.conclusion, {n: signed(signed(n()))})))
            for f in about
        ),
    )
    sides = zip(reached.args, goal.args, strict=True) if way < 0 else ()
    return transfer(goal, proof, *(need(normal.equal(context, *pair)) for pair in sides))


def _by_difference(context: Context, wanted: Term, had: Proof, depth: int) -> Proof | None:
    """Often the two sides just move apart from one step to the next."""
    if wanted.op not in ("le", "lt"):
        return None
    after, before = (relation.args[1] - relation.args[0] for relation in (wanted, had.conclusion))
    proof = goals.prove(context, le(before, after), depth)
    return proof and derive(wanted, proof, had, opaque=wanted.args + had.conclusion.args)
