"""Inner products: their normal form by bilinearity, and what positivity says of them."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, limits, normal
from theorems.prover.algebra import all_atoms, has_binder
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.ordering import order
from theorems.prover.proofs import (
    Stuck,
    chain,
    derive,
    flip,
    generalize,
    instance,
    logic,
    need,
    rewritten,
    right,
)
from theorems.prover.table import Attempts, Method, Preparation, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import both, eq, implies, le, nonzero
from theorems.terms.term import CONNECTIVES, ONE, REALS, ZERO, Sort, Term, make
from theorems.theories.linear import VECTOR_OPERATORS
from theorems.theories.linear.rules import inner
from theorems.theories.linear.vectors import is_vector
from theorems.theories.reals.methods import magnitude
from theorems.theories.sums.methods import merging


def _expands(context: Context, vector: Term) -> bool:
    """A shallow context leaves sums as they are written."""
    return vector.op in VECTOR_OPERATORS and not (context.is_shallow and vector.op == "vsum")


def _with_normal_arguments(context: Context, atom: Term) -> Proof:
    plain = (vector for vector in atom.args if vector.op not in VECTOR_OPERATORS)
    return rewritten(atom, *(normal.normal(context, vector) for vector in plain))


def _reduce_inner(context: Context, atom: Term) -> Proof:
    """A polynomial in the norms of plain vectors, and in their inner products in a fixed order."""
    start = _with_normal_arguments(context, atom)
    u, v = right(start).args
    if _expands(context, u):
        step = instance("inner_linear", u, v)
    elif _expands(context, v) or order(v) < order(u):
        step = instance("inner_symmetric", u, v)
    elif u == v:
        return chain(start, flip(_square(u)))
    else:
        return start
    return chain(start, normal.then(context, step))


def _square(u: Term) -> Proof:
    """norm(u)^2 == inner(u, u)"""
    stated = instance("norm_squared", u)
    return logic(stated.conclusion.args[1], stated)


def _of_norm(context: Context, u: Term) -> Proof:
    stated = instance("norm_squared", u)
    return stated if _expands(context, u) else logic(stated.conclusion.args[0], stated)


def _bounds(context: Context, atom: Term) -> Attempts:
    if atom.op == "norm":
        yield partial(_of_norm, context, *atom.args)
    elif atom.args[0] != atom.args[1]:
        yield partial(_cauchy_schwarz, *atom.args)


def _square_of_norm(context: Context, norm: Term) -> tuple[int, Proof]:
    if not _expands(context, *norm.args):
        raise Stuck
    return 2, normal.then(context, _square(*norm.args))


def _sign_of_norm(context: Context, norm: Term) -> Proof:
    return derive(le(0, norm), instance("norm_squared", *norm.args))


def _size_of_inner(context: Context, term: Term, moving: magnitude.Moving) -> Proof:
    u, v = term.args
    size = magnitude.magnitude(context, make("norm", u) * make("norm", v), moving)
    bound = magnitude.bound_of(size)
    return derive(magnitude.within(term, bound), size, _cauchy_schwarz(u, v), opaque=(u, v, bound))


def _positive(u: Term) -> Proof:
    return derive(le(0, inner(u, u)), instance("norm_squared", u))


def _cauchy_schwarz(u: Term, v: Term) -> Proof:
    """From the positivity of two combinations. The second covers the case in which v is 0."""
    product, bound = inner(u, v), make("norm", u) * make("norm", v)
    facts = [instance("norm_squared", u), instance("norm_squared", v)]
    facts.append(instance("inner_symmetric", u, v))
    for a, b in ((inner(v, v), -product), (-product, inner(u, u) + 1)):
        parts = make("vmul", a, u), make("vmul", b, v)
        w = make("vadd", *parts)
        laws = [instance("inner_linear", whole, x) for whole in (w, *parts) for x in (w, u, v)]
        laws += [instance("inner_symmetric", x, w) for x in (u, v)]
        expanded = a * a * inner(u, u) + a * b * (product + inner(v, u)) + b * b * inner(v, v)
        facts.append(derive(le(0, expanded), _positive(w), *laws))
    return derive(both(le(-bound, product), le(product, bound)), *facts, label="Cauchy-Schwarz")


def _triangle(context: Context, total: Term) -> Proof:
    """The norm of a sum is at most the sum of the norms. Raises Stuck."""
    length, squared = make("norm", total), instance("inner_linear", total, total)
    x, _ = context.inside(right(squared).args[0], right(squared).args[1].hint)
    product = apply(right(squared).args[1], x)
    norms = binders.closed(right(squared), x, make("norm", product.args[0]))
    merger = merging.Merger(norms, ZERO, ((length, norms.args[1]), (-ONE, right(squared).args[1])))
    each = derive(le(0, merger.at(x)), _cauchy_schwarz(*product.args))
    signs = instance("norm_squared", total), need(arithmetic.evident_sign(context, norms))
    summed = merging.from_bodies(context, merger, x, each)
    return derive(le(length, norms), summed, squared, *signs, label="triangle inequality")


def _long_sums(context: Context, goal: Term) -> list[Term]:
    """The sums of vectors whose norms a goal has, beside a sum of numbers or a bound on each."""
    norms = (atom for atom in all_atoms(goal) if atom.op == "norm")
    found = (
        node for norm in norms for node in norm.subterms() if node.op == "vsum" and not node.loose
    )
    is_done = any("triangle" in above.cache for above in context.ancestors())
    return [] if is_done else list(dict.fromkeys(found))


def _by_triangle(context: Context, goal: Term, depth: int) -> Proof | None:
    """A multiple of a sum keeps its norm's link to that of the sum, which normal forms hide."""
    facts = [_triangle(context, total) for total in _long_sums(context, goal)]
    facts += [_scaled(atom.args[0]) for atom in all_atoms(goal) if _is_multiple(atom)]
    informed = context.knowing(facts).copy()
    informed.cache["triangle"] = True
    with context.effort.without_notes():
        return goals.deepening(informed, goal, depth)


