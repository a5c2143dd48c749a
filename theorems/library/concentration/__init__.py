"""Concentration and finite classes."""

TOPICS: tuple[str, ...] = ("markov", "jensen", "hoeffding", "finite_classes")
