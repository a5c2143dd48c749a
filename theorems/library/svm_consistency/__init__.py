"""Consistency of support vector machines."""

TOPICS: tuple[str, ...] = ()
