"""The order in which the algebraic arguments are tried."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from theorems.kernel import Proof, Refused
from theorems.prover import inequalities, limits
from theorems.prover.algebra import atoms_of, unknowns
from theorems.prover.proofs import Stuck, assume, derive, discharge, logic, need
from theorems.terms.formulas import either, eq, lt
from theorems.terms.term import Term
from theorems.theories.reals.methods.algebraic import homogeneous, means, polynomials, roots
from theorems.theories.reals.methods.algebraic.differences import by_differences
from theorems.theories.reals.methods.algebraic.givens import (
    Givens,
    either_sign,
    is_strict,
    term_of,
    told,
)

Attempts = Iterator[Callable[[], Proof | None]]
PIECEWISE = "abs", "max", "min"


def solve(givens: Givens, term: Term, strict: bool) -> Proof | None:
    for attempt in _attempts(givens, term, strict):
        with suppress(Stuck, Refused):
            if proof := attempt():
                return proof
    return None


def _costly(givens: Givens, attempts: Attempts) -> Attempts:
    """Each leaves some of the work for those that follow."""
    effort = givens.context.effort
    for attempt in attempts:
        yield partial(effort.race, [attempt], limits.COSTLY_SHARE * (effort.work - effort.spent))


def _attempts(givens: Givens, term: Term, strict: bool) -> Attempts:
    if equations := roots.as_powers(givens, term):
        yield partial(givens.through, roots.with_powers(givens, term, equations), strict)
        return
    found = roots.roots_in(givens, term)
    signs = [roots.definition(givens, root)[0] for root in found if root not in givens.signs]
    if signs:
        givens = givens.remember(("signs", *found), lambda: givens.knowing(*signs))
    goal = givens, term, strict
    yield partial(polynomials.by_coefficients, *goal)
    if pieces := _pieces(givens, term):
        if not givens.is_doubtful(term, strict):
            yield partial(_by_pieces, *goal, pieces[0])
    elif found:
        if not givens.is_doubtful(term, strict):
            yield from _with_roots(*goal, found)
    else:
        yield from _rational(*goal)


def _pieces(givens: Givens, term: Term) -> list[Term]:
    return [a for a in atoms_of(term) if a.op in PIECEWISE and a not in givens.opened]


def _by_pieces(givens: Givens, term: Term, strict: bool, atom: Term) -> Proof:
    a, b = atom.args if atom.op != "abs" else (atom.args[0], -atom.args[0])
    gap = a if atom.op == "abs" else a - b

    def prove(case: Proof) -> Proof:
        value = a if is_strict(case) == (atom.op == "min") else b
        equation = derive(eq(atom, value), case, opaque=atom.args)
        inside = givens.only([*(givens.restated(fact, equation) for fact in givens.facts), case])
        return inside.through(roots.with_powers(givens, term, [equation]), strict)

    return either_sign(gap, prove)


def _by_vanishing(givens: Givens, term: Term, strict: bool, x: Term) -> Proof:
    """Weights must be positive, so a variable that may be 0 is taken to be 0, or positive."""
    positive, zero = lt(0, x), eq(x, 0)
    inside = givens.knowing(assume(positive)).need(term, strict)
    face = need(inequalities.of_reals(givens.context.assuming(zero), term, strict, 1))
    cases = discharge(positive, inside), discharge(zero, face)
    proof = logic(inside.conclusion, derive(either(positive, zero), givens.signs[x]), *cases)
    return told("vanishing", proof, *cases, shown=[x])


def _by_squares_with(givens: Givens, term: Term, strict: bool, found: list[Term]) -> Proof | None:
    """Squares whose coefficients have the roots of numbers that the goal has."""
    inside = roots.opening(givens, found)
    polynomials_only = (
        givens.algebra(t).bottom.is_one() for t in (term, *map(term_of, inside.facts))
    )
    return polynomials.by_squares(inside, term, strict) if all(polynomials_only) else None


def _with_roots(givens: Givens, term: Term, strict: bool, found: list[Term]) -> Attempts:
    goal, moving = (givens, term, strict), [root for root in found if root.symbols]
    if roots.has_only_monomials(givens, term):
        yield partial(roots.by_new_variables, *goal)
    if not moving and any(atom not in givens.signs for atom in unknowns(term)):
        # Free variables call for squares, whose degree is half as high if the roots stay.
        yield from _costly(givens, iter([partial(_by_squares_with, *goal, found)]))
    if len(moving) > 2:
        yield partial(means.by_planes, *goal)
        yield from _costly(givens, means.attempts(*goal))
        if weak := [
            x for x in unknowns(term) if x in givens.signs and not is_strict(givens.signs[x])
        ]:
            yield partial(_by_vanishing, *goal, weak[0])
    if len(moving) <= limits.RAISED_ROOTS:
        if not givens.algebra(term).bottom.is_one():
            yield partial(polynomials.by_factors, *goal)
            return
        if equation := roots.lowered(givens, term):
            yield partial(givens.through, equation, strict)
            return
        yield partial(polynomials.by_factors, *goal)
        ways = islice(roots.isolated(givens, term), 2)
        yield from _costly(givens, (partial(roots.by_raising, *goal, way) for way in ways))
    if len(moving) == 2:
        yield from _costly(givens, means.attempts(*goal))
    if len(found) <= limits.RAISED_ROOTS:
        yield lambda: roots.opening(givens, found).show(term, strict)


def _rational(givens: Givens, term: Term, strict: bool) -> Attempts:
    goal, ring = (givens, term, strict), givens.algebra(term)
    if not ring.bottom.is_one():
        is_large = len(ring.names) > limits.SORTED_GENERATORS - 1
        both = [partial(polynomials.by_factors, *goal), partial(means.by_planes, *goal)]
        yield from reversed(both) if is_large else both
        return
    if ring.top.is_constant():
        return
    yield partial(polynomials.by_factors, *goal)
    plain = givens.remember("plain", lambda: _with_polynomials(givens))
    if plain is not givens:
        yield partial(plain.show, term, strict)
    elif pieces := [atom for fact in givens.facts for atom in _pieces(givens, term_of(fact))]:
        yield partial(_by_pieces, *goal, pieces[0])
    elif solution := next(polynomials.solutions(givens, term, by_numbers=True), None):
        yield partial(polynomials.by_elimination, *goal, *solution)
    else:
        yield from _costly(givens, _polynomial(*goal))


def _with_polynomials(givens: Givens) -> Givens:
    """One step toward facts that have no roots and no denominators. Those that resist are left."""
    kept, resisting = list[Proof](), list[Proof]()
    for fact in givens.facts:
        term = term_of(fact)
        is_plain = givens.algebra(term).bottom.is_one() and not roots.roots_in(givens, term)
        (kept if is_plain else resisting).append(fact)
    if not resisting:
        return givens
    inside = givens.only(kept)
    # The sign of a root comes back if another fact needs the root.
    for fact in (fact for fact in resisting if not roots.exponent(term_of(fact))):
        with suppress(Stuck, Refused):
            fact = roots.without_powers(inside, fact)
            defined = roots.opening(inside, roots.roots_in(inside, term_of(fact)))
            inside = defined.knowing(polynomials.cleared(defined, fact))
    return inside


def _polynomial(givens: Givens, term: Term, strict: bool) -> Attempts:
    goal, ring = (givens, term, strict), givens.algebra(term, *map(term_of, givens.facts))
    degree = ring.top.total_degree()
    bound = {atom for fact in givens.facts for atom in atoms_of(term_of(fact))}
    is_free = not bound.issuperset(atoms_of(term))
    is_curved = any(ring.quotient(term_of(f))[0].total_degree() > 1 for f in givens.facts)
    # Squares tell the most, and those of a quadratic form need no solver.
    starts_with_squares = degree == 2 and not is_curved and is_free
    if not starts_with_squares and not (is_free and degree > 1):
        yield partial(by_differences, *goal, limits.QUICK_ROUNDS)
    if givens.is_doubtful(term, strict) or (degree == 1 and not is_curved):
        return
    for constraint in islice(homogeneous.constraints(givens, term), 2):
        yield partial(homogeneous.by_homogenizing, *goal, constraint)
    yield partial(polynomials.by_squares, *goal)
    yield partial(by_differences, *goal, limits.MOST_ROUNDS)
    for solution in islice(polynomials.solutions(givens, term, by_numbers=False), 1):
        yield partial(polynomials.by_elimination, *goal, *solution)
    yield partial(by_differences, *goal, 1, polynomials.by_squares)
