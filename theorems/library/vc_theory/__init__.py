"""Vapnik-Chervonenkis theory."""

TOPICS: tuple[str, ...] = ("sauer", "ghost_sample")
