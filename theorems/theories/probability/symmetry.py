"""One outcome for each orbit, when a term ignores the order of a sample or its points' names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations_with_replacement, product
from math import comb, factorial, perm, prod
from typing import TYPE_CHECKING

from flint import fmpq

from theorems.evaluation.families import Structured, Uniform
from theorems.evaluation.shapes import (
    is_member_value,
    is_read,
    loose,
    only_indexes,
    remembered,
    without_constants,
)
from theorems.evaluation.space import Atom, Draw, Start
from theorems.evaluation.world import Rule
from theorems.numbers import ONE, Undecided, Undefined
from theorems.terms.term import Sort, Term, is_evaluation
from theorems.theories.probability import AVERAGES
from theorems.theories.sums import AGGREGATES

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

Counts = tuple[int, ...]


@dataclass(eq=False)
class _Link:
    """An index variable. The samples that it indexes must be permuted together."""

    domain: Term
    names: set[str] = field(default_factory=set)


# What a bound variable is: an index, the outcome in question, an inner outcome that is permuted
# along with it, or nothing that a permutation touches.
_Role = _Link | str | None
_OUTER, _INNER = "outer", "inner"


class _Invariance:
    """Finds whether permuting the indices of samples leaves a term's value as it is."""

    def __init__(self) -> None:
        self.links: list[_Link] = []
        self.learners: set[str] = set()
        self.read: set[str] = set()

    def link(self, domain: Term) -> _Link:
        self.links.append(_Link(domain))
        return self.links[-1]

    def holds(self, term: Term, roles: tuple[_Role, ...]) -> bool:
        touched = [roles[index] for index in loose(term) if roles[index]]
        if not touched:
            return True
        op, args = term.op, term.args
        if is_read(term):
            outcome = roles[args[-1].data]
            if len(args) == 1:
                return True
            link = roles[args[0].data] if args[0].op == "bound" else None
            if not (outcome and isinstance(link, _Link)):
                return False
            link.names.add(term.data.name)
            self.read.update([term.data.name] * (outcome == _OUTER))
            return True
        if op == "distributed":
            return self.holds(Term("E", args[:1]), roles) and self.holds(args[1], roles)
        if op in AVERAGES:
            if not args[1:]:
                indexed = any(isinstance(role, _Link) for role in touched)
                return self.holds(args[0].args[0], (_INNER if indexed else None, *roles))
            outcome = roles[args[2].data]
            return (
                outcome is not None
                and all(self.vectors((v,), (outcome, *roles)) for v in args[1].args[0].args)
                and self.holds(args[0].args[0], (_INNER, *roles))
            )
        if (op in AGGREGATES or op == "forall") and args[0].op == "range":
            body = args[1].args[0]
            if not args[0].loose and only_indexes(body, 0):
                return self.holds(body, (self.link(args[0]), *roles))
        if op == "trace":
            return all(self.holds(arg, roles) for arg in args[:2]) and self.vectors(args[2:], roles)
        if op in ("covering", "packing"):  # not `center`, whose choice may depend on the order
            others = self.holds(args[0], roles) and self.holds(args[2], roles)
            return others and self.vectors(args[1].args, (None, *roles))
        if op == "symbol" and Sort.VECTOR in term.data.arguments:
            self.learners.add(term.data.name)
            return self.vectors(args, roles)
        inner = (None, *roles) if op == "lambda" else roles
        return op not in ("bound", "vector") and all(self.holds(arg, inner) for arg in args)

    def vectors(self, vectors: tuple[Term, ...], roles: tuple[_Role, ...]) -> bool:
        domain = vectors[0].args[0]
        link = self.link(domain)
        return not domain.loose and all(
            vector.args[0] == domain
            and only_indexes(vector.args[1].args[0], 0)
            and self.holds(vector.args[1].args[0], (link, *roles))
            for vector in vectors
        )


@remembered
def _invariance(term: Term, outcome: int | None, domain: Term | None) -> _Invariance | None:
    """`domain`, if given, is the range of the innermost bound variable, an index."""
    found = _Invariance()
    roles: list[_Role] = [_OUTER if index == outcome else None for index in range(term.loose + 1)]
    if domain is not None:
        if domain.op != "range" or domain.loose or not only_indexes(term, 0):
            return None
        roles[0] = found.link(domain)
    return found if found.holds(term, tuple(roles)) else None


