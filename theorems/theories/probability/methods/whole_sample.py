"""Events that ask the same of each draw, as products: a maximum is small, or a loss is 0."""

from collections.abc import Iterator

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, normal, witnesses
from theorems.prover.algebra import all_atoms, atoms_of, linear_in, put
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    chain,
    derive,
    discharge,
    instance,
    left,
    logic,
    need,
    right,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import both, eq, every, le, lt, no
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.classes.methods import suprema
from theorems.theories.probability.methods import rewriting
from theorems.theories.sums.methods import ranges
from theorems.theories.sums.rules import body_of


def _aggregate_in(indicator: Term) -> Term | None:
    """The one maximum that an indicator's relation compares, or the one sum that it sets to 0."""
    if indicator.op != "indicator" or (relation := indicator.args[0]).op not in ("le", "lt", "eq"):
        return None
    kind = "sum" if ZERO in relation.args else None
    found = [a for a in atoms_of(relation) if a.op in ("sup", kind) and a.args[0].op == "range"]
    return found[0] if len(found) == 1 and (found[0].op, relation.op) != ("sup", "eq") else None


def _as_product(context: Context, indicator: Term) -> Proof:
    """Raises Stuck."""
    relation, whole = indicator.args[0], _aggregate_in(indicator)
    line = None if whole is None else linear_in(relation.args[1] - relation.args[0], whole)
    slope = line and arithmetic.sign(context, line[0], weak=False)
    if whole is None or not line or not slope:
        raise Stuck
    if slope[0] > 0 and relation.op != "eq":
        opposite = make("indicator", (lt if relation.op == "le" else le)(*relation.args[::-1]))
        inner = _as_product(context, opposite)
        return derive(eq(indicator, 1 - right(inner)), inner, opaque=relation.args)
    (domain, f), (a, b) = whole.args, relation.args
    i, inside, term = binders.opened(context, whole)
    if whole.op == "sup":
        factor = put(indicator, whole, term)
        (facts, index), largest = (
            suprema.maximizer(context, whole),
            suprema.upper_bound(context, whole),
        )
        below = goals.by_rule(inside, "specialize", largest.conclusion, i, given=[largest])
    elif relation.op != "lt" and line[1] == ZERO:
        factor = 1 - term if term.op == "indicator" else make("indicator", eq(term, 0))
        below = goals.by_rule(inside, "term_below_sum", whole, i)
        facts, index = _nonzero_term(context, whole, relation, line[0])
        below = logic(
            both(below.conclusion, le(0, term)), below, need(goals.quickly(inside, le(0, term)))
        )
    else:
        raise Stuck
    factors = make("prod", domain, bind(i.data, factor, f.hint))

    def at(where: Context, j: Term, value: int, *reasons: Proof) -> Proof:
        own, there = apply(factors.args[1], j), apply(f, j)
        sides = own.args[0].args if whole.op == "sup" else ()
        gaps = [normal.by_ring(where, b - a, line[0] * whole + line[1])]
        gaps += [
            normal.by_ring(where, d - c, line[0] * there + line[1])
            for c, d in [sides] * bool(sides)
        ]
        hidden = a, b, *sides, *line, *([there] * (there.op != "indicator")), whole
        return derive(eq(own, value), slope[2], *gaps, *reasons, opaque=hidden)

    ones = binders.with_equal_body(factors, i, at(inside, i, 1, below, assume(relation)))
    one = normal.then(context, chain(ones, instance("constant_product", domain, ONE)))
    informed = context.knowing(facts[:1])
    zero = at(informed, index, 0, *facts, assume(no(relation)))
    parts = ranges.around(informed, factors, index)
    same = need(normal.equal(context, right(parts).args[1], left(zero)))
    none = derive(eq(factors, 0), parts, same, zero, opaque=same.conclusion.args)
    cases = discharge(relation, one), discharge(no(relation), none)
    return derive(eq(indicator, factors), *cases, opaque=relation.args, label="each draw")


def _nonzero_term(
    context: Context, whole: Term, relation: Term, slope: Term
) -> tuple[list[Proof], Term]:
    """Where the relation fails, the sum is not 0, and so some term is not."""
    domain, f = whole.args
    vanish = every(domain, lambda i: eq(apply(f, i), make("add", ZERO)), f.hint)
    zero = instance("linear", whole, ZERO, given=[assume(vanish)])
    gap = normal.by_ring(context, relation.args[1] - relation.args[0], slope * whole)
    holds = derive(relation, zero, gap, opaque=(*relation.args, slope, whole))
    failure = logic(no(vanish), discharge(vanish, holds), assume(no(relation)))
    return [witnesses.witness(failure)], witnesses.counterexample_to(vanish)


def _events(goal: Term) -> Iterator[Term]:
    for atom in atoms_of(goal):
        if _aggregate_in(body_of(atom).args[0] if atom.op == "E" else atom) is not None:
            yield atom


def _by_product(context: Context, goal: Term, depth: int) -> Proof | None:
    plain, equations = context.shallow(), []
    for atom in _events(goal):
        if atom.op == "E":
            x, inside, body = binders.opened(plain, atom)
            equations.append(binders.with_equal_body(atom, x, _as_product(inside, body)))
        else:
            equations.append(_as_product(plain, atom))
    return rewriting.through(context, goal, equations, depth)


def _wants_a_product(context: Context, goal: Term) -> bool:
    """Without a product or a power in sight, a union bound is likelier."""
    if not list(_events(goal)):
        return False
    ends = {
        s for atom in _events(goal) for t in atom.subterms() if t.op == "range" for s in t.symbols
    }
    powers = (a for a in all_atoms(goal) if a.op in ("pow", "exp") and ends & a.args[-1].symbols)
    return bool(list(powers)) or any(node.op == "prod" for node in goal.subterms())


_NAME = "an event as a product"
TABLE = Table(
    [
        Method(_NAME, Stage.RELATION, 25, _by_product, ("eq",), _wants_a_product, least_depth=1),
        Method(_NAME, Stage.BINDER, 22, _by_product, fits=_wants_a_product, least_depth=1),
    ]
)