def _is_multiple(atom: Term) -> bool:
    return atom.op == "norm" and atom.args[0].op in ("vmul", "vdiv")


def _scaled(multiple: Term) -> Proof:
    """norm(c u) == abs(c)*norm(u), and likewise for u/c."""
    (c, u), is_quotient = multiple.args, multiple.op == "vdiv"
    c, u = (1 / u, c) if is_quotient else (c, u)
    laws = [instance("inner_linear", multiple, x) for x in (multiple, u)]
    laws += [
        instance("inner_symmetric", u, multiple),
        *(instance("norm_squared", x) for x in (multiple, u)),
    ]
    equation = eq(make("norm", multiple), make("abs", c) * make("norm", u))
    goal = implies(nonzero(multiple.args[1]), equation) if is_quotient else equation
    return derive(goal, *laws, opaque=multiple.args)


def _informed(context: Context, goal: Term) -> Context:
    """The context with the facts that expanding the goal's inner products would hide."""
    if not _has_vectors(goal):
        return context

    def extend() -> Context:
        plain = (fact.conclusion for fact in context.facts if not has_binder(fact.conclusion))
        formulas = [goal, *plain]
        summed = [f.conclusion for f in context.facts if _sums_vectors(f.conclusion)]
        facts = [
            *_of_combinations(goal, formulas),
            *_of_equations(context, goal, formulas + summed),
        ]
        return context.knowing(facts, is_routine=True)

    result = context.remember(("vectors", goal), extend)
    result.cache["vectors", goal] = result
    return result


@remembered
def _has_vectors(term: Term) -> bool:
    return any(node.op in ("inner", "norm", *VECTOR_OPERATORS) for node in term.subterms())


def _sums_vectors(formula: Term) -> bool:
    return formula.op == "eq" and any(atom.op == "vsum" for atom in all_atoms(formula))


