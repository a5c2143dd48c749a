"""Sums and products over a range of integers: their ends, and shifts of their index."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from operator import mul

from theorems.kernel import Proof, Refused
from theorems.prover import binders, goals, instances, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, constant_of, factored, linear_in, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    chain,
    changes,
    derive,
    discharge,
    generalize,
    instance,
    left,
    need,
    rewritten,
    right,
    transfer,
)
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both, eq, implies, le, lt
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, Sort, Term, make


def _over(atom: Term, low: Term, high: Term) -> Term:
    return make(atom.op, make("range", low, high), atom.args[1])


def simplified(context: Context, atom: Term) -> Proof | None:
    """Normalize the ends, unroll a short range, and drop a constant from the upper end."""
    if atom.op == "E" or atom.args[0].op != "range" or not all(map(is_integer, atom.args[0].args)):
        return None
    if not atom.symbols:
        with suppress(ArithmeticError, Refused):
            return instance("compute", atom)
    ends = [normal.normal(context, end) for end in atom.args[0].args]
    low, high = map(right, ends)
    if not (is_integer(low) and is_integer(high)):
        return None
    if any(map(changes, ends)):
        return instance(
            "congruence", atom, _over(atom, low, high), given=list(filter(changes, ends))
        )
    length = tidy(high - low + 1)
    if goals.by_arithmetic(context, lt(high, low)):
        return goals.by_rule(context, "empty_range", atom)
    if length.op == "number" and length.data == 1:
        return goals.by_rule(context, "single_term", atom)
    short = length.op == "number" and (length.data <= limits.UNROLLED_TERMS or not atom.symbols)
    offset = constant_of(high) if high.symbols else 0
    with suppress(Stuck):
        if low.op == "number" and -limits.SPLIT_TERMS <= low.data < 0 and not short:
            return first_term_out(context, atom)
        if short or 0 < offset <= limits.SPLIT_TERMS:
            return goals.by_rule(context, "split_range", atom, tidy(high - 1))
        if -limits.SPLIT_TERMS <= offset < 0 and atom.op == "sum":
            longer = _over(atom, low, tidy(high + 1))
            split = goals.by_rule(context, "split_range", longer, high)
            last = right(split).args[1]
            normal.normal(context, right(goals.by_rule(context, "single_term", last)))
            return derive(eq(atom, longer - last), split)
    return None


def first_term_out(context: Context, atom: Term) -> Proof:
    return goals.by_rule(context, "split_range", atom, atom.args[0].args[0])


def of_monomial(context: Context, atom: Term) -> Proof | None:
    """Pick out the one term that an indicator allows, use Pascal's rule, or change the index."""
    if atom.args[0].op != "range":
        return None
    i, inside, body = binders.opened(context, atom)
    for factor, _ in factored(body)[1]:
        if factor.op == "indicator" and factor.args[0].op == "eq":
            line = linear_in(factor.args[0].args[1], i)
            if line and is_integer(only := tidy(-line[1] / line[0])):
                return _one_term(context, atom, only)
        if (
            factor.op == "binomial"
            and factor.args[1] == i
            and dict(factored(body)[1]).get(i, 0) > 0
        ):
            absorbed = instance("absorption", *factor.args)
            rest = tidy(body / left(absorbed))
            parts = normal.by_ring(inside, body, left(absorbed) * rest)
            return binders.with_equal_body(atom, i, chain(parts, rewritten(right(parts), absorbed)))
        if (
            factor.op == "binomial"
            and factor.args[0].symbols
            and 0 < constant_of(factor.args[0]) <= 2
        ):
            n, k = tidy(factor.args[0] - 1), factor.args[1]
            pascal = goals.by_rule(inside, "pascal", n, k)
            same_atom = normal.equal(inside, factor, left(pascal))
            if same_atom:
                expanded = normal.rewrite(inside, body, [chain(same_atom, pascal)])
                return binders.with_equal_body(atom, i, expanded)
    if _runs_backward(body, i, atom.args[0].args[1]):
        return goals.by_rule(context, "reverse_index", atom)
    offsets = _offsets(body, i)
    if offsets and 0 not in offsets and min(offsets).denominator == 1:
        return goals.by_rule(context, "shift_index", atom, -min(offsets))
    return None


def _runs_backward(body: Term, i: Term, high: Term) -> bool:
    """Whether every sequence is read at c - i, or the body is a power of 1/(high - i + c)."""
    match factored(body)[1]:
        case [(factor, power)] if power < 0 and high.symbols:
            if any(tidy(sign * factor + i - high).op == "number" for sign in (1, -1)):
                return True
    reads = (node for node in body.subterms() if node.op == "symbol")
    places = [arg for read in reads for arg in read.args if i.data in arg.symbols]
    return bool(places) and all(
        is_integer(place) and not place.loose and i.data not in tidy(place + i).symbols
        for place in places
    )


