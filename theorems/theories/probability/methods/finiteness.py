"""The means that a context knows to be finite, at the instances that bear on another mean."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, binders, goals, instances, limits, matching, normal
from theorems.prover.algebra import is_finiteness, mean_of
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, derive, generalize, instance, logic, need
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import le
from theorems.terms.term import OUTCOMES, ZERO, Symbol, Term, element_sort, make
from theorems.theories.probability.means import integrable
from theorems.theories.probability.methods import declarations, flips, mean_forms


def instances_for(context: Context, mean: Term) -> Iterator[Proof]:
    """Proofs of `integrable` formulas under the same law as `mean`."""
    facts = {f.conclusion: f for above in context.ancestors() for f in above.finite_means}
    for fact in facts.values():
        found = _instances(context, fact, mean)
        yield from (proof for proof in found if proof.conclusion.args[1:] == mean.args[1:])


def known(context: Context, mean: Term) -> list[Proof]:
    """Those instances, and the simpler terms that they make integrable."""
    found = list(instances_for(context, mean))
    for proof in found:
        same = alike(context, mean_of(proof.conclusion))
        if same and (other := other_side(same)).args[1:] == mean.args[1:]:
            found.append(logic(integrable(other), proof, same))
        found += [*_summands(context, proof, mean), *_factors(context, proof)]
    return list({proof.conclusion: proof for proof in found}.values())


def _summands(context: Context, finite: Proof, mean: Term) -> Iterator[Proof]:
    """Each term of an integrable sum of nonnegative terms is integrable."""
    whole = mean_of(finite.conclusion)
    x, inside, total = binders.opened(context, whole)
    if total.op != "sum" or x.data in total.args[0].symbols:
        return
    each = make("forall", total.args[0], total.args[1].with_args((le(0, total.args[1].args[0]),)))
    for index in instances.values_for(context, each, mean)[: limits.FINITE_INSTANCES]:
        term = apply(total.args[1], index)
        with suppress(Stuck):
            below = goals.by_rule(inside.shallow(), "term_below_sum", total, index)
            sizes = le(make("abs", term), make("add", ZERO, 1 * make("abs", total)))
            sign = need(arithmetic.evident_sign(inside, term))
            given = [
                generalize(x, OUTCOMES, derive(sizes, below, sign, opaque=(term, total))),
                finite,
            ]
            part = binders.closed(whole, x, term)
            yield instance("dominated", part, ZERO, 1, whole.args[0], given=given)


def _factors(context: Context, finite: Proof) -> Iterator[Proof]:
    """If exp(a + b) is integrable, and a and b are independent, so are exp(a) and exp(b)."""
    whole = mean_of(finite.conclusion)
    x, inside, body = binders.opened(context, whole)
    if body.op != "exp" or whole.args[1:]:
        return
    for parts in islice(mean_forms.in_two(mean_forms.factors_of(body), x), 1):
        laws = declarations.declared(context, "independent")
        for law, (first, second) in ((law, pair) for law in laws for pair in (parts, parts[::-1])):
            with suppress(Stuck):
                joint = binders.closed(whole, x, first * second)
                same = need(normal.equal(inside, first * second, make("add", ZERO, 1 * body)))
                given = [generalize(x, OUTCOMES, same), finite]
                apart = instance("integrable_combination", joint, 0, 1, whole.args[0], given=given)
                f, g = (binders.closed(whole, x, t).args[0] for t in (first, second))
                yield goals.by_rule(context, "integrable_factor", law, f, g, given=[apart])


def _instances(context: Context, fact: Proof, mean: Term) -> Iterator[Proof]:
    match formula := fact.conclusion:
        case Term("integrable"):
            yield fact
        case Term("and", parts):
            for part in filter(is_finiteness, parts):
                yield from _instances(context, logic(part, fact), mean)
        case Term("implies", (premise, rest)):
            if holds := goals.quickly(context, premise):
                yield from _instances(context, logic(rest, fact, holds), mean)
        case Term("forall"):
            finders = instances.matched, instances.values_for
            values = [v for find in finders for v in find(context, _as_bound(formula), mean)]
            values += _members(formula.args[0], mean)
            for value in list(dict.fromkeys(values))[: limits.FINITE_INSTANCES]:
                with suppress(Stuck):
                    # Only an instance of its declaration puts a learned member in its class.
                    where = instances.for_term(context, value) if _is_learned(value) else context
                    special = goals.by_rule(where, "specialize", formula, value, given=[fact])
                    yield from _instances(context, special, mean)


def _is_learned(term: Term) -> bool:
    return term.op == "symbol" and any(arg.op == "vector" for arg in term.args)


def _members(domain: Term, mean: Term) -> Iterator[Term]:
    """The chosen and learned members in a mean, which the context may not yet know to be in."""
    for part in mean.subterms() if domain.op == "symbol" else ():
        if not part.loose and (_is_learned(part) or (part.op == "some" and part.args[0] == domain)):
            yield part


@remembered
def _as_bound(universal: Term) -> Term:
    """With its last mean in a relation, where the search for instances looks, and inner variables
    left open to matching."""
    domain, function = universal.args
    x = Symbol("outer~0", element_sort(domain))
    formula = apply(function, x())
    while formula.op != "integrable":
        if formula.op == "forall":
            inner = Symbol(f"{matching.MARK}{formula.size}", element_sort(formula.args[0]))
            formula = apply(formula.args[1], inner())
        else:
            formula = formula.args[-1]
    return make("forall", domain, bind(x, le(0, mean_of(formula)), function.hint))


def alike(context: Context, mean: Term) -> Proof | None:
    """That `mean` is finite just when a simpler one with the same law is."""

    def search() -> Proof | None:
        with suppress(Stuck, Refused):
            x, inside, _ = binders.opened(context, mean)
            simplify = mean_forms.without_condition if mean.args[1:] else mean_forms.first_draw
            found = mean_forms.with_known_outside(context, mean) or simplify(
                context, mean, x, inside, []
            )
            if found:
                return flips.finite_together(found)
        return None

    return context.once(("alike", mean), search)


def other_side(equivalence: Proof) -> Term:
    return mean_of(equivalence.conclusion.args[0].args[1])


def bounded(mean: Term, x: Term, size: Proof) -> Proof:
    """From a `magnitude` of the body at the outcome x."""
    body, bound = size.conclusion.args[1].args
    below = derive(le(make("abs", body), make("add", bound)), size, opaque=(body, bound))
    return instance("dominated", mean, bound, given=[generalize(x, OUTCOMES, below)])
