"""Risk and optimal rules."""

TOPICS: tuple[str, ...] = ("bayes",)
