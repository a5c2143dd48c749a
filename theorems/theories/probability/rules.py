"""Independence, identical laws and conditioning. No rule uses that a law is finite."""

from collections.abc import Callable
from functools import partial

from theorems.terms.binding import apply, bind, transform
from theorems.terms.formulas import (
    Instance,
    either,
    eq,
    every,
    function,
    implies,
    le,
    literal,
    member,
    no,
    over,
    require,
    schema,
    variable,
)
from theorems.terms.term import ONE, OUTCOMES, Sort, Term, make
from theorems.theories.probability.means import integrable
from theorems.theories.probability.reading import SINGLE, among, apart, each_read, groups_of

Random = Callable[[Term], Term]


def mean(body: Random, *given: Term) -> Term:
    return make("E", function(Sort.OUTCOME, body, "ω"), *given)


def disjoint(independent: Term, first: Random, second: Random) -> Term:
    """That two random terms read no draw in common."""
    u, v = variable(Sort.OUTCOME), variable(Sort.OUTCOME)
    return each_read(first(u), u, lambda a: each_read(second(v), v, partial(apart, independent, a)))


def _closed(condition: Term, *outcomes: Term) -> Term:
    require(
        all(w.data not in condition.symbols for w in outcomes), "an index depends on the outcome"
    )
    return condition


@schema
def independent_parts(independent: Term, f: Term) -> Instance:
    """E f(w, w) is E E f(u, v), when f is integrable and reads different draws at u and at v."""
    u, v = variable(Sort.OUTCOME), variable(Sort.OUTCOME)
    body = apply(f, u, v)
    separate = each_read(body, u, lambda a: each_read(body, v, partial(apart, independent, a)))
    nested = mean(lambda u: mean(lambda v: apply(f, u, v)))
    joint = mean(lambda w: apply(f, w, w))
    return [independent, _closed(separate, u, v), integrable(joint)], eq(joint, nested)


@schema
def independent_functions(independent: Term, wanted: Term) -> Instance:
    """Functions of disjoint sets of independent draws are independent."""
    require(wanted.op == "independent", "expected independence")
    domains = [group.args[0] for group in groups_of(wanted, variable(Sort.OUTCOME))]

    def draw(k: int, i: Term) -> Random:
        return lambda w: apply(groups_of(wanted, w)[k].args[1], i)

    def pair(k: int, m: int) -> Term:
        def separate(i: Term, j: Term) -> Term:
            differ = disjoint(independent, draw(k, i), draw(m, j))
            return implies(no(eq(i, j)), differ) if k == m else differ

        return every(domains[k], lambda i: every(domains[m], lambda j: separate(i, j), "j"), "i")

    pairs = [pair(k, m) for m in range(len(domains)) for k in range(m + 1)]
    return [independent, *pairs], wanted


@schema
def independent_product(independent: Term, f: Term) -> Instance:
    """The mean of a product over the indices of a sample, with a factor f(i, draw i) for each.

    If a factor is not integrable, both sides are 0: so is the product, or it is almost surely 0.
    """
    require(independent.op == "independent", "expected independence")
    (group,) = groups_of(independent, variable(Sort.OUTCOME))
    indices = group.args[0]

    def factor(i: Term, w: Term) -> Term:
        return apply(f, i, *_entries(groups_of(independent, w)[0], i))

    of_product = mean(lambda w: over("prod", indices, lambda i: factor(i, w), f.hint))
    return [independent], eq(
        of_product, over("prod", indices, lambda i: mean(partial(factor, i)), f.hint)
    )


def _entries(group: Term, i: Term) -> tuple[Term, ...]:
    draw = apply(group.args[1], i)
    require(draw.op == "tuple", "expected a draw")
    return draw.args


def _group(identical: Term, k: Term, outcome: Term) -> Term:
    require(identical.op == "identical" and literal(k) >= 0, "expected identical laws")
    return groups_of(identical, outcome)[literal(k)]


@schema
def same_law(identical: Term, f: Term, k: Term, i: Term, m: Term, j: Term) -> Instance:
    """One function has one mean at draw i of group k and at draw j of group m."""
    conditions, means = [identical], []
    for group, index in ((k, i), (m, j)):
        w = variable(Sort.OUTCOME)
        draws = _group(identical, group, w)
        conditions.append(member(index, draws.args[0]))
        means.append(make("E", bind(w.data, apply(f, *_entries(draws, index)), "ω")))
    return conditions, eq(*means)


@schema
def identical_functions(identical: Term, f: Term, *groups: Term) -> Instance:
    """One function, whose value is a tuple, keeps the chosen groups' laws identical."""

    def mapped(group: Term) -> Term:
        return over("vector", group.args[0], lambda i: apply(f, *_entries(group, i)), "i")

    def draws(w: Term) -> Term:
        return make("tuple", *(mapped(_group(identical, k, w)) for k in groups))

    return [identical], make("identical", function(Sort.OUTCOME, draws, "ω"))


@schema
def identical_parts(identical: Term, *indices: Term) -> Instance:
    """Each group's draws at some of its indices, which no outcome changes, keep that one law."""
    require(identical.op == "identical", "expected identical laws")
    w = variable(Sort.OUTCOME)
    pairs = list(zip(groups_of(identical, w), indices, strict=True))
    inside = [every(part, partial(member, domain=group.args[0]), "i") for group, part in pairs]
    draws = make("tuple", *(make("vector", part, group.args[1]) for group, part in pairs))
    return [identical, *inside], make("identical", bind(w.data, draws, "ω"))


