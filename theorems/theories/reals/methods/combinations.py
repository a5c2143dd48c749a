"""Terms as combinations of others."""

import math
from collections.abc import Container, Sequence
from fractions import Fraction

from flint import fmpq_mat

from theorems.numbers import fraction
from theorems.prover.algebra import Factors, Quotient, product, quotient, tidy, total
from theorems.terms.term import Term


def signed(sign: int, term: Term) -> Term:
    return term if sign > 0 else -term


def grouped(term: Term, atoms: Container[Term]) -> dict[Term, Term]:
    """The coefficient of each product of these atoms, in the numerator of `term`."""
    q, groups = quotient(term), dict[Term, list[Term]]()
    for c, factors in q.monomials(q.top):
        own = [factor for factor in factors if factor[0] in atoms]
        rest = product([factor for factor in factors if factor not in own], c)
        groups.setdefault(product(own), []).append(rest)
    return {key: total(parts) for key, parts in groups.items()}


def in_basis(terms: Sequence[Term], largest: int) -> list[Factors]:
    """Each as a sum of k*u, where the u are fractions of the earliest independent ones.

    If some k would exceed `largest`, each stays as it is.
    """
    unchanged: list[Factors] = [[(term, 1)] for term in terms]
    field = Quotient(*terms)
    quotients = [field.quotient(term) for term in terms]
    bottom = field.one
    for _, own in quotients:
        bottom *= own / own.gcd(bottom)
    columns = [(top * (bottom / own)).to_dict() for top, own in quotients]
    rows = dict.fromkeys(monomial for column in columns for monomial in column)
    matrix, rank = fmpq_mat([[column.get(row, 0) for column in columns] for row in rows]).rref()
    if rank == len(terms):
        return unchanged
    basis, powers = [], []
    for row in ([fraction(entry) for entry in row] for row in matrix.tolist()[:rank]):
        scale = math.lcm(*(entry.denominator for entry in row))
        basis.append(tidy(terms[row.index(Fraction(1))] / scale))
        powers.append([int(entry * scale) for entry in row])
    if any(abs(k) > largest for row in powers for k in row):
        return unchanged
    return [
        [(u, row[j]) for u, row in zip(basis, powers, strict=True) if row[j]]
        for j in range(len(terms))
    ]
