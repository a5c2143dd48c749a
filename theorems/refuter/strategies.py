"""The bridge to Hypothesis, both ways: our worlds as a strategy, and a strategy as a source.

A strategy is run on our own choices, through Hypothesis's interface for alternative backends. Its
engine never starts, so no setting, database or constant mined from the user's modules plays a part.
"""

import math
from collections.abc import Mapping

from hypothesis import strategies as st
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.internal.conjecture.providers import PrimitiveProvider
from hypothesis.internal.intervalsets import IntervalSet

from theorems.evaluation.world import World
from theorems.refuter.choices import Choices
from theorems.refuter.search import Source

_GRAIN = 1024


def as_strategy(source: Source) -> st.SearchStrategy[World]:
    @st.composite
    def worlds(draw: st.DrawFn) -> World:
        while True:
            world = source(Choices(lambda count: draw(st.sampled_from(range(count)))))
            if world is not None:
                return world

    return worlds()


def as_source(strategy: st.SearchStrategy[World]) -> Source:
    def source(choices: Choices) -> World | None:
        data = ConjectureData(random=None, provider=_Provider(choices))
        try:
            with BuildContext(data, wrapped_test=source):
                return data.draw(strategy)
        except (StopTest, UnsatisfiedAssumption):
            return None

    return source


class _Provider(PrimitiveProvider):
    def __init__(self, choices: Choices):
        super().__init__(None)
        self.choices = choices

    def _below(self, count: int) -> int:
        return self.choices.below(len(self.choices.made), count)

    def draw_boolean(self, p: float = 0.5) -> bool:
        return p >= 1 or (p > 0 and self._below(_GRAIN) >= (1 - p) * _GRAIN)

    def draw_integer(
        self,
        min_value: int | None = None,
        max_value: int | None = None,
        *,
        weights: Mapping[int, float] | None = None,
        shrink_towards: int = 0,
    ) -> int:
        low = min(shrink_towards, max_value or 0) - 2**32 if min_value is None else min_value
        high = max(shrink_towards, low) + 2**32 if max_value is None else max_value
        center = min(max(shrink_towards, low), high)
        count = high - low + 1
        if count > _GRAIN:
            count = min(count, 2 << self._below(count.bit_length()))
        # Values are ranked by their distance from the center.
        rank, both = self._below(count), min(center - low, high - center)
        if rank <= 2 * both:
            return center + ((rank + 1) // 2 if rank % 2 else -(rank // 2))
        return center + (rank - both) * (1 if high - center > both else -1)

    def draw_float(
        self,
        *,
        min_value: float = -math.inf,
        max_value: float = math.inf,
        allow_nan: bool = True,
        smallest_nonzero_magnitude: float,
    ) -> float:
        if math.isfinite(max_value - min_value):
            value = min_value + (max_value - min_value) * self._below(_GRAIN + 1) / _GRAIN
        elif math.isfinite(min_value) != math.isfinite(max_value):
            distance = self.draw_integer(0) / _GRAIN
            value = min_value + distance if math.isfinite(min_value) else max_value - distance
        else:
            value = self.draw_integer() / _GRAIN
        return min(max(value, min_value), max_value)

    def _length(self, least: int, most: int) -> range:
        return range(self.draw_integer(least, min(most, least + 8)))

    def draw_string(self, intervals: IntervalSet, *, min_size: int = 0, max_size: int = 8) -> str:
        length = self._length(min_size, max_size) if len(intervals) else range(0)
        return "".join(chr(intervals[self._below(len(intervals))]) for _ in length)

    def draw_bytes(self, min_size: int = 0, max_size: int = 8) -> bytes:
        return bytes(self._below(256) for _ in self._length(min_size, max_size))
