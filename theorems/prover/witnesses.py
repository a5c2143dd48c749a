"""What a fact implies at once, such as a witness of a for-all that fails."""

from theorems.kernel import Proof
from theorems.prover.proofs import assume, derive, discharge, generalize, instance, logic
from theorems.terms.binding import apply
from theorems.terms.formulas import both, contains, existential, le, lt, member, no
from theorems.terms.term import FALSE, Symbol, Term, element_sort, make


def consequences(fact: Proof) -> list[Proof]:
    match fact.conclusion:
        case Term("not", (Term("le" | "lt" as op, (a, b)),)):
            return [derive((lt if op == "le" else le)(b, a), fact, opaque=(a, b))]
        case Term("not", (Term("forall", (domain, body)),)) if domain.op != "outcomes":
            return [] if _is_bulky_member(domain, body) else [witness(fact)]
        case Term("in", (f, Term("trace") as trace)):
            return [instance("trace_is_subclass", trace, f, given=[fact])]
        case Term("in", (x, domain)) if (meant := contains(domain, x)) != fact.conclusion:
            return [logic(meant, fact, instance("membership", x, domain))]
        case Term("not", (Term("in", (x, domain)) as inside,)) if contains(domain, x) != inside:
            return [logic(no(contains(domain, x)), fact, instance("membership", x, domain))]
    return []


def _is_bulky_member(domain: Term, body: Term) -> bool:
    """Any member of a set that quantifiers define: what is known of it would slow every goal."""
    is_any = domain.op == "filter" and body.args[0] == FALSE
    return is_any and sum(part.op == "forall" for part in domain.args[1].subterms()) > 2


def is_named_later(formula: Term) -> bool:
    """An author's `exists`. A variable for its witness keeps terms smaller than `some` does."""
    found = existential(formula)
    return found is not None and found[0].op != "trace"


def counterexample_to(universal: Term) -> Term:
    domain, body = universal.args
    op = "some_set" if domain.op == "subsets" else "some"
    return make(op, domain, Term("lambda", (no(body.args[0]),), None, body.hint))


def witness(failure: Proof, chosen: Term | None = None) -> Proof:
    """From "not every x has the property": some x of the domain lacks it."""
    universal = failure.conclusion.args[0]
    domain, body = universal.args
    chosen = counterexample_to(universal) if chosen is None else chosen
    found = both(member(chosen, domain), apply(chosen.args[1], chosen))
    # Larger than any variable of this kind inside, as each of those is in a smaller formula.
    x = Symbol(f"witness{universal.size}", element_sort(domain))()
    inside = assume(member(x, domain))
    holds = logic(apply(body, x), instance("choice", chosen, x), inside, assume(no(found)))
    return logic(found, failure, discharge(no(found), generalize(x, domain, holds)))
