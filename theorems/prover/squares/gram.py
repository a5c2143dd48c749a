"""Sums of squares as Gram matrices, whose entries meet one linear equation for each monomial."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpq_mpoly

from theorems.prover import limits
from theorems.prover.squares import semidefinite
from theorems.prover.squares.ideal import Ideal

Spend = Callable[[float], None]
Square = tuple[fmpq, fmpq_mpoly, tuple[int, ...]]


class Block(NamedTuple):
    """`factor`, the product of the hypotheses at `indices`, times squares spanned by `basis`."""

    indices: tuple[int, ...]
    factor: fmpq_mpoly
    basis: list[fmpq_mpoly]


class Gram:
    """Asks for a positive semidefinite matrix for each block, such that the blocks add up to 0.

    The first block is minus the target, and must not vanish.
    """

    def __init__(self, target: fmpq_mpoly, blocks: Sequence[Block], ideal: Ideal, spend: Spend):
        self.target, self.ideal, self.spend = target, ideal, spend
        first = Block((), -target, [target.context().constant(1)])
        self.blocks = [first, *(block for block in blocks if block.basis)]
        self.entries = [
            (k, i, j)
            for k, block in enumerate(self.blocks)
            for j in range(len(block.basis))
            for i in range(j + 1)
        ]
        rows: dict[tuple[int, ...], dict[int, fmpq]] = {}
        for column, (k, i, j) in enumerate(self.entries):
            _, factor, basis = self.blocks[k]
            part = ideal.remainder(basis[i] * basis[j] * factor * (1 + (i != j)))
            spend(limits.TERM_COST * (2 + len(part)))
            for monomial, coefficient in part.terms():
                rows.setdefault(monomial, {})[column] = coefficient
        self.rows = list(rows.values())

    def _with(self, bases: Sequence[list[fmpq_mpoly]]) -> Gram | None:
        if not bases[0]:
            return None
        blocks = [b._replace(basis=new) for b, new in zip(self.blocks, bases, strict=True)]
        return Gram(self.target, blocks[1:], self.ideal, self.spend)

    def pruned(self) -> Gram | None:
        """Diagonal entries that add up to 0 are 0. This leaves at most the Newton polytope."""
        dropped: set[tuple[int, int]] = set()
        before = None
        while before != len(dropped):
            before = len(dropped)
            self.spend(sum(map(len, self.rows)))
            for row in self.rows:
                live = [
                    (k, i, j, coefficient > 0)
                    for column, coefficient in row.items()
                    for k, i, j in [self.entries[column]]
                    if (k, i) not in dropped and (k, j) not in dropped
                ]
                if all(i == j and sign == live[0][3] for _, i, j, sign in live):
                    dropped.update((k, i) for k, i, _, _ in live)
            if (0, 0) in dropped:
                return None
        bases = [
            [p for i, p in enumerate(block.basis) if (k, i) not in dropped]
            for k, block in enumerate(self.blocks)
        ]
        return self._with(bases) if dropped else self

    def squares(self) -> list[Square] | None:
        sizes = [len(block.basis) for block in self.blocks]
        work = semidefinite.work(sizes, len(self.rows))
        if work > limits.SEMIDEFINITE_WORK:
            return None
        if len(self.entries) <= len(self.rows) + 1:
            solved = self._solved()
            if len(solved) >= len(self.entries) - 1:
                return self._completed(solved, [fmpq(1)] * len(self.entries))
        self.spend(work)
        largest = [max(map(abs, block.factor.coeffs())) for block in self.blocks]
        center = semidefinite.center(sizes, self.rows, largest)
        if center is None:
            return None
        if center.is_interior:
            return self._rounded(center) or self._on_face(center)
        return self._on_face(center) or self._rounded(center)

    def _rounded(self, center: semidefinite.Center) -> list[Square] | None:
        solved = self._solved()
        return next(filter(None, (self._completed(solved, v) for v in center.roundings())), None)

    def _on_face(self, center: semidefinite.Center) -> list[Square] | None:
        """Where the inequality is tight every solution is singular, and rounding spoils it."""
        bases = [
            [
                sum((c * p for c, p in zip(row, block.basis, strict=True)), 0 * block.factor)
                for row in face
            ]
            for block, face in zip(self.blocks, center.faces(), strict=True)
        ]
        smaller = (
            self._with(bases) if sum(map(len, bases)) < sum(map(len, center.matrices)) else None
        )
        return smaller.squares() if smaller else None

    def _solved(self) -> dict[int, list[tuple[int, fmpq]]]:
        """Some entries, each as a combination of the others. Diagonal ones are the last choice."""
        width = len(self.entries)
        self.spend(len(self.rows) * width)
        order = sorted(range(width), key=lambda c: (self.entries[c][1] == self.entries[c][2], -c))
        places = {column: place for place, column in enumerate(order)}
        matrix = fmpq_mat(len(self.rows), width)
        for k, row in enumerate(self.rows):
            for column, coefficient in row.items():
                matrix[k, places[column]] = coefficient
        echelon, rank = matrix.rref()
        solved = {}
        for values in echelon.tolist()[:rank]:
            (pivot, _), *others = ((order[place], -c) for place, c in enumerate(values) if c)
            solved[pivot] = others
        return solved

    def _completed(
        self, solved: dict[int, list[tuple[int, fmpq]]], values: list[fmpq]
    ) -> list[Square] | None:
        """The squares, if the matrices with these free entries are positive semidefinite."""
        self.spend(sum(map(len, solved.values())) + limits.TERM_COST * len(values))
        for pivot, others in solved.items():
            values[pivot] = sum((c * values[column] for column, c in others), fmpq(0))
        if not values[0]:
            return None
        matrices = [[[fmpq(0)] * len(b.basis) for _ in b.basis] for b in self.blocks]
        for (k, i, j), value in zip(self.entries, values, strict=True):
            matrices[k][i][j] = matrices[k][j][i] = value / values[0]
        squares = []
        for block, matrix in zip(self.blocks[1:], matrices[1:], strict=True):
            for weight, root in _diagonalized(matrix, block.basis):
                if weight <= 0:
                    return None
                squares.append((weight, root, block.indices))
        return squares


def _diagonalized(
    matrix: list[list[fmpq]], basis: Sequence[fmpq_mpoly]
) -> Iterator[tuple[fmpq, fmpq_mpoly]]:
    """Complete the square, row by row (LDL). A weight <= 0 shows that the form takes both signs."""
    for k, row in enumerate(matrix):
        if not any(row[k:]):
            continue
        pivot, later = row[k], range(k + 1, len(row))
        if pivot <= 0:
            yield pivot, basis[k]
            return
        yield pivot, sum((row[j] / pivot * basis[j] for j in later), basis[k])
        for i in later:
            if ratio := row[i] / pivot:
                for j in range(i, len(row)):
                    matrix[i][j] -= ratio * row[j]
