"""abs, max, min, sign, indicators and `if`: their normal forms, and the cases that remove them."""

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, hypotheses, normal
from theorems.prover.algebra import TRANSCENDENTAL, all_atoms, has_binder, product, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, chain, derive, discharge, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import eq, le, lt, no
from theorems.terms.term import ONE, Term, make


def _by_abs(context: Context, atom: Term) -> Proof:
    a, *rest = atom.args
    if atom.op == "sign":
        result = 2 * make("indicator", le(0, a)) - 1
    else:
        gap = make("abs", a - rest[0])
        result = (a + rest[0] + (gap if atom.op == "max" else -gap)) / 2
    return normal.then(context, derive(eq(atom, result), opaque=atom.args))


def _scaled(context: Context, x: Term, weak: bool) -> tuple[Term, Term, int]:
    """(c, u, s) with x = s*c*u, where c is positive and u has no factor of known sign."""
    constant, known, others = arithmetic.signed_factors(context, x, weak)
    return product(known, abs(constant)), tidy(product(others)), 1 if constant > 0 else -1


def _absolute(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    scale, core, s = _scaled(context, x, weak=True)
    if core != ONE and (found := arithmetic.sign(context, core)):
        size, signs = core if found[0] > 0 else -core, [found[2]]
    elif core == x:
        return None
    else:
        size, signs = make("abs", core), []
    parts = normal.by_ring(context, x, s * scale * core)
    positive = need(arithmetic.by_factors(context, scale, False))
    return derive(eq(atom, scale * size), parts, positive, *signs, opaque=(x, scale, core))


def _decided(context: Context, condition: Term) -> tuple[bool, Proof] | None:
    options = (True, condition), (False, no(condition))
    for truth, formula in options:
        if formula in context.known:
            return truth, context.known[formula]
    if not arithmetic.is_hopeless(context, hypotheses.restated(context, condition)[0]):
        for truth, formula in options:
            if proof := goals.by_arithmetic(context, formula):
                return truth, proof
    return None


def _indicator(context: Context, atom: Term) -> Proof:
    """A polynomial in indicators of 0 <= u, 0 < u and u == 0, where u has a positive lead."""
    (condition,) = atom.args
    parts = [make("indicator", part) for part in condition.args]
    match condition.op:
        case "and":
            return normal.then(
                context, derive(eq(atom, make("mul", *parts)), opaque=_sides(condition))
            )
        case "or":
            neither = make("mul", *(1 - part for part in parts))
            return normal.then(context, derive(eq(atom, 1 - neither), opaque=_sides(condition)))
        case "not":
            return normal.then(context, derive(eq(atom, 1 - parts[0]), opaque=_sides(condition)))
        case "le" | "lt" if (split := _over_extremes(condition)) is not None:
            equation = derive(eq(atom, make("indicator", split)), opaque=_sides(split))
            return normal.then(context, equation)
        case "le" | "lt" | "eq":
            return _of_relation(context, atom)
    raise Stuck


def _over_extremes(relation: Term) -> Term | None:
    """t < min(a, b) is t < a and t < b, and likewise for the other sides and for max."""
    for k, side in enumerate(relation.args):
        if side.op in ("max", "min"):
            pairs = (
                (arg, relation.args[1]) if k == 0 else (relation.args[0], arg) for arg in side.args
            )
            join = "and" if (side.op == "max") == (k == 0) else "or"
            return make(join, *map(relation.with_args, pairs))
    return None


def _sides(condition: Term) -> tuple[Term, ...]:
    if condition.op in ("le", "lt", "eq"):
        return condition.args
    connective = condition.op in ("and", "or", "not", "implies")
    return tuple(side for part in condition.args for side in _sides(part)) if connective else ()


def _of_relation(context: Context, atom: Term) -> Proof:
    relation = atom.args[0]
    a, b = relation.args
    if decided := _decided(context, relation):
        return derive(eq(atom, int(decided[0])), decided[1], opaque=(a, b))
    difference = normal.normal(context, b - a)
    scale, core, s = _scaled(context, right(difference), weak=False)
    parts = chain(difference, normal.by_ring(context, right(difference), s * scale * core))
    if s > 0 or relation.op == "eq":
        result = make("indicator", make(relation.op, 0, core))
    else:
        result = 1 - make("indicator", (lt if relation.op == "le" else le)(0, core))
    positive = need(arithmetic.by_factors(context, scale, True))
    hidden = (a, b, scale, core) if core not in (a, b) else (a, b, scale)
    return derive(eq(atom, result), parts, positive, opaque=hidden)


def _branch(context: Context, atom: Term) -> Proof:
    """Take the branch that the context decides; else normalize each under its own condition."""
    condition, yes, no_ = atom.args
    if decided := _decided(context, condition):
        taken = yes if decided[0] else no_
        return normal.then(
            context, derive(eq(atom, taken), decided[1], opaque=(yes, no_, *_sides(condition)))
        )
    guards = condition, no(condition)
    sides = [normal.normal(context.assuming(g), t) for g, t in zip(guards, (yes, no_), strict=True)]
    result = make("if", condition, *map(right, sides))
    if right(sides[0]) == right(sides[1]):
        result = right(sides[0])
    opaque = (yes, no_, *map(right, sides), *_sides(condition))
    return derive(eq(atom, result), *map(discharge, guards, sides), opaque=opaque)


def _zero_base(context: Context, power: Term) -> Term | None:
    base, exponent = power.args
    is_open = exponent.op != "number" and arithmetic.by_factors(context, base, False)
    return eq(base, 0) if is_open else None


def _by_both_signs(context: Context, goal: Term, depth: int) -> Proof:
    """Cases would add a hypothesis that is of no use, and as hard as the goal."""
    (inner,), bound = goal.args[0].args, goal.args[1]
    halves = (goal.with_args((side, bound)) for side in (inner, -inner))
    proofs = (need(goals.deepening(context, half, depth)) for half in halves)
    return derive(goal, *proofs, opaque=(inner, bound), label="both ways")


def _bounds_a_curve(context: Context, goal: Term) -> bool:
    is_curved = any(atom.op in TRANSCENDENTAL and atom.symbols for atom in all_atoms(goal.args[0]))
    return goal.args[0].op == "abs" and is_curved and not has_binder(goal)


TABLE = Table(
    [Method("both signs", Stage.RELATION, 27, _by_both_signs, ("le", "lt"), _bounds_a_curve, 1)],
    normal_forms={
        "abs": normal.after_arguments(_absolute),
        "indicator": _indicator,
        "if": _branch,
        **dict.fromkeys(("max", "min", "sign"), _by_abs),
    },
    splits={
        "abs": lambda _, atom: le(0, atom.args[0]),
        "indicator": lambda _, atom: atom.args[0],
        "if": lambda _, atom: atom.args[0],
        "pow": _zero_base,
    },
)
