"""Weighted AM-GM, for a product such as a^b*b^c*c^a whose exponents have a constant sum."""

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.algebra import atoms_of, factored, has_binder, product, total
from theorems.prover.context import Context
from theorems.prover.proofs import derive, goal_of, instance, need, right
from theorems.terms.formulas import le, lt
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.reals.methods.algebraic.givens import term_of, told


def _is_power(term: Term) -> bool:
    return term.op == "pow" and all(arg.symbols for arg in term.args)


def fits(context: Context, goal: Term) -> bool:
    return (
        ZERO not in goal.args and sum(map(_is_power, atoms_of(goal))) > 1 and not has_binder(goal)
    )


def by_means(context: Context, goal: Term, depth: int) -> Proof | None:
    small, large = goal.args
    constant, factors = factored(small / large)
    powers = [(f, k) for f, k in factors if _is_power(f)]
    pairs = [
        (product([(f.args[0], k // abs(k))]), product([(f.args[1], 1)], abs(k))) for f, k in powers
    ]
    whole = right(normal.normal(context, total(weight for _, weight in pairs)))
    if whole.op != "number" or whole.data <= 0:
        return None
    p, q = whole.data.as_integer_ratio()
    mean = total(weight * x for x, weight in pairs) / whole
    others = product((pair for pair in factors if pair not in powers), constant)
    bound = product([(others, q * (others != ONE)), (mean, p)])
    rest = need(goals.deepening(context, goal.with_args((bound, ONE)), depth))

    def known(formula: Term) -> Proof:
        return need(goals.deepening(context, formula, 1))

    # The tangent of log at the mean lies above each base's logarithm.
    gaps = []
    for x, weight in pairs:
        given = known(lt(0, x)), known(lt(0, mean))
        gap = x / mean - 1 - make("log", x) + make("log", mean)
        below = derive(
            le(0, gap), instance("log_tangent", x, mean, given=given), given[1], opaque=(x, mean)
        )
        gaps.append(derive(le(0, weight * gap), below, known(le(0, weight)), opaque=(weight, gap)))
    logs = make("log", large) - make("log", small)
    identity = need(normal.equal(context, logs, total(map(term_of, gaps)) - make("log", bound) / q))
    signs = known(lt(0, bound)), instance("compute", make("log", 1))
    orders = instance("log_increasing", bound, 1), *signs
    ordered = derive(
        goal_of(logs, goal.op == "lt"),
        rest,
        identity,
        *gaps,
        *orders,
        opaque=(logs, bound, *map(term_of, gaps)),
    )
    proof = derive(
        goal,
        ordered,
        instance("log_increasing", large, small),
        known(lt(0, large)),
        opaque=goal.args,
    )
    return told("weighted means", proof, rest, shown=[le(product(powers), mean**whole)])