@dataclass
class _Block:
    """Samples that are permuted together."""

    indices: range
    factors: set[int]

    @property
    def size(self) -> int:
        return max(0, self.indices.stop - self.indices.start)


def _blocks(evaluator: Evaluator, found: _Invariance | None) -> list[_Block] | None:
    """The blocks that the outcome is read in, if this world has the symmetry that was found."""
    if found is None or not all(evaluator.given(h, Rule).symmetric for h in found.learners):
        return None
    blocks: list[_Block] = []
    read = set()
    for link in found.links:
        try:
            block = _Block(evaluator.integers(link.domain, ()), set())
        except (Undefined, Undecided):
            return None
        for name in link.names:
            place = evaluator.space.sample_of(name)
            if place is None or evaluator.space.indices[name] != block.indices:
                return None
            block.factors.add(place[0])
            read.update([place[0]] * (name in found.read))
        for other in [other for other in blocks if other.factors & block.factors]:
            if other.indices != block.indices:
                return None
            blocks.remove(other)
            block.factors |= other.factors
        blocks.append(block)
    return [_Block(b.indices, b.factors & read) for b in blocks if b.factors & read]


def same_at_every_index(
    evaluator: Evaluator, domain: Term, body: Term, outcome: int | None = None
) -> bool:
    """Whether `body` has one law, over `outcome`, whatever element of `domain` its index is."""
    body = without_constants(body, evaluator.constant_tables)
    return evaluator.fast and _blocks(evaluator, _invariance(body, outcome, domain)) is not None


def multisets(n: int, kinds: int, most: int) -> int:
    """How many count vectors there are, or more than `most` if there are more."""
    fewer = min(n, kinds - 1)
    return most + 1 if fewer > most.bit_length() else comb(n + kinds - 1, fewer)


def count_vectors(evaluator: Evaluator, term: Term, outcome: int) -> Iterator[Start] | None:
    """Sorted samples, each with the weight of all its orderings."""
    blocks = _blocks(evaluator, _invariance(term, outcome, None))
    if not blocks:
        return None
    space, work = evaluator.space, evaluator.work
    kinds = [prod(map(space.size, block.factors)) for block in blocks]
    count = prod(multisets(b.size, k, work) for b, k in zip(blocks, kinds, strict=True))
    if count * sum(block.size for block in blocks) > work:
        return None
    return _combined([list(_sorted_samples(evaluator, block)) for block in blocks])


def _combined(parts: list[list[Start]]) -> Iterator[Start]:
    for choice in product(*parts):
        atoms = {draw: atom for part, _ in choice for draw, atom in part.items()}
        yield atoms, prod((weight for _, weight in choice), start=ONE)


def _kinds(evaluator: Evaluator, factors: set[int]) -> list[tuple[dict[int, Atom], fmpq]]:
    """The joint atoms of some factors at one index."""
    order = sorted(factors)
    evaluator.spend(prod(map(evaluator.space.size, order)))
    return [
        (
            {factor: atom for factor, (atom, _) in zip(order, choice, strict=True)},
            prod((weight for _, weight in choice), start=ONE),
        )
        for choice in product(*map(evaluator.space.atoms, order))
    ]


def _selections(n: int, kinds: int) -> Iterator[Counter[int]]:
    return map(Counter, combinations_with_replacement(range(kinds), n))


