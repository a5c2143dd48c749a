"""Finite sums and products."""

AGGREGATES = frozenset({"sum", "prod", "sup", "inf"})
