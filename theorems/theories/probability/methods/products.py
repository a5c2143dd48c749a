"""The mean of the exp of a sum of independent terms, bounded factor by factor."""

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, normal
from theorems.prover.algebra import atoms_of, factored, linear_in, product, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import (
    chain,
    derive,
    flip,
    generalize,
    instance,
    need,
    rewritten,
    right,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import both, le
from theorems.terms.term import Term, make
from theorems.theories.probability.methods import declarations, mean_forms
from theorems.theories.sums.methods import gathering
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
    ]
)
