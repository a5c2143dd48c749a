"""Inequalities in one variable, refuted on ever smaller intervals by Bernstein's coefficients.

This ends if the polynomials are irreducible, since no two then vanish at one point.
"""

from collections.abc import Sequence
from math import comb

from flint import fmpq, fmpq_poly

from theorems.prover import limits
from theorems.prover.certificates.conflicts import Atoms, Conflict, Product, Unrefuted, resolved

# A literal that is linear, with its root.
End = tuple[int, fmpq] | None


def subdivided(atoms: Atoms, literals: Sequence[int]) -> Conflict | None:
    polynomials = {k: atoms.polynomial(k) for k in literals}
    variables = {v for p in polynomials.values() for v, n in enumerate(p.degrees()) if n}
    if len(variables) != 1:
        return None
    (v,) = variables
    dense = {}
    for k, p in polynomials.items():
        coefficients = {monomial[v]: c for monomial, c in p.terms()}
        dense[k] = fmpq_poly([coefficients.get(n, 0) for n in range(p.degrees()[v] + 1)])
    ends = [(k, -p[0] / p[1]) for k, p in dense.items() if p.degree() == 1]
    curved = {k: p for k, p in dense.items() if p.degree() > 1}

    def refute(low: End, high: End, depth: int) -> Conflict:
        for k, p in curved.items():
            atoms.spend(limits.MONOMIAL_COST * p.degree() ** 2)
            if (low or high) and (terms := _negative(p, low, high)):
                return atoms.sum_of([(fmpq(1), Product((k,))), *terms])
        if depth > limits.BISECTIONS:
            raise Unrefuted
        cut = _between(low, high)
        above = atoms.atom(atoms.ring.gen(v) - cut)
        upper = refute((above, cut), high, depth + 1)
        return resolved(above, upper, lambda: refute(low, (-above, cut), depth + 1))

    low = max((end for end in ends if dense[end[0]][1] > 0), key=lambda e: e[1], default=None)
    high = min((end for end in ends if dense[end[0]][1] < 0), key=lambda e: e[1], default=None)
    if low and high and low[1] >= high[1]:
        return None
    return refute(low, high, 0)


def _between(low: End, high: End) -> fmpq:
    if low and high:
        return (low[1] + high[1]) / 2
    if low:
        return low[1] + max(fmpq(1), abs(low[1]))
    return high[1] - max(fmpq(1), abs(high[1])) if high else fmpq(0)


def _negative(p: fmpq_poly, low: End, high: End) -> list[tuple[fmpq, Product]]:
    """Products of the ends whose sum with p is a negative number. Empty if there are none."""
    x, degree = fmpq_poly([0, 1]), p.degree()
    if not (low and high):
        (end, at), sign = low or high or (0, fmpq(0)), 1 if low else -1
        constant, *weights = (-p(at + sign * x)).coeffs()
        is_negative = constant > 0 and min(weights) >= 0
        powers = enumerate(weights, 1)
        return [(w, Product((end,) * n)) for n, w in powers if w] if is_negative else []
    width = high[1] - low[1]
    scaled = -p(low[1] + width * x)
    bernstein = [
        sum(scaled[j] * fmpq(comb(n, j), comb(degree, j)) for j in range(n + 1))
        for n in range(degree + 1)
    ]
    if (least := min(bernstein)) <= 0:
        return []
    return [
        (
            (b - least) * comb(degree, n) / width**degree,
            Product((low[0],) * n + (high[0],) * (degree - n)),
        )
        for n, b in enumerate(bernstein)
        if b > least
    ]
