"""Products of inequalities, of which a weighted sum may be a contradiction."""

from collections.abc import Sequence
from functools import cache
from operator import ge, sub

from flint import fmpq

from theorems.prover import limits
from theorems.prover.certificates.conflicts import Atoms, Conflict, Product
from theorems.prover.certificates.simplex import Monomial


def within(atoms: Atoms, literals: Sequence[int]) -> Conflict | None:
    """From products whose leading monomial is in a literal, or in another such product."""
    rows = [Product((k,)) for k in literals]
    leading = {row.literals[0]: next(iter(atoms.coefficients(row))) for row in rows}
    equations = atoms.equations(literals)
    pending = list(dict.fromkeys(m for row in rows for m in atoms.coefficients(row)))
    seen = set(pending)

    @cache
    def ways(monomial: Monomial, factors: tuple[int, ...]) -> list[Product]:
        """To write it as a square times the leading monomials of some factors."""
        atoms.spend(limits.LITERAL_COST * (1 + len(factors)))
        factors = tuple(k for k in factors if all(map(ge, monomial, leading[k])))
        found = []
        if not any(n % 2 for n in monomial):
            root = atoms.ring.term(1, [n // 2 for n in monomial]) if any(monomial) else None
            found.append(Product((), root))
        for place, k in enumerate(factors):
            if len(found) < limits.PRODUCTS:
                rest = ways(tuple(map(sub, monomial, leading[k])), factors[place:])
                found += [Product((k, *others), root) for others, root in rest]
        return found

    for monomial in (m for m in pending if sum(m) > 1):
        new = ways(monomial, tuple(k for k in literals if k not in equations))[:]
        for k in equations:
            if monomial != leading[k] and all(map(ge, monomial, leading[k])):
                new += atoms.multiple(k, atoms.ring.term(1, [*map(sub, monomial, leading[k])]))
        if len(rows) + len(new) > limits.PRODUCTS:
            break
        rows += new
        fresh = [m for row in new for m in atoms.coefficients(row) if m not in seen]
        pending += dict.fromkeys(fresh)
        seen.update(fresh)
    return atoms.combined(rows) if len(rows) > len(literals) else None


def with_squares(atoms: Atoms, literals: Sequence[int]) -> Conflict | None:
    """From a sum of squares for the denial of one strict literal, of none, or of all together."""
    from theorems.prover.squares import decomposition

    equations = [k for k in atoms.equations(literals) if k < atoms.opposite(k)]
    signs = [k for k in literals if k not in atoms.equations(literals)]
    strict = tuple(k for k in signs if k < 0)
    for denied in dict.fromkeys([strict[-1:], (), strict, strict * 2]):
        others = [k for k in signs if (k,) != denied]
        nonnegative, zero = ([*map(atoms.polynomial, some)] for some in (others, equations))
        if found := decomposition(-atoms.value(Product(denied)), nonnegative, zero, atoms.spend):
            squares, multipliers = found
            terms = [(w, Product(tuple(others[k] for k in at), root)) for w, root, at in squares]
            for k, factor in zip(equations, multipliers, strict=True):
                terms += [(fmpq(1), product) for product in atoms.multiple(k, factor)]
            return atoms.sum_of([(fmpq(1), Product(denied)), *terms])
    return None