def _of_combinations(goal: Term, formulas: list[Term]) -> Iterator[Proof]:
    """Positivity, and Cauchy-Schwarz wherever norms are at hand to bound a product."""
    atoms = {atom for formula in formulas for atom in all_atoms(formula)}
    pairs = [(a.args[0], a.args[-1]) for a in all_atoms(goal) if a.op in ("inner", "norm")]
    stated = (a for formula in formulas[1:] for a in all_atoms(formula) if a.op == "inner")
    for u, v in (product.args for product in stated):
        norms = {make("norm", u), make("norm", v)}
        pairs += [(u, v)] * (norms <= atoms and not norms.isdisjoint(all_atoms(goal)))
    pairs += combinations(list(dict.fromkeys(_lengths(goal)))[: limits.PAIRED_VECTORS], 2)
    for u, v in pairs:
        if u.op in VECTOR_OPERATORS or v.op in VECTOR_OPERATORS:
            if u == v:
                yield _positive(u)
            elif make("norm", u) in atoms or make("norm", v) in atoms:
                yield _cauchy_schwarz(u, v)


def _lengths(term: Term) -> Iterator[Term]:
    """The vectors whose norms a relation adds up, as the triangle inequality does."""
    if term.op == "norm":
        yield term.args[0]
    elif term.op in ("le", "lt", "add", "neg", "abs"):
        yield from (vector for arg in term.args for vector in _lengths(arg))


def _of_equations(context: Context, goal: Term, formulas: list[Term]) -> Iterator[Proof]:
    products = [a for a in all_atoms(goal) if a.op in ("inner", "norm")]
    products = products or [node for node in goal.subterms() if node.op == "inner"]
    others = dict.fromkeys(x for product in products for x in product.args if not x.loose)
    for equation in dict.fromkeys(e for formula in formulas for e in _equations(formula)):
        yield instance("same_vector", *equation.args)
        if equation in context.known:
            for x in others:
                sides = (inner(side, x) for side in equation.args)
                yield instance("congruence", *sides, given=[context.known[equation]])


def _equations(formula: Term) -> Iterator[Term]:
    if formula.op in CONNECTIVES:
        yield from (equation for part in formula.args for equation in _equations(part))
    elif formula.op == "eq" and any(side.op in VECTOR_OPERATORS for side in formula.args):
        yield formula


def _are_vectors(context: Context, goal: Term) -> bool:
    return any(is_vector(side, context.effort.vectors) for side in goal.args)


def _by_components(context: Context, goal: Term, difference: Term, depth: int) -> Proof | None:
    """Its product with any vector is 0. That is linear, while its square has double sums."""
    if not _sums_vectors(goal):
        return None
    z = context.remember("direction", lambda: context.effort.fresh("z", Sort.REAL))
    if not (proof := goals.prove(context, eq(inner(difference, z), 0), depth)):
        return None
    general = generalize(z, REALS, proof)
    return instance("specialize", general.conclusion, difference, given=[general])


def _by_distance(context: Context, goal: Term, depth: int) -> Proof:
    """Two vectors are equal if their difference has no length."""
    a, b = goal.args
    difference = make("vadd", a, make("vneg", b))
    vanishes = _by_components(context, goal, difference, depth)
    vanishes = vanishes or need(goals.prove(context, eq(inner(difference, difference), 0), depth))
    return derive(goal, vanishes, _square(difference), instance("same_vector", a, b))


TABLE = Table(
    methods=[
        Method(
            "triangle inequality", Stage.BINDER, 34, _by_triangle, fits=_long_sums, least_depth=1
        ),
        Method(
            "equal vectors", Stage.RELATION, 20, _by_distance, ("eq",), _are_vectors, is_final=True
        ),
    ],
    preparations=[Preparation(Stage.RELATION, 30, _informed)],
    normal_forms={"inner": _reduce_inner, "norm": _with_normal_arguments},
    powers={"norm": _square_of_norm},
    bounds=dict.fromkeys(("inner", "norm"), _bounds),
    signs={"norm": _sign_of_norm},
    magnitudes={"inner": _size_of_inner},
)
