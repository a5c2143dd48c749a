"""Vapnik-Chervonenkis theory."""

TOPICS: tuple[str, ...] = ("sauer", "ghost_sample", "uniform_convergence", "risk_bounds")
