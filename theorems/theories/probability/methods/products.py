"""Means that are products over a sample: of the exp of a sum, and that a maximum is small."""

from collections.abc import Iterator

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, normal, witnesses
from theorems.prover.algebra import all_atoms, atoms_of, factored, linear_in, product, put, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    chain,
    derive,
    discharge,
    flip,
    generalize,
    instance,
    left,
    need,
    rewritten,
    right,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import both, eq, le, lt, no
from theorems.terms.term import ONE, Term, make
from theorems.theories.classes.methods import suprema
from theorems.theories.probability.methods import declarations, mean_forms, rewriting
from theorems.theories.sums.methods import gathering, ranges
from theorems.theories.sums.rules import body_of


def _generating_functions(context: Context, goal: Term) -> list[tuple[Term, Term]]:
    """Each mean of the exp of a random sum, with the sum's range."""
    found = []
    for mean in atoms_of(goal) if declarations.declared(context, "independent") else ():
        match mean:
            case Term("E", (Term(_, (Term("exp", (exponent,)),)),)):
                sums = [a for a in atoms_of(exponent) if a.loose]
                if {a.op for a in sums} == {"sum"} and sums[0].args[0].op == "range":
                    found.append((mean, sums[0].args[0]))
    return found


def _as_exps(context: Context, exponent: Term, domain: Term) -> Proof:
    """exp(exponent) as a product of exps, each with its exponent in factors."""
    summed = gathering.spread(context, exponent, domain)
    i, inside, body = binders.opened(context, right(summed))
    constant, factors = factored(body)
    moving = [pair for pair in factors if i.data in pair[0].symbols]
    scale = product([pair for pair in factors if pair not in moving], constant)
    neat = normal.by_ring(inside, body, scale * product(moving) if moving else scale)
    summed = chain(summed, binders.with_equal_body(right(summed), i, neat))
    exps = flip(instance("product_of_exps", right(summed)))
    return chain(rewritten(make("exp", exponent), summed), exps)


def _factor_by_factor(context: Context, goal: Term, depth: int) -> Proof | None:
    """Each factor gets an equal share of the bound's log, or its own term of it."""
    term, plain = goal.args[1], context.shallow()
    for mean, domain in _generating_functions(context, goal):
        if not (line := linear_in(term, mean)) or not (
            negative := arithmetic.by_factors(plain, -line[0], True)
        ):
            continue
        level = tidy(-line[1] / line[0])
        as_exp = flip(goals.by_rule(plain, "exp_of_log", level))
        exponent = normal.normal(plain, make("log", level))
        bounds = _as_exps(plain, right(exponent), domain)
        bounds = chain(as_exp, rewritten(right(as_exp), exponent), bounds)
        x, inside, body = binders.opened(plain, mean)
        joint = binders.with_equal_body(mean, x, _as_exps(inside, body.args[0], domain))
        whole = apply(body_of(right(joint)), x)
        law = mean_forms.as_product(context, right(joint), x, [(whole, 1)])
        apart = goals.by_rule(context, "independent_product", *law or ())
        i, within, factor = binders.opened(context, right(apart))
        bound = apply(right(bounds).args[1], i)
        each = need(goals.deepening(within, le(factor, bound), depth))
        sign = need(arithmetic.evident_sign(within, factor))
        between = derive(both(le(0, factor), le(factor, bound)), sign, each, opaque=(factor, bound))
        given = [generalize(i, domain, between)]
        monotone = instance("product_monotone", right(apart), right(bounds).args[1], given=given)
        below = derive(
            le(mean, level), monotone, joint, apart, bounds, opaque=(level, *bounds.conclusion.args)
        )
        parts = normal.by_ring(plain, term, -line[0] * (level - mean))
        return derive(goal, below, negative, parts, opaque=(term, line[0], level, mean))
    return None


def _maximum_in(indicator: Term) -> Term | None:
    """The one supremum over a range that an indicator's inequality compares."""
    if indicator.op != "indicator" or indicator.args[0].op not in ("le", "lt"):
        return None
    found = [a for a in atoms_of(indicator.args[0]) if a.op == "sup" and a.args[0].op == "range"]
    return found[0] if len(found) == 1 else None


def _as_product(context: Context, indicator: Term) -> Proof:
    """A maximum is small just when each term is. Raises Stuck."""
    relation, maximum = indicator.args[0], _maximum_in(indicator)
    line = None if maximum is None else linear_in(relation.args[1] - relation.args[0], maximum)
    slope = line and arithmetic.sign(context, line[0], weak=False)
    if maximum is None or not line or not slope:
        raise Stuck
    if slope[0] > 0:
        opposite = make("indicator", (lt if relation.op == "le" else le)(*relation.args[::-1]))
        inner = _as_product(context, opposite)
        return derive(eq(indicator, 1 - right(inner)), inner, opaque=relation.args)
    (domain, f), largest = maximum.args, suprema.upper_bound(context, maximum)
    i, inside = context.inside(domain, f.hint)
    factors = make("prod", domain, bind(i.data, put(indicator, maximum, apply(f, i)), f.hint))

    def at(where: Context, index: Term, value: int, *facts: Proof) -> Proof:
        below = goals.by_rule(where, "specialize", largest.conclusion, index, given=[largest])
        factor, term = apply(factors.args[1], index), apply(f, index)
        (a, b), (c, d) = relation.args, factor.args[0].args
        gap = normal.by_ring(where, d - c, b - a + line[0] * (term - maximum))
        hidden = a, b, c, d, line[0], term, maximum
        return derive(eq(factor, value), below, slope[2], gap, *facts, opaque=hidden)

    ones = binders.with_equal_body(factors, i, at(inside, i, 1, assume(relation)))
    one = normal.then(context, chain(ones, instance("constant_product", domain, ONE)))
    missed = suprema.attained(context, maximum)
    attained, index = (
        witnesses.witness(missed),
        witnesses.counterexample_to(missed.conclusion.args[0]),
    )
    informed = context.knowing([attained])
    zero = at(informed, index, 0, attained, assume(no(relation)))
    parts = ranges.around(informed, factors, index)
    same = need(normal.equal(informed, right(parts).args[1], left(zero)))
    none = derive(eq(factors, 0), parts, same, zero, opaque=same.conclusion.args)
    cases = discharge(relation, one), discharge(no(relation), none)
    return derive(
        eq(indicator, factors), *cases, opaque=relation.args, label="a maximum as a product"
    )


def _events(goal: Term) -> Iterator[Term]:
    for atom in atoms_of(goal):
        if _maximum_in(body_of(atom).args[0] if atom.op == "E" else atom) is not None:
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
    if not any(atom.op in ("E", "indicator") for atom in _events(goal)):
        return False
    ends = {
        s for atom in _events(goal) for t in atom.subterms() if t.op == "range" for s in t.symbols
    }
    powers = (a for a in all_atoms(goal) if a.op in ("pow", "exp") and ends & a.args[-1].symbols)
    return bool(list(powers)) or any(node.op == "prod" for node in goal.subterms())


TABLE = Table(
    [
        Method(
            "factor by factor",
            Stage.BINDER,
            12,
            _factor_by_factor,
            ("le",),
            _generating_functions,
            least_depth=1,
        ),
        Method(
            "maximum as a product", Stage.RELATION, 25, _by_product, ("eq",), _wants_a_product, 1
        ),
        Method("maximum as a product", Stage.BINDER, 22, _by_product, (), _wants_a_product, 1),
    ]
)
