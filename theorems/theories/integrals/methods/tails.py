"""Means as integrals of tail probabilities."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import goals
from theorems.prover.algebra import atoms_of, linear_in, tidy
from theorems.prover.clauses import clauses_of
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, logic, need, right
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import both, eq, le, variable
from theorems.terms.term import INFINITY, ZERO, Sort, Term
from theorems.theories.integrals.ends import ends_of
from theorems.theories.integrals.methods import antiderivatives, comparing
from theorems.theories.integrals.methods.evaluating import closed, equation, opened, rule, value_of
from theorems.theories.integrals.rules import exists


def _tail(mean: Term, t: Term) -> tuple[Term, int] | None:
    """X, and whether the relation is strict, if this is P(X > t) or P(X >= t)."""
    match mean:
        case Term(
            "E", (Term(_, (Term("indicator", (Term("lt" | "le" as op, (low, high)),)),)) as f,)
        ):
            if low == t and t.data not in high.symbols:
                return f.with_args((high,)), int(op == "lt")
    return None


def _sides(formula: Proof) -> tuple[Term, Term]:
    """The mean and the integral of an instance of `tail_integral`."""
    average, value = formula.conclusion.args[-1].args[1].args
    return average, value.args[1]


def _mean_is(formula: Proof, finite: Proof) -> Proof:
    first, _, last = formula.conclusion.args
    return logic(both(*first.args, last.args[1]), formula, finite)


def of_integral(context: Context, total: Term, depth: int) -> Proof:
    """That an integral of h(t) P(X > t) from 0 exists, and the mean that it is."""
    t, _, body = opened(context, total)
    start, end = ends_of(total.args[0])
    for atom in atoms_of(body) if start == ZERO else ():
        if not ((found := _tail(atom, t)) and (line := linear_in(body, atom)) and line[1] == ZERO):
            continue
        for guess in antiderivatives.guesses(line[0], t):
            g = bind(t.data, tidy(guess), total.args[1].hint)
            formula = rule(context, "tail_integral", found[0], g, found[1])
            finite = goals.deepening(context, formula.conclusion.args[0].args[0], min(depth, 1))
            whole = _sides(formula)[1]
            known = _mean_is(formula, finite or need(comparing.existence(context, whole)))
            steps, part = [known], whole
            if end != INFINITY:
                split = rule(context, "integral_split", whole, end)
                halves = logic(split.conclusion.args[-1].args[1], split, known)
                part, beyond = right(halves).args
                steps += [split, halves, rule(context, "integral_linear", beyond)]
            given = [logic(exists(part), *steps)]
            steps.append(rule(context, "integral_linear", total, 1, part.args[1], given=given))
            equations = [
                s if s.conclusion.op == "eq" else equation(s)
                for s in steps
                if s.rule != "integral_split"
            ]
            average, at_zero = _sides(formula)[0], apply(g, ZERO)
            value = derive(eq(total, average - at_zero), *equations, opaque=(at_zero,))
            facts = formula.conclusion.args[0].args[0], exists(total), value.conclusion
            return logic(both(*facts), *steps, value)
    raise Stuck


def bounds_on_tails(context: Context) -> list[tuple[Term, int, Term]]:
    """From each fact `P(X > t) <= B(t) for t ...`: X, whether it is strict, and B."""

    def search() -> Iterator[tuple[Term, int, Term]]:
        for fact in context.universals:
            for clause in clauses_of(fact.conclusion):
                if clause.head.op in ("le", "eq") and len(clause.variables) == 1:
                    (t,), (chance, bound) = clause.variables, clause.head.args
                    if t.sort == Sort.REAL and (found := _tail(chance, t())):
                        yield *found, bind(t, bound, "t")

    return context.remember("tails", lambda: list(search()))


def of_mean(context: Context, mean: Term) -> Proof:
    """That the mean of g(X) is finite, and at most what a bound on the tails of X gives."""
    outcome, y = variable(Sort.OUTCOME), variable(Sort.REAL)
    for drawn, strict, bound in bounds_on_tails(context):
        body = replace(apply(mean.args[0], outcome), {apply(drawn, outcome): y})
        if outcome.data in body.symbols or y.data not in body.symbols or mean.args[1:]:
            continue
        with suppress(Stuck, Refused):
            g = bind(y.data, body, "t")
            formula = rule(context, "tail_integral", drawn, g, strict)
            whole = _sides(formula)[1]
            t, _, integrand = opened(context, whole)
            larger = closed(whole, t, integrand.args[0] * apply(bound, t))
            value = need(value_of(context, larger))
            finite = rule(context, "integral_dominated", whole, larger.args[1], given=[value])
            known, informed = _mean_is(formula, finite), context.knowing([finite, value])
            limit, at_zero = right(equation(value)), apply(g, ZERO)
            for relation in (eq, le):
                with suppress(Stuck):
                    below = comparing.by_integrands(informed, relation(whole, larger), 1)
                    links = equation(known), below, equation(value)
                    result = derive(
                        relation(mean, at_zero + limit), *links, opaque=(at_zero, limit)
                    )
                    return logic(both(known.conclusion.args[0], result.conclusion), known, result)
    raise Stuck