def _arranged(
    evaluator: Evaluator, block: _Block, runs: list[tuple[dict[int, Atom], fmpq, int]]
) -> Start:
    """The sample made of runs of equal draws, and the weight of its orderings."""
    evaluator.spend(1 + block.size // 2 + block.size**2 // 4096)
    atoms: dict[Draw, Atom] = {}
    weight, index = fmpq(factorial(block.size)), block.indices.start
    for kind, share, count in runs:
        weight *= share**count / factorial(count)
        for factor, atom in kind.items():
            atoms.update({(factor, i, None): atom for i in range(index, index + count)})
        index += count
    return atoms, weight


def _sorted_samples(evaluator: Evaluator, block: _Block) -> Iterator[Start]:
    kinds = _kinds(evaluator, block.factors)
    for counts in _selections(block.size, len(kinds)):
        yield _arranged(evaluator, block, [(*kinds[k], count) for k, count in counts.items()])


@remembered
def _anonymous_points(term: Term) -> tuple[str, frozenset[str]] | None:
    """The one class of `term`, and the random points that are read only by its bound members."""
    classes, points, others = set(), set(), set()

    def visit(node: Term, members: tuple[bool, ...]) -> bool:
        op, args = node.op, node.args
        if is_member_value(node):
            member, point = args
            if not (member.op == "bound" and members[member.data] and is_read(point)):
                return False
            points.add(point.data.name)
            return all(visit(arg, members) for arg in point.args)
        if (op in AGGREGATES or op == "forall") and args[0].op == "symbol":
            classes.add(args[0].data.name)
            return visit(args[1].args[0], (True, *members))
        if not node.loose and op != "lambda":
            return True
        if op == "bound":
            return not members[node.data]
        if op in ("some", "trace", "vector") or (op == "symbol" and is_evaluation(node.data)):
            return False
        if is_read(node):
            others.add(node.data.name)
        return all(visit(arg, (False, *members) if op == "lambda" else members) for arg in args)

    if term.size > 2000 or not visit(term, (False,) * term.loose):
        return None
    return (classes.pop(), frozenset(points)) if len(classes) == 1 and not points & others else None


def occupancy_patterns(evaluator: Evaluator, term: Term, outcome: int) -> Iterator[Start] | None:
    """Samples up to order and up to renaming the uniform points of a symmetric class."""
    shape = _anonymous_points(term) if loose(term) == (outcome,) else None
    family = evaluator.world.values.get(shape[0]) if shape else None
    if not (shape and isinstance(family, Structured) and family.symmetric and family.width > 2):
        return None
    space = evaluator.space
    rests: dict[int, Atom] = {}
    for name in shape[1]:
        place = space.sample_of(name)
        if place is None or place[1] or space.indices[name] is None:
            return None
        weights = space.weights[place[0]]
        if not (isinstance(weights, Uniform) and weights.size == family.width):
            return None
        rests[place[0]] = tuple(fmpq(x.numerator, x.denominator) for x in weights.rest)
    blocks = _blocks(evaluator, _invariance(term, outcome, None))
    if not blocks or any(len(b.factors & rests.keys()) != 1 or b.size > 400 for b in blocks):
        return None
    return _patterns(evaluator, blocks, rests, family.width)


def _patterns(
    evaluator: Evaluator, blocks: list[_Block], rests: dict[int, Atom], width: int
) -> Iterator[Start]:
    # A tag is what a draw holds besides its point: its block, and a sign for instance.
    kinds = [_kinds(evaluator, block.factors - rests.keys()) for block in blocks]
    tags = [(b, k) for b in range(len(blocks)) for k in range(len(kinds[b]))]
    pointed = [min(block.factors & rests.keys()) for block in blocks]
    work = evaluator.work
    evaluator.spend(
        prod(multisets(b.size, len(k), work) for b, k in zip(blocks, kinds, strict=True))
    )
    totals = [_selections(block.size, len(k)) for block, k in zip(blocks, kinds, strict=True)]
    for chosen in product(*totals):
        total = tuple(chosen[b][k] for b, k in tags)
        for parts in _partitions(evaluator, total, total, width):
            namings = fmpq(perm(width, len(parts)))
            for repeats in Counter(parts).values():
                namings /= factorial(repeats)
            runs: list[list[tuple[dict[int, Atom], fmpq, int]]] = [[] for _ in blocks]
            for point, part in enumerate(parts):
                for (b, k), count in zip(tags, part, strict=True):
                    kind, share = kinds[b][k]
                    atom = fmpq(point), *rests[pointed[b]]
                    runs[b].append(({**kind, pointed[b]: atom}, share / width, count))
            samples = [[_arranged(evaluator, *pair)] for pair in zip(blocks, runs, strict=True)]
            for atoms, weight in _combined(samples):
                yield atoms, weight * namings


def _partitions(
    evaluator: Evaluator, total: Counts, largest: Counts, most: int
) -> Iterator[tuple[Counts, ...]]:
    """The ways to write `total` as at most `most` nonzero vectors, in decreasing order."""
    if not any(total):
        yield ()
        return
    # The largest part must take from the first coordinate that is left.
    lead = next(place for place, count in enumerate(total) if count)
    evaluator.spend(1 + prod(count + 1 for count in total) // 8)
    for part in product(*(range(count, -1, -1) for count in total)):
        if part <= largest and part[lead] * most >= total[lead]:
            left = tuple(a - b for a, b in zip(total, part, strict=True))
            for rest in _partitions(evaluator, left, part, most - 1):
                yield part, *rest
