"""Comparing sums and means body by body, after undoing a log or a root around them."""

from itertools import permutations

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, normal
from theorems.prover.algebra import atoms_of, factored, has_binder, linear_in, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import chain, derive, instance, left, need, rewritten, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import le, lt, over
from theorems.terms.term import ZERO, Term, make
from theorems.theories.sums.methods import linearity, merging


def _by_undoing(context: Context, goal: Term, depth: int) -> Proof | None:
    term, strict = goal.args[1], goal.op == "lt"
    for atom in sorted(binders.wrapped(term), key=lambda atom: -atom.size):
        line = linear_in(term, atom)
        if not line:
            continue
        for side in (1, -1):
            if slope := arithmetic.by_factors(context.shallow(), side * line[0], True):
                level = tidy(-line[1] / line[0])
                isolated = (lt if strict else le)(*(level, atom)[::side])
                proof = _undone(context, isolated, atom, level, depth)
                parts = normal.by_ring(context, term, line[0] * (atom - level))
                hidden = term, line[0], atom, level
                return derive(goal, proof, slope, parts, opaque=hidden)
    return None


def _undone(context: Context, goal: Term, atom: Term, level: Term, depth: int) -> Proof:
    (inner,) = atom.args
    if atom.op == "log":
        image = make("exp", level)
        facts = [instance("exp_increasing", *pair) for pair in permutations((atom, level))]
        facts.append(goals.by_rule(context, "exp_of_log", inner))
    else:
        image = level**2
        facts = [goals.by_rule(context, "square_root", inner)]
        if goal.args[0] == atom:
            facts.append(need(goals.deepening(context, le(0, level), depth)))
    sides = tuple(inner if side == atom else image for side in goal.args)
    proof = need(goals.prove(context, goal.with_args(sides), depth))
    return derive(goal, proof, *facts, opaque=(atom, inner, level))


def _products_and_exps(context: Context, goal: Term) -> list[tuple[Term, Term]]:
    """A product, and the exp of sums over the same set."""
    products, exps = ([a for a in atoms_of(goal) if a.op == op] for op in ("prod", "exp"))
    sums = ((exp, a) for exp in exps for a in atoms_of(exp.args[0]) if a.op == "sum")
    return [(p, exp) for exp, total in sums for p in products if p.args[0] == total.args[0]]


def _by_factors(context: Context, goal: Term, depth: int) -> Proof | None:
    """Each factor is at most an exp. The normal form would take the factor's log apart."""
    (product, exp), plain = _products_and_exps(context, goal)[0], context.shallow()
    for merger in merging.mergers(plain, *exp.args):
        x, _ = plain.inside(product.args[0], product.args[1].hint)
        linear = merger.linear(plain, x)
        exps = instance("product_of_exps", left(linear))
        below = goals.by_rule(plain, "product_monotone", product, left(exps).args[1], depth=depth)
        exponents = chain(linear, need(normal.equal(plain, right(linear), *exp.args)))
        fact = derive(le(product, exp), below, exps, rewritten(right(exps), exponents))
        return arithmetic.as_written(plain.knowing([fact]), goal)
    return None


def _products_and_plain_exps(context: Context, goal: Term) -> list[tuple[Term, Term]]:
    """A product on the left, and an exp with no sum in it that only the right has."""
    small, large = map(atoms_of, goal.args)
    exps = [a for a in large if a.op == "exp" and a not in small and not has_binder(a)]
    return [(p, exp) for p in small if p.op == "prod" for exp in exps]


def _by_equal_shares(context: Context, goal: Term, depth: int) -> Proof | None:
    """Each factor is at most the exp of an equal share of the exponent."""
    (product, exp), plain = _products_and_plain_exps(context, goal)[0], context.shallow()
    domain, (exponent,) = product.args[0], exp.args
    shares = over("sum", domain, lambda _: exponent / make("card", domain))
    whole, exps = need(normal.equal(context, shares, exponent)), instance("product_of_exps", shares)
    below = goals.by_rule(plain, "product_monotone", product, left(exps).args[1], depth=depth)
    fact = derive(le(product, exp), below, exps, rewritten(right(exps), whole))
    return arithmetic.as_written(plain.knowing([fact]), goal)


def _by_swapping(context: Context, goal: Term, depth: int) -> Proof | None:
    """The normal form keeps the order of two sums, so each is tried the other way round."""
    a, b = goal.args
    reduced = normal.normal(context, a - b)
    for atom in atoms_of(right(reduced)):
        if atom.op == "sum" and (swap := _swapped(context, atom)):
            rest = normal.rewrite(context, right(reduced), [normal.then(context, swap)])
            if right(rest) == ZERO:
                return derive(goal, chain(reduced, rest), opaque=(a, b))
    return None


def _swapped(context: Context, double_sum: Term) -> Proof | None:
    x, inside, body = binders.opened(context, double_sum)
    return linearity.with_sum_outside(context, double_sum, x, inside, factored(body)[1])


def _has_bodies(context: Context, goal: Term) -> bool:
    kinds = [atom.op for atom in atoms_of(goal)]
    return ("E" in kinds or kinds.count("sum") > 1) and not context.cases()


def _has_conditions(context: Context, goal: Term) -> bool:
    """A fact about each outcome no longer applies once the condition is held fixed."""
    return sum(atom.op == "E" and len(atom.args) > 1 for atom in atoms_of(goal)) > 1


def _is_wrapped(context: Context, goal: Term) -> bool:
    return bool(binders.wrapped(goal))


TABLE = Table(
    [
        Method(
            "equal shares",
            Stage.RELATION,
            28,
            _by_equal_shares,
            ("le",),
            _products_and_plain_exps,
            1,
        ),
        Method(
            "swapped sums",
            Stage.RELATION,
            50,
            _by_swapping,
            ("eq",),
            binders.occur_in,
            least_depth=1,
        ),
        Method(
            "body by body", Stage.BINDER, 15, merging.by_bodies, fits=_has_conditions, least_depth=1
        ),
        Method("product below an exp", Stage.BINDER, 14, _by_factors, (), _products_and_exps, 1),
        Method(
            "undoing a log or root",
            Stage.WRITTEN_BODY,
            20,
            _by_undoing,
            fits=_is_wrapped,
            is_favored=_is_wrapped,
        ),
        Method("body by body", Stage.BODY, 30, merging.by_bodies, is_favored=_has_bodies),
    ]
)
