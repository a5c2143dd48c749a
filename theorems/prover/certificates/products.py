"""Products of inequalities, of which a weighted sum may be a contradiction."""

from collections.abc import Iterator, Sequence

from flint import fmpq

from theorems.prover import limits
from theorems.prover.certificates.conflicts import Atoms, Conflict, Product
from theorems.prover.certificates.simplex import Monomial


def within(atoms: Atoms, literals: Sequence[int]) -> Conflict | None:
    """From products whose leading monomial is in a literal, or in another such product."""
    leading = {k: next(iter(atoms.coefficients(Product((k,))))) for k in literals}
    equations = [k for k in atoms.equations(literals) if k < atoms.opposite(k)]
    factors = [k for k in literals if k not in equations and atoms.opposite(k) not in equations]
    pending = list(dict.fromkeys(m for k in literals for m in atoms.coefficients(Product((k,)))))
    rows, seen = [Product((k,)) for k in literals], set(pending)

    def ways(monomial: Monomial, first: int) -> Iterator[Product]:
        if not any(n % 2 for n in monomial):
            root = atoms.ring.term(1, [n // 2 for n in monomial]) if any(monomial) else None
            yield Product((), root)
        for place in range(first, len(factors)):
            if rest := _quotient(monomial, leading[factors[place]]):
                for way in ways(rest, place):
                    yield way._replace(literals=(factors[place], *way.literals))

    for monomial in pending:
        if sum(monomial) < 2:
            continue
        new = []
        for way in ways(monomial, 0):
            new.append(way)
            if len(rows) + len(new) > limits.PRODUCTS:
                break
        for k in equations:
            if (rest := _quotient(monomial, leading[k])) and any(rest):
                factor = atoms.ring.term(1, rest)
                new += [*atoms.multiple(k, factor), *atoms.multiple(k, -factor)]
        if len(rows) + len(new) > limits.PRODUCTS:
            break
        rows += new
        fresh = [m for row in new for m in atoms.coefficients(row) if m not in seen]
        pending += dict.fromkeys(fresh)
        seen.update(fresh)
    return atoms.combined(rows)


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


def _quotient(monomial: Monomial, divisor: Monomial) -> Monomial:
    """Empty if it does not divide."""
    quotient = tuple(a - b for a, b in zip(monomial, divisor, strict=True))
    return quotient if min(quotient) >= 0 else ()
