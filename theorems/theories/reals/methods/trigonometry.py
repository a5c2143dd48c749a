"""sin and cos: their normal form, in which angles share a basis, and their signs."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from theorems.kernel import Proof
from theorems.prover import limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, product, quotient, tidy, total
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.ordering import order
from theorems.prover.proofs import chain, derive, instance, rewritten
from theorems.prover.table import Premises, Table
from theorems.terms.formulas import both, eq, implies, le, lt
from theorems.terms.term import ZERO, Term, make
from theorems.theories.reals.methods.combinations import in_basis
from theorems.theories.reals.methods.constants import enclosures

_PI = Term("pi")


def _angle(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    q = quotient(x)
    monomials = q.monomials(q.top)
    if not q.bottom.is_one():
        return None
    c, factors = monomials[0]
    quarters = c * 2 if factors == [(_PI, 1)] and len(monomials) == 1 else Fraction(1, 3)
    if quarters == 1:
        facts = instance("quadrants", x), instance("circle", x), instance("enclosure", x, 64, 0)
        return derive(eq(atom, int(atom.op == "sin")), *facts)
    if c < 0:
        parts, rule = [tidy(-x)], "opposite_angle"
    elif quarters.denominator == 1 and quarters <= limits.QUARTER_TURNS:
        first = tidy(_PI / 2)
        parts, rule = [first, tidy(x - first)], "angle_sum"
    elif len(monomials) > 1 or (c.denominator == 1 and 1 < c <= limits.ANGLE_MULTIPLE and factors):
        first = product(factors, c if len(monomials) > 1 else 1)
        parts, rule = [first, tidy(x - first)], "angle_sum"
    else:
        return None
    return _expanded(context, atom, rule, *parts)


def _expanded(context: Context, atom: Term, rule: str, *parts: Term) -> Proof:
    angle = total(parts) if rule == "angle_sum" else -parts[0]
    inner = rewritten(atom, normal.by_ring(context, atom.args[0], angle))
    stated = instance(rule, *parts)
    return chain(inner, derive(stated.conclusion.args[atom.op == "cos"], stated))


def _among_angles(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """Write sin(x) by half angles where those occur too."""
    waves = [atom for atom in atoms if atom.op in ("sin", "cos") and atom.symbols]
    angles = sorted({atom.args[0] for atom in waves}, key=order)
    if len(angles) < 2:
        return []
    parts = dict(zip(angles, in_basis(angles, limits.ANGLE_MULTIPLE), strict=True))
    return [
        context.remember(("multiple", atom, *own), partial(_multiple, context, atom, *own[0]))
        for atom in waves
        if len(own := parts[atom.args[0]]) == 1 and own[0][1] > 1
    ]


def _multiple(context: Context, atom: Term, unit: Term, k: int) -> Proof:
    """Its angle is k*unit. The normal form would leave a fraction such as 2*x/3 as it is."""
    rest = tidy((k - 1) * unit)
    step = _expanded(context, atom, "angle_sum", unit, rest)
    inner = [_multiple(context, make(op, rest), unit, k - 1) for op in ("sin", "cos") if k > 2]
    return chain(step, normal.rewrite(context, step.conclusion.args[1], inner))


def _square(context: Context, atom: Term) -> tuple[int, Proof]:
    return 2, derive(eq(atom**2, 1 - make("cos", *atom.args) ** 2), instance("circle", *atom.args))


def _about(context: Context, formulas: Sequence[Term]) -> Premises:
    """Signs slow z3 down, so they go with the first question only if that is about one atom."""
    atoms = dict.fromkeys(atom for formula in formulas for atom in all_atoms(formula))
    groups = [_signs(atom) for atom in atoms if atom.op in ("sin", "cos") and atom.symbols]
    own = atoms_of(formulas[0])
    if len(own) == 1 and own[0].op in ("sin", "cos"):
        return list(_signs(own[0])), list(groups)
    return [], list(groups)


@remembered
def _signs(atom: Term) -> tuple[Proof, ...]:
    """In the half turn where it is positive, and in those on either side."""
    (x,), found = atom.args, list(enclosures(_PI))
    low = -_PI / 2 if atom.op == "cos" else ZERO
    for turns in (-1, 0, 1):
        y = x - turns * _PI if turns else x
        facts = [instance("quadrants", y)]
        if turns:
            before, after = (y, x)[::turns]
            shifted = make(atom.op, before + _PI)
            moved = instance("congruence", make(atom.op, after), shifted)
            facts += [moved, instance("angle_sum", before, _PI), _half_turn()]
        start, end, signed = low + turns * _PI, low + (turns + 1) * _PI, -atom if turns else atom
        ranges = (implies(both(r(start, x), r(x, end)), r(0, signed)) for r in (lt, le))
        found.append(derive(both(*ranges), *facts, opaque=(x,)))
    return tuple(found)


def _half_turn() -> Proof:
    """sin(pi) == 0 and cos(pi) == -1."""
    half = _PI / 2
    doubled = instance("congruence", make("cos", _PI), make("cos", half + half))
    facts = [instance("quadrants", angle) for angle in (_PI, half)]
    facts += [instance("angle_sum", half, half), instance("circle", half), doubled]
    return derive(both(eq(make("sin", _PI), 0), eq(make("cos", _PI), -1)), *facts)


TABLE = Table(
    normal_forms=dict.fromkeys(("sin", "cos"), normal.after_arguments(_angle)),
    relations=[_among_angles],
    powers={"sin": _square},
    facts=dict.fromkeys(("sin", "cos"), lambda atom: [instance("circle", *atom.args)]),
    premises=[_about],
)
