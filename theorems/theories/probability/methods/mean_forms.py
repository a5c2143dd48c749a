"""The normal form of a mean, by independence, identical laws and conditioning."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import combinations

from theorems.kernel import Proof
from theorems.prover import binders, goals, limits, normal
from theorems.prover.algebra import Factors, atoms_of, factored, product, quotient, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, chain, derive, discharge, left, right
from theorems.terms.binding import apply, bind, replace, transform
from theorems.terms.formulas import both, eq, no
from theorems.terms.term import FALSE, TRUE, Sort, Symbol, Term, make
from theorems.theories.probability.methods import declarations
from theorems.theories.probability.reading import among, groups_of
from theorems.theories.sums.methods import linearity
from theorems.theories.sums.rules import body_of

_FIRST, _SECOND = (Symbol(name, Sort.OUTCOME)() for name in ("first~0", "second~0"))
_INDEX = Symbol("index~0", Sort.INTEGER)()


def reads(term: Term, outcome: Term) -> list[Term]:
    """The variables that `term` reads at `outcome`, some with loose indices."""
    return [node for node in term.subterms() if node.op == "symbol" and outcome in node.args]


def _two_outcomes(f: Term, is_first: Callable[[Term], bool]) -> Term:
    """f(w) as a function of two outcomes, the first for the reads that `is_first` picks."""

    def visit(node: Term, _: int) -> Term | None:
        if node.op in ("symbol", "E") and node.args[-1:] == (_SECOND,) and is_first(node):
            return node.with_args((*(transform(arg, visit) for arg in node.args[:-1]), _FIRST))
        return None

    body = transform(apply(f, _SECOND), visit)
    return bind(_FIRST.data, bind(_SECOND.data, body, "ω"), "ω")


def _known_first(atom: Term) -> Term:
    sources = atom.args[1]

    def is_known(node: Term) -> bool:
        if node.op == "E":
            return not node.args[1].loose and set(apply(node.args[1], _SECOND).args) <= set(
                apply(sources, _SECOND).args
            )
        read = node.with_args((_INDEX, _SECOND)) if node.loose else node
        held = among(sources, read)
        return (
            held == TRUE
            or (held != FALSE and _INDEX not in read.args and held.op != "eq")
            or (node.loose > 0 and held.op == "and")
        )

    return _two_outcomes(atom.args[0], is_known)


def with_known_outside(context: Context, atom: Term) -> Proof | None:
    """In a conditional mean, read what is conditioned on at the outer outcome."""
    if (
        atom.op != "E"
        or not atom.args[1:]
        or apply(f := _known_first(atom), atom.args[2]) == atom.args[0]
    ):
        return None
    with suppress(Stuck):
        return goals.by_rule(context, "known", f, *atom.args[1:])
    return None


def frozen(atom: Term) -> Term:
    """What a conditional mean is if the rest is independent of the condition."""
    if atom.op != "E" or not atom.args[1:]:
        return atom
    return make("E", apply(_known_first(atom), atom.args[2]))


def of_monomial(context: Context, atom: Term) -> Proof | None:
    x, inside, body = binders.opened(context, atom)
    factors = factors_of(body)
    for rule in (
        without_condition,
        linearity.with_sum_outside,
        _mean_of_product,
        _in_parts,
        first_draw,
    ):
        with suppress(Stuck):
            if proof := rule(context, atom, x, inside, factors):
                return proof
    return None


def factors_of(body: Term) -> Factors:
    """With an exp for each monomial of an exponent."""
    found: Factors = []
    for factor, k in factored(body)[1]:
        if factor.op == "exp":
            q = quotient(factor.args[0])
            found += [
                (make("exp", tidy(product(f, c * k) / q.expanded(q.bottom))), 1)
                for c, f in q.monomials(q.top)
            ]
        else:
            found.append((factor, k))
    return found


def without_condition(
    context: Context, atom: Term, x: Term, inside: Context, factors: Factors
) -> Proof | None:
    if atom.args[1:]:
        for law in declarations.declared(context, "independent"):
            with suppress(Stuck):
                return goals.by_rule(context, "irrelevant", law, *atom.args)
        return None
    body = apply(atom.args[0], x)
    if (
        body.op == "E"
        and body.args[2:] == (x,)
        and not any(x.data in arg.symbols for arg in body.args[:2])
    ):
        return goals.by_rule(context, "tower", *body.args[:2])
    return None


def _mean_of_product(
    context: Context, atom: Term, x: Term, inside: Context, factors: Factors
) -> Proof | None:
    if not (args := as_product(context, atom, x, factors)):
        return None
    apart = goals.by_rule(context, "independent_product", *args)
    return chain(linearity.rewritten_body(inside, atom, x, apply(body_of(left(apart)), x)), apart)


def as_product(context: Context, atom: Term, x: Term, factors: Factors) -> tuple[Term, Term] | None:
    """Products over one range, and exps of sums over it, as `independent_product` takes them."""
    ranges, each = set(), []
    for factor, k in factors:
        moving = (
            [a for a in atoms_of(factor.args[0]) if x.data in a.symbols]
            if factor.op == "exp"
            else [factor]
        )
        if (
            len(moving) != 1
            or moving[0].op != ("sum" if factor.op == "exp" else "prod")
            or k < 0
            or atom.args[1:]
        ):
            return None
        ranges.add(moving[0].args[0])
        term = apply(moving[0].args[1], _INDEX)
        each.append(
            (
                make("exp", tidy(factor.args[0] / moving[0]) * term)
                if factor.op == "exp"
                else term,
                k,
            )
        )
    if len(ranges) != 1 or (indices := ranges.pop()).op != "range":
        return None
    factor = product(each)
    draws = make("tuple", make("vector", indices, bind(_INDEX.data, make("tuple", factor), "i")))
    second = Term("lambda", (Term("lambda", (Term("bound", (), 0),)),), None, "i")
    return make("independent", bind(x.data, draws, "ω")), second


def split(context: Context, atom: Term, outer: Collection[Symbol]) -> Proof:
    """The mean over the `outer` variables, of the mean over the others."""
    return _nested(context, _two_outcomes(atom.args[0], lambda read: read.data in outer))


def split_at(context: Context, atom: Term, index: Term) -> Proof:
    """The mean over the draw with this index, of the mean over the others."""
    return _nested(context, _two_outcomes(atom.args[0], lambda read: read.args[:-1] == (index,)))


def _nested(context: Context, f: Term) -> Proof:
    for law in declarations.declared(context, "independent"):
        with suppress(Stuck):
            return goals.by_rule(context, "independent_parts", law, f)
    raise Stuck


def in_two(factors: Factors, x: Term) -> Iterator[tuple[Term, Term]]:
    """The ways to write a product as two that read different variables."""
    for size in (
        range(1, len(factors) // 2 + 1) if len(factors) <= limits.INDEPENDENT_FACTORS else ()
    ):
        for some in combinations(factors, size):
            first, second = product(some), product(f for f in factors if f not in some)
            if set(reads(first, x)).isdisjoint(reads(second, x)):
                yield first, second


def _in_parts(
    context: Context, atom: Term, x: Term, inside: Context, factors: Factors
) -> Proof | None:
    """Independent factors come apart. Where that depends on whether two indices differ, ask."""
    if (
        not 1 < len(factors) <= limits.INDEPENDENT_FACTORS
        or atom.args[1:]
        or not declarations.declared(context, "independent")
    ):
        return None
    for first, second in in_two(factors, x):
        with suppress(Stuck):
            f = bind(_FIRST.data, bind(x.data, replace(first, {x: _FIRST}) * second, "ω"), "ω")
            nested = _nested(context, f)
            return chain(linearity.rewritten_body(inside, atom, x, first * second), nested)
    indices = dict.fromkeys(
        r.args[0] for r in reads(product(factors), x) if len(r.args) == 2 and not r.loose
    )
    for i, j in combinations(indices, 2):
        cases = no(eq(i, j)), eq(i, j)
        if "~" in str(both(*cases).symbols) and not any(
            goals.by_arithmetic(context, case) for case in cases
        ):
            apart, together = sides = [
                normal.normal(context.assuming(case), atom) for case in cases
            ]
            if right(apart) != atom:
                joined = right(apart) + make("indicator", cases[1]) * (
                    right(together) - right(apart)
                )
                return derive(
                    eq(atom, joined),
                    *map(discharge, cases, sides),
                    opaque=(right(apart), right(together)),
                )
    return None


def first_draw(
    context: Context, atom: Term, x: Term, inside: Context, factors: Factors
) -> Proof | None:
    """A function of one draw has the mean that it has at the first draw of the first sample."""
    body = apply(atom.args[0], x)
    read = reads(body, x)
    for law in declarations.declared(context, "identical") if read and not atom.args[1:] else ():
        groups = groups_of(law, x)
        for k, group in enumerate(groups):
            if not all(found.data in group.symbols for found in read):
                continue
            index = read[0].args[0] if len(read[0].args) == 2 else group.args[0].args[0]
            first = groups[0].args[0].args[0]
            f = (
                None
                if index.loose
                else declarations.as_function_of(body, apply(group.args[1], index).args)
            )
            with suppress(Stuck):
                if f is not None and x.data not in f.symbols and (k, index) != (0, first):
                    return goals.by_rule(context, "same_law", law, f, k, index, 0, first)
                if k and not any(node.op == "vector" for node in body.subterms()):
                    return goals.by_rule(
                        context, "exchange", law, atom.args[0], 0, k, Term("lambda", (TRUE,))
                    )
    return None
