"""Terms as rational functions of their atoms, and back. No proofs are made here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from flint import fmpq_mpoly

from theorems.kernel.equality import Field, is_algebraic
from theorems.numbers import fraction
from theorems.prover import limits
from theorems.prover.memory import remembered, remembered_in_order
from theorems.prover.ordering import order
from theorems.terms.binding import replace
from theorems.terms.formulas import require
from theorems.terms.functions import functions
from theorems.terms.term import ONE, ZERO, Symbol, Term, make, number

Factors = list[tuple[Term, int]]
BINDERS = frozenset({"sum", "prod", "sup", "E"})
# Operators whose arguments are plain numbers or conditions, as opposed to binders and symbols.
TRANSPARENT = frozenset(
    {"number", "e", "pi", "add", "mul", "neg", "div", "pow"}
    | {name for name, function in functions().items() if function.smooth}
    | {"abs", "sign", "max", "min", "indicator", "if"}
    | {"le", "lt", "eq", "and", "or", "not", "implies"}
)
# The smooth functions of which z3 knows nothing.
TRANSCENDENTAL = frozenset(n for n, f in functions().items() if f.smooth and n != "sqrt")


@remembered
def atoms_of(term: Term) -> tuple[Term, ...]:
    """The outermost subterms that are not sums, products, quotients or conditions."""
    if not (is_algebraic(term) or term.op in ("le", "lt", "eq", "and", "or", "not", "implies")):
        return (term,)
    return tuple(dict.fromkeys(atom for arg in term.args for atom in atoms_of(arg)))


@remembered
def all_atoms(term: Term) -> tuple[Term, ...]:
    """The atoms, and those inside their arguments, innermost first. Binders are not entered."""
    found: list[Term] = []
    for atom in atoms_of(term):
        if not any(arg.op == "lambda" for arg in atom.args) and atom.op != "vector":
            found += [inner for arg in atom.args for inner in all_atoms(arg)]
        found.append(atom)
    return tuple(dict.fromkeys(found))


@remembered
def unknowns(term: Term) -> tuple[Term, ...]:
    """What the term is an elementary function of."""
    if term.op not in TRANSPARENT:
        return (term,)
    return tuple(dict.fromkeys(unknown for arg in term.args for unknown in unknowns(arg)))


def put(term: Term, unknown: Term, value: Term) -> Term:
    """Replace one of the term's unknowns, but not inside the others."""
    if term == unknown:
        return value
    if unknown not in unknowns(term):
        return term
    return term.with_args(tuple(put(arg, unknown, value) for arg in term.args))


def has_binder(term: Term) -> bool:
    return any(atom.op in BINDERS or atom.op == "vsum" for atom in all_atoms(term))


def product(factors: Iterable[tuple[Term, int]], constant: Fraction | int = 1) -> Term:
    factors = list(factors)
    tops = [f if k == 1 else f**k for f, k in factors if k > 0]
    bottoms = [f if k == -1 else f**-k for f, k in factors if k < 0]
    if abs(constant) != 1 or not tops:
        tops.insert(0, number(abs(Fraction(constant))))
    term = _joined("mul", tops, ONE)
    term = term / _joined("mul", bottoms, ONE) if bottoms else term
    if constant >= 0:
        return term if constant else ZERO
    return number(constant) if term.op == "number" else -term


def total(terms: Iterable[Term]) -> Term:
    return _joined("add", list(terms), ZERO)


def signed_terms(term: Term, sign: int = 1) -> list[Term]:
    """The summands, through any brackets, each with its sign."""
    if term.op == "neg":
        return signed_terms(term.args[0], -sign)
    if term.op == "add":
        return [part for arg in term.args for part in signed_terms(arg, sign)]
    return [term if sign > 0 else -term]


def _joined(op: str, terms: list[Term], empty: Term) -> Term:
    return make(op, *terms) if len(terms) > 1 else terms[0] if terms else empty


