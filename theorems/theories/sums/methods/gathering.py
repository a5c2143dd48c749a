"""Bringing the sums over one set to the front, past other sums and means, and adding them up."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from itertools import product as choices

from theorems.kernel import Proof
from theorems.prover import binders, goals, limits, normal
from theorems.prover.algebra import atoms_of, factored, product, quotient, tidy, total
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, chain, derive, flip, generalize, left, need, right, same
from theorems.terms.binding import apply, replace
from theorems.terms.formulas import eq, le
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.sums.methods import merging
from theorems.theories.sums.rules import body_of, domain_of

# Each a coefficient, and a sum or mean.
Parts = Sequence[tuple[Term, Term]]


@remembered
def domains_in(atom: Term) -> tuple[Term, ...]:
    """The sets of the sums that could be brought to the front of `atom`, outermost first."""
    if atom.op not in ("sum", "E"):
        return ()
    own = [atom.args[0]] if atom.op == "sum" and not atom.args[0].loose else []
    inner = (domain for part in atoms_of(body_of(atom).args[0]) for domain in domains_in(part))
    return tuple(dict.fromkeys([*own, *inner]))


def combined(parts: Parts) -> Term:
    return make("add", ZERO, *(c * atom for c, atom in parts))


def as_parts(term: Term, domain: Term) -> Iterator[Parts]:
    """The ways to pick from each monomial a factor that has a sum over `domain`."""
    q = quotient(term)
    options = [
        [
            (product([(g, m - (g == f)) for g, m in factors], c), f)
            for f, _ in factors
            if domain in domains_in(f)
        ]
        for c, factors in q.monomials(q.top)
    ]
    for chosen in islice(choices(*options), limits.ARRANGEMENTS):
        shares: dict[Term, list[Term]] = {}
        for c, atom in chosen:
            shares.setdefault(atom, []).append(c)
        yield [(tidy(total(cs) / q.expanded(q.bottom)), atom) for atom, cs in shares.items()]


def _as_sums(context: Context, atom: Term, domain: Term) -> list[Proof]:
    """Equations from `atom` to a sum over `domain`, one for each such sum in it."""

    def search() -> Iterator[Proof]:
        if domain_of(atom) == domain:
            yield same(atom)
        if any(domain in domains_in(a) for a in atoms_of(body_of(atom).args[0])):
            x, inside, body = binders.opened(context, atom)
            for inner in as_one_sum(inside, body, domain):
                with suppress(Stuck):
                    pushed = binders.with_equal_body(atom, x, inner)
                    swapped = chain(pushed, goals.by_rule(context, "swap", right(pushed)))
                    i, within, each = binders.opened(context, right(swapped))
                    outside = _with_constant_outside(within, each)
                    yield chain(swapped, binders.with_equal_body(right(swapped), i, outside))

    return context.remember(("as sums", atom, domain), lambda: list(search()))


def _with_constant_outside(context: Context, atom: Term) -> Proof:
    """What is left inside keeps the form in which the facts speak of it."""
    x, inside, body = binders.opened(context, atom)
    constant, factors = factored(body)
    scale = product([pair for pair in factors if x.data not in pair[0].symbols], constant)
    rest = product(pair for pair in factors if x.data in pair[0].symbols)
    pairs = (scale,) if rest == ONE else (ZERO, scale, body_of(binders.closed(atom, x, rest)))
    split = normal.by_ring(inside, body, make("add", *pairs[:1], *[scale * rest] * (rest != ONE)))
    given = [generalize(x, domain_of(atom), split)]
    return goals.by_rule(context, "linear", atom, *pairs, given=given)


def _arrangements(context: Context, parts: Parts, domain: Term) -> Iterator[tuple[Proof, ...]]:
    options = (_as_sums(context, atom, domain) for _, atom in parts)
    return islice(choices(*options), limits.ARRANGEMENTS)


def _merged(context: Context, parts: Parts, equations: Sequence[Proof]) -> tuple[Term, Proof]:
    """An index, and that the combination equals one sum."""
    like = right(equations[0])
    pairs = [(c, right(equation)) for (c, _), equation in zip(parts, equations, strict=True)]
    x, _ = context.inside(domain_of(like), body_of(like).hint)
    merger = merging.Merger(like, ZERO, tuple((c, body_of(atom)) for c, atom in pairs))
    linear = merger.linear(context, x)
    hidden = tuple(t for part in (*parts, *pairs) for t in part)
    return x, derive(eq(combined(parts), left(linear)), linear, *equations, opaque=hidden)


def as_one_sum(context: Context, term: Term, domain: Term) -> Iterator[Proof]:
    """Equations from `term` to a sum over `domain`."""
    for parts in as_parts(term, domain):
        for equations in _arrangements(context, parts, domain) if parts else ():
            with suppress(Stuck):
                split = normal.by_ring(context, term, combined(parts))
                yield chain(split, _merged(context, parts, equations)[1])


def spread(context: Context, term: Term, domain: Term) -> Proof:
    """`term` as one sum over `domain`, whose terms share what is in no such sum. Raises Stuck."""
    rest = tidy(replace(term, {a: ZERO for a in atoms_of(term) if domain in domains_in(a)}))
    ones = make("sum", domain, Term("lambda", (ONE,), None, "i"))
    count = goals.by_rule(context, "linear", ones, ONE)
    size = normal.then(context, count)
    shared = term - rest + rest / right(size) * ones
    start = same(term) if rest == ZERO else flip(normal.by_ring(context, shared, term, [size]))
    return chain(start, need(next(as_one_sum(context, right(start), domain), None)))


def termwise(
    context: Context, parts: Parts, domain: Term, solve: Callable[[Context, Term], Proof | None]
) -> Proof | None:
    """0 <= `combined(parts)`, from what `solve` shows of the terms. Double sums open at once."""
    for equations in _arrangements(context, parts, domain):
        x, whole = _merged(context, parts, equations)
        _, inside, body = binders.opened(context, right(whole))
        inner = [
            (c, apply(body_of(right(e)), x)) for (c, _), e in zip(parts, equations, strict=True)
        ]
        is_double = all(t.op == "sum" and t.args[0] == inner[0][1].args[0] for _, t in inner)
        each = termwise(inside, inner, inner[0][1].args[0], solve) if is_double else None
        if each := each or solve(inside, le(0, body)):
            given = [generalize(x, domain, each)]
            sign = goals.by_rule(context, "nonnegative", right(whole), given=given)
            return derive(le(0, left(whole)), sign, whole, opaque=whole.conclusion.args)
    return None
