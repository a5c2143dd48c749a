"""The values that constant bounds leave to a name, and palettes of simple ones among them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from theorems.refuter.choices import Choices


def fractions(text: str) -> tuple[Fraction, ...]:
    return tuple(map(Fraction, text.split()))


# Tables and laws take dyadic values, on which an honest float algorithm is exact.
_PAIRS = [fractions(pair) for pair in ("0 1", "-1 1", "1 2", "-1 0", "0 8", "0 1/8", "0 4096")]
_SMALL = fractions("0 1 -1 2 -2 3 1/2 4")
_WIDE = (*_SMALL, *fractions("-1/2 1/4 3/2 -3 -4 1/8 8 -8 1/64 16 64 -64 1024"))
_SHARES = fractions("0 1 1/2 1/4 3/4 1/8 7/8 1/16 15/16 1/128 127/128")
_NUMBERS = fractions("0 1 -1 1/2 2 -1/2 -2 1/3 2/3 1/4 3/4 3/2 3 4 1/10 9/10 5 10 -10 1/100 100")
_NUMBER_SHARES = fractions("0 1 1/2 1/3 2/3 1/4 3/4 4/5 1/10 9/10 19/20 1/100 99/100 1/1000")


@dataclass(frozen=True)
class Span:
    """An interval without the points `excluded`, or else just the points `only`."""

    low: Fraction | None = None
    high: Fraction | None = None
    excluded: frozenset[Fraction] = frozenset()
    only: tuple[Fraction, ...] = ()

    def __and__(self, other: Span) -> Span:
        return Span(
            max((end for end in (self.low, other.low) if end is not None), default=None),
            min((end for end in (self.high, other.high) if end is not None), default=None),
            self.excluded | other.excluded,
            self.only or other.only,
        )

    def __contains__(self, value: Fraction) -> bool:
        return (
            (self.low is None or self.low <= value)
            and (self.high is None or value <= self.high)
            and value not in self.excluded
            and (not self.only or value in self.only)
        )


def _inside(
    span: Span, values: tuple[Fraction, ...], shares: tuple[Fraction, ...], whole: bool
) -> tuple[Fraction, ...]:
    """`values` measured from the span's one end, or `shares` of the way between its two."""
    low, high = span.low, span.high
    if span.only:
        values = span.only
    elif low is not None and high is not None:
        values = tuple(low + (high - low) * share for share in shares)
    elif low is not None:
        values = (*(low + value for value in values), *values)
    elif high is not None:
        values = (*(high - value for value in values), *values)
    if whole:
        values = tuple(Fraction(round(value)) for value in values)
    return tuple(dict.fromkeys(value for value in values if value in span)) or values[:1]


@lru_cache(maxsize=1024)
def numbers_in(span: Span, whole: bool = False) -> tuple[Fraction, ...]:
    return _inside(span, _NUMBERS, _NUMBER_SHARES, whole)


def palette(span: Span, choices: Choices, key: Hashable) -> tuple[Fraction, ...]:
    """The values for one law or table: often only two, at the ends of the span."""
    style = choices.among((key, "palette"), ("ends", "ends", "ends", "pair", "small", "wide"))
    pair = choices.below((key, "pair"), len(_PAIRS)) if style == "pair" else 0
    return _palette(span, style, pair)


@lru_cache(maxsize=1024)
def _palette(span: Span, style: str, pair: int) -> tuple[Fraction, ...]:
    if style == "wide":
        return _inside(span, _WIDE, _SHARES, False)
    if style == "small":
        return _inside(span, _SMALL, _SHARES[:5], False)
    values = _inside(span, _PAIRS[pair], _SHARES[:2], False)
    return (values if len(values) > 1 else _inside(span, _SMALL, _SHARES, False))[:2]
