"""The pseudo-dimension. A class is a table of real values: a row a function, a column a point."""

from fractions import Fraction

from algorithms.capacity.fat_shattering import fat_shattering_dimension
from algorithms.capacity.shattering import Row
from algorithms.tables import Table, exact_rows


def subgraph_class(values: Table) -> list[Row]:
    """Return the functions (z, t) -> 1{t <= f(z)}, with a column for each z and value t at z."""
    rows = exact_rows(values, "the class")
    pairs = [(z, t) for z, at_z in enumerate(zip(*rows, strict=True)) for t in sorted(set(at_z))]
    return [tuple(int(t <= f[z]) for z, t in pairs) for f in rows]


def pseudo_dimension(values: Table) -> int:
    """Return Pdim(F), the VC dimension of `subgraph_class`, within the limit of fat shattering.

    Only the order of the values at each point counts, and distinct ranks have the margin 1/2.
    """
    rows = exact_rows(values, "the class")
    ranks = [{t: k for k, t in enumerate(sorted(set(at_z)))} for at_z in zip(*rows, strict=True)]
    ranked = [[rank[t] for rank, t in zip(ranks, f, strict=True)] for f in rows]
    return fat_shattering_dimension(ranked, Fraction(1, 2))