class Quotient(Field):
    """The first term as `top / bottom` in lowest terms, with the atoms in a fixed order."""

    def __init__(self, *terms: Term, values: Mapping[Term, Term] | None = None):
        super().__init__(*terms, values=values)
        self.names = sorted(self.atoms, key=order, reverse=True)
        self.atoms = {atom: k for k, atom in enumerate(self.names)}
        top, bottom = self.quotient(terms[0])
        lead = bottom.leading_coefficient()
        self.top, self.bottom = top / lead, bottom / lead

    def monomials(self, polynomial: fmpq_mpoly) -> list[tuple[Fraction, Factors]]:
        require(len(polynomial) <= limits.MONOMIALS, "too large")
        return [
            (
                fraction(c),
                [(a, int(k)) for a, k in zip(self.names, powers, strict=False) if k][::-1],
            )
            for powers, c in polynomial.terms()
        ]

    def expanded(self, polynomial: fmpq_mpoly) -> Term:
        return total(product(factors, c) for c, factors in self.monomials(polynomial))

    def factors_of(self, polynomial: fmpq_mpoly) -> tuple[Fraction, Factors]:
        if polynomial.is_zero():
            return Fraction(0), []
        constant, factors = polynomial.factor()
        found = [(self.expanded(factor), int(k)) for factor, k in factors]
        return fraction(constant), sorted(found, key=lambda pair: order(pair[0]))

    def factors(self) -> tuple[Fraction, Factors]:
        (a, tops), (b, bottoms) = self.factors_of(self.top), self.factors_of(self.bottom)
        return a / b, tops + [(factor, -k) for factor, k in bottoms]

    def over_bottom(self, polynomial: fmpq_mpoly) -> Term:
        if self.bottom.is_one() or polynomial.is_zero():
            return self.expanded(polynomial)
        constant, factors = self.factors_of(self.bottom)
        scale = self.ring.constant(constant.denominator) / constant.numerator
        return self.expanded(polynomial * scale) / product(factors)

    def term(self) -> Term:
        return self.over_bottom(self.top)

    def powers_of(self, atom: Term) -> dict[int, fmpq_mpoly]:
        """The numerator's coefficients as a polynomial in one atom."""
        if atom not in self.atoms:
            return {0: self.top}
        k = self.atoms[atom]
        groups: dict[int, dict[tuple[int, ...], Any]] = {}
        for powers, c in self.top.terms():
            groups.setdefault(int(powers[k]), {})[*powers[:k], 0, *powers[k + 1 :]] = c
        return {power: self.ring.from_dict(terms) for power, terms in groups.items()}


@remembered_in_order
def quotient(term: Term) -> Quotient:
    return Quotient(term)


@remembered_in_order
def factored(term: Term) -> tuple[Fraction, Factors]:
    return quotient(term).factors()


def tidy(term: Term) -> Term:
    return quotient(term).term()


def constant_of(term: Term) -> Fraction:
    """The constant term of a polynomial; 0 for any other quotient."""
    q = quotient(term)
    found = (c for c, factors in q.monomials(q.top) if not factors and q.bottom.is_one())
    return next(found, Fraction(0))


def linear_in(term: Term, atom: Term) -> tuple[Term, Term] | None:
    """(a, b) with term = a*atom + b, if `atom` occurs in neither."""
    q = quotient(term)
    powers = q.powers_of(atom)
    if 1 not in powers or set(powers) - {0, 1}:
        return None
    a, b = (tidy(q.over_bottom(powers.get(k, q.ring.constant(0)))) for k in (1, 0))
    return None if atom in unknowns(a) + unknowns(b) + atoms_of(a) + atoms_of(b) else (a, b)


def solutions(term: Term, x: Term) -> list[Term]:
    """The zeros in x of the factors of `term`, where one inversion at a time finds them."""
    found: list[Term] = []
    for factor, _ in factored(term)[1]:
        moving = [atom for atom in atoms_of(factor) if x in unknowns(atom)]
        roots = [atom for atom in moving if atom.op == "sqrt"]
        if len(moving) == 2 and x in moving and roots and (line := linear_in(roots[0].args[0], x)):
            root = Symbol("root~0")()
            by_root = (root**2 - line[1]) / line[0]
            values = solutions(put(replace(factor, {roots[0]: root}), x, by_root), root)
            found += [tidy(put(by_root, root, value)) for value in values]
        if len(moving) != 1:
            continue
        (atom,), q = moving, quotient(factor)
        powers = q.powers_of(atom)
        if set(powers) not in ({1}, {0, 1}, {0, 2}):
            continue
        value = tidy(
            -q.expanded(powers.get(0, q.ring.constant(0))) / q.expanded(powers[max(powers)])
        )
        for root in [value] if 1 in powers else [make("sqrt", value), -make("sqrt", value)]:
            inverses = {"exp": make("log", root), "log": make("exp", root), "sqrt": root**2}
            if atom == x:
                found.append(root)
            elif atom.op in inverses and not (atom.op == "exp" and root == ZERO):
                found += solutions(atom.args[0] - inverses[atom.op], x)
    return list(dict.fromkeys(found))


def mean_of(formula: Term) -> Term:
    """The mean that an `integrable` formula says is finite."""
    return Term("E", formula.args)


@remembered
def is_finiteness(formula: Term) -> bool:
    """Whether a formula ends in saying that something is integrable."""
    if formula.op in ("forall", "lambda", "implies", "and") and formula.args:
        return is_finiteness(formula.args[-1])
    return formula.op == "integrable"


def compound_atoms(term: Term) -> set[Term]:
    return {atom for atom in atoms_of(term) if atom.args}
