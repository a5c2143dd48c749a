"""Covering numbers."""

TOPICS: tuple[str, ...] = (
    "covers",
    "rademacher",
    "discretization",
    "pollard",
    "dimensions",
    "operations",
    "lp_losses",
)
