"""Empirical risk minimization and its limits."""

TOPICS: tuple[str, ...] = ("principle", "decomposition", "overfitting", "negative_results")
