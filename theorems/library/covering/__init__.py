"""Covering numbers."""

TOPICS: tuple[str, ...] = (
    "covers",
    "rademacher",
    "discretization",
    "dimensions",
    "operations",
    "lp_losses",
)
