"""Proved limits, and those that the facts state."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from theorems.kernel import Proof, Refused
from theorems.prover import goals
from theorems.prover.clauses import by_lemma, clauses_of, followed
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.matching import MARK
from theorems.prover.patterns import matched
from theorems.prover.proofs import Stuck, derive, instance, logic, need, same
from theorems.terms.binding import apply, mentions_first, shift
from theorems.terms.formulas import both, eq, every, le
from theorems.terms.term import INFINITY, REALS, Symbol, Term, is_infinite, make
from theorems.theories.analysis.methods import tails
from theorems.theories.analysis.methods.tails import Approach


class Limit(NamedTuple):
    """`proof` says that `function` converges, and that its limit is `value`.

    Where that is oo or -oo, it says that the function or its opposite passes every bound.
    """

    function: Term
    value: Term
    proof: Proof

    @classmethod
    def of(cls, proof: Proof) -> Limit:
        equation = proof.conclusion.args[-1]
        limit, value = equation.args
        return cls(
            limit.args[1], value, logic(both(make("converges", *limit.args), equation), proof)
        )

    @property
    def infinity(self) -> int:
        """The sign of an infinite limit, and 0 for a finite one."""
        return is_infinite(self.value) * (1 if self.value == INFINITY else -1)

    @property
    def approach(self) -> Approach:
        first, last = self.proof.conclusion.args
        return Approach.of(last.args[0] if self.infinity else first)


def signed(term: Term, sign: int) -> Term:
    return -term if sign < 0 else term


def lifted(function: Term, body: Term) -> Term:
    """Another function of the same bound variable."""
    return function.with_args((body,))


def argument(context: Context, function: Term, term: Term) -> Term | None:
    """Where the function has this very term for its value."""
    x = Symbol(f"{MARK}argument")
    found = matched(context.effort, apply(function, x()), term, {})
    return found[0].get(x) if found else None


def valued(limit: Limit, equation: Proof) -> Limit:
    """The same limit, with the right side of `limit.value == ...` for its value."""
    converges, has_value = limit.proof.conclusion.args
    sides = has_value.args[0], *equation.conclusion.args
    if sides[1] == sides[2]:
        return limit
    again = derive(eq(sides[0], sides[2]), logic(has_value, limit.proof), equation, opaque=sides)
    return Limit.of(logic(both(converges, again.conclusion), limit.proof, again))


def finite(context: Context, converges: Proof) -> Limit:
    term = make("lim", *converges.conclusion.args)
    limit = Limit.of(logic(both(converges.conclusion, eq(term, term)), converges, same(term)))
    for fact in context.facts:
        if fact.conclusion.op == "eq" and term in fact.conclusion.args:
            value = fact.conclusion.args[fact.conclusion.args[0] == term]
            if limit.value == term or value.size < limit.value.size:
                sides = term, value, limit.value
                limit = valued(
                    limit, derive(eq(limit.value, value), fact, limit.proof, opaque=sides)
                )
    return limit


def divergence(formula: Term) -> tuple[Approach, Term, int] | None:
    """The approach, function and sign, if a formula says that a term passes every bound."""
    match formula:
        case Term("forall", (Term("reals"), Term("lambda", (Term("eventually") as late,)))):
            passes, bound = conjuncts(late.args[1].args[0])[-1], Term("bound", (), 1)
            if passes.op == "le" and bound in passes.args:
                is_rising = passes.args[0] == bound
                parts = late.args[0], lifted(late.args[1], passes.args[is_rising]), late.args[2]
                if not any(map(mentions_first, parts)):
                    domain, function, growing = (shift(part, -1) for part in parts)
                    return Approach(domain, growing), function, 1 if is_rising else -1
    return None


def passing(
    context: Context, limit: Limit, approach: Approach, convert: Callable[[Proof], list[Proof]]
) -> Limit:
    """An infinite limit along another approach, by what `convert` makes of each bound passed."""
    body = signed(limit.function.args[0], limit.infinity)
    goal = every(
        REALS, lambda m: approach.around("eventually", lifted(limit.function, le(m, body))), "M"
    )

    def at_bound(inside: Context, late: Term) -> Proof:
        assert inside.variable is not None
        known = instance("specialize", limit.proof.conclusion, inside.variable, given=[limit.proof])
        facts = convert(known)
        return facts[0] if facts[0].conclusion == late else tails.following(inside, late, facts, 0)

    proof = context.known.get(goal) or need(goals.for_all(context, goal, at_bound))
    return limit._replace(proof=proof)


def _smaller_order(context: Context, formula: Term) -> Limit:
    """The limit of a/b, from a == o(b). Raises Stuck."""
    match formula:
        case Term("forall", (Term("interval"), Term(_, (Term("eventually", (domain, f, g)),)))):
            match conjuncts(f.args[0])[-1]:
                case Term("le", (Term("abs", (a,)), Term("mul", (Term("bound", _, 1), size)))):
                    b, kind = (size.args[0], "order") if size.op == "abs" else (size, "growth")
                    parts = {
                        "D": domain,
                        "g": g,
                        "u": lifted(f, a),
                        "v": lifted(f, b),
                        "f": lifted(f, a / b),
                    }
                    if not any(map(mentions_first, parts.values())):
                        values = {name: shift(part, -1) for name, part in parts.items()}
                        return Limit.of(
                            by_lemma(context, f"limit-of-a-smaller-{kind}", (), 0, **values)
                        )
    raise Stuck


def stated_limits(context: Context) -> list[Limit]:
    def find() -> Iterator[Limit]:
        for formula, proof in reversed(list(context.known.items())):
            if formula.op == "converges":
                yield finite(context, proof)
            elif found := divergence(formula):
                stated = Limit(found[1], signed(INFINITY, found[2]), proof)
                yield passing(context, stated, found[0], lambda late: [late])
            else:
                with suppress(Stuck, Refused), context.effort.without_notes():
                    yield _smaller_order(context, formula)

    if "stated limits" not in context.cache:
        with context.working_on("stated limits", []):
            context.cache["stated limits"] = list(find())
    found: list[Limit] = context.cache["stated limits"]
    return found


def instances(context: Context, function: Term, growing: Term) -> Iterator[Limit]:
    """The function's limits that a for-all or an implication gives."""
    for fact in (*context.universals, *(f for f in context.facts if f.conclusion.op == "implies")):
        for clause in (c for c in clauses_of(fact.conclusion) if c.head.op == "converges"):
            pattern, wanted = make("tuple", *clause.head.args[1:]), make("tuple", function, growing)
            if found := matched(context.effort, pattern, wanted, {}):
                steps = list(followed(context, fact, clause, found[0], 1))
                if steps and steps[-1].conclusion.op == "converges":
                    yield finite(context.knowing(steps), steps[-1])


def widened(context: Context, limit: Limit, depth: int) -> Limit:
    """Without the last condition of its set, which must hold eventually. Raises Stuck."""
    within = limit.approach
    guard = within.domain.args[1]
    holds = need(goals.prove(context, within.wider.around("eventually", guard), depth))
    if limit.infinity:
        return passing(
            context, limit, within.wider, lambda late: [tails.widened(context, late), holds]
        )
    values = {"f": limit.function, "L": limit.value, "W": guard, **within.wider.names}
    return Limit.of(by_lemma(context, "limit-within", [limit.proof, holds], 0, 0, **values))
