"""The normal form of sums, products, means and suprema.

A sum or mean becomes a combination of sums or means of monomials, with all that does not depend on
the index outside.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.prover import goals, instances, mean_forms, normal, ranges
from theorems.prover.algebra import Factors, factored, product, quotient, tidy, total
from theorems.prover.proofs import Stuck, chain, flip, generalize, instance, need, right, same
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import integrable, lt
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.sums.rules import body_of, domain_of, with_body

if TYPE_CHECKING:
    from theorems.prover.context import Context


def opened(context: Context, atom: Term) -> tuple[Term, Context, Term]:
    """A variable for the binder, its context, and the body at that variable."""
    x, inside = context.inside(domain_of(atom), body_of(atom).hint)
    body = apply(body_of(atom), x)
    return x, instances.for_term(inside, body), body


def closed(atom: Term, x: Term, body: Term) -> Term:
    return with_body(atom, bind(x.data, body, body_of(atom).hint))


def with_equal_body(atom: Term, x: Term, equation: Proof) -> Proof:
    """Replace the body by the right side of an equation that holds for every x."""
    result = closed(atom, x, right(equation))
    if result == atom:
        return same(atom)
    return instance("congruence", atom, result, given=[generalize(x, domain_of(atom), equation)])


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


def _linear(context: Context, atom: Term) -> Proof:
    if proof := ranges.simplified(context, atom) or mean_forms.with_known_outside(context, atom):
        return normal.then(context, proof)
    x, inside, body = opened(context, atom)
    reduced = normal.normal(inside, body)
    reduced = chain(reduced, mean_forms.by_values(inside, x, right(reduced)))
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
            simplify = mean_forms.of_monomial if atom.op == "E" else ranges.of_monomial
            if proof := simplify(context, atom):
                return normal.then(context, proof)
        return same(atom)
    if atom.op == "E" and len(coefficients) > 1:
        coefficients = _integrable_parts(context, atom, x, coefficients)
        if coefficients == {body: ONE}:
            return same(atom)
    constant = coefficients.pop(ONE, ZERO)
    parts = make("add", constant, *(c * monomial for monomial, c in coefficients.items()))
    splits = chain(reduced, need(normal.equal(inside, right(reduced), parts)))
    pairs = [t for m, c in coefficients.items() for t in (c, body_of(closed(atom, x, m)))]
    given = [generalize(x, domain_of(atom), splits)]
    return normal.then(
        context, goals.by_rule(context, "linear", atom, constant, *pairs, given=given)
    )


def _integrable_parts(
    context: Context, mean: Term, x: Term, coefficients: dict[Term, Term]
) -> dict[Term, Term]:
    """Monomials that may not be integrable stay together, as X and Y if only E[X + Y] exists."""
    apart = {
        monomial: c
        for monomial, c in coefficients.items()
        if monomial == ONE or goals.quickly(context, integrable(closed(mean, x, monomial)))
    }
    rest = tidy(total(c * m for m, c in coefficients.items() if m not in apart))
    if rest == ZERO:
        return apart
    constant, factors = factored(rest)
    free = [(f, k) for f, k in factors if x.data not in f.symbols]
    return {
        **apart,
        tidy(product(pair for pair in factors if pair not in free)): product(free, constant),
    }


def _product(context: Context, atom: Term) -> Proof:
    """A product of positive factors is the exp of a sum. Of any other, constants come out."""
    if proof := ranges.simplified(context, atom):
        return normal.then(context, proof)
    x, inside, body = opened(context, atom)
    reduced = normal.normal(inside, body)
    body = right(reduced)
    if x.data not in body.symbols:
        power = instance("constant_product", atom.args[0], body)
        return normal.then(context, chain(with_equal_body(atom, x, reduced), power))
    if positive := goals.quickly(inside, lt(0, body)):
        as_exp = chain(reduced, flip(instance("exp_of_log", body, given=[positive])))
        logs = make("sum", *closed(atom, x, make("log", body)).args)
        return normal.then(
            context, chain(with_equal_body(atom, x, as_exp), instance("product_of_exps", logs))
        )
    constant, factors = factored(body)
    free, moving = separated(factors, x)
    if free or abs(constant) != 1:
        first, second = product(free, abs(constant)), product(moving, constant / abs(constant))
    elif constant > 0 and all(k > 0 for _, k in moving) and sum(k for _, k in moving) > 1:
        first, second = moving[0][0], product([(moving[0][0], moving[0][1] - 1), *moving[1:]])
    else:
        return with_equal_body(atom, x, reduced)
    split = chain(reduced, need(normal.equal(inside, body, first * second)))
    apart = instance("product_of_products", closed(atom, x, first), closed(atom, x, second).args[1])
    return normal.then(context, chain(with_equal_body(atom, x, split), apart))


def _supremum(context: Context, atom: Term) -> Proof:
    x, inside, body = opened(context, atom)
    return with_equal_body(atom, x, normal.normal(inside, body))


def common_start(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """Make sums of one body start at the same index, where they start a few apart."""
    found = [a for a in atoms if a.op in ("sum", "prod") and a.args[0].op == "range"]
    equations = []
    for atom in found:
        alike = (b for b in found if (b.op, b.args[1]) == (atom.op, atom.args[1]))
        gaps = (tidy(other.args[0].args[0] - atom.args[0].args[0]) for other in alike)
        if any(gap.op == "number" and 0 < gap.data <= 4 for gap in gaps):
            with suppress(Stuck):
                equations.append(normal.then(context, ranges.first_term_out(context, atom)))
    return equations


RULES: dict[str, Callable[[Context, Term], Proof]] = {
    "sum": _linear,
    "E": _linear,
    "prod": _product,
    "sup": _supremum,
}
