"""The Cauchy-Schwarz inequality for sums and means, from the discriminant of a quadratic."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, binders, goals, inequalities, instances, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, factored, product, quotient, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, assume, derive, discharge, logic, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, replace
from theorems.terms.formulas import either, eq, le, lt, no
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.sums.methods import merging
from theorems.theories.sums.rules import body_of, domain_of

# Bodies h, f and g at an index, and a number c, for which h^2 is likely to be at most c f g.
_Triple = tuple[Term, Term, Term, Term]


def _totals(term: Term) -> list[Term]:
    return [atom for atom in all_atoms(term) if atom.op in ("sum", "E")]


def _is_nonlinear(term: Term) -> bool:
    """Whether it multiplies sums or means, divides by one, or takes a root of one."""
    with suppress(Refused):
        q = quotient(term)
        monomials = (factors for side in (q.top, q.bottom) for _, factors in q.monomials(side))
        return (
            any(sum(k for f, k in factors if _totals(f)) > 1 for factors in monomials)
            or bool(_totals(q.expanded(q.bottom)))
            or any(atom.op == "sqrt" and _totals(atom) for atom in atoms_of(term))
        )
    return False


def _has_square(atom: Term) -> bool:
    return any(t.op in ("pow", "sqrt") and t.loose for t in atom.subterms())


def _at_hand(context: Context, term: Term) -> list[Term]:
    stated = (f.conclusion for f in context.facts if f.conclusion.op in ("le", "lt", "eq"))
    return list(
        dict.fromkeys([*_totals(term), *(a for formula in stated for a in _totals(formula))])
    )


def _fits(context: Context, goal: Term) -> bool:
    own = _totals(goal)
    pairs = ((a, b) for a in own for b in _at_hand(context, goal) if b not in own)
    alike = (pair for pair in pairs if merging.kind_of(pair[0]) == merging.kind_of(pair[1]))
    return any(_has_square(a + b) for a, b in alike) or (bool(own) and _is_nonlinear(goal.args[1]))


def _triples(inside: Context, x: Term, own: list[Term], bodies: list[Term]) -> Iterator[_Triple]:
    """Those of bodies at hand, then those in which h is a root of f g that is not at hand."""

    def reduced(body: Term) -> Term:
        lengths = {
            atom: make("norm", atom.args[0]) * make("norm", atom.args[1])
            for atom in atoms_of(body)
            if atom.op == "inner"
        }
        return right(normal.normal(inside, replace(body, lengths)))

    squares, forms = ({body: reduced(body**k) for body in bodies} for k in (2, 1))
    unmatched = []
    for f, g in combinations([body for body in bodies if forms[body] != ZERO], 2):
        inside.effort.spend(limits.MATCH_COST * len(bodies))
        ratios = ((h, tidy(squares[h] / (forms[f] * forms[g]))) for h in bodies if h not in (f, g))
        found = [(h, f, g, c) for h, c in ratios if x.data not in c.symbols]
        yield from (triple for triple in found if not {*triple[:3]}.isdisjoint(own))
        factors = [pair for pair in factored(f * g)[1] if x.data in pair[0].symbols]
        if not found and f in own and g in own and factors and not any(k % 2 for _, k in factors):
            h = product((factor, k // 2) for factor, k in factors)
            unmatched.append((h, f, g, tidy(h**2 / (f * g))))
    yield from unmatched


def _inequality(context: Context, like: Term, triple: _Triple) -> list[Proof]:
    """The sum of h, squared, is at most c times the sums of f and g. Raises Stuck."""
    x, inside = context.inside(domain_of(like), body_of(like).hint)
    h, f, g, c = triple
    signs = [need(goals.quickly(inside, le(0, t))) for t in (f, c * g)]
    product_bound = need(goals.quickly(inside.shallow(), le(h**2, f * (c * g))))

    def summed(each: Proof, *pairs: tuple[Term, Term]) -> Proof:
        constant = next((scale for scale, body in pairs if body == ONE), ZERO)
        parts = ((s, body_of(binders.closed(like, x, body))) for s, body in pairs if body != ONE)
        merger = merging.Merger(like, constant, tuple(parts))
        pointwise = derive(le(0, merger.at(x)), each, opaque=triple)
        return merging.from_bodies(context, merger, x, pointwise)

    def quadratic(t: Term) -> Proof:
        hidden = t, *triple
        square = derive(le(0, (f - t * h) ** 2), opaque=hidden)
        scaled = derive(le(0, t**2 * (f * (c * g) - h**2)), product_bound, opaque=hidden)
        value = make("add", f, -2 * t * h, t**2 * c * g)
        each = derive(le(0, value), square, scaled, product_bound, *signs, opaque=hidden)
        return summed(each, (ONE, f), (-2 * t, h), (t**2 * c, g))

    mass = ONE if like.op == "E" else make("card", like.args[0])
    cross, first, second = (mass if t == ONE else binders.closed(like, x, t) for t in (h, f, g))
    totals = [summed(signs[0], (ONE, f)), summed(signs[1], (c, g))]
    last, hidden = c * second, (cross, first, second, c)
    goal, is_proper = le(cross**2, first * last), lt(0, last)
    # At its vertex, or else where what is left of it would be negative.
    vertex, beyond = cross / last, (first + 1) / cross
    cases = []
    for case, t, equation in (
        (is_proper, vertex, eq(vertex * last, cross)),
        (no(is_proper), beyond, either(eq(cross, 0), eq(beyond * cross, first + 1))),
    ):
        solved = derive(equation, assume(case), opaque=hidden)
        proof = derive(goal, quadratic(t), solved, assume(case), *totals, opaque=hidden)
        cases.append(discharge(case, proof))
    return [logic(goal, *cases, label="Cauchy-Schwarz for sums"), *totals]


def _by_cauchy_schwarz(context: Context, goal: Term, depth: int) -> Proof | None:
    term, strict, own = goal.args[1], goal.op == "lt", _totals(goal)
    for like in {merging.kind_of(atom): atom for atom in own}.values():
        alike = [a for a in _at_hand(context, term) if merging.kind_of(a) == merging.kind_of(like)]
        x, inside = context.inside(domain_of(like), body_of(like).hint)
        bodies = {atom: apply(body_of(atom), x) for atom in alike[: limits.COMPARED_ATOMS]}
        inside = instances.for_term(inside, make("add", *bodies.values()))
        mine = [body for atom, body in bodies.items() if atom in own]
        distinct = list(dict.fromkeys([*bodies.values(), ONE]))
        for triple in _triples(inside.shallow(), x, mine, distinct):
            with suppress(Stuck), context.effort.without_notes():
                informed = context.knowing(_inequality(context, like, triple))
                proof = arithmetic.as_written(informed, goal)
                return proof or need(inequalities.by_numbers(informed, term, strict, depth - 1))
    return None


TABLE = Table(
    [Method("Cauchy-Schwarz", Stage.BINDER, 13, _by_cauchy_schwarz, fits=_fits, least_depth=1)]
)
