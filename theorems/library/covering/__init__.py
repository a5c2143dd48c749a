"""Covering numbers."""

TOPICS: tuple[str, ...] = ("rademacher", "discretization")
