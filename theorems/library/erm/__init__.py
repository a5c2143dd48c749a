"""Empirical risk minimization and its limits."""

TOPICS: tuple[str, ...] = ()
