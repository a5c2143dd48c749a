"""A sum or mean as a combination of those of monomials, with what is free of the index outside."""

from collections.abc import Callable
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import binders, goals, hypotheses, normal
from theorems.prover.algebra import (
    Factors,
    all_atoms,
    atoms_of,
    factored,
    product,
    quotient,
    tidy,
    total,
)
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    chain,
    derive,
    discharge,
    generalize,
    instance,
    need,
    right,
    same,
)
from theorems.terms.binding import apply, replace
from theorems.terms.formulas import eq
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.sums.rules import body_of, domain_of

# Of each monomial.
Coefficients = dict[Term, Term]


def separated(factors: Factors, x: Term) -> tuple[Factors, Factors]:
    """The factors that are free of x, and the others, among which exps are merged into one."""
    exps = [(f, k) for f, k in factors if f.op == "exp" and x.data in f.symbols]
    free = [(f, k) for f, k in factors if x.data not in f.symbols]
    moving = [pair for pair in factors if pair not in exps and pair not in free]
    if exps:
        q = quotient(total(k * f.args[0] for f, k in exps))
        parts = [tidy(product(f, c) / q.expanded(q.bottom)) for c, f in q.monomials(q.top)]
        for group, wanted in ((free, False), (moving, True)):
            chosen = [part for part in parts if (x.data in part.symbols) == wanted]
            group += [(make("exp", tidy(total(chosen))), 1)] if chosen else []
    return free, moving


def combination(body: Term, x: Term) -> dict[Term, Term]:
    """The coefficient, free of x, of each monomial in x."""
    q = quotient(body)
    scale, divisors = q.factors_of(q.bottom)
    coefficients: dict[Term, list[Term]] = {}
    for c, factors in q.monomials(q.top):
        constant, parts = c / scale, [*factors, *((f, -k) for f, k in divisors)]
        if divisors:
            constant, parts = factored(product(parts, constant))
        free, moving = separated(parts, x)
        coefficients.setdefault(product(moving), []).append(product(free, constant))
    return {monomial: tidy(total(terms)) for monomial, terms in coefficients.items()}


def expanded(
    context: Context,
    atom: Term,
    of_monomial: Callable[[Context, Term], Proof | None],
    regrouped: Callable[[Term, Coefficients], Coefficients] = lambda _, parts: parts,
) -> Proof:
    """`regrouped` may keep some monomials together, and `of_monomial` simplifies what is left."""
    x, inside, body = binders.opened(context, atom)
    reduced = normal.normal(inside, body)
    reduced = chain(reduced, by_values(inside, x, right(reduced)))
    coefficients = combination(right(reduced), x)
    if (
        body.op == "add"
        and x.data in quotient(right(reduced)).expanded(quotient(right(reduced)).bottom).symbols
    ):
        # A common denominator would not come apart again.
        coefficients, reduced = {}, same(body)
        for part in body.args:
            coefficients[part] = tidy(coefficients.get(part, ZERO) + 1)
    if coefficients == {body: ONE} and body != ONE:
        with suppress(Stuck):
            if proof := of_monomial(context, atom):
                return normal.then(context, proof)
        return same(atom)
    if len(coefficients) > 1:
        coefficients = regrouped(x, coefficients)
        if coefficients == {body: ONE}:
            return same(atom)
    constant = coefficients.pop(ONE, ZERO)
    parts = make("add", constant, *(c * monomial for monomial, c in coefficients.items()))
    splits = chain(reduced, need(normal.equal(inside, right(reduced), parts)))
    pairs = [t for m, c in coefficients.items() for t in (c, body_of(binders.closed(atom, x, m)))]
    given = [generalize(x, domain_of(atom), splits)]
    return normal.then(
        context, goals.by_rule(context, "linear", atom, constant, *pairs, given=given)
    )


def _by_indicator(context: Context, x: Term, atom: Term) -> Proof | None:
    """exp(c*indicator(A)) is 1 + (exp(c) - 1)*indicator(A)."""
    moving = [a for a in atoms_of(atom.args[0]) if x.data in a.symbols]
    if [a.op for a in moving] != ["indicator"]:
        return None
    values = [replace(atom, {moving[0]: value}) for value in (ZERO, ONE)]
    facts = (instance("congruence", atom, value) for value in values)
    line = values[0] + moving[0] * (values[1] - values[0])
    return derive(eq(atom, line), *facts, opaque=moving[0].args[0].args)


def by_values(context: Context, x: Term, term: Term) -> Proof:
    """A function of a variable with two values is affine in it."""
    for atom in all_atoms(term):
        if atom.op == "exp" and (affine := _by_indicator(context, x, atom)):
            with suppress(Stuck):
                return normal.then(context, normal.rewrite(context, term, [affine]))
        if atom.op != "symbol" or not atom.args or x.data not in atom.symbols:
            continue
        inside_others = any(atom in all_atoms(other)[:-1] for other in atoms_of(term))
        if not inside_others and max(quotient(term).powers_of(atom)) < 2:
            continue
        allowed = hypotheses.values_of(context, atom)
        if (
            allowed
            and [value.op for value in allowed[0]] == ["number"] * 2
            and len(set(allowed[0])) == 2
        ):
            (p, q), fact = allowed
            cases = [eq(atom, p), eq(atom, q)]
            at_p, at_q = sides = [normal.normal(context.assuming(case), term) for case in cases]
            line = right(at_p) + (atom - p) / (q - p) * (right(at_q) - right(at_p))
            affine = derive(
                eq(term, line),
                fact,
                *map(discharge, cases, sides),
                opaque=(term, right(at_p), right(at_q)),
            )
            reduced = normal.then(context, affine)
            return chain(
                reduced,
                by_values(context, x, right(reduced)) if right(reduced) != term else reduced,
            )
    return same(term)


def rewritten_body(inside: Context, atom: Term, x: Term, body: Term) -> Proof:
    return binders.with_equal_body(
        atom, x, need(normal.equal(inside, apply(body_of(atom), x), body))
    )


def with_sum_outside(
    context: Context, atom: Term, x: Term, inside: Context, factors: Factors
) -> Proof | None:
    for factor, k in factors:
        if factor.op == "sum" and k > 0 and x.data not in factor.args[0].symbols:
            rest = tidy(apply(body_of(atom), x) / factor)
            f = factor.args[1]
            pushed = rewritten_body(
                inside, atom, x, make("sum", factor.args[0], f.with_args((rest * f.args[0],)))
            )
            return chain(pushed, goals.by_rule(context, "swap", right(pushed)))
    return None
