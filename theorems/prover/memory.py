"""What searches remember of terms, and how often Python looks for garbage while they run."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_clearers: list[Callable[[], None]] = []

_order_clearers: list[Callable[[], None]] = []


def remembered(function: Callable[P, T], most: int = 10_000) -> Callable[P, T]:
    """Keep the latest results until `forget` is called."""
    cached = lru_cache(most)(function)
    _clearers.append(cached.cache_clear)
    return cast("Callable[P, T]", cached)


def remembered_in_order(function: Callable[P, T]) -> Callable[P, T]:
    """The same for what depends on the order of symbols, which each search sets."""
    cached = remembered(function)
    _order_clearers.append(_clearers[-1])
    return cached


def forget_orders() -> None:
    for clear in _order_clearers:
        clear()


def forget() -> None:
    """Equal terms may name their bound variables differently.

    So what one statement left here could steer the search for another.
    """
    for clear in _clearers:
        clear()


@contextmanager
def seldom_collected() -> Iterator[None]:
    """A search keeps most of what it makes until it ends, so collecting often frees little."""
    thresholds = gc.get_threshold()
    if not 0 < thresholds[0] < _OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 1)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
