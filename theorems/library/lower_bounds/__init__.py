"""Necessary conditions and lower bounds."""

TOPICS: tuple[str, ...] = ()
