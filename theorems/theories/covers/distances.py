"""Covers and packings of a few rational vectors, under the distance mean |u_i - v_i|."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

from flint import fmpq

from theorems.numbers import ONE, ZERO, Real, Undecided, compare

Vector = tuple[fmpq, ...]
Group = tuple[int, ...]
MOST_VECTORS, MOST_STEPS = 64, 100_000


class Cloud:
    """A set of vectors. What it returns depends on the set alone, and not on their order."""

    def __init__(self, vectors: Iterable[Vector], spend: Callable[[int], None]):
        self.vectors = sorted(set(vectors))
        if len(self.vectors) > MOST_VECTORS:
            raise Undecided(f"covers are computed for at most {MOST_VECTORS} distinct vectors")
        self._spend, self._steps = spend, 0
        self.length = len(self.vectors[0])
        spend(len(self.vectors) ** 2 * self.length // 8)
        self.distances = [[_distance(u, v) for v in self.vectors] for u in self.vectors]
        self._balls: dict[Group, tuple[fmpq, Vector]] = {}
        self._covers: dict[fmpq, list[Vector]] = {}

    def _step(self, amount: int) -> None:
        self._spend(amount)
        self._steps += amount
        if self._steps > MOST_STEPS:
            raise Undecided("this cover or packing is too costly to compute")

    def _far(self, gap: Real) -> list[set[int]]:
        """For each vector, those at a distance above `gap`."""
        self._step(1 + len(self.vectors) ** 2 // 8)
        return [{k for k, d in enumerate(row) if compare(d, gap) > 0} for row in self.distances]

    def _largest_apart(self, far: list[set[int]]) -> Group:
        best: Group = ()

        def extend(chosen: Group, left: list[int]) -> None:
            nonlocal best
            self._step(1 + len(left) // 8)
            best = max(best, chosen, key=len)
            for place, k in enumerate(left):
                if len(chosen) + len(left) - place > len(best):
                    extend((*chosen, k), [other for other in left[place + 1 :] if other in far[k]])

        extend((), list(range(len(far))))
        return best

    def packing(self, gap: Real) -> int:
        """The most vectors at pairwise distances above `gap`."""
        return len(self._largest_apart(self._far(gap)))

    def centers(self, radius: Real) -> list[Vector]:
        """The centers of a least cover by closed balls."""
        if not isinstance(radius, fmpq):
            return self._least_cover(radius)
        if radius not in self._covers:
            self._covers[radius] = self._least_cover(radius)
        return self._covers[radius]

    def _least_cover(self, radius: Real) -> list[Vector]:
        """Split the vectors into ever more groups, until each group fits in one ball."""
        far = self._far(2 * radius)

        def placed(groups: list[Group], left: list[int], most: int) -> list[Group] | None:
            if not left:
                return groups
            self._step(1 + len(groups) * len(left) // 8)
            k = min(left, key=lambda k: sum(far[k].isdisjoint(group) for group in groups))
            rest = [other for other in left if other != k]
            for place, group in enumerate(groups):
                joined = tuple(sorted((*group, k)))
                if far[k].intersection(group) or compare(self.ball(joined)[0], radius) > 0:
                    continue
                if found := placed([*groups[:place], joined, *groups[place + 1 :]], rest, most):
                    return found
            return placed([*groups, (k,)], rest, most) if len(groups) < most else None

        apart = self._largest_apart(far)
        others, most = [k for k in range(len(far)) if k not in apart], len(apart)
        while not (groups := placed([(k,) for k in apart], others, most)):
            most += 1
        return [self.ball(group)[1] for group in groups]

    def ball(self, group: Group) -> tuple[fmpq, Vector]:
        """The radius and the center of a smallest ball around some of the vectors."""
        if group not in self._balls:
            self._balls[group] = self._smallest_ball([self.vectors[k] for k in group])
        return self._balls[group]

    def _smallest_ball(self, vectors: list[Vector]) -> tuple[fmpq, Vector]:
        """A linear program, in how far the center goes through each gap between two values.

        Going through a gap nears the vectors above it and leaves the others. Gaps with the same
        vectors above them share one unknown. Skipping a lower gap only overstates a distance.
        """
        self._step(1 + len(vectors) * self.length // 4)
        columns = list(zip(*vectors, strict=True))
        gaps = [
            [
                (tuple(x > low for x in column), high - low)
                for low, high in pairwise(sorted({*column}))
            ]
            for column in columns
        ]
        widths: dict[tuple[bool, ...], fmpq] = defaultdict(fmpq)
        for above, width in (gap for column in gaps for gap in column):
            widths[above] += width
        starts = [sum((w for a, w in widths.items() if a[k]), ZERO) for k in range(len(vectors))]
        # The last unknown is how much nearer the farthest vector is than from the lowest corner.
        rows = [
            [*(-ONE if above[k] else ONE for above in widths), ONE, max(starts) - start]
            for k, start in enumerate(starts)
        ]
        rows += [[*(fmpq(int(a == b)) for b in widths), ZERO, w] for a, w in widths.items()]
        *moves, gain = _maximize_last(rows, self._step)
        shares = {above: move / widths[above] for above, move in zip(widths, moves, strict=True)}
        center = tuple(
            sum((shares[above] * width for above, width in own), min(column))
            for column, own in zip(columns, gaps, strict=True)
        )
        return (max(starts) - gain) / self.length, center


def _distance(u: Vector, v: Vector) -> fmpq:
    return sum((abs(a - b) for a, b in zip(u, v, strict=True)), ZERO) / len(u)


def _maximize_last(rows: list[list[fmpq]], spend: Callable[[int], None]) -> list[fmpq]:
    """The x >= 0 with the largest last entry, under a.x <= b for each row [*a, b], where b >= 0.

    This is the simplex method, with Bland's rule so that it cannot cycle.
    """
    size = len(rows[0]) - 1
    free, basic = list(range(size)), list(range(size, size + len(rows)))
    table = [*rows, [*[ZERO] * (size - 1), -ONE, ZERO]]
    while improving := [c for c in range(size) if table[-1][c] < 0]:
        spend(1 + len(table) * size // 16)
        c = min(improving, key=free.__getitem__)
        limiting = (r for r in range(len(rows)) if table[r][c] > 0)
        r = min(limiting, key=lambda r: (table[r][-1] / table[r][c], basic[r]))
        pivot, table[r][c] = table[r][c], ONE
        table[r] = [entry / pivot for entry in table[r]]
        for k, row in enumerate(table):
            if k != r and (factor := row[c]):
                row[c] = ZERO
                table[k] = [a - factor * b for a, b in zip(row, table[r], strict=True)]
        free[c], basic[r] = basic[r], free[c]
    return [table[basic.index(x)][-1] if x in basic else ZERO for x in range(size)]
