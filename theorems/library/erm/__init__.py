"""Empirical risk minimization and its limits."""
