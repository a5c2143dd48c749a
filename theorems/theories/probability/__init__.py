"""Means, independence and conditioning."""

AVERAGES = frozenset({"E", "P", "Var"})
MEANS = AVERAGES - {"P"}  # those that may be infinite
