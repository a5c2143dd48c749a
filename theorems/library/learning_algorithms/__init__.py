"""Learning algorithms."""

TOPICS: tuple[str, ...] = ("hinge",)