@schema
def exchange(identical: Term, f: Term, k: Term, m: Term, swapped: Term, *law: Term) -> Instance:
    """Swap draw i of two iid groups for each i where `swapped(i)`, which no outcome changes.

    f reads only the groups of `identical`, or those of a `law` of independence that has the two.
    """
    w, i = variable(Sort.OUTCOME), variable(Sort.INTEGER)
    first, second = _group(identical, k, w), _group(identical, m, w)
    require(first.args[0] == second.args[0], "the two groups have different indices")
    named = [entry for group in groups_of(identical, w) for entry in _entries(group, i)]
    plain = all(entry.op == "symbol" and entry.args in ((i, w), (w,)) for entry in named)
    require(plain and len({entry.data for entry in named}) == len(named), "expected declared names")
    pairs = list(zip(_entries(first, i), _entries(second, i), strict=True))
    require(all(a.args == b.args for a, b in pairs), "a sample cannot be swapped with one variable")
    other = {x.data: y.data for a, b in pairs for x, y in ((a, b), (b, a))}
    single = first.args[0].args[0]

    def visit(node: Term, _: int) -> Term | None:
        require(node.op != "E" or node.args[2:] != (w,), "a conditional mean cannot be exchanged")
        if node.op != "symbol" or node.data not in other or node.args[-1] != w:
            return None
        index = node.args[0] if len(node.args) == 2 else single
        return make("if", apply(swapped, index), other[node.data](*node.args), node)

    independent = law[0] if law else make("independent", *identical.args)
    require(independent.op == "independent", "expected independence")
    having = [g for g in groups_of(independent, w) if not g.symbols.isdisjoint(other)]
    require(not law or having in ([first, second], [second, first]), "the law has other groups")
    body = apply(f, w)
    inside = each_read(body, w, partial(among, independent.args[0]))
    exchanged = make("E", bind(w.data, transform(body, visit), "ω"))
    return [identical, independent, inside], eq(make("E", f), exchanged)


@schema
def flip_signs(independent: Term, f: Term, k: Term, factor: Term) -> Instance:
    """Multiply fair sign i of group k by `factor(i, w)`: 1 or -1, read from the other groups."""
    require(independent.op == "independent" and literal(k) >= 0, "expected independence")
    w, i = variable(Sort.OUTCOME), variable(Sort.INTEGER)
    others = list(groups_of(independent, w))
    require(literal(k) < len(others), "no such group")
    group = others.pop(literal(k))
    indices, (sign, *rest) = group.args[0], _entries(group, i)
    is_plain = sign.op == "symbol" and not rest and sign.args in ((i, w), (w,))
    require(is_plain and (len(sign.args) == 2 or indices == SINGLE), "expected a declared name")
    require(all(sign.data not in other.symbols for other in others), "the signs occur twice")
    sources = bind(w.data, make("tuple", *others), "ω")

    def at(j: Term, u: Term) -> Term:
        return sign.with_args((j, u)[-len(sign.args) :])

    def is_sign(value: Random) -> Term:
        return every(OUTCOMES, lambda u: either(eq(value(u), 1), eq(value(u), -1)), "ω")

    def visit(node: Term, _: int) -> Term | None:
        require(node.op != "E" or node.args[2:] != (w,), "a conditional mean cannot be flipped")
        if node.op != "symbol" or node.data != sign.data or node.args[-1] != w:
            return None
        return apply(factor, node.args[0] if len(node.args) == 2 else ONE, w) * node

    each: list[Callable[[Term], Term]] = [
        lambda j: is_sign(partial(at, j)),
        lambda j: eq(mean(partial(at, j)), 0),
        lambda j: is_sign(partial(apply, factor, j)),
        lambda j: _closed(each_read(apply(factor, j, w), w, partial(among, sources)), w),
    ]
    body = apply(f, w)
    inside = _closed(each_read(body, w, partial(among, independent.args[0])), w)
    flipped = make("E", bind(w.data, transform(body, visit), "ω"))
    conditions = [independent, inside, *(every(indices, holds, "i") for holds in each)]
    return conditions, eq(make("E", f), flipped)


@schema
def tower(f: Term, sources: Term) -> Instance:
    """E E(f given the sources) is E f, for an integrable f."""
    return [integrable(make("E", f))], eq(mean(lambda w: make("E", f, sources, w)), make("E", f))


@schema
def known(f: Term, sources: Term, outcome: Term) -> Instance:
    """Given the sources, f(w, w) is f(outcome, w), if f(u, v) reads only sources at u."""
    u, v = variable(Sort.OUTCOME), variable(Sort.OUTCOME)
    reads_sources = _closed(each_read(apply(f, u, v), u, partial(among, sources)), u, v)
    before = mean(lambda w: apply(f, w, w), sources, outcome)
    return [reads_sources], eq(before, mean(lambda w: apply(f, outcome, w), sources, outcome))


@schema
def irrelevant(independent: Term, f: Term, sources: Term, outcome: Term) -> Instance:
    """Conditioning on independent variables changes nothing."""
    separate = disjoint(independent, partial(apply, f), partial(apply, sources))
    return [independent, separate], eq(make("E", f, sources, outcome), make("E", f))


@schema
def almost_surely(null: Term, f: Term) -> Instance:
    """If an integrable null >= 0 has mean 0, then f >= 0 wherever null is 0 gives E f >= 0."""
    return [
        every(OUTCOMES, lambda w: le(0, apply(null, w)), "ω"),
        integrable(make("E", null)),
        le(make("E", null), 0),
        every(OUTCOMES, lambda w: implies(eq(apply(null, w), 0), le(0, apply(f, w))), "ω"),
    ], le(0, make("E", f))
