"""Rounding, factorials, binomial coefficients and ranges, and induction that nobody asked for."""

from contextlib import suppress
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, goals, induction, limits, normal
from theorems.prover.algebra import (
    all_atoms,
    atoms_of,
    constant_of,
    has_binder,
    product,
    quotient,
    tidy,
    total,
    unknowns,
)
from theorems.prover.context import Context
from theorems.prover.ordering import in_order
from theorems.prover.proofs import (
    Stuck,
    chain,
    derive,
    flip,
    instance,
    integrality,
    left,
    logic,
    need,
    rewritten,
    right,
    transfer,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import eq, le
from theorems.terms.functions import is_integer
from theorems.terms.term import ZERO, Sort, Term, make


def _floor(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    q = quotient(x)
    whole = total(m for c, f in q.monomials(q.top) if is_integer(m := product(f, c)))
    if whole == ZERO or not q.bottom.is_one():
        return None
    rest = tidy(x - whole)
    brackets = (instance("floor_brackets", term) for term in (x, rest))
    parts = normal.by_ring(context, x, whole + rest)
    return derive(eq(atom, whole + make("floor", rest)), *brackets, parts, opaque=(x, whole, rest))


def _factorial(context: Context, atom: Term) -> Proof | None:
    (n,) = atom.args
    offset = constant_of(n)
    if not offset or abs(offset) > limits.UNROLLED_FACTORS or not is_integer(n):
        return None
    below = tidy(n - 1) if offset > 0 else n
    step = goals.by_rule(context, "factorial_step", below)
    step = derive(step.conclusion.args[1], step)
    above = rewritten(
        make("factorial", below + 1), normal.by_ring(context, below + 1, tidy(below + 1))
    )
    if offset > 0:
        return chain(flip(above), step)
    positive = need(goals.quickly(context, le(0, n)))
    return derive(eq(atom, right(above) / (n + 1)), step, above, positive, opaque=(n,))


def _binomial(context: Context, atom: Term) -> Proof | None:
    n, k = atom.args
    if not (is_integer(n) and is_integer(k)):
        return None
    if any(arithmetic.by_factors(context, gap, True) for gap in (-k, k - n)):
        outside = need(goals.quickly(context, make("or", make("lt", k, 0), make("lt", n, k))))
        return derive(eq(atom, 0), instance("binomial_support", n, k), outside)
    if any(gap.op == "number" and gap.data <= limits.UNROLLED_FACTORS for gap in (k, tidy(n - k))):
        return goals.by_rule(context, "binomial_by_factorials", n, k)
    return None


def _card(context: Context, atom: Term) -> Proof:
    (domain,) = atom.args
    if domain.op != "range" or not all(map(is_integer, domain.args)):
        raise Stuck
    stated = instance("range_size", *domain.args)
    return normal.then(context, derive(stated.conclusion.args[1], stated))


def _by_factorials(context: Context, goal: Term, depth: int) -> Proof | None:
    """Write binomial coefficients by factorials."""
    term = goal.args[1]
    equations = []
    for atom in all_atoms(term):
        if atom.op == "binomial" and all(map(is_integer, atom.args)):
            n, k = atom.args
            for inside in (le(0, k), le(k, n)):
                if not goals.quickly(context, inside):
                    return goals.by_cases(
                        context, goal, inside, partial(goals.prove, goal=goal, depth=depth)
                    )
            equations.append(goals.by_rule(context, "binomial_by_factorials", n, k))
    facts = (atom for fact in context.facts for atom in all_atoms(fact.conclusion))
    is_outer = all(left(equation) in atoms_of(term) for equation in equations)
    if equations and is_outer and not any(atom.op == "binomial" for atom in facts):
        # As facts, the equations would be brought to normal form again in each new context.
        reduced = normal.rewrite(context, term, equations)
        proof = goals.prove(context, goal.with_args((ZERO, right(reduced))), depth)
        return proof and transfer(goal, proof, reduced)
    return goals.with_equations(context, equations, goal, depth)


def _by_induction(context: Context, goal: Term, depth: int) -> Proof | None:
    term = goal.args[1]
    hard = [
        a
        for a in all_atoms(term)
        if a.op in ("sum", "prod", "factorial", "binomial", "pow", "exp", "E")
    ]
    found = in_order(
        {s for atom in hard for s in atom.symbols if s.sort == Sort.INTEGER and not s.arguments}
    )
    ends = {
        s
        for atom in hard
        if atom.op in ("sum", "prod")
        for end in atom.args[0].args[1:]
        for s in end.symbols
    }
    # With k <= n, the claim may make no sense for a smaller n.
    ceilings = {
        large.data
        for small, large in (f.args for f in context.known if f.op in ("le", "lt"))
        if large.op == "symbol" and not small.symbols.isdisjoint(found)
    }
    found.sort(key=lambda symbol: (symbol not in ends, symbol in ceilings))
    reals = [
        u.data for u in unknowns(term) if u.op == "symbol" and not u.args and not is_integer(u)
    ]
    for general in [(), *[(x,) for x in reals[:1] if depth > 2]]:
        for n in found:
            if "~" not in n.name and depth > 1 and not context.is_shallow:
                with suppress(Stuck, Refused), context.effort.without_notes():
                    return induction.induct(context, goal, n, general, depth - 1)
    return None


def _facts(atom: Term) -> tuple[Proof, ...]:
    match atom:
        case Term("floor", (x,)):
            return instance("floor_brackets", x), integrality(atom)
        case Term("factorial", (n,)) if is_integer(n):
            stated = instance("factorial_step", n)
            return (derive(make("implies", le(0, n), le(1, atom)), stated),)
        case Term("binomial", (n, k)) if is_integer(n) and is_integer(k):
            return (instance("binomial_support", n, k),)
    return ()


def _finite_range(context: Context, goal: Term, depth: int) -> Proof:
    return logic(goal, instance("range_size", *goal.args[0].args))


_REDUCTIONS = {"floor": _floor, "factorial": _factorial, "binomial": _binomial}
TABLE = Table(
    methods=[
        Method(
            "finite range",
            Stage.LOGIC,
            10,
            _finite_range,
            ("finite",),
            lambda _, goal: goal.args[0].op == "range",
        ),
        Method("factorials", Stage.REAL, 10, _by_factorials),
        Method(
            "induction", Stage.REAL, 70, _by_induction, fits=lambda _, goal: not has_binder(goal)
        ),
        Method(
            "induction",
            Stage.BINDER,
            100,
            _by_induction,
            fits=lambda context, _: context.is_outermost,
            least_depth=2,
        ),
    ],
    normal_forms={op: normal.after_arguments(reduce) for op, reduce in _REDUCTIONS.items()}
    | {"ceil": normal.by_definition, "card": _card},
    facts=dict.fromkeys(_REDUCTIONS, _facts),
    elements={"range": lambda _, domain: domain.args[0], "integers": lambda *_: ZERO},
)
