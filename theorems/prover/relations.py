"""Equations between atoms that are each in normal form, such as exp(a + b) and exp(a)*exp(b)."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import fmpq_mat

from theorems.kernel import Proof
from theorems.kernel.equality import is_algebraic
from theorems.numbers import fraction
from theorems.prover import atoms, binder_forms, goals, normal, vectors
from theorems.prover.algebra import Quotient, all_atoms, order, tidy
from theorems.prover.proofs import Stuck, chain, derive, generalize, instance
from theorems.terms.binding import apply
from theorems.terms.formulas import eq, le
from theorems.terms.term import OUTCOMES, Term, make
from theorems.theories.sums.rules import with_body

if TYPE_CHECKING:
    from theorems.prover.context import Context

_LARGEST_POWER = 40


def among(context: Context, found: Sequence[Term]) -> list[Proof]:
    exps = tuple(sorted((atom for atom in found if atom.op == "exp"), key=order))
    equations = context.remember(("exps", exps), lambda: _exps(context, exps)) if exps[1:] else []
    if context.is_shallow:
        return equations + _complements(context, found)
    return equations + binder_forms.common_start(context, found)


def _complements(context: Context, found: Sequence[Term]) -> list[Proof]:
    """P(a < b) is 1 - P(b <= a), if both are at hand."""
    equations = []
    for atom in found:
        match atom:
            case Term("E", (Term(_, (Term("indicator", (event,)),)) as f, *_)):
                if event.op not in ("lt", "not"):
                    continue
                opposite = le(*event.args[::-1]) if event.op == "lt" else event.args[0]
                g = f.with_args((make("indicator", opposite),))
                stated = (all_atoms(fact.conclusion) for fact in context.facts)
                if any(with_body(atom, g) in atoms for atoms in (found, *stated)):
                    x, _ = context.inside(OUTCOMES, f.hint)
                    each = eq(apply(f, x), make("add", 1, -1 * apply(g, x)))
                    given = [generalize(x, OUTCOMES, derive(each))]
                    equations.append(goals.by_rule(context, "linear", atom, 1, -1, g, given=given))
    return equations


def _exps(context: Context, exps: Sequence[Term]) -> list[Proof]:
    """Write every exp in those of a basis of the arguments, over the rationals."""
    args = [atom.args[0] for atom in exps]
    field = Quotient(*args)
    quotients = [field.quotient(arg) for arg in args]
    bottom = field.one
    for _, own in quotients:
        bottom *= own / own.gcd(bottom)
    columns = [(top * (bottom / own)).to_dict() for top, own in quotients]
    rows = dict.fromkeys(monomial for column in columns for monomial in column)
    matrix, rank = fmpq_mat([[column.get(row, 0) for column in columns] for row in rows]).rref()
    if rank == len(args):
        return []
    basis, powers = [], []
    for row in ([fraction(entry) for entry in row] for row in matrix.tolist()[:rank]):
        scale = math.lcm(*(entry.denominator for entry in row))
        basis.append(tidy(args[row.index(Fraction(1))] / scale))
        powers.append([int(entry * scale) for entry in row])
    if any(abs(k) > _LARGEST_POWER for row in powers for k in row):
        return []
    parts = [
        [(u, row[j]) for u, row in zip(basis, powers, strict=True) if row[j]]
        for j in range(len(args))
    ]
    return [
        atoms.exp_of_sum(context, x, own)
        for x, own in zip(args, parts, strict=True)
        if own != [(x, 1)]
    ]


def of_powers(context: Context, term: Term) -> list[Proof]:
    """Lower the powers of roots, indicators, absolute values and sines."""
    equations = []
    for power in dict.fromkeys(_powers(term)):
        atom, k = power.args[0], int(power.args[1].data)
        with suppress(Stuck):
            degree, lowered = _lowest_power(context, atom)
            if k >= degree:
                split = (atom**degree) ** (k // degree) * atom ** (k % degree)
                first = normal.by_ring(context, power, split)
                equations.append(chain(first, normal.rewrite(context, split, [lowered])))
    return equations


def _powers(term: Term) -> Iterator[Term]:
    if is_algebraic(term):
        if term.op == "pow" and not is_algebraic(term.args[0]):
            yield term
        for arg in term.args:
            yield from _powers(arg)


def _lowest_power(context: Context, atom: Term) -> tuple[int, Proof]:
    match atom:
        case Term("sqrt", (x,)):
            return 2, derive(eq(atom**2, x), goals.by_rule(context, "square_root", x), opaque=(x,))
        case Term("pow", (x, Term("number", _, power))) if power.numerator == 1:
            q = power.denominator
            return q, derive(eq(atom**q, x), goals.by_rule(context, "root", x, 1, q), opaque=(x,))
        case Term("norm", (u,)) if vectors.expands(context, u):
            return 2, normal.then(context, vectors.square(u))
        case Term("abs", (x,)):
            return 2, derive(eq(atom**2, x**2), opaque=(x,))
        case Term("indicator", (condition,)):
            return 2, derive(eq(atom**2, atom), opaque=condition.args)
        case Term("sin", (x,)):
            return 2, derive(eq(atom**2, 1 - make("cos", x) ** 2), instance("circle", x))
    raise Stuck
