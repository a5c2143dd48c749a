"""Integers: induction, and the identities of binomial coefficients."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.prover import binder_forms, goals, hypotheses, inequalities, normal
from theorems.prover.algebra import (
    all_atoms,
    atoms_of,
    factored,
    product,
    solutions,
    tidy,
    unknowns,
)
from theorems.prover.proofs import (
    Stuck,
    assume,
    conditions_of,
    derive,
    discharge,
    instance,
    logic,
    need,
    right,
    transfer,
)
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both, eq, implies, le, no
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, REALS, Sort, Symbol, Term, make

if TYPE_CHECKING:
    from theorems.prover.context import Context

_INDEX = Symbol("k~0", Sort.INTEGER)
_STEP_PRIORITY = 20


def _with_equations(
    context: Context, equations: list[Proof], goal: Term, depth: int
) -> Proof | None:
    if all(equation.conclusion in context.known for equation in equations):
        return None
    informed = context.knowing(equations)
    return goals.prove(informed, goal, depth)


def by_factorials(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """Write binomial coefficients by factorials."""
    goal, equations = inequalities.goal_of(term, strict), []
    for atom in all_atoms(term):
        if atom.op == "binomial" and all(map(is_integer, atom.args)):
            n, k = atom.args
            for inside in (le(0, k), le(k, n)):
                if not goals.quickly(context, inside):
                    return goals.by_cases(
                        context, goal, inside, partial(goals.prove, goal=goal, depth=depth)
                    )
            equations.append(goals.by_rule(context, "binomial_by_factorials", n, k))
    return _with_equations(context, equations, goal, depth)


def by_closed_forms(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """Close binomial and geometric sums."""
    equations = []
    for atom in all_atoms(term):
        for rule in (
            (_binomial_sum, _geometric_sum)
            if atom.op == "sum" and atom.args[0].op == "range"
            else ()
        ):
            with suppress(Stuck, Refused):
                equations.append(context.remember((rule, atom), partial(rule, context, atom)))
    return _with_equations(context, equations, inequalities.goal_of(term, strict), depth)


def _ratio(context: Context, term: Term, k: Term) -> Term:
    """Each term of a geometric sequence over the one before."""
    quotient = right(normal.normal(context, substitute(term, {k.data: k + 1}) / term))
    constant, factors = factored(quotient)
    free, moving = binder_forms.separated(factors, k)
    if moving:
        raise Stuck
    return product(free, constant)


def _geometric_sum(context: Context, total: Term) -> Proof:
    (low, high), f = total.args[0].args, total.args[1]
    k, inside = context.inside(total.args[0], f.hint)
    if not all(atom.op in ("exp", "pow") for atom in atoms_of(apply(f, k))):
        raise Stuck
    last = apply(f, k)
    bases = product((a.args[0], 1) for a in atoms_of(last) if a.op == "pow" and a.args[1] == k)
    ratio = bases if last.op == "pow" else _ratio(inside, last, k)
    if k.data in ratio.symbols:
        raise Stuck
    need(goals.quickly(context, no(eq(ratio, 1))))
    end = context.effort.fresh("n", Sort.INTEGER)
    closed = eq(
        make("sum", make("range", low, end), f), (apply(f, end + 1) - apply(f, low)) / (ratio - 1)
    )
    start = low if goals.quickly(context, le(low, high)) else tidy(low - 1)
    return goals.by_rule(context, "induction", bind(end.data, closed, "n"), start, high)


def _binomial_sum(context: Context, total: Term) -> Proof:
    """The binomial theorem, for a sum of binomial(n, k) times a geometric sequence."""
    k, inside = context.inside(total.args[0], total.args[1].hint)
    body = apply(total.args[1], k)
    tops = [atom.args[0] for atom in atoms_of(body) if atom.op == "binomial" and atom.args[1] == k]
    if len(tops) != 1:
        raise Stuck
    rest = tidy(body / make("binomial", tops[0], k))
    powers = [atom for atom in atoms_of(rest) if atom.op == "pow"]
    x = product((atom.args[0], 1) for atom in powers if atom.args[1] == k)
    y = product((atom.args[0], 1) for atom in powers if atom.args[1] != k)
    rest = tidy(rest / product((atom, 1) for atom in powers))
    ratio = _ratio(inside, rest, k)
    if k.data in (x * y).symbols:
        raise Stuck
    return goals.by_rule(context, "binomial_theorem", tidy(x * ratio), y, tops[0])


def by_induction(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    hard = [
        a
        for a in all_atoms(term)
        if a.op in ("sum", "prod", "factorial", "binomial", "pow", "exp", "E")
    ]
    found = sorted(
        {s for atom in hard for s in atom.symbols if s.sort == Sort.INTEGER and not s.arguments}
    )
    ends = {
        s
        for atom in hard
        if atom.op in ("sum", "prod")
        for end in atom.args[0].args[1:]
        for s in end.symbols
    }
    found.sort(key=lambda symbol: symbol not in ends)
    reals = [
        u.data for u in unknowns(term) if u.op == "symbol" and not u.args and not is_integer(u)
    ]
    for general in [(), *[(x,) for x in reals[:1] if depth > 2]]:
        for n in found:
            if "~" not in n.name and depth > 1 and not context.is_shallow:
                with suppress(Stuck, Refused), context.effort.without_notes():
                    return induct(
                        context, inequalities.goal_of(term, strict), n, general, depth - 1
                    )
    return None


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
        for s in sorted(goal.symbols)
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
            context.effort.note_failure(implies(had, wanted), _STEP_PRIORITY)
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
