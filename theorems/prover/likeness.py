"""Which of the results that nobody named are tried on a goal: the few that look most like it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from theorems.prover import limits

if TYPE_CHECKING:
    from theorems.prover.citable import Theorem

Outline = frozenset[tuple[str, str]]


class Selection(NamedTuple):
    """What a goal and its context had, and the rank of the last result if no room was left."""

    present: frozenset[str]
    outline: Outline
    last: tuple[int, ...]

    def plain(self) -> list[Any]:
        return [sorted(self.present), sorted(map(list, self.outline)), list(self.last)]

    @classmethod
    def of(cls, plain: Any) -> Selection:
        present, outline, last = plain
        pairs = frozenset((str(outer), str(op)) for outer, op in outline)
        return cls(frozenset(map(str, present)), pairs, tuple(map(int, last)))


def likeliest(
    theorems: Iterable[Theorem], present: frozenset[str], outline: Outline
) -> tuple[list[Theorem], Selection]:
    """Of those that have a side which could occur in the goal. Ties go to the shortest."""
    distances = _distances(theorems, present, outline)
    # A whole formula is costly to make, so only those that may be chosen are measured.
    furthest = max(sorted(distances.values())[: limits.UNNAMED_RESULTS], default=0)
    ranks = {t: (d, t.formula.size) for t, d in distances.items() if d <= furthest}
    chosen = sorted(ranks, key=ranks.__getitem__)[: limits.UNNAMED_RESULTS]
    is_full = len(chosen) == limits.UNNAMED_RESULTS
    return chosen, Selection(present, outline, ranks[chosen[-1]] if is_full else ())


def would_be_tried(theorem: Theorem, selections: Sequence[Selection]) -> bool:
    """If not, the search that made these selections would have gone the same way with it."""
    return any(
        not last or (distance, theorem.formula.size) <= last
        for present, outline, last in selections
        for distance in _distances([theorem], present, outline).values()
    )


def _distances(
    theorems: Iterable[Theorem], present: frozenset[str], outline: Outline
) -> Mapping[Theorem, int]:
    return {
        t: min(len(own - outline) - len(own & outline) for own in t.outlines)
        for t in theorems
        if t.setting <= present and any(n <= present for n in t.needs)
    }
