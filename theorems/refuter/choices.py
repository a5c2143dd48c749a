"""Named choices. A world is a function of them, so editing them moves it or shrinks it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")
Record = Mapping[Hashable, int]


class Choices:
    """Replays `record`, and asks `fresh` for a position below a count where that is silent."""

    def __init__(self, fresh: Callable[[int], int], record: Record | None = None):
        self._fresh, self._record = fresh, record or {}
        self.made: dict[Hashable, int] = {}

    def below(self, key: Hashable, count: int) -> int:
        if count <= 1:
            return 0
        if key not in self.made:
            self.made[key] = self._record[key] if key in self._record else self._fresh(count)
        return min(self.made[key], count - 1)

    def among(self, key: Hashable, options: Sequence[T]) -> T:
        """List the simplest option first, and repeat one to make it likelier."""
        return options[self.below(key, len(options))]