def _offsets(body: Term, i: Term) -> set[Fraction]:
    """Each c for which i + c is an argument or a factor."""
    places = [factor for factor, _ in factored(body)[1]]
    places += [
        arg
        for atom in all_atoms(body)
        if atom.op not in ("E", "sum", "prod", "sup")
        for arg in atom.args
    ]
    alone = [place for place in places if place.op != "vector" and atoms_of(place) == (i,)]
    lines = [linear_in(place, i) for place in alone if place.op in ("add", "symbol")]
    return {
        line[1].data / line[0].data
        for line in lines
        if line and line[0].op == line[1].op == "number"
    }


def around(context: Context, atom: Term, index: Term) -> Proof:
    """A sum or product as the terms before one index, the term there, and the terms after."""
    up_to = goals.by_rule(context, "split_range", atom, index)
    head, tail = right(up_to).args
    before = goals.by_rule(context, "split_range", head, index - 1)
    earlier, single = right(before).args
    value = goals.by_rule(context, "single_term", single)
    whole = make(right(up_to).op, earlier, right(value), tail)
    return derive(eq(atom, whole), up_to, before, value, opaque=(right(value),))


def by_induction(
    context: Context, atom: Term, bound: Callable[[Term, Term], Term], *base: Proof
) -> Proof:
    """`bound(the sum up to n, n)` at the upper end, where arithmetic alone takes each step."""
    (low, high), n = atom.args[0].args, context.effort.fresh("n", Sort.INTEGER)

    def claim(end: Term) -> Term:
        return bound(_over(atom, low, end), end)

    start, had = low - 1, both(le(low - 1, n), claim(n))
    empty = instance("empty_range", _over(atom, low, start), given=[derive(lt(start, low))])
    split = instance("split_range", _over(atom, low, n + 1), n)
    last = instance("single_term", _over(atom, n + 1, n + 1))
    step = discharge(had, derive(claim(n + 1), assume(had), split, last))
    given = [derive(claim(start), empty, *base), generalize(n, INTEGERS, step)]
    return goals.by_rule(
        context, "induction", bind(n.data, claim(n), "n"), start, high, given=given
    )


def growing(
    context: Context,
    weights: Mapping[Term, Term],
    rest: Term,
    solve: Callable[[Context, Term], Proof | None],
    label: str,
) -> Proof:
    """A combination of sums over low..n, plus `rest`, is nonnegative at low and grows with n."""
    low, end = next(iter(weights)).args[0].args

    def with_rest(parts: Iterable[Term], n: Term) -> Term:
        return make("add", *map(mul, weights.values(), parts), substitute(rest, {end.data: n}))

    def whole(n: Term) -> Term:
        return with_rest((_over(atom, low, n) for atom in weights), n)

    def last(n: Term) -> Term:
        return with_rest((apply(atom.args[1], n) for atom in weights), n)

    def hidden(n: Term) -> tuple[Term, ...]:
        return *weights.values(), *(apply(atom.args[1], n) for atom in weights), last(n).args[-1]

    def shown(where: Context, term: Term) -> Proof:
        reduced = normal.by_ring(instances.for_term(where, term), term, tidy(term))
        proof = need(solve(where, le(0, right(reduced))))
        return transfer(le(0, term), proof, reduced)

    def claim(n: Term) -> Term:
        return implies(le(n, end), le(0, whole(n)))

    firsts = (instance("single_term", _over(atom, low, low)) for atom in weights)
    base = derive(claim(low), shown(context, last(low)), *firsts, opaque=hidden(low))
    steps = make("range", low, end - 1)
    k, inside = context.inside(steps, "t")
    each = generalize(k, steps, shown(inside, last(k + 1) - last(k).args[-1]))
    n = context.effort.fresh("n", Sort.INTEGER)
    had = both(le(low, n), claim(n))
    facts = [assume(had), instance("specialize", each.conclusion, n, given=[each])]
    facts += [instance("split_range", _over(atom, low, n + 1), n) for atom in weights]
    facts += [instance("single_term", _over(atom, n + 1, n + 1)) for atom in weights]
    step = derive(claim(n + 1), *facts, opaque=(*hidden(n + 1), last(n).args[-1]))
    given = [base, generalize(n, INTEGERS, discharge(had, step))]
    reached = goals.by_rule(
        context, "induction", bind(n.data, claim(n), "n"), low, end, given=given
    )
    return derive(le(0, whole(end)), reached, opaque=(whole(end),), label=label)


def _one_term(context: Context, atom: Term, only: Term) -> Proof:
    parts = around(context, atom, only)
    earlier, value, later = right(parts).args
    zeros = [goals.by_rule(context, "linear", part, 0) for part in (earlier, later)]
    return derive(eq(atom, value), parts, *zeros, opaque=(value,))
