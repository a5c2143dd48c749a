"""Concentration and finite classes."""

TOPICS: tuple[str, ...] = ("markov", "jensen", "hoeffding", "almost_sure", "finite_classes")
