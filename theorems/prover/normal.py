"""The normal form of a term: a rational function of atoms that are themselves in normal form."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from theorems.kernel import Proof, Refused
from theorems.kernel.equality import is_algebraic
from theorems.prover import limits
from theorems.prover.algebra import BINDERS, Quotient, atoms_of, has_binder, linear_in, tidy
from theorems.prover.context import Context
from theorems.prover.ordering import order
from theorems.prover.proofs import (
    Stuck,
    chain,
    changes,
    conditions_of,
    derive,
    instance,
    is_cited,
    left,
    need,
    rewritten,
    right,
    same,
)
from theorems.prover.table import Rule
from theorems.terms.formulas import eq
from theorems.terms.functions import functions, is_integer
from theorems.terms.term import ZERO, Sort, Term

_SOLVABLE = (
    "symbol",
    "E",
    "sum",
    "prod",
    "sup",
    "binomial",
    "card",
    "floor",
    "lim",
    "integral",
    "entry",
)
# Says more about an atom whose arguments are in normal form, or returns None.
Reduction = Callable[[Context, Term], Proof | None]


def by_ring(context: Context, term: Term, result: Term, equations: Sequence[Proof] = ()) -> Proof:
    """term == result, by algebra once the equations have rewritten `term`."""
    if term == result and not equations:
        return same(term)
    args = term, result, *(equation.conclusion for equation in equations)
    try:
        conditions = conditions_of("ring", *args)[len(equations) :]
    except Refused:
        raise Stuck from None
    parts = min(term.size + result.size, limits.RING_PARTS)
    context.effort.spend(limits.RING_COST + limits.RING_PART_COST * parts)
    divisors = [need(context.prover.is_nonzero(context, c.args[0].args[0])) for c in conditions]
    return Proof("ring", eq(term, result), (*equations, *divisors), args)


def rewrite(context: Context, term: Term, equations: Sequence[Proof]) -> Proof:
    """Apply the equations, and bring the result to lowest terms."""
    try:
        values = {left(equation): right(equation) for equation in equations}
        result = Quotient(term, values=values).term() if equations else tidy(term)
    except Refused:
        raise Stuck from None
    return by_ring(context, term, result, equations)


def normal(context: Context, term: Term) -> Proof:
    """A proof that `term` equals its normal form. Raises Stuck if a divisor may be 0."""
    key = "normal", term
    if key not in context.cache:
        found = [of_atom(context, atom) for atom in atoms_of(term)]
        steps = [rewrite(context, term, list(filter(changes, found)))]
        for _ in range(limits.REWRITE_ROUNDS):
            current = right(steps[-1])
            values = context.values
            if not context.is_shallow and any(atom.op in BINDERS for atom in atoms_of(current)):
                values = {**values, **_rewrites_of_binders(context)}
            equations = [
                then(context, values[atom]) for atom in atoms_of(current) if atom in values
            ]
            equations = equations or among(context, atoms_of(current))
            equations = equations or _of_powers(context, current)
            if not equations:
                break
            steps.append(rewrite(context, current, equations))
        context.cache[key] = chain(*steps)
    result: Proof = context.cache[key]
    return result


def is_settled(context: Context, term: Term) -> bool:
    """Whether every atom of `term` is already in normal form."""
    return not any(
        a in context.values
        or (a.op in BINDERS and not context.is_shallow)
        or changes(of_atom(context, a))
        for a in atoms_of(term)
    )


def _rule_for(context: Context, atom: Term) -> Rule | None:
    table = context.table
    if context.is_shallow and atom.op in BINDERS:
        return next((rule for fits, rule in table.shallow_forms if fits(atom)), None)
    is_call = atom.args and (atom.op == "symbol" or atom.op in functions())
    return table.normal_forms.get(atom.op, of_call if is_call else None)


def of_atom(context: Context, atom: Term) -> Proof:
    if (rule := _rule_for(context, atom)) is None:
        return same(atom)
    if atom.op in BINDERS:
        context = context.home(atom)

    def reduce() -> Proof | None:
        with suppress(Stuck), context.effort.on_the_side():
            return rule(context, atom)
        return None

    return context.once(("atom", atom), reduce) or same(atom)


def among(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """Equations between atoms in normal form, such as exp(a + b) and exp(a)*exp(b)."""
    return [equation for find in context.table.relations for equation in find(context, atoms)]


def then(context: Context, equation: Proof) -> Proof:
    """Carry an equation on to the normal form of its right side."""
    return chain(equation, normal(context, right(equation)))


def equal(context: Context, a: Term, b: Term) -> Proof | None:
    """a == b, if their difference has the normal form 0."""
    if a == b:
        return same(a)
    with suppress(Stuck):
        difference = normal(context, a - b)
        if right(difference) == ZERO:
            return derive(eq(a, b), difference, opaque=(a, b), label="algebra")
    return None


def _of_powers(context: Context, term: Term) -> list[Proof]:
    """Lower the powers of roots, indicators, absolute values and sines."""
    equations = []
    for power in dict.fromkeys(p for p in _powers(term) if p.args[0].op in context.table.powers):
        atom, k = power.args[0], int(power.args[1].data)
        with suppress(Stuck):
            degree, lowered = context.table.powers[atom.op](context, atom)
            if k >= degree:
                split = (atom**degree) ** (k // degree) * atom ** (k % degree)
                first = by_ring(context, power, split)
                equations.append(chain(first, rewrite(context, split, [lowered])))
    return equations


def _powers(term: Term) -> Iterator[Term]:
    if is_algebraic(term):
        if term.op == "pow" and not is_algebraic(term.args[0]):
            yield term
        for arg in term.args:
            yield from _powers(arg)


def after_arguments(reduce: Reduction) -> Rule:
    """The rule that brings a function's arguments to normal form, and then calls `reduce`."""

    def rule(context: Context, atom: Term) -> Proof:
        sorts = atom.data.arguments if atom.op == "symbol" else [Sort.REAL] * len(atom.args)
        numeric = [
            a for a, s in zip(atom.args, sorts, strict=True) if s in (Sort.REAL, Sort.INTEGER)
        ]
        inner = rewritten(atom, *(normal(context, arg) for arg in numeric))
        return _continue(context, inner, reduce)

    return rule


