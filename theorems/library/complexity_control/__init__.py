"""Complexity control."""

TOPICS: tuple[str, ...] = ()
