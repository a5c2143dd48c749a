"""Integers: induction, and the identities of binomial coefficients."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.kernel.logic import both, implies, le, no
from theorems.prover import goals, hypotheses, inequalities, normal
from theorems.prover.algebra import all_atoms, atoms_of, product, solutions, tidy, unknowns
from theorems.prover.proofs import Stuck, conditions_of, instance, logic, need, right, transfer
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, REALS, Sort, Symbol, Term, make

if TYPE_CHECKING:
    from theorems.prover.context import Context

_INDEX = Symbol("k~0", Sort.INTEGER)


def by_identities(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """Write binomial coefficients by factorials, and close binomial sums."""
    goal, equations = inequalities.goal_of(term, strict), []
    for atom in all_atoms(term):
        with suppress(Stuck):
            if atom.op == "sum" and atom.args[0].op == "range":
                equations.append(_binomial_sum(context, atom))
        if atom.op == "binomial" and all(map(is_integer, atom.args)):
            n, k = atom.args
            for inside in (le(0, k), le(k, n)):
                if not goals.quickly(context, inside):
                    return goals.by_cases(
                        context, goal, inside, lambda case: goals.prove(case, goal, depth)
                    )
            equations.append(goals.by_rule(context, "binomial_by_factorials", n, k))
    if all(equation.conclusion in context.known for equation in equations):
        return None
    return goals.prove(
        context.remember(("identities", term), lambda: context.knowing(equations)), goal, depth
    )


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
    ratio = right(normal.normal(inside, substitute(rest, {k.data: k + 1}) / rest))
    if k.data in (x * y * ratio).symbols:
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
    reals = [
        u.data for u in unknowns(term) if u.op == "symbol" and not u.args and not is_integer(u)
    ]
    for general in [(), *[(x,) for x in reals[:1] if depth > 1]]:
        for n in found:
            if "~" not in n.name:
                with suppress(Stuck, Refused):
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
            marks += [
                tidy(root + k)
                for root in roots
                for k in ((0,) if fact.conclusion.op == "le" else (1, -1))
            ]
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
            cut = le(start, n())
            return need(
                goals.by_cases(
                    context,
                    goal,
                    cut,
                    lambda case, start=start, cut=cut: _walk(  # type: ignore[misc]
                        case, goal, n, general, start, -1 if no(cut) in case.known else 1, depth
                    ),
                )
            )
    raise Stuck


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

    plain = (
        f
        for f in context.facts
        if all(a.op == "symbol" and not a.args for a in all_atoms(f.conclusion))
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
        assumed, (within, _) = formula.args[0], formula.args[1].args
        case = inside.assuming(assumed).assuming(within)
        hypothesis = case.known[assumed.args[1]]
        earlier = need(goals.quickly(case, hypothesis.conclusion.args[0]))
        case = case.remember(
            "hypothesis",
            lambda: case.knowing([logic(hypothesis.conclusion.args[1], hypothesis, earlier)]),
        )
        proof = need(goals.deepening(case, formula.args[1].args[1], depth + 1))
        return Proof("discharge", formula, (Proof("discharge", formula.args[1], (proof,)),))

    given = [
        need(goals.deepening(context, base, depth + 1)),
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