of_call = after_arguments(lambda *_: None)


def by_definition(context: Context, atom: Term) -> Proof:
    return then(context, instance("definition", atom))


def _continue(context: Context, inner: Proof, reduce: Reduction) -> Proof:
    atom = right(inner)
    if not atom.symbols:
        with suppress(ArithmeticError, Refused):
            return chain(inner, instance("compute", atom))
    with suppress(Stuck):
        if further := reduce(context, atom):
            return chain(inner, then(context, further))
    return inner


@contextmanager
def nested(context: Context) -> Iterator[None]:
    context.effort.nesting += 1
    try:
        yield
    finally:
        context.effort.nesting -= 1


def solve_equations(context: Context) -> None:
    """Turn each new equation that is linear in an atom into a rewrite of that atom."""
    for formula in context.added:
        if formula.op != "eq" or has_binder(formula):
            continue
        names_a_value = any(atom.op in _SOLVABLE and atom.args for atom in atoms_of(formula))
        if names_a_value or not is_cited(context.known[formula]):
            _solve(context, formula, context.values)


def _rewrites_of_binders(context: Context) -> dict[Term, Proof]:
    """The same for equations with sums or means, which are costly and so wait until needed."""
    if context.binder_values is None:
        inherited = _rewrites_of_binders(context.parent) if context.parent else {}
        equations = [
            f
            for f in context.added
            if f.op == "eq"
            and has_binder(f)
            and (f.size <= limits.REWRITE_SIZE or not is_cited(context.known[f]))
        ]
        if equations and context.effort.nesting > 1:
            return inherited
        context.binder_values = dict(inherited) if equations else inherited
        try:
            for formula in equations:
                _solve(context, formula, context.binder_values)
        except BaseException:
            context.binder_values = None
            raise
    return context.binder_values


def _solve(context: Context, formula: Term, values: dict[Term, Proof]) -> None:
    with suppress(Stuck), nested(context):
        reduced = normal(context, formula.args[0] - formula.args[1])
        difference = right(reduced)
        for atom in sorted(atoms_of(difference), key=order, reverse=True):
            line = linear_in(difference, atom) if atom.symbols and atom.op in _SOLVABLE else None
            if (
                line is None
                or line[0].op != "number"
                or (atom.op in BINDERS) != has_binder(formula)
            ):
                continue
            value = tidy(-line[1] / line[0])
            stays_whole = bool(atom.args) or is_integer(value) or not is_integer(atom)
            if stays_whole and atom not in value.subterms():
                zero = derive(
                    eq(difference, 0),
                    context.known[formula],
                    reduced,
                    opaque=(*formula.args, difference),
                )
                gap = by_ring(context, atom, value + difference / line[0])
                values[atom] = derive(eq(atom, value), zero, gap, opaque=(atom, value, difference))
                if atom.op == "floor" and not is_cited(context.known[formula]):
                    # A hypothesis names it, and once it is rewritten nothing says what it rounds.
                    context.add(instance("floor_brackets", *atom.args))
                for key in [
                    key for key in context.cache if key[0] in ("normal", "atom", "fact", "usable")
                ]:
                    del context.cache[key]
                return
