"""Round numbers of every size, and the place among them at which a condition starts to hold."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from theorems.refuter.spans import Span, fractions

_LANDMARKS = fractions("1e-9 1e-3 1/10 1/2 1 10 1e3 1e9")


@dataclass(frozen=True, eq=False)
class Scale:
    """Each mantissa times each power of ten, in rising order."""

    mantissas: Sequence[Fraction]
    powers: range
    is_whole: bool = False

    def value(self, place: int) -> Fraction:
        power, mantissa = divmod(place, len(self.mantissas))
        value = self.mantissas[mantissa] * Fraction(10) ** self.powers[power]
        return Fraction(value // 1) if self.is_whole else value

    @lru_cache(maxsize=256)  # noqa: B019 (the scales are constants)
    def place(self, value: Fraction) -> int:
        """That of the first number which is not below `value`."""
        return bisect_left(range(len(self.mantissas) * len(self.powers)), value, key=self.value)

    def edge(self, holds: Callable[[Fraction], bool], span: Span) -> Fraction | None:
        """A number in the span at which the condition holds, next to one at which it does not."""
        first = 0 if span.low is None else self.place(span.low)
        last = len(self.mantissas) * len(self.powers) - 1
        last = last if span.high is None else min(last, self.place(span.high))
        first, last = (
            first + (self.value(min(first, last)) not in span),
            last - (self.value(last) not in span),
        )
        if first >= last or span.only:
            return None
        inner = (place for place in map(self.place, _LANDMARKS) if first < place < last)
        truth = holds(self.value(first))
        for low, high in pairwise([first, *dict.fromkeys(inner), last]):
            if holds(self.value(high)) != truth:
                between = range(low + 1, high)
                step = bisect_left(between, True, key=lambda k: holds(self.value(k)) != truth)
                return self.value(low + step + (not truth))
        return None


_TWO_DIGITS = [Fraction(k, 10) for k in range(10, 100)]
COARSE = Scale(fractions("1 5/4 3/2 2 5/2 3 4 5 6 15/2 9"), range(-400, 12))
FINE = Scale(_TWO_DIGITS, range(-12, 12))
WHOLE = Scale(_TWO_DIGITS, range(12), is_whole=True)
