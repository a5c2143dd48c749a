"""The facts about exp, log, roots and the rest that go to z3 along with a goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, permutations
from typing import TYPE_CHECKING

from theorems import numbers
from theorems.kernel import Proof, Refused
from theorems.kernel.enclosure import enclose
from theorems.kernel.logic import both, either, le, lt
from theorems.prover import bounds, relations
from theorems.prover.algebra import BINDERS, all_atoms
from theorems.prover.proofs import Stuck, derive, instance
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, ZERO, Term, make, number

if TYPE_CHECKING:
    from theorems.prover.context import Context

_MOST_PAIRED = 4


def about(context: Context, formulas: Sequence[Term], tangents: bool) -> list[Proof]:
    atoms = list(dict.fromkeys(atom for formula in formulas for atom in all_atoms(formula)))
    facts: list[Proof] = []
    with suppress(Stuck):
        facts = relations.among(context, atoms)
    atoms = list(dict.fromkeys([*atoms, *(a for f in facts for a in all_atoms(f.conclusion))]))
    for atom in atoms:
        facts += _of_atom(atom, tangents)
        if atom.op in bounds.OPAQUE:
            facts += bounds.standard(context, atom)
    kinds: dict[object, list[Term]] = {}
    for atom in atoms:
        if atom.args and atom.op not in BINDERS and not any(a.op == "lambda" for a in atom.args):
            kinds.setdefault((atom.op, atom.data), []).append(atom)
    for alike in kinds.values():
        for a, b in combinations(alike[:_MOST_PAIRED], 2):
            facts += _of_pair(a, b, tangents)
    return list({fact.conclusion: fact for fact in facts}.values())


@lru_cache(maxsize=5_000)
def _of_atom(atom: Term, tangents: bool) -> tuple[Proof, ...]:
    if not atom.symbols and atom.op not in ("sqrt", "abs", "indicator", "if"):
        return tuple(_digits(atom))
    match atom:
        case Term("exp", (x,)):
            at_zero = make("exp", 0)
            pair = _of_pair(atom, at_zero, tangents)
            return instance("exp_positive", x), instance("compute", at_zero), *pair
        case Term("log"):
            return instance("compute", make("log", 1)), *_of_pair(atom, make("log", 1), tangents)
        case Term("sqrt", (x,)):
            return (instance("square_root", x),)
        case Term("pow", (x, Term("number", _, power))) if power.numerator == 1:
            return (instance("root", x, 1, power.denominator),)
        case Term("pow", (x, power)):
            positive = instance("exp_positive", power * make("log", x))
            return instance("power_by_exp", x, power), positive, instance("power_of_zero", x, power)
        case Term("sin" | "cos", (x,)):
            signs = (instance("quadrants", x), *_digits(Term("pi"))) if tangents else ()
            return instance("circle", x), *signs
        case Term("floor", (x,)):
            return instance("floor_brackets", x), _whole(atom)
        case Term("factorial", (n,)) if is_integer(n):
            stated = instance("factorial_step", n)
            return (derive(make("implies", le(0, n), le(1, atom)), stated),)
        case Term("binomial", (n, k)) if is_integer(n) and is_integer(k):
            return (instance("binomial_support", n, k),)
        case Term("symbol") if is_integer(atom) and tangents:
            return (_whole(atom),)
    return ()


def _whole(n: Term) -> Proof:
    """Naming a relation between integers is what tells z3 that nothing lies between them."""
    return derive(both(*(either(le(n, k), lt(k, n)) for k in (ZERO, ONE))))


@lru_cache(maxsize=5_000)
def _of_pair(a: Term, b: Term, tangents: bool) -> tuple[Proof, ...]:
    if not (a.symbols or b.symbols):
        return ()
    if a.op in ("exp", "log"):
        rules = [f"{a.op}_increasing", *[f"{a.op}_tangent"] * tangents]
        return tuple(
            instance(rule, x, y) for rule in rules for x, y in permutations(a.args + b.args)
        )
    if a.op in ("symbol", "floor", "factorial", "binomial", "maxtraces", "pow"):
        differing = [x for x, y in zip(a.args, b.args, strict=True) if x != y]
        if all(
            x.op != "vector" and (x.op != "symbol" or x.data.sort != "outcome") for x in differing
        ):
            return (instance("congruence", a, b),)
    return ()


def _digits(constant: Term) -> Iterator[Proof]:
    """Rational bounds on a constant, to seven digits."""
    with suppress(ArithmeticError, Refused), numbers.precision(128):
        value = float(numbers.ball(enclose(constant, {})))
        if 1e-30 < abs(value) < 1e30:
            low, high = (Fraction(f"{value + side * abs(value) * 1e-6:.7g}") for side in (-1, 1))
            gaps = constant - number(low), number(high) - constant
            yield from (instance("enclosure", gap, 128, 0) for gap in gaps)
